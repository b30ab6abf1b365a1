from pathlib import Path

import pytest

import cupping
from cupping import java
from cupping.javadoc import MIN_CONFIDENCE, Drafter
from cupping.javadoc.drafter import method_of
from cupping.javadoc.restatement import restates

SHOP = """package shop;
import base.Base;
public class Shop extends Base<String> implements Runnable {
    public Shop() {}
    protected int open() { return 1; }
    int hidden() { return 1; }
    private class Secret {
        public int secret() { return 1; }
    }
    public interface Till {
        int sum();
    }
    @Override
    public int marked() { return 1; }
    public int inherited(String item) { return 1; }
    public int inherited(String item, int more) { return 1; }
    public void run() { open(); }
    public void empty() {}
    public void unsupported() { throw new RuntimeException("not implemented"); }
    // A remark.
    public int remarked() { return 1; }
    @Generated
    public int made() { return 1; }
    Object local = new Object() {
        public int anonymous() { return 1; }
    };
    int x; public int crowded() { return 1; }
}
"""
DEFAULT = ["Shop", "open", "sum", "inherited"]


def names(path, *include):
    return [
        draft.name
        for draft in cupping.doc(path, min_confidence=0, include=["restatements", "doubtful", *include])
    ]


@pytest.fixture
def shop(write):
    write(
        "base/Base.java", "package base;\npublic class Base<T> { public int inherited(T item) { return 0; } }"
    )
    return write("shop/Shop.java", SHOP)


@pytest.mark.parametrize(
    ("kind", "added"),
    [
        ("", []),
        ("private", ["hidden", "secret"]),
        ("overrides", ["marked", "inherited", "run"]),
        ("stubs", ["empty", "unsupported"]),
        ("Commented,generated", ["remarked", "made"]),
    ],
)
def test_options_widen_what_is_considered(shop, kind, added):
    assert sorted(names(shop, kind)) == sorted(DEFAULT + added)


def test_the_closing_line_accounts_for_every_method(cli, shop):
    assert cli("doc", shop, "--min-confidence", 0, "--include", "restatements,doubtful").stderr == (
        "Considered 4 undocumented methods: drafted 4. Also skipped 2 not public or protected, 3 overriding,"
        " 1 generated, 1 in local or anonymous classes, 2 empty or unsupported, 1 under an ordinary comment,"
        " 1 with no place for a comment.\n"
    )


def test_the_threshold_divides_the_drafts(shop):
    confidences = sorted(draft.confidence for draft in cupping.doc(shop, min_confidence=0, include="all"))
    least = confidences[-1]
    drafts = cupping.doc(shop, min_confidence=least, include="all")
    assert (len(drafts), drafts.skipped["unsure"]) == (confidences.count(least), confidences.index(least))


@pytest.mark.parametrize(
    ("path", "heading", "is_test"),
    [
        ("src/test/java/a/A.java", "class A", True),
        ("src/integrationTest/java/a/A.java", "class A", True),
        ("tests/junit-functional/a/A.java", "class A", True),
        ("src/a/A.java", "@Test class A", True),
        ("tests/a/A.java", "class A", True),
        ("src/a/A.java", "class A extends junit.framework.TestCase", True),
        ("test/src/main/java/a/A.java", "class A", False),
        ("src/main/java/a/ChiSquareTest.java", "class ChiSquareTest", False),
    ],
)
def test_tests_are_recognised(write, path, heading, is_test):
    write(path, f"package a;\npublic {heading} {{\n  public int f() {{ return 1; }}\n}}")
    assert (names(path), names(path, "tests")) == ([] if is_test else ["f"], ["f"])


@pytest.mark.parametrize(
    ("method", "sentence", "expected"),
    [
        ("String getName()", "Gets the name.", True),
        ("void setMaxSize(int size)", "Sets the maximum size to the given value.", True),
        ("boolean isEmpty()", "Returns true if this is empty.", True),
        ("Shop()", "Creates a new Shop instance.", True),
        ("List<Item> getItems()", "Returns the list of items.", True),
        ("String getName()", "Returns the display name.", False),
        ("int size()", "Returns the number of items.", False),
        ("void setTimeout(int timeout)", "Sets the timeout in seconds.", False),
    ],
)
def test_restatements(method, sentence, expected):
    assert restates(sentence, java.parse(f"class Shop {{ {method} {{}} }}").methods[0]) == expected


def test_by_default_every_draft_passes_every_test():
    examples = Path(__file__).parents[2] / "examples"
    drafts = cupping.doc(examples)
    expected = [
        draft
        for draft in cupping.doc(examples, min_confidence=0, include="restatements,doubtful")
        if draft.confidence >= MIN_CONFIDENCE
        and not draft.doubt
        and not restates(draft.summary, method_of(draft, java.read(draft.path)))
    ]
    assert drafts == expected != []


def test_an_editor_gets_a_draft_for_unsaved_text(summarizer, write):
    path = write("A.java", "class A {}")
    source = java.parse(
        "class A {\n  @Override\n  int f() { return 1; }\n  /** G. */\n  void g() {}\n}", path
    )
    wanted, documented = (Drafter(summarizer).draft(source, method) for method in source.methods)
    assert (wanted.insert_at, wanted.comment[:6], wanted.skipped) == (2, "  /**\n", None)
    assert (documented.comment, documented.skipped) == ("", "documented")


@pytest.mark.parametrize(
    "option", [("--include", "everything"), ("--min-confidence", "nan"), ("--min-confidence", 2)]
)
def test_bad_options(cli, shop, option):
    result = cli("doc", *option)
    assert (result.exit_code, result.stdout, str(option[1]) in result.stderr) == (2, "", True)


def test_a_class_that_javadoc_hides_has_no_public_methods(write):
    path = write("A.java", "class A {\n  public int f() { return 1; }\n}")
    assert (names(path), names(path, "private")) == ([], ["f"])
