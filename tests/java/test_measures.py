import random

import pytest

from cupping.java import parse


def method(code):
    return parse(f"class T {{ {code} }}").methods[0]


@pytest.mark.parametrize(
    ("body", "statements", "cyclomatic", "cognitive", "nesting"),
    [
        ("", 0, 1, 0, 0),
        ("if (a) f(); else if (b) f(); else if (c) { if (d) f(); } else f();", 8, 5, 6, 2),
        ("if (a) if (b) f();", 3, 3, 3, 2),
        ("if (a) { } else { if (b) f(); }", 3, 3, 4, 2),
        ("for (int i = 0; i < n; i++) while (a) do f(); while (b);", 4, 4, 6, 3),
        ("try { if (a) f(); } catch (X | Y e) { if (a) f(); } finally { f(); }", 6, 4, 4, 2),
        ("synchronized (a) { if (a) throw e; }", 3, 2, 1, 1),
        ("switch (a) { case 1: case 2: if (b) break; default: return; }", 4, 4, 3, 2),
        ("return a && b && c || d || e && f;", 1, 6, 3, 0),
        ("return a && (b && c) && !(d && e);", 1, 5, 2, 0),
        ("return f(a && b, c && d);", 1, 3, 2, 0),
        ("return a ? b : c ? d : e;", 1, 3, 3, 2),
        ("out: for (;;) { for (;;) { continue out; } break; }", 4, 3, 4, 2),
        ("run(() -> { if (a) f(); });", 3, 2, 2, 2),
        ("run(new R() { void r() { if (a) f(); } });", 3, 1, 2, 2),
        ('List<? extends A> a = f("if (a && b) ? {"); // if (a) {\n', 1, 1, 0, 0),
        ("m(1); this.m(2);", 2, 1, 1, 0),
        ("m(); m(1, 2); super.m(1); other.m(1);", 4, 1, 0, 0),
    ],
)
def test_flow(body, statements, cyclomatic, cognitive, nesting):
    measures = method(f"void m(int n) {{ {body} }}").measures
    assert measures[1:] == (statements, 1, cyclomatic, cognitive, nesting)


def test_a_call_that_may_be_to_an_overload_is_not_recursion():
    assert method("void m(int n) { m(1L); } void m(long n) { }").measures.cognitive == 0


def test_lines_leave_out_comments_annotations_and_the_headings_layout():
    found = method('/** Doc. */\n@A\nvoid m() {\n\n // a\n /* b\n c */ f();\n g("""\n // x\n """); // d\n}')
    assert found.measures.lines == 6
    assert method("void m(\n int a,\n int b)\n throws E\n{\n f();\n}").measures.lines == 3


def test_type_measures():
    source = parse(
        """class Cart {
            static int made;
            private List<Item> items;
            private Clock clock;
            int size;
            Cart() { }
            List<Item> items() { return this.items; }
            void setItems(List<Item> all) { items = copyOf(all); }
            public String toString() { return "Cart"; }
            void clear() {
                items.remove(0 + 1);
            }
        }"""
    )
    assert source.types[0].measures._asdict() == {
        "lines": 13,
        "methods": 4,
        "fields": 3,
        "types_used": 5,
        "logic_lines": 3,
        "accessors": 1,
        "exposed_fields": 2,
        "methods_called": 1,
        "longest_method": 3,
        "data_percent": 83,
    }


def random_expression(rng, depth):
    forms = [
        "a",
        "m()",
        "{} && {}",
        "{} || {}",
        "({} ? {} : {})",
        "!({})",
        "f(x -> {})",
        "f(() -> {{ {s} }})",
    ]
    form = rng.choice(forms if depth else forms[:2])
    parts = [random_expression(rng, depth - 1) for _ in range(form.count("{}"))]
    return form.format(*parts, s=random_statement(rng, depth - 1) if "{s}" in form else "")


def random_statement(rng, depth):
    if depth <= 0:
        return rng.choice(["f();", "break out;", ";"])
    form = rng.choice(
        [
            "if ({e}) {a}",
            "if/**/({e}) {{ {a} }} else {b}",
            "if ({e}) {{ }} else\nif (b) {a}",
            "while ({e}) {a}",
            "do {a} while ({e});",
            "for (A a : b) {{ {a} {b} }}",
            "try {{ {a} }} catch (E e) {{ {b} }}",
            "switch (n) {{ case 1 -> {{ {a} }} default -> x = {e}; }}",
            "x = {e};",
        ]
    )
    first, second = random_statement(rng, depth - 1), random_statement(rng, depth - 1)
    return form.format(e=random_expression(rng, depth - 1), a=first, b=second)


def test_ceilings_are_never_below_the_measures():
    rng = random.Random(1)
    for _ in range(500):
        gauge = method(f"void m() {{ out: {random_statement(rng, rng.randint(1, 4))} }}").gauge
        for measure in gauge.NAMES:
            assert gauge.ceiling(measure) >= gauge.value(measure), gauge.method.code
