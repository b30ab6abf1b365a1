import json

import pytest

import cupping
from cupping.advice import Namer, advise
from cupping.java import parse
from cupping.smells import find
from cupping.summaries import Library, Summarizer
from cupping.summaries.naming import Name

BILLING = """class Billing {
    Invoice bill(Order order, Customer customer) {
        // Check the order.
        if (order.isEmpty() || order.isClosed()) {
            throw new IllegalStateException();
        }
        for (Item item : order) {
            if (item.count() < 0 && !item.isRefund()) {
                throw new IllegalArgumentException();
            }
        }

        long total = 0;
        for (Item item : order) {
            if (item.isTaxed()) {
                if (item.isFood() || item.isBook()) {
                    total += item.price() * 105 / 100;
                } else {
                    total += item.price() * 120 / 100;
                }
            } else {
                total += item.price();
            }
        }

        Invoice invoice = new Invoice(customer, total);
        if (total > 0) invoice.send();
        return invoice;
    }
}
"""
FILL = "void fill(int x, int y, int width, int height, int red, int green, int blue, boolean now) { }"


def advice_of(result):
    return [each for row in json.loads(result.stdout) for each in row["advice"]]


@pytest.mark.parametrize(
    "saved", [BILLING, "\ufeff" + BILLING.replace("\n", "\r\n")], ids=["plain", "windows"]
)
def test_a_method_is_split_into_its_steps(cli, write, saved):
    write("cupping.toml", "limits = { complex-method = 9 }")
    saved = saved.replace("if (total > 0)", "if (total > 0 && a || b && c)")
    result = cli(
        "check", write("Billing.java", saved), "--advice", "--select=complex-method", "--format=json"
    )
    check, total = advice_of(result)
    assert result.exit_code == 1
    assert (check["line"], check["end_line"], check["name"], check["output"]) == (4, 11, "checkOrder", None)
    assert (total["line"], total["end_line"], total["lines"], total["cognitive"]) == (13, 24, 12, 9)
    assert total["inputs"] == [{"type": "Order", "name": "order"}]
    assert (total["output"], total["declares_output"]) == ({"type": "long", "name": "total"}, True)


def test_text_gives_ranges_once_and_only_when_asked(cli, write):
    write("Billing.java", BILLING)
    write("cupping.toml", "limits = { long-method = 20 }")
    plain, advised = cli("check").stdout, cli("check", "--advice").stdout
    line = "    Extract lines 4-11 as `checkOrder` (8 lines, complexity 6); in: `order`; out: nothing."
    assert (advised.count(line), advised.count("Billing.java"), "--advice" in advised) == (1, 1, False)
    assert "Extract" not in plain and "--advice" in plain.splitlines()[-1]
    assert line[2:] in cli("explain", "Billing.java:5").stdout
    assert "advice" not in json.loads(cli("check", "--format=json").stdout)[0]
    assert cli("check", "--advice", "--format=sarif").exit_code == 2


def test_without_a_plan_the_likeliest_ranges_are_given(write):
    write("cupping.toml", "limits = { long-method = 2 }")
    [finding] = cupping.check(write("Billing.java", BILLING), select="long-method", advice=True)
    assert {(each.line, each.end_line) for each in finding.advice} >= {(13, 24)}


@pytest.mark.parametrize(
    ("guess", "is_used"),
    [
        ("sumTaxedItems", False),
        ("calculateTaxedTotal", True),
        ("validateTotal", False),
        ("computeSalary", False),
    ],
)
def test_a_guessed_name_must_be_true_of_the_code(guess, is_used, monkeypatch):
    summarizer = Summarizer()
    monkeypatch.setattr(summarizer, "names", lambda contexts: [[Name(guess, 0.9)] for _ in contexts])
    source = parse(BILLING.replace("// Check the order.", ""))
    [finding] = find(source, ["complex-method"], {})
    [total] = advise(source, finding, namer=Namer(summarizer, Library()))
    assert total.name == (guess if is_used else "computeTotal")


def test_parameters_are_sought_in_the_whole_project(cli, write):
    path = write("src/paint/Canvas.java", f"package paint; class Canvas {{ {FILL} }}")
    write("src/shape/Box.java", "package shape; class Box { Box(int x, int y, int width, int height) { } }")
    write("src/ink/Pen.java", "package ink; class Pen { void dip(int red, int green, int blue, long x) { } }")
    write("src/ink/Broken.java", "class {")
    alone = advice_of(cli("check", path, "--advice", "--format=json"))
    assert [each["text"] for each in alone] == [
        "Make one type of `x`, `y`, `width`, `height`, "
        "which also travel together in 1 other method: `new Box`.",
        "Make one type of `red`, `green`, `blue`, which also travel together in 1 other method: `Pen.dip`.",
    ]
    assert advice_of(cli("check", "--advice", "--format=json")) == alone


def test_overloads_and_overrides_are_not_elsewhere(write):
    shorter, override = FILL.replace(", boolean now", ""), FILL.replace("void fill", "@Override void draw")
    [finding] = cupping.check(write("T.java", f"class T {{ {FILL} {shorter} {override} }}"), advice=True)
    assert finding.advice == ()


def test_a_god_class_falls_into_its_concerns(write):
    def concern(name):
        body = f"        log.info(mode); {name}Store.add({name}Count++);\n" * 9
        hiding = "" if name == "mail" else "int mailCount = 0; use(mailCount);"
        methods = "".join(f"    void {name}{n}() {{ {hiding}\n{body}    }}\n" for n in range(4))
        return f"    List {name}Store; int {name}Count;\n{methods}"

    write("cupping.toml", "limits = { god-class = 100 }")
    bound = "@Override void send() { mailStore.clear(); mail0(); }"
    text = (
        f"class Shop {{ Logger log; int mode;\n{concern('mail')}{concern('tax')}{concern('stock')}{bound}}}"
    )
    [finding] = cupping.check(write("Shop.java", text), select="god-class", advice=True)
    groups = {tuple(each.name for each in (*group.methods, *group.fields)) for group in finding.advice}
    parts = ("0", "1", "2", "3", "Count", "Store")
    assert groups == {tuple(name + part for part in parts) for name in ("mail", "tax", "stock")}
    for group in finding.advice:
        assert group.text.startswith("Move ") and group.text.count("`") == 2 * len(parts)


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        (
            "@param from a | @param to b",
            ["Change `@param to` on line 3 to `@param until`, if its text holds."],
        ),
        ("@param Until b", ["Change `@param Until` on line 2 to `@param until`, if its text holds."]),
        ("@param to b", ["Remove `@param to` on line 2, or use it for `from`, `until`."]),
        (
            "@param from a | @param until b | @param step c | @return d",
            ["Remove `@param step` on line 4.", "Remove `@return` on line 5."],
        ),
    ],
)
def test_stale_tags(write, tags, expected):
    doc = "".join(f" * {tag}\n" for tag in tags.split(" | "))
    [finding] = cupping.check(
        write("T.java", f"class T {{ /**\n{doc} */ void f(int from, int until) {{ }} }}"), advice=True
    )
    assert [each.text for each in finding.advice] == expected
