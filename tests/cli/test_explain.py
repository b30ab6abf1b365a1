import json

import pytest

import cupping

CART = """public class Cart {
    /** Returns the weight of the heaviest parcel in this cart. */
    public int getMaxWeight() { return maxWeight; }

    public int getMinWeight() {
        return new Object() {
            int inner() {
                return minWeight;
            }
        }.inner();
    }

    void a() {} void b() {}

    // cupping: ignore
    void quiet(int a, int b, int c, int d, int e, int f, int g, int h) {}
    void loud(int a, int b, int c, int d, int e, int f, int g, int h) {}
}
"""


@pytest.fixture
def cart(write):
    return write("Cart.java", CART)


@pytest.mark.parametrize(
    ("place", "name"),
    [
        ("1", "Cart"),
        ("2", "getMaxWeight"),
        ("6", "getMinWeight"),
        ("8", "inner"),
        ("13", "a"),
        ("13:22:", "b"),
    ],
)
def test_a_line_leads_to_its_declaration(cli, cart, place, name):
    [row] = json.loads(cli("explain", f"{cart}:{place}", "--format", "json", "--no-cache").stdout)
    assert (row["path"], row["name"], row["summary"] is None) == ("Cart.java", name, name == "Cart")


def test_it_agrees_with_summarize_and_doc(cart):
    options = {"min_confidence": 0, "include": "restatements,doubtful"}
    drafts = {draft.line: draft.comment for draft in cupping.doc(cart, **options)}
    assert list(drafts) == [5]
    for row in cupping.summarize(cart, include_documented=True):
        explained = cupping.explain(cart, row.line, row.column, **options)
        assert (explained.summary, explained.confidence) == (row.summary, row.confidence)
        assert (explained.doc.writes, explained.doc.comment) == (row.line in drafts, drafts.get(row.line, ""))


def test_a_credited_word_is_in_its_source(cart):
    explained = cupping.explain(cart, 5)
    [neighbour] = explained.evidence
    assert neighbour[:3] == (
        "Cart.getMaxWeight",
        "Returns the weight of the heaviest parcel in this cart",
        "in the same file",
    )
    texts = {
        neighbour.source: f"{neighbour.source} {neighbour.sentence}",
        "name": "getMinWeight",
        "class name": "Cart",
    }
    credited = [(word, source) for word, source in explained.words if source != "own wording"]
    assert credited
    assert all(word in texts.get(source, CART).lower() for word, source in credited)


def test_the_text_gives_reasons_and_limits(cli, cart, write):
    write("cupping.toml", "limits = { long-method = 40 }")
    loud, quiet = (cli("explain", f"{cart}:{line}").stdout for line in (17, 16))
    assert "doc would skip it: it is neither public nor protected" in loud
    assert "  long-parameter-list: minor\n    parameters=8 (limit 7)\n" in loud
    assert "  long-method: no\n    lines=1 (limit 40)\n" in loud
    assert "  god-class of Cart: no\n    score -" in loud
    assert "long-parameter-list: minor, but not reported, since it is suppressed" in quiet
    strict = cli("explain", f"{cart}:5", "--min-confidence", 1, "--include", "restatements").stdout
    assert "is below 1 (--min-confidence)" in strict


def test_the_models_reading_is_shown_on_request(cli, cart):
    heading = "Comments that the model read"
    assert heading not in cli("explain", f"{cart}:5").stdout
    assert heading in cli("explain", f"{cart}:5", "--wording").stdout


TILL = """package shop;
public class Till implements Counter {
    public int count(int[] coins, int least) {
        if (least < 0) throw new IllegalArgumentException();
        int sum = 0;
        for (int coin : coins) {
            if (coin >= least && coin < 500) sum += value(coin);
        }
        return sum;
    }
    private int value(int coin) { return coin; }
    int count(String other) { return 0; }
}
"""


def test_it_explains_the_code(cli, git, write):
    path = write("src/main/java/shop/Till.java", TILL)
    write("src/main/java/shop/Counter.java", "package shop; interface Counter { int count(int[] a, int b); }")
    user = "package shop; class Day { Runnable f(Counter c) { return () -> c.count(null, 1); } }"
    write("src/main/java/shop/Day.java", user)
    test = 'package shop; class Try { void t(Till x) {\nx.count("");\nx.count(null, 0); } }'
    write("src/test/java/shop/Try.java", test)
    [row] = json.loads(cli("explain", f"{path}:3", "--format", "json").stdout)
    throws = "Throws `IllegalArgumentException` if `least` is negative."
    assert [fact["text"] for fact in row["facts"]] == [throws]
    assert [(each["name"], each["line"]) for each in row["calls"]] == [("Till.value(int)", 11)]
    assert [tuple(each.values()) for each in row["callers"]] == [
        ("src/main/java/shop/Day.java", 1, "Day.f(Counter)", "Counter"),
        ("src/test/java/shop/Try.java", 3, "Try.t(Till)", None),
    ]
    assert [(each["line"], each["points"]) for each in row["complexity"]] == [(4, 1), (6, 1), (7, 3)]
    text = cli("explain", f"{path}:3").stdout
    assert (
        text.index(throws) < text.index("Day.f(Counter), through Counter") < text.index("complexity 5, from")
    )
    [summary] = [
        each for each in json.loads(cli("summarize", path, "--format", "json").stdout) if each["line"] == 3
    ]
    assert summary["facts"] == row["facts"]


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("Cart.java", "a file and a line"),
        ("Cart.java:4", "is in no method"),
        ("Cart.java:99", "is in no method"),
        ("Gone.java:1", "Gone.java: "),
        (".:1", "not a regular file"),
    ],
)
def test_bad_places(cli, cart, place, cause):
    result = cli("explain", place)
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)
