import json
import shlex
import sys

import pytest
from click.testing import CliRunner

import cupping
from cupping.cli import main

BILLING = """class Billing {
    Invoice bill(Order order, Customer customer) throws IOException {
        // Check the order.
        if (order.isEmpty() || order.isClosed()) {
            throw new IllegalStateException();
        }
        for (Item item : order) {
            if (item.count() < 0 && !item.isRefund()) {
                throw new IllegalArgumentException();
            }
        }

        // Add up the items.
        long total = 0;
        for (Item item : order) {
            if (item.isTaxed()) { // by law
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
        customer.keep(invoice);
        order.close();
        return invoice;
    }
}
"""
FIXED = """class Billing {
    Invoice bill(Order order, Customer customer) throws IOException {
        checkOrder(order);

        long total = addUpItems(order);

        Invoice invoice = new Invoice(customer, total);
        if (total > 0) invoice.send();
        customer.keep(invoice);
        order.close();
        return invoice;
    }

    private static void checkOrder(Order order) throws IOException {
        // Check the order.
        if (order.isEmpty() || order.isClosed()) {
            throw new IllegalStateException();
        }
        for (Item item : order) {
            if (item.count() < 0 && !item.isRefund()) {
                throw new IllegalArgumentException();
            }
        }
    }

    private static long addUpItems(Order order) throws IOException {
        // Add up the items.
        long total = 0;
        for (Item item : order) {
            if (item.isTaxed()) { // by law
                if (item.isFood() || item.isBook()) {
                    total += item.price() * 105 / 100;
                } else {
                    total += item.price() * 120 / 100;
                }
            } else {
                total += item.price();
            }
        }
        return total;
    }
}
"""


@pytest.fixture
def billing(write):
    """With this limit, both of its steps must go."""
    write("cupping.toml", "limits = { complex-method = 9, long-method = 15 }")
    return write("Billing.java", BILLING)


def python(code):
    return (
        f'"{sys.executable}" -c "{code}"'
        if sys.platform == "win32"
        else shlex.join([sys.executable, "-c", code])
    )


def test_the_diff_applies_and_clears_the_findings(cli, git, billing, write):
    git("add", ".")
    git("commit", "-m", "first")
    shown = cli("fix")
    assert (shown.exit_code, billing.read_text()) == (1, BILLING)
    assert "complexity 16 -> 1, 27 -> 9 lines; new: `checkOrder` (6, 10 lines)" in shown.stderr
    git("apply", write("fix.diff", shown.stdout_bytes))
    assert billing.read_text() == FIXED
    assert [cli(*each).exit_code for each in (["check"], ["check", "--since=HEAD"], ["fix"])] == [0, 0, 0]


def test_advice_is_the_same_plan(billing):
    [fix] = cupping.fix(billing)
    assert {each.advice for each in cupping.check(billing, advice=True)} == {fix.steps}
    assert [(each.line, each.end_line, each.name) for each in fix.steps] == [
        (4, 11, "checkOrder"),
        (14, 25, "addUpItems"),
    ]


@pytest.mark.parametrize(
    "style",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r").rstrip(),
        lambda text: text.replace("    ", "\t"),
        lambda text: text.replace("    ", "  ").replace("if (", "if("),
        lambda text: text.replace("Exception {\n", "Exception\n    {\n"),
        lambda text: text.replace("(Order order", "(final Order order").replace(", Cus", ", final Cus"),
    ],
    ids=["windows", "old mac", "tabs", "narrow", "own-line braces", "final"],
)
def test_the_files_style_is_kept(cli, billing, style):
    billing.write_bytes(style(BILLING).encode())
    assert cli("fix", "--write").exit_code == 0
    assert billing.read_bytes().decode() == style(FIXED)


def test_the_encoding_is_kept(cli, billing):
    billing.write_bytes(BILLING.replace("by law", "é").encode("latin-1"))
    assert cli("fix", "--write", "--encoding=latin-1").exit_code == 0
    assert billing.read_bytes() == FIXED.replace("by law", "é").encode("latin-1")


