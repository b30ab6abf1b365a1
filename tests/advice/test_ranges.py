"""Which ranges can be extracted, and with what. A range runs from the line with `//[` to that with `//]`."""

from pathlib import Path

import pytest

from cupping.java import parse
from cupping.java.flow.costs import Costs
from cupping.java.flow.extractable import extractable
from cupping.refactoring.extraction import described
from cupping.refactoring.headings import name_from


def marked(body, heading="int f(int a, int b)"):
    """The marked range as `inputs -> output`, or None. `|` separates lines."""
    text = "class T { final int fixed; int field;\n" + heading + " {\n" + body.replace(" | ", "\n") + "\n} }"
    first, last = (text[: text.index(mark)].count("\n") + 1 for mark in ("//[", "//]"))
    method = parse(text).methods[0]
    for each in described(method, [each for each in extractable(method) if each.is_verbatim]):
        if (each.line, each.end_line) == (first, last):
            inputs = ", ".join(f"{variable.type} {variable.name}" for variable in each.inputs)
            output = "return" if each.returns else each.output.name if each.output else "nothing"
            return f"{inputs} -> {'new ' * each.declares_output}{output}".strip()
    return None


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("int c = a; //[ | c += b; //] | return c;", "int a, int b -> new c"),
        ("int c; | c = a; //[ | g(c); //] | return c;", "int a -> c"),
        ("int c = 0; | if (a > 0) c = 1; //[ //] | return c;", "int a, int c -> c"),
        ("a = 1; //[ | g(a); //] | a = 2; | return a;", "-> nothing"),
        ("while (h()) { | g(a); | a = b; //[ //] | } | return 0;", "int b -> a"),
        ("while (h()) { | a = b; //[ //] | if (h()) break; | a = 0; | } | return a;", "int b -> a"),
        ("if (a > 0) return 1; //[ | return b; //]", "int a, int b -> return"),
        ("for (;;) { if (h()) break; } //[ //] | return 0;", "-> nothing"),
        ("int c[] = {a}; | g(c, field); //[ //] | return 0;", "int[] c -> nothing"),
        ("var c = new T(); | g(c); //[ //] | return 0;", "T c -> nothing"),
        ("if (!(h() instanceof T t)) throw e; //[ //] | return t.field;", "-> new t"),
        ("if (h() instanceof T field) g(); | g(field); //[ //] | return 0;", "-> nothing"),
        (
            "switch (h()) { case P(int x, T y) when x > a -> { | g(x, y); //[ //] | } }",
            "int x, T y -> nothing",
        ),
        ("g(() -> a); //[ //] | return 0;", "int a -> nothing"),
        ("g(new T() { int a; int m(int b) { return a + b; } }); //[ //] | return 0;", "-> nothing"),
        ("try { | a = g(); //[ //] | } catch (E e) { return 0; } | return a;", "-> a"),
    ],
)
def test_inputs_and_output(body, expected):
    assert marked(body) == expected


@pytest.mark.parametrize(
    "body",
    [
        "a++; //[ | b++; //] | return a + b;",
        "if (a > 0) return 1; //[ //] | return b;",
        "while (h()) { | if (a > 0) break; //[ //] | } | return 0;",
        "o: while (h()) { | while (h()) continue o; //[ //] | } | return 0;",
        "o: | while (h()) continue o; //[ //] | return 0;",
        "return switch (a) { default -> { | if (h()) yield 1; //[ //] | yield 2; } };",
        "g(); //[ | throw e; //]",
        "g(); //[ | while (FOREVER) g(); //]",
        "try { | a = 1; //[ | g(); //] | } catch (E e) { } | return a;",
        "try { | a = 1; //[ | g(); //] | return 0; } finally { g(a); }",
        "try { g(); } catch (Exception e) { | if (h()) throw e; //[ //] | } | return 0;",
        "try { g(); } catch (A|B e) { | g(e); //[ //] | } | return 0;",
        "int c; //[ | g(); //] | c = 1; | return c;",
        "switch (a) { case 0: | int c; //[ | g(); //] | case 1: c = 2; } | return 0;",
        "var c = h(); | g(c); //[ //] | return 0;",
        "final int c = 1; | byte d = c; //[ //] | return 0;",
        "class L { } | g(new L()); //[ //] | return 0;",
        "g(x -> { | g(x); //[ //] | }); | return 0;",
        "g(() -> { | return a; //[ //] | }); | return 0;",
        "if (h()) { g(); //[ | g(); //] | } return 0;",
        "g(); //[ | g(); /* //] | */ return 0;",
    ],
)
def test_refused(body):
    assert marked(body) is None


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("fixed = a; //[ //]", None),
        ("this.fixed = a; //[ //]", None),
        ("fixed = 1; | field = fixed + a; //[ //]", "int a -> nothing"),
        ("this(a, 1); //[ | g(); //]", None),
        ("g(a); //[ //] | this(a, 1);", None),
        ("g(a); | super(); | g(a); //[ //]", "int a -> nothing"),
        ("fixed = 1; | if (a > 0) return; //[ | g(); //]", "int a -> nothing"),
    ],
)
def test_constructors(body, expected):
    assert marked(body, "T(int a)") == expected


@pytest.mark.parametrize(
    "body",
    [
        "if (a > 0) {\n" * 3000 + "g(a);\n" + "}\n" * 3000,
        "if (a == 0) g();\n" + "else if (a == 1) g();\n" * 2000,
        "g(" + " && ".join(["a > 0"] * 4000) + ");\n" + "g(a);\n" * 30,
    ],
    ids=["nested", "else-if", "operators"],
)
def test_depth_needs_no_recursion(body):
    assert next(extractable(parse(f"class T {{ void f(int a) {{\n{body}}} }}").methods[0]))


def test_legal_code_gives_sound_costs():
    paths = [
        *(Path(__file__).parents[1] / "java" / "cases").rglob("*.java"),
        Path(__file__).with_name("Awkward.java"),
    ]
    texts = [path.read_text("utf-8-sig", "replace") for path in paths]
    methods = [method for text in texts for method in parse(text, tolerant=True).methods]
    assert len(methods) > 50
    for method in methods:
        # Recursion costs 1, and belongs to no place.
        assert method.gauge.cognitive - Costs(method).between(*method.node.byte_range).total in (0, 1)


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Now add up the items.", "addUpItems"),
        ("2. parse the HTTP header, which is optional", "parseHttpHeader"),
        ("the items are sorted", None),
        ("close it", None),
        ("remove(item);", None),
        ("check for every kind of odd input line", None),
    ],
)
def test_a_short_command_names_its_range(heading, name):
    assert name_from(heading) == name


def test_a_method_that_is_still_being_typed_has_no_ranges():
    [method] = parse("class T { void f(int a) {\ng(a);\ng(a);", tolerant=True).methods
    assert list(extractable(method)) == []
