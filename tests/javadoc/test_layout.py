import random

import pytest

from cupping import java
from cupping.java.doc_comment import parse_doc
from cupping.javadoc.composing import is_draft_sentence, is_evidence, taken_apart
from cupping.javadoc.drafter import reworded
from cupping.javadoc.insertion import patch_for
from cupping.javadoc.style import style_of

LONG = "Returns the number of items that the warehouse has reserved for orders which customers have paid."
NASTY = ["*/", "/*", "\\u002a\\u002f", "\\user", "<b>", "&", "&amp;", "@deprecated", "{@code", "}", "`", "**"]
NASTY += [
    "[a](b)",
    "_x_",
    "#",
    "-",
    "1.",
    "===",
    "é",
    "\u2028",
    "\0",
    "\U0001d518",
    "maxSize",
    "null",
    "a.b()",
    "warehouse",
]


def test_a_whole_comment_goes_above_the_annotations(documented):
    text = "class A {\n\t@Deprecated\n\tpublic int total(int maxCount) { return sum(); }\n}\n"
    assert documented(text, "Returns the sum of up to maxCount items, or null.") == (
        "class A {\n"
        "\t/**\n"
        "\t * Returns the sum of up to {@code maxCount} items, or {@code null}.\n"
        "\t *\n"
        "\t * @param maxCount the maximum count\n"
        "\t * @return the sum of up to {@code maxCount} items, or {@code null}\n"
        "\t * @deprecated not to be used in new code\n"
        "\t */\n"
        "\t@Deprecated\n\tpublic int total(int maxCount) { return sum(); }\n}\n"
    )


def test_markdown_is_followed(documented):
    text = "/// A shop.\nclass A {\n  void f(int maxCount) {}\n}"
    assert documented(text, "Sells [some] maxCount items.") == (
        "/// A shop.\nclass A {\n"
        "  /// Sells &#91;some&#93; `maxCount` items.\n  ///\n  /// @param maxCount the maximum count\n"
        "  void f(int maxCount) {}\n}"
    )


@pytest.mark.parametrize("slashes", ["////////// Shop", "/// <summary>A shop.</summary>", "/// import a.B;"])
def test_other_slashes_are_no_markdown(documented, slashes):
    assert "/**" in documented(f"{slashes}\nclass A {{\n  void f() {{}}\n}}")


@pytest.mark.parametrize(
    ("code", "least", "most"), [(40, 70, 80), (95, 90, 100), (118, 101, 120), (200, 101, 120)]
)
def test_the_width_is_the_files(drafted, code, least, most):
    [draft] = drafted(f"class A {{\n    int {'x' * (code - 9)};\n    int f() {{ return 1; }}\n}}", LONG)
    assert least <= max(map(len, draft.comment.splitlines())) <= most


def test_comments_may_be_narrower_than_the_code(drafted):
    prose = "/**\n" + f" * {'word ' * 15}\n" * 6 + " */\n"
    [draft] = drafted(f"{prose}class A {{\n    int {'x' * 105};\n    int f() {{ return 1; }}\n}}", LONG)
    assert max(map(len, draft.comment.splitlines())) <= 80


@pytest.mark.parametrize("above", ["// one\n  // two\n  ", "/* one\n\n  two */\n  ", "/* package */ "])
def test_an_ordinary_comment_stays_with_its_method(documented, above):
    result = documented(f"class A {{\n  // banner\n\n  {above}void f() {{}}\n}}")
    assert (
        result == f"class A {{\n  // banner\n\n  /**\n   * Does the work.\n   */\n  {above}void f() {{}}\n}}"
    )


@pytest.mark.parametrize(
    "member",
    [
        "int x; void f() {}",
        "@Deprecated\n/** Misplaced. */\nvoid f() {}",
        "int x; /* one\ntwo */ void f() {}",
        "int x; // an escape \\u000a void f() {}",
        "Runnable r = new Runnable() {\npublic void run() {}\n};",
    ],
)
def test_some_methods_have_no_place(drafted, member):
    assert drafted(f"class A {{\n{member}\n}}") == []


@pytest.mark.parametrize("heading", ["", "/// A shop.\n"])
def test_any_text_stays_text_and_is_known_again(drafted, heading):
    text = f"{heading}class A {{\n    int f(int count) {{ return 1; }}\n}}"
    source, [draft], chance = java.parse(text), drafted(text), random.Random(1)
    for _ in range(300):
        sentence = (
            chance.choice(["Returns the ", "Does ", ""])
            + " ".join(chance.choices(NASTY, k=chance.randint(1, 16)))
            + "."
        )
        content = patch_for(text.encode(), "utf-8", 25, [reworded(draft, source, sentence)]).result
        after = java.parse(content.decode("ascii"))
        [method] = after.methods
        assert [tag.name for tag in parse_doc(method.doc).tags] == ["param", "return"]
        assert taken_apart(method.doc)[0].split() == sentence.replace("\0", " ").split()
        assert is_evidence(method) != is_draft_sentence(sentence)
        assert is_evidence(method) or style_of(after) == style_of(source)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("orders.", "orders. It is quick."),
        ("orders.", "orders"),
        ("orders.", "{@link Order}s."),
        ("     *\n", ""),
        ("the limit", "The limit."),
        ("the limit", "the limit, may be zero"),
        ("     * @param limit the limit\n", ""),
        ("@return the number of orders", "@return the count"),
        ("Returns the", "Returns\n     * the"),
    ],
)
def test_a_comment_that_departs_from_a_draft_is_evidence(documented, old, new):
    text = documented("class A {\n    int f(int limit) { return g(); }\n}", "Returns the number of orders.")
    assert not is_evidence(java.parse(text).methods[0])
    assert is_evidence(java.parse(text.replace(old, new)).methods[0])


DRAFT = "  /**\n   * Does the work.\n   */\n"


@pytest.mark.parametrize(
    ("above", "kept"),
    [
        ("  ////////\n", True),
        ("  ////////\n  // Setters\n  ////////\n", True),
        ("  /***** Setters *****/\n", True),
        ("  /**********/\n", True),
        ("  /** */\n\n", True),
        ("  /** */\n", False),
        ("  /**\n   *\n   */\n", False),
    ],
)
def test_a_draft_goes_below_a_banner_and_replaces_an_empty_comment(documented, above, kept):
    result = documented(f"class A {{\n{above}  void f() {{}}\n}}")
    assert result == f"class A {{\n{above if kept else ''}{DRAFT}  void f() {{}}\n}}"


def test_markdown_is_kept_apart_from_a_row_of_slashes(documented):
    result = documented("/// A shop.\nclass A {\n  ////////\n  void f() {}\n}")
    assert java.parse(result).methods[0].doc == "/// Does the work."


def test_a_comment_that_an_empty_one_hides_is_not_drafted_over(drafted):
    assert drafted("class A {\n  /** Opens it. */\n\n  /** */\n  void f() {}\n}") == []


@pytest.mark.parametrize(("setting", "opening"), [("", "/**"), ("java = 17", "/**"), ("java = 23", "///")])
def test_markdown_is_written_only_for_a_java_known_to_read_it(write, cli, everything, setting, opening):
    write("cupping.toml", setting)
    path = write("A.java", "/// A shop.\nclass A {\n  int size() { return 1; }\n}")
    cli("doc", "--write", *everything)
    assert path.read_text().split("\n")[2].strip().startswith(opening)
