import pytest

import cupping
from cupping import java
from cupping.javadoc import Drafter
from cupping.javadoc.name_sentence import name_sentence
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


def test_without_facts_a_sentence_must_reach_the_threshold(shop):
    drafts = cupping.doc(shop, min_confidence=1, include="restatements")
    assert (list(drafts), drafts.skipped["unsure"]) == ([], len(DEFAULT))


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
        ("String getName()", "Returns the name of the shop.", True),
        ("int size()", "Returns the number of items.", False),
        ("void setTimeout(int timeout)", "Sets the timeout in seconds.", False),
    ],
)
def test_restatements(method, sentence, expected):
    assert restates(sentence, java.parse(f"class Shop {{ {method} {{}} }}").methods[0]) == expected


TILL = """public class Till {
  private String name;
  private int cents;
  public String getName() { return name; }
  public void addCoin(int value) { if (value <= 0) throw new IllegalArgumentException(); cents += value; }
  private int m;
  public long settle(long at) { if (at < 0) throw new IllegalArgumentException(); return m * at; }
}"""


def test_facts_are_worth_a_comment_whatever_the_model_says(write):
    [draft] = cupping.doc(write("Till.java", TILL), min_confidence=1)
    assert draft.comment == (
        "  /**\n   * Adds the coin.\n   *\n   * @param value the value\n"
        "   * @throws IllegalArgumentException if {@code value} is not positive\n   */\n"
    )


@pytest.mark.parametrize(
    ("heading", "sentence"),
    [
        ("void applyFilter()", "Applies the filter."),
        ("Item getItemById(int id)", "Returns the item by ID."),
        ("Item createItem()", "Creates an item."),
        ("void shutdown()", "Shuts down this shop."),
        ("String encode(Item item)", "Encodes the given item."),
        ("static Shop of(String name)", "Returns a Shop for the given name."),
        ("boolean hasItems()", "Tells whether this shop has items."),
        ("boolean isCacheEnabled()", "Tells whether the cache is enabled."),
        ("boolean isOwner(String name)", None),
        ("void update(char how)", None),
        ("int frob(int a)", None),
    ],
)
def test_a_name_is_only_made_a_sentence_where_its_meaning_is_plain(heading, sentence):
    assert name_sentence(java.parse(f"class Shop {{ {heading} {{}} }}").methods[0]) == sentence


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


@pytest.mark.parametrize(
    ("member", "sentence"),
    [
        ("void setFromPoints(List<X> fromPoints) {}", "Sets the from points."),
        ("Double getFromX() {}", None),
        ("AddOn getInstalledAddOn(String name) {}", "Returns the installed add on."),
        ("void onClick(Event event) {}", "Handles the click event."),
        ("void onClick(Runnable action) {}", None),
        ("Shop onProgress(Progress progress) {}", None),
        ("X evaluate(ExpressionContext context) {}", None),
        ("boolean writeHeader(X x) { return x == null || x.isEmpty(); }", None),
        ("boolean writeHeader(X x) { return out.write(x); }", "Writes the header."),
        ("X createModel() { X x = find(); if (x == null) x = new X(); return x; }", None),
    ],
)
def test_a_name_is_not_read_as_more_than_it_says(member, sentence):
    assert name_sentence(java.parse(f"class Shop {{ {member} }}").methods[0]) == sentence