def test_a_place_a_smell_or_a_revision_narrows_the_fixes(cli, git, billing):
    def fixed(*arguments):
        return [row["name"] for row in json.loads(cli("fix", "--format=json", *arguments).stdout)]

    git("add", ".")
    git("commit", "-m", "first")
    stale = "    /**\n     * Stops.\n     *\n     * @return nothing\n     */\n    void stop() { }\n}\n"
    billing.write_text(BILLING.removesuffix("}\n") + stale)
    assert fixed() == ["bill", "stop"]
    assert fixed("Billing.java:20") == fixed("--select=complex-method") == ["bill"]
    assert fixed("Billing.java:35:5:") == fixed("--since=HEAD") == ["stop"]
    assert fixed("Billing.java:1") == []
    assert [cli("fix", each).exit_code for each in ("--select=god-class", "Missing.java:3", "--verify=")] == [
        2
    ] * 3


def test_a_renamed_fix_has_the_name_everywhere(billing):
    fixes = cupping.fix(billing)
    fix = fixes.renamed(fixes[0], "addUpItems", "sum")
    assert (fix.steps[1].name, fix.after[2].name) == ("sum", "sum") and b"sum(order)" in fixes.diff([fix])


def test_a_file_that_changed_meanwhile_is_left(billing):
    fixes = cupping.fix(billing)
    assert len(fixes) == 1
    billing.write_text(BILLING + "// saved\n")
    with pytest.raises(cupping.CuppingError, match="has changed"):
        fixes.write()


def test_verify_takes_back_only_the_files_that_break_the_command(cli, billing, write):
    others = [write(f"{name}.java", BILLING.replace("Billing", name)) for name in ("A", "C", "D")]
    result = cli("fix", "--verify", python("assert 'addUp' not in open('C.java').read(), 'broken'"))
    assert result.exit_code == 1 and "C.java: taken back" in result.stderr and "broken" in result.stderr
    assert ["addUpItems" in each.read_text() for each in (billing, *others)] == [True, True, False, True]
    failing = cli("fix", "--verify", python("raise SystemExit(3)"))
    assert failing.exit_code == 2 and "without the fixes too" in failing.stderr
    assert others[1].read_text() == BILLING.replace("Billing", "C")
    assert cli("fix", "--verify", python("pass")).exit_code == 0 and not cupping.check()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("a\n", FIXED),
        ("s\n", BILLING),
        ("", BILLING),
        ("r\n\nbill\nwhile\ntoString\ncheckOrder\nsum\na\n", FIXED.replace("addUpItems", "sum")),
    ],
    ids=["accept", "skip", "end of input", "rename"],
)
def test_interactive(billing, typed, expected):
    result = CliRunner().invoke(main, ["fix", "-i"], input=typed, catch_exceptions=False)
    assert (result.exit_code, billing.read_text()) == (0, expected)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Invoice bill", "@SneakyThrows Invoice bill", "@SneakyThrows"),
        ("Invoice invoice", "@lombok.Cleanup Invoice invoice", "@Cleanup"),
        ("new IllegalStateException()", "new Oops(new Error().getStackTrace())", "call stack"),
        ("class Billing {\n    ", "interface Billing {\n    default ", "Java 9"),
        ("Invoice bill(Order order, Customer customer) throws IOException", "static", "only methods"),
        ("    }\n}", "    } }", "shares a line"),
    ],
)
def test_what_source_cannot_show_to_be_safe_is_left(cli, billing, old, new, reason):
    billing.write_text(BILLING.replace(old, new))
    result = cli("fix")
    assert (result.exit_code, result.stdout) == (0, "") and reason in result.stderr


@pytest.mark.parametrize(
    "row", ['if (code == {0}) {{\nreturn "c{0}";\n}}\n', 'names.put({0}, "c{0}");\nnames.put(-{0}, "");\n']
)
def test_a_flat_table_is_left(cli, write, row):
    rows = "".join(row.format(number) for number in range(60))
    write("T.java", f"class T {{\nString f(int code) {{\n{rows}return null;\n}}\n}}\n")
    result = cli("fix")
    assert (result.exit_code, result.stdout) == (0, "") and "flat table" in result.stderr


