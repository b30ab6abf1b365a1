import random
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import cupping
from cupping.reports import markdown

SWALLOWS = "void quiet() { try { run(); } catch (Exception e) {} }\n"


@pytest.fixture
def commit(git):
    def commit():
        git("add", ".")
        git("commit", "-m", "work")

    return commit


@pytest.fixture
def comment(cli):
    return lambda *arguments: cli("check", "--since", "HEAD", "--format", "markdown", *arguments)


def outcomes(*paths, **options):
    found = cupping.check(paths or ".", since="HEAD", **options).improvements()
    return {each.name: (each.outcome, each.before, each.after) for each in found}


def test_the_comment_says_what_got_worse_what_to_do_and_what_got_better(write, java, commit, comment):
    write("src/A.java", java.type("A", java.wide("mended"), java.wide("grown"), java.wide("same")))
    commit()
    write(
        "src/A.java",
        java.type("A", java.wide("mended", 2), java.wide("grown", 14), java.wide("same"), SWALLOWS),
    )
    result = comment()
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "### cupping: 2 worse, 1 better since `HEAD`",
        "",
        "**Worse**",
        "",
        "- Major: **`A.grown`** in `src/A.java:4` has too many parameters: 14 parameters (limit 7);"
        " it has grown from 8 to 14 and become major",
        "  - Make one type of the parameters that belong together.",
        "- Minor: **`A.quiet`** in `src/A.java:8` swallows an exception: the catch of `Exception` on line 8"
        " does nothing",
        "  - Handle the exception, pass it on, or say in a comment why it does no harm.",
        "",
        "**Better**",
        "",
        "- **`A.mended`** in `src/A.java:2`: long-parameter-list is fixed (parameters from 8 to 2)",
    ]


def test_an_untouched_branch_still_gets_a_comment(write, java, commit, comment):
    write("A.java", java.type("A", java.wide()))
    commit()
    result = comment()
    assert (result.exit_code, result.stdout) == (
        0,
        "### cupping: nothing worse, nothing better since `HEAD`\n",
    )


def test_each_way_for_a_finding_to_end(write, java, commit, comment):
    write("A.java", java.type("A", java.long("halved", 300), java.long("trimmed", 300), java.wide("hushed")))
    write("B.java", java.type("B", java.wide("deleted")))
    commit()
    hushed = f"// cupping: ignore\n{java.wide('hushed')}"
    write("A.java", java.type("A", java.long("halved", 150), java.long("trimmed", 290), hushed))
    Path("B.java").unlink()
    assert outcomes(select="long-method,long-parameter-list") == {
        "halved": ("smaller", 302, 152),
        "hushed": ("suppressed", 8, 8),
        "deleted": ("removed", 8, None),
    }
    assert "**Suppressed**\n\n- **`A.hushed`**" in comment().stdout


def test_a_split_method_is_named_rather_than_its_part(write, java, commit):
    write("A.java", java.type("A", java.long("tall", 300)))
    commit()
    part = java.long("tall", 40).replace("void tall", "void part")
    write("A.java", java.type("A", "void tall() { part(); }\n", part))
    assert [each.hint for each in cupping.check(severity="minor")] == [True]
    assert outcomes() == {"tall": ("fixed", 302, 1)}


def test_a_branch_that_only_deletes(write, java, commit):
    write("src/A.java", java.type("A", java.wide()))
    write("lib/B.java", java.type("B"))
    commit()
    Path("src/A.java").unlink()
    assert outcomes() == {"wide": ("removed", 8, None)}
    assert outcomes("lib") == {}


def test_moved_and_unreadable_code_is_no_gain(write, java, commit, comment):
    write("src/A.java", java.type("A", java.wide("moved")))
    write("src/Broken.java", java.type("Broken", java.wide()))
    commit()
    write("src/A.java", java.type("A"))
    write("lib/B.java", java.type("B", java.wide("moved")))
    write("src/Broken.java", "class Broken {")
    assert outcomes() == outcomes("src") == {}
    result = comment()
    assert (result.exit_code, "1 path not read" in result.stdout) == (2, True)


def test_a_long_list_is_cut_and_the_worst_stays(write, java, cli):
    write("A.java", java.type("A", *(java.wide(f"wide{'x' * at}", 8 + at) for at in range(13))))
    lines = cli("check", "--format", "markdown").stdout.splitlines()
    assert (lines[0], lines[-1]) == ("### cupping: 13 places to mend", "- And 3 more.")
    assert "20 parameters" in lines[4]


def test_users_text_stays_text():
    pieces = (
        "` `` * ** _ [a](b) <b> </details> @team #12 GH-3 :x: www.a.org http://a | \\ &lt; $ ~~ \n a (".split(
            " "
        )
    )
    randomly = random.Random(0)
    for _ in range(300):
        name, folder, message, since = ("".join(randomly.choices([*pieces, " "], k=6)) for _ in range(4))
        finding = cupping.Finding(Path(folder), 1, 1, name, "learned", "minor", message, 1, {}, name)
        written = "".join(markdown.render([cupping.FileResult(finding.path, [finding])], since))
        blocks = MarkdownIt().enable("strikethrough").parse(written)
        inline = [child for block in blocks for child in block.children or ()]
        assert [block.type for block in blocks].count("inline") == 3, written
        assert {each.type for each in inline} <= {"text", "code_inline", "strong_open", "strong_close"}, (
            written
        )
        prose = "".join(each.content for each in inline if each.type == "text")
        assert not set(prose) & set("@#/<>[]*_`$&|\\~"), written
