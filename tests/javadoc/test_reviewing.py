import re
import sys
import tempfile
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import cupping
from cupping.cli import main

PLAIN = "class A {\n  int f() { return 1; }\n  int g(int n) { return n; }\n}"
# Each time it is opened, it runs the next line of steps.py.
EDITOR = """\
import sys
from pathlib import Path
comment, java, steps = Path(sys.argv[1]), Path("A.java"), Path("steps.py")
step, _, later = steps.read_text().partition("\\n")
steps.write_text(later)
exec(step)
"""
MINE = "/**\n * Counts them.\n *\n * <p>Loans are left out.\n *\n * @return mine\n * @since 2.1\n */"


def saving(text):
    return f"comment.write_bytes({text.encode()!r})"


@pytest.fixture
def review(write, everything, monkeypatch, tmp_path):
    """`review(answers, *steps of the editor)` gives the doc comments of A.java afterwards."""
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" -S {write("editor.py", EDITOR)}')
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def review(answers, *steps, text=PLAIN, status=0):
        write("A.java", text)
        write("steps.py", "\n".join(steps))
        result = CliRunner().invoke(main, ["doc", "-i", *everything], answers, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        review.said = result.stderr
        return [method.doc for method in cupping.java.read(Path("A.java")).methods] if not status else None

    return review


def flush(doc):
    return doc.replace("\n  ", "\n")


@pytest.mark.parametrize(
    ("answers", "written"),
    [
        ("a\ns\n", [True, False]),
        ("what\nskip\nA\n", [False, True]),
        ("a\nq\n", [True, False]),
        ("a\n", [True, False]),
        ("q\n", [False, False]),
    ],
)
def test_interactive_writes_what_is_accepted(review, answers, written):
    assert [doc is not None for doc in review(answers)] == written


def test_an_edited_summary_is_escaped_and_gives_the_result(review):
    assert review("e\nReturns the */ <sum>\na\ns\n")[0] == (
        "/**\n   * Returns the &#42;/ &lt;sum&gt;.\n   *\n"
        "   * @return the &#42;/ &lt;sum&gt;; always 1, unless overridden\n   */"
    )


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Adds a {@link Book#isbn(int, int) book}", "Adds a {@link Book#isbn(int, int) book}."),
        ("Takes {@code new int[] {1}}, or maxSize", "Takes {@code new int[] {1}}, or {@code maxSize}."),
        ("Is <em>never</em> &lt; a List<T>", "Is <em>never</em> &lt; a List&lt;T&gt;."),
        ("Matches {@code a*/b} or {@open", "Matches {@code a*&#47;b} or &#123;&#64;open."),
        ("Counts. Then stops", "Counts. Then stops."),
    ],
)
def test_typed_markup_stays_markup(review, typed, written):
    assert review(f"e\nOne. Two\ne\n{typed}\na\nq\n")[0].splitlines()[1:3] == [f"   * {written}", "   *"]


def test_typed_markdown_stays_markdown(review, write):
    write("cupping.toml", "java = 25")
    text = f"/// Holds books.\n{PLAIN}"
    doc = review("e\nAdds a [Book] to `my_list`, **once**, a|b\na\nq\n", text=text)[0]
    assert doc.splitlines()[0] == "/// Adds a [Book] to `my_list`, **once**, a&#124;b."


def test_a_long_summary_is_wrapped_between_its_tags(review):
    lines = review(f"e\nAdds {'a {@link Book some book} and ' * 8}more\na\nq\n")[0].splitlines()
    assert max(map(len, lines)) <= 80
    assert sum(line.count("{@link Book some book}") for line in lines) == 8


@pytest.mark.parametrize(
    ("saved", "result"),
    [
        (MINE, MINE.replace("Counts them", "New")),
        ("/** Old, e.g. {@code a. b}. */", "/** New. */"),
        ("/**\n * Old and\n * long. Kept.\n */", "/**\n * New.\n * Kept.\n */"),
        ("/**\n * No stop\n * @since 2\n */", "/**\n * New.\n * @since 2\n */"),
        ("/**\n * No stop<p>Kept\n */", "/**\n * New.\n * <p>Kept\n */"),
        ("/**\n * @since 2\n */", "/**\n * New.\n * @since 2\n */"),
    ],
)
def test_a_new_summary_keeps_the_rest_of_the_editors_text(review, saved, result):
    assert flush(review("o\ne\nFirst\ne\n\ne\nNew\na\nq\n", saving(saved))[0]) == result


def test_the_editor_may_change_only_the_comment_and_can_mend_that(review):
    mend = "comment.write_text(comment.read_text().replace('int x;', ''))"
    first, second = review("o\na\no\no\na\n", *[saving("/** Mine. */ int x;")] * 2, mend)
    assert ("Mine" in first, second) == (False, "/** Mine. */")


def test_an_editor_that_saves_in_another_form(review):
    assert flush(review("o\na\nq\n", saving("\ufeff" + MINE.replace("\n", "\r\n")))[0]) == MINE
    assert "Caf" in review("o\na\nq\n", r"comment.write_bytes(b'/** Caf\xe9. */')")[0]


def test_an_interrupt_in_the_editor_keeps_what_was_accepted(review, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(click, "edit", interrupted)
    assert [doc is not None for doc in review("a\no\n")] == [True, False]


def test_accepted_text_follows_its_method_through_a_save(review):
    saved = "class A {\n\tint g(int n) { return -n; }\n\tvoid added() {}\n\tint f() { return 1; }\n}"
    docs = review("e\nTyped\na\no\na\n", f"java.write_text({saved!r}); {saving('/** Mine. */')}")
    assert (docs[:2], docs[2].startswith("/**\n\t * Typed.\n")) == (["/** Mine. */", None], True)
    assert re.sub(r"(?s)\t/\*\*.*?\*/\n", "", Path("A.java").read_text()) == saved


@pytest.mark.parametrize(
    ("old", "new", "other_is_written"),
    [
        ("int f()", "int renamed()", True),
        ("int f()", "/** Theirs. */ int f()", True),
        ("int f()", "long f()", True),
        ("return 1; }", "return 1;", False),
    ],
)
def test_accepted_text_that_has_no_place_is_kept_in_a_file(review, old, new, other_is_written):
    review("e\nTyped\na\ne\nOther\no\na\n", f"java.write_text({PLAIN.replace(old, new)!r})", status=2)
    [kept] = Path().glob("cupping-accepted-*")
    assert kept.name in review.said
    assert ("Typed." in kept.read_text(), "Other." in kept.read_text()) == (True, not other_is_written)
    written = Path("A.java").read_text()
    assert (new in written, "Typed." in written, "Other." in written) == (True, False, other_is_written)


def test_an_empty_comment_is_still_replaced_after_a_save(review):
    text = PLAIN.replace("  int f", "  /** */\n  int f")
    review("o\ne\nTyped\na\nq\n", f"java.write_text({chr(10) + text!r}); {saving(MINE)}", text=text)
    written = Path("A.java").read_text()
    assert (written.count("/**"), "  /**\n   * Typed.\n" in written) == (1, True)
