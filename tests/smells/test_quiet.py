"""What `check` leaves out by default, and the code that it must not pass over."""

import json
import random

import pytest

import cupping
from cupping.java import parse
from cupping.smells import SMELLS, assess, find

EIGHT = ", ".join(f"int {name}" for name in "abcdefgh")
TANGLE = "for (;;) for (;;) for (;;) { if (a) f(); if (b) g(); if (c) h(); }"


def smells(source, **limits):
    limits = {name.replace("_", "-"): limit for name, limit in limits.items()}
    return [(row.name, row.smell) for row in find(parse(source), SMELLS.keys() - {"dead-code"}, limits)]


def jobs(heading="void", body="Part{n} part = make();\n part.run();\n done(part);", types=200):
    return "".join(f"{heading} job{n}() {{\n{body.format(n=n % types)}\n}}\n" for n in range(200))


def test_a_hint_is_counted_and_does_not_fail(cli, write, java):
    write("A.java", java.type("A", java.long(statements=35)))
    quiet, whole = cli("check"), cli("check", "--severity", "minor", "--format", "json")
    assert (quiet.exit_code, quiet.stdout) == (
        0,
        "Nothing to report in 1 file. --severity minor shows 1 hint.\n",
    )
    assert (whole.exit_code, [row["hint"] for row in json.loads(whole.stdout)]) == (1, [True])
    findings = cupping.check()
    assert (list(findings), findings.hints) == ([], 1)


@pytest.mark.parametrize(("statements", "majors"), [(80, 1), (100, 4)])
def test_in_a_test_class_a_long_method_is_a_hint_up_to_a_hundred_lines(
    write, java, found, statements, majors
):
    names = ["plain", "checks", "fixture", "stubbed"]
    plain, test, fixture, stubbed = (java.long(name, statements) for name in names)
    write("A.java", java.type("A", plain) + java.type("B", f"@Test {test}", fixture, java.type("C", stubbed)))
    assert [name for name, _ in found()] == names[:majors]
    assert [name for name, _ in found("--severity", "minor")] == names


@pytest.mark.parametrize(("lines", "severity"), [(49, "minor"), (50, "major")])
def test_the_densest_method_is_a_hint_under_fifty_lines(lines, severity):
    source = parse("class T { void m() {\n" + f"{TANGLE}\n" * (lines - 2) + "} }")
    assert [each.severity for each in find(source, ["long-method"], {})] == [severity]


def test_a_class_is_not_a_major_god_class_for_the_code_of_its_nested_classes():
    own = jobs().split("void job30()")[0]
    source = parse(f"class Outer {{ {own} static class Inner {{ {jobs()} }} }}")
    found = [(each.name, each.severity) for each in find(source, ["god-class"], {})]
    assert found == [("Outer", "minor"), ("Inner", "major")]


def test_a_limit_always_counts(write, java, found):
    write("A.java", java.type("A", java.long(statements=35), java.wide()))
    write("cupping.toml", "limits = { long-method = 30 }")
    assert found() == [("tall", "long-method"), ("wide", "long-parameter-list")]


def test_a_long_and_complex_method_is_one_entry(cli, write):
    write("A.java", "class A { void m() {\n" + "step();\n" * 120 + TANGLE + "\n} }")
    entry, _ = cli("check").stdout.splitlines()
    assert entry == (
        "A.java:1:16: long-method, complex-method [major] `m` is long: 123 lines, 892 characters of code."
        " It is hard to follow: cognitive complexity 18 (limit 15)"
    )


def test_comments_and_annotations_change_no_verdict():
    chance = random.Random(1)
    plain = ["", "// Why?\n", "/* if (a && b) { @Some( } */", "/** Doc.\n\n */\n"]
    marks = [*plain, "@Mark\n", '@a.b.Mark(\n of = {@Part(x = A ? "(" : B),\n @Other})\n']
    pieces = ["class T {\n", "int f;\n", "int getF() { return f; }\n", "void m(", "int a) {\n"]
    pieces += [f"Kind{n} k{n} = a > 0 ? one() : two();\n" for n in range(30)]

    def verdicts(fillers):
        source = parse("".join(chance.choice(fillers) + piece for piece in pieces) + "}\n}")
        return [
            (each.smell, each.score, each.measures)
            for declared in (*source.types, *source.methods)
            for each in assess(declared, {})
            if each.smell != "god-class"
        ], source.types[0].measures._replace(lines=0)

    assert all(verdicts(marks) == verdicts([""]) for _ in range(20))


