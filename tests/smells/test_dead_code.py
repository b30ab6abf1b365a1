import json
import random
from pathlib import Path

import pytest

import cupping
from cupping.config.settings import Settings
from cupping.findings.finder import file_findings
from cupping.java import parse

SOURCE = "class A {\n  private int count;\n  private void idle() { rest(1); }\n}\n"


def dead(members, heading="class T"):
    source = parse(f"{heading} {{\n{members}\n}}")
    return [each.name for each in file_findings(source, Settings("utf-8", None, ("dead-code",), {}, False))]


@pytest.mark.parametrize(
    "members",
    [
        "private int x;",
        "static private final int x = 1, y = 2; int f() { return y; }",
        "@Nullable @Deprecated private String x;",
        "private int x; T(int x) { this.x = x; }",
        "private int x; void f() { x = 1; x += 2; if (g()) this.x++; }",
        "private int x; int f() { int x = 1; return x; }",
        "private int x; void f(int... x) { g(x); }",
        "private int x; void f() { for (int x : all) g(x); for (int x = 0; x < 1; x++) { } }",
        "private int x; void f() { g(x -> x); g((x, y) -> x); g((int x) -> x); }",
        "private int x; void f() { try (var x = g()) { g(x); } try { } catch (E x) { g(x); } }",
        "private int x; @A(x = 1) int x() { g(T::x); return x(); }",
        'private int x; /** As {@link #x}. */ void f() { g(xs, max, "the x"); } // x',
        "static class A { private int x; } static class B { private int x; int f() { return this.x; } }",
        "private void x() { }",
        "private int x(int n) { return n == 0 ? 0 : x(n - 1); }",
        "private void x(int a) { } void x() { } void f() { x(); x(1, 2); }",
        "private void x(int a) { } void f(int x) { Other.x(x); }",
        "private void x() { } } class Other { void f() { x(); }",
        "Runnable r = new Runnable() { private void x() { } };",
    ],
)
def test_found(members):
    assert dead(members) == ["x"]


@pytest.mark.parametrize(
    "members",
    [
        "int x; protected void y() { } private T() { } private class Inner { }",
        "private int x; int f() { return x++; }",
        "private int x; int f(int x) { return this.x + x; }",
        "private int x; int f() { { int x = 1; } return x; }",
        "private int x; void f() { g(x); int x = 1; }",
        "private int[] x; void f() { for (int x : x) { } }",
        "private int[] x; void f() { x[0] = 1; }",
        "private T x; Runnable f() { return x::f; }",
        "private int x; int f(int k) { return switch (k) { default -> x += 1; }; }",
        "private static final int X = 1; int f(int k) { switch (k) { case X: return 1; } return 0; }",
        "private static final int X = 1; int f() { return (X) - 1; }",
        "private static final int X = 1; @A(size = X) int y;",
        "private static final int X = 1; /** At most {@value #X}. */ int y;",
        "static class A { private int x; private void y() { } } int f(A a) { a.y(); return a.x; }",
        "private int größe; int f() { return gr\\u00f6ße; }",
        "private void x() { } Runnable r = this::x;",
        "private static void x() { } class Inner { void f() { T.x(); } }",
        "private void x(int a, int... b) { } void f() { x(1); }",
        "private void x(int a) { } void f() { x(/* first */ 1); }",
        "@Inject private int x; @PostConstruct private void y() { }",
        "private static final long serialVersionUID = 1; private void readObject(Input in) { }",
        'private volatile int x; static Object X = lookup.findVarHandle(T.class, "x", int.class);',
        "private int x; public String toString() { return ToStringBuilder.reflectionToString(this); }",
        "private long x; private void y() { } native void z();",
        "private int x; @JsonProperty int y;",
        "private int x = 1; String f() { return new Gson().toJson(this); }",
        "static class A { private int x, y; A(int z) { x = z; y = z; } }",
        "private void setX(int x) { } int getX() { return 1; }",
        "@ParameterizedTest @MethodSource void x(int a) { } private static Object x() { return null; }",
    ],
)
def test_not_found(members):
    assert dead(members) == []


@pytest.mark.parametrize("mark", ["Data", "lombok.Getter", "AllArgsConstructor", "Entity", "XmlAccessorType"])
def test_a_framework_uses_only_the_instance_fields(mark):
    assert dead("private int x; private static int y; private void z() { }", f"@{mark} class T") == ["y", "z"]


def test_serialization_reads_only_values_that_it_stores():
    members = "private int x = 1, y; private transient int z = 1;"
    assert dead(members, "class T implements java.io.Serializable") == ["y", "z"]


@pytest.mark.parametrize("count", [20, 400])
def test_exactly_the_unused_are_found(count):
    chance = random.Random(count)
    names = [f"m{number}" for number in range(count)]
    used = set(chance.sample(names, count // 2))
    members = [chance.choice((f"private int {name};", f"private int {name}() {{ }}")) for name in names]
    for name, member in zip(names, list(members), strict=True):
        members += [f"int use_{name} = {name}{'()' * ('(' in member)};"] * (name in used)
    chance.shuffle(members)
    assert set(dead("\n".join(members))) == set(names) - used


@pytest.mark.parametrize(
    "mark",
    [
        *(
            f'@SuppressWarnings("{name}")'
            for name in ("unused", "PMD.UnusedPrivateField", "java:S1068", "cupping")
        ),
        "// cupping: ignore dead-code\n",
        "/* NOSONAR */",
    ],
)
def test_a_field_can_be_suppressed(mark):
    assert dead(f"{mark} private int x;\nprivate int y;") == ["y"]


def test_unused_is_only_a_remark_to_checkstyle(write, java):
    write("A.java", java.type("A", "// CHECKSTYLE:OFF unused parameters\n", java.wide()))
    assert cupping.check() == []


@pytest.mark.parametrize("earlier", [{"since": "HEAD"}, {"baseline": "known.json"}])
def test_only_what_has_just_died_is_new(write, git, earlier):
    write("A.java", SOURCE.replace("}\n}", "}\n  private void step() { }\n  void run() { step(); }\n}"))
    cupping.check().write_baseline("known.json")
    git("add", ".")
    git("commit", "-m", "before")
    Path("A.java").unlink()
    write("B.java", SOURCE.replace("A {", "B {\n  private void step() { }"))
    assert [each.name for each in cupping.check(**earlier)] == ["step"]


def test_a_field_is_checked_explained_and_reported(write, cli):
    write("A.java", SOURCE)
    row = json.loads(cli("check", "--format=json", "--advice").stdout)[0]
    assert (row["line"], row["column"], row["signature"]) == (2, 15, "A.count")
    assert row["message"] == "`count` is dead code: nothing uses this private field"
    assert "dead-code: minor" in cli("explain", "A.java:2").stdout
    (file,) = cupping.report()
    assert [(each.kind, len(each.findings)) for each in file.subjects] == [("method", 1), ("field", 1)]


def test_an_editor_suppresses_it_for_a_field(write, start):
    editor = start()
    uri = editor.open(write("A.java", SOURCE), SOURCE)
    assert editor.smells(uri) == ["dead-code", "dead-code"]
    editor.apply(editor.actions(uri, "count")["Suppress dead-code for count"])
    assert editor.smells(uri) == ["dead-code"]
