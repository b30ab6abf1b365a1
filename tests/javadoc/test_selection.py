from pathlib import Path

import pytest

import cupping
from cupping import java
from cupping.javadoc import MIN_CONFIDENCE, Drafter
from cupping.javadoc.drafter import method_of
from cupping.javadoc.restatement import restates
from cupping.javadoc.support import doubt
from cupping.summaries import Library
from cupping.summaries.context import gather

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
    write(path, f"package a;\n{heading} {{\n  public int f() {{ return 1; }}\n}}")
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


@pytest.mark.parametrize(
    ("method", "sentence", "cause"),
    [
        ("int getPrice() { return price; }", "Returns the price of this shop in cents.", None),
        ("int size() { return items.size(); }", "Returns the number of items.", None),
        ("void addItem(Item item) { stock.add(item); }", "Appends the given item to the stock.", None),
        ("CornerShop(String owner) {}", "Creates a new CornerShop with the given owner.", None),
        (
            "CornerShop(String owner) {}",
            "Creates a new shop with the given owner.",
            "does not name the class",
        ),
        ("CornerShop(String owner) {}", "Creates a new CornerShop the given owner.", "garbled"),
        ("int getTax() { return price / 5; }", "Returns the tax in cents.", "bears out `cents`"),
        ("void setBatch(int batch) { go(); }", "Sets the batch in milliseconds.", "bears out `milliseconds`"),
        ("long getDigest() { return sum; }", "Returns the current sum.", "leaves out `digest`"),
        ("void setEast(int east) { go(); }", "Determines the east.", "its verb"),
        ("CornerShop(Writer out) {}", "Writes the shop.", "its verb"),
        ("void addItem(Item item) { go(); }", "Adds the item to this corner.", "a part of the class's name"),
        ("int getLow() { return low; }", "Returns the low shop.", "the class for the value"),
        ("int getLow() { return low; }", "Returns the low of this shop.", None),
        ("boolean isOpen(Date date) { go(); }", "Returns true if the given date is open.", "it guesses"),
        ("void open(int hour) { shop(); }", "Opens the given shop.", "a parameter"),
        ("Till getShop(int big) { go(); }", "Gets the BigShop.", "does not name `BigShop`"),
        ("int getOpenFrom() { return a; }", "Gets the open from the shop.", "an object"),
        ("Till getTill() { return till; }", "Returns a new till.", "new"),
        ("void recycle(Item item) { go(); }", "Recycles an item from the shop.", "bears out `from`"),
        ("int removeItems() { go(); }", "Removes the number of items.", "a number"),
        ("Till getTill() { return till; }", "Returns the till and shop.", "two things"),
        ("void addItems(List<Item> items) { go(); }", "Adds an items to the shop.", "garbled"),
        (
            "static Key readKey(String text) { return go(); }",
            "Reads a key from the shop.",
            "bears out `shop`",
        ),
    ],
)
def test_a_sentence_needs_the_methods_own_support(tmp_path, method, sentence, cause):
    text = f"class CornerShop {{ /** The price in cents. */ int price; {method} }}"
    source, library = java.parse(text, tmp_path / "A.java"), Library()
    file = library.outline(source)
    found = doubt(sentence, source.methods[0], gather(source.methods[0], file.members[0], file, library))
    assert cause in found if cause else found is None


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