@pytest.mark.parametrize(
    "source",
    [
        f"class T {{ @ParameterizedTest void m({EIGHT}) {{ }} }}",
        f'class T {{ @Test(dataProvider = "rows") void m({EIGHT}) {{ }} }}',
        f"@Test class T {{ public void m({EIGHT}) {{ }} }}",
        f"@RunWith(Parameterized.class) class T {{ T({EIGHT}) {{ }} }}",
        f"class T {{ public boolean equals(Object other) {{ {TANGLE} }} }}",
        f"class T {{ public int hashCode() {{ {TANGLE} }} }}",
        f"class T {{ {jobs('@Test void')} }}",
        f"class T extends TestCase {{ {jobs().replace('job', 'testJob')} }}",
        f"class T {{ {jobs(body='inner.forward{n}(Kind{n}.ALL);')} }}",
        f"class T {{ {jobs(body='open(); try {{ inner.job{n}(); }} catch (Fault{n} e) {{ fail(e); }}')} }}",
        f"class T {{ void parse() {{ job0(); done(); }} {jobs('private void', types=5)} }}",
    ],
    ids=range(11),
)
def test_exemptions(source):
    assert smells(source) == []


def test_their_look_alikes_are_reported():
    assert smells(f"class T {{ @Test void t() {{ }} void m({EIGHT}) {{ }} }}") == [
        ("m", "long-parameter-list")
    ]
    assert smells(f"class T {{ boolean equals(A a, B b) {{ {TANGLE} }} }}") == [("equals", "complex-method")]
    assert smells(f"class TTest {{ {jobs()} }}") == [("TTest", "god-class")]
    assert smells(f"class T {{ {jobs('private void', types=5)} }}", god_class=500) == [("T", "god-class")]


@pytest.mark.parametrize("host", ["void host() {{ {} }}", "static {{ {} }}", "Runnable r = () -> {{ {} }};"])
def test_an_anonymous_class_is_scored_once(host):
    anonymous = "add(new Task() { void run() {\n" + "step();\n" * 120 + TANGLE + "} });"
    assert smells(f"class T {{ {host.format(anonymous)} }}") == [
        ("run", "long-method"),
        ("run", "complex-method"),
    ]


@pytest.mark.parametrize(
    ("code", "name", "signature"),
    [
        (f"class T {{ static {{ }} static {{ {TANGLE} }} }}", "static initializer", "T.<static#2>"),
        (f"class T {{ {{ {TANGLE} }} }}", "initializer", "T.<instance>"),
        (f"interface T {{ Job a = null, b = wrap(x -> {{ {TANGLE} }}); }}", "b", "T.<lambda b>"),
        (f"class T {{ Jobs all = of(x -> 1, y -> () -> {{ {TANGLE} }}); }}", "all", "T.<lambda all#2>"),
        (f"enum T {{ ONE(x -> {{ {TANGLE} }}) {{ int size; }} }}", "ONE", "T.<lambda ONE>"),
    ],
    ids=range(5),
)
def test_code_outside_methods_is_checked(write, cli, code, name, signature):
    write("T.java", code)
    assert [(each.name, each.signature) for each in cupping.check(advice=True)] == [(name, signature)]
    assert cupping.methods() == []


@pytest.mark.parametrize(
    "member",
    [
        f"// cupping: ignore complex-method\nstatic {{ {TANGLE} }}",
        f"// cupping: ignore\nJob job = () -> {{ {TANGLE} }};",
        f'@SuppressWarnings("java:S3776") Job job = () -> {{ {TANGLE} }};',
    ],
    ids=range(3),
)
def test_and_can_be_suppressed(write, found, member):
    write("T.java", f"class T {{\n{member}\n{{ {TANGLE} }}\n}}")
    assert found() == [("initializer", "complex-method")]


def test_and_is_explained_and_in_the_report(write, cli):
    write("T.java", f"class T {{\nstatic {{\n{TANGLE}\n}}\n}}")
    assert "complex-method: minor\n" in cli("explain", "T.java:3").stdout
    ((subject,),) = [file.subjects for file in cupping.report()]
    assert [finding.smell for finding in subject.findings] == ["complex-method"]