@pytest.mark.parametrize(
    ("text", "base"),
    [
        ("class Outer { void checkOrder(int other) { }\n" + BILLING + "}", ""),
        (BILLING.replace("Billing", "Billing extends Base"), "class Base { void checkOrder(Order o) { } }"),
        (BILLING.replace("Billing", "Billing extends library.Unseen"), ""),
        ("import static a.B.checkOrder;\n" + BILLING, ""),
    ],
    ids=["outer", "supertype", "unseen supertype", "imported"],
)
def test_no_name_hides_another_method(billing, write, text, base):
    billing.write_text(text)
    write("Base.java", base)
    [fix] = cupping.fix(billing)
    assert len(fix.after) == 3 and "checkOrder" not in [each.name for each in fix.after]


@pytest.mark.parametrize(
    ("statement", "clause"),
    [
        ("names.add(text.trim());", ""),
        ("load(text);", " throws FileNotFoundException"),
        ("try { load(text); } catch (IOException e) { names.clear(); }", ""),
        ("library.call(text);", " throws IOException, InterruptedException"),
    ],
)
def test_throws_is_as_narrow_as_the_source_shows(write, statement, clause):
    write("cupping.toml", "limits = { complex-method = 6 }")
    loop = "for (String text : texts) {\nif (text != null) {\n%s\n}\n}\n"
    path = write(
        "T.java",
        "import java.io.*;\nimport java.util.*;\nclass T {\n"
        "void f(List<String> texts, List<String> names) throws IOException, InterruptedException {\n"
        f"if (names == null || texts == null) return;\nif (names.isEmpty()) return;\n"
        "if (texts.isEmpty()) return;\n"
        f"\n// Read the texts.\n{loop % statement}\nnames.clear();\n}}\n"
        "void load(String text) throws FileNotFoundException { }\n}\n",
    )
    cupping.fix(path).write()
    [heading] = [line for line in path.read_text().splitlines() if "void readTexts" in line]
    assert heading.endswith(f"){clause} {{")


def test_a_short_list_is_parted_if_nothing_else_helps(write):
    write("cupping.toml", "limits = { complex-method = 4 }")
    loop = "for (Part part : {}) {{\nif (part.isLoose()) part.{}();\n}}\n"
    body = loop.format("wheels", "fasten") + loop.format("doors", "oil")
    [fix] = cupping.fix(write("T.java", f"class T {{\nvoid f() {{\n{body}}}\n}}\n"))
    assert [each.cognitive for each in fix.after] == [3, 3]


def test_a_guard_clause_needs_no_new_method(write):
    write("cupping.toml", "limits = { complex-method = 4 }")
    frame = "class T {\n  void f() {\n%s  }\n}\n"
    path = write("T.java", frame % "    if (x != null) {\n      if (a) g();\n      if (b) h();\n    }\n")
    cupping.fix(path).write()
    flat = "    if (x == null) {\n      return;\n    }\n    if (a) g();\n    if (b) h();\n"
    assert path.read_text() == frame % flat


def test_blocks_that_are_alike_become_one_method(write):
    write("cupping.toml", "limits = { complex-method = 6 }")
    block = "for (Part p : {0}) {{\nif (p.isLoose()) {{\np.fasten({1});\n}} else {{\nlog(p);\n}}\n}}\n"
    body = f"{block.format('left', 'low')}pause();\n{block.format('right', 'high')}"
    path = write(
        "T.java", f"class T {{\nvoid f(Part[] left, int low, int high, Part[] right) {{\n{body}}}\n}}\n"
    )
    [fix] = fixes = cupping.fix(path)
    fixes.write()
    [_, helper] = fix.after
    assert f"{helper.name}(left, low);\npause();\n{helper.name}(right, high);\n" in path.read_text()


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("@param from a | @param step b |   and more | @return c", "@param from a"),
        ("@param From a | @since 2", "@param from a | @since 2"),
        (" | @return c", ""),
        ("@param start a", None),
        ("@param from a | @throws java.io.IOException if it fails", None),
    ],
)
def test_stale_tags_are_mended_where_that_is_certain(write, tags, expected):
    def text(tags):
        doc = "".join(f" * {tag}\n" for tag in tags.split(" | ") if tags)
        return f"class T {{\n/**\n * Runs.\n{doc} */\nvoid f(int from) {{ }} }}"

    path = write("T.java", text(tags))
    fixes = cupping.fix(path)
    fixes.write()
    assert (path.read_text(), len(fixes.left)) == (
        text(tags if expected is None else expected),
        expected is None,
    )
