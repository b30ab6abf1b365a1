"""Legal Java. javac 25 parses each piece, with `--release 8` for those of `JAVA_8`."""

import json
from pathlib import Path

import pytest

from cupping.java import parse, read
from cupping.java.reading.repair import repaired

CASES = Path(__file__).with_name("cases")
ENCODINGS = {"Latin1.java": "iso-8859-1", "ShiftJis.java": "cp932"}

# Each with its statements, cyclomatic complexity and cognitive complexity.
STATEMENTS = [
    ("switch (o) { case @A String s -> f(); default -> f(); }", 3, 2, 1),
    ("switch (o) { case final @A(1) a.B<?> s -> f(); }", 2, 2, 1),
    ("switch (o) { case @A final int @B [] s when s.length > 0 && b -> f(); }", 2, 4, 2),
    ("switch (o) { case String _, Long _, a.P(_, int _) -> f(); }", 2, 4, 1),
    ("switch (o) { case A _, // one\n B _ when b: f(); }", 2, 4, 1),
    ("switch (o) { case@A B _, C _ -> f(); }", 2, 3, 1),
    ("switch (o) { case P(_), Q() -> f(); }", 2, 3, 1),
    ("switch (o) { case a.b.P<X, int[]>(a.Q(final var x, @A int y), _) -> f(); }", 2, 2, 1),
    ("switch (o) { case a . /* c */ P() when (b) -> f(); }", 2, 3, 1),
    ("switch (o) { case String when when when -> f(); }", 2, 3, 1),
    ("switch (o) { case String s when a < b -> f(); case null, default -> f(); }", 3, 3, 1),
    ("switch (o) { case P p when p.any(x -> x > 0) -> f(); }", 2, 3, 1),
    ("switch (o) { case int i when i > 0 -> f(); case byte b -> f(); }", 3, 4, 1),
    ("switch (o) { case A.B, C, -1, (1), 'a' + 1, (int) 2L -> f(); }", 2, 7, 1),
    ("switch (o) { case b ? 1 : 2: f(); }", 2, 3, 3),
    ("switch (o) { case when -> f(); case record, sealed -> f(); case yield -> f(); }", 4, 5, 1),
    ("switch (o) { }", 1, 1, 1),
    ("switch (o) { case 1: case 2: default: }", 1, 3, 1),
    ("if (o instanceof a.P(a.Q(var x), final int y) && x > y) f();", 2, 3, 2),
    ("if (o instanceof @A final String s || o instanceof final @A int[] t) f();", 2, 3, 2),
    ("if (o instanceof P<?>(String _, _)) f();", 2, 2, 1),
    ("b = o instanceof int i == o instanceof long;", 1, 1, 0),
    ("b = o instanceof a.B<C> c ? x < y : y > (z);", 1, 2, 1),
    ("b = f(o instanceof A, x < y, z > (1));", 1, 1, 0),
    ("try { } catch (final @A X | @B(1) a.Y | a.@C Z e) { }", 1, 2, 1),
    ("try (var _ = f(); this.in; a.b.c; final @A R r = f();) { } catch (E _) { }", 1, 2, 1),
    ("for (var _ : list) for (int _ = 0, i = 0; ; ) f((_, _) -> 1, _ -> 2);", 3, 3, 3),
    ("(x) = 1; ((a[0])) += 2; (this.y) >>>= 3; (x)++;", 4, 1, 0),
    ("if (b) (x) = 1; else (y) = 2;", 3, 2, 2),
    ("o = (A & B) (C) o; o = (A<X> & @N B) switch (n) { default -> o; };", 3, 1, 1),
    ("o = (Runnable & java.io.Serializable) () -> { };", 1, 1, 0),
    ("o = (A & B) (b ? x : y);", 1, 2, 1),
    ("r = T.super::toString; r = super::<X>f; r = int[]::new; r = List<@A String>::size;", 4, 1, 0),
    ("r = @A String::length; r = a.B<C>.D<E>[]::clone;", 2, 1, 0),
    ("o = new <X>@A In<>(); o = t.new <X>@A In(); o = new a.@A B.@C D[1] @E [];", 3, 1, 0),
    ("o = int[][].class; o = void.class; o = T.this.x; T.super.<X>f();", 4, 1, 0),
    ("d = 0x1.8p-2 + 0X.Fp+1_0f + 1_0.0_1e+1_0 + 0b1__0L + 0_7 + 0xF__F + 09.5 + 00f + 1.d + 0e0;", 1, 1, 0),
    ("d = 0xE+1 + 0x1P0D + 1__2.e1__0 + 0__0;", 1, 1, 0),
    ("int £ = 1, €uro = 2, a‿b = 3, 𐐀 = 4, a\u00adb = 5;", 1, 1, 0),
    ("int a\\u0000b = 1; /* \0 */ char c = '\\u0000'; // \0\n", 2, 1, 0),
    ('s = "\\u005c\\u005c"; s = \\u0022a\\u0022; c = \'\\u005c\'\'; s = "\\\\u0041 \\s\\0\\377";', 4, 1, 0),
    ('s = "\\ud800" + "\\ud83d\\ude00" + \'\\uffff\' + "\\ufeff";', 1, 1, 0),
    ("\\u0069f (b) \\u007b f(); \\u007d", 2, 2, 1),
    ('s = """\n  a\\n// b"""; if (b) s = """\n  \\t// c""";', 3, 2, 1),
    ('s = """\n /* " "" \\""" \\\n \\\\"""; if (b) s = """ \t\n*/ if (b) {""";', 3, 2, 1),
    ('s = """\n"""; s = """\n""\\"""";', 2, 1, 0),
    ('s = "/*"; if (b) c = \'"\'; s = "*/ //";', 4, 2, 1),
    ("open: for (;;) { module: while (b) { with: do continue open; while (b); } }", 4, 4, 7),
    ("record: sealed: yield: when: permits: f();", 1, 1, 0),
    ("record.Type a; module.b.C<D> b; open.E[] c; sealed.F d; with.G e; yield.H f;", 6, 1, 0),
    ("record = sealed; sealed.f(); record[0]++; sealed++; record(1); x = non-sealed;", 6, 1, 0),
    ("yield[0] = 1; yield.f(); yield--; yield += 1; x = yield; f(yield -> yield);", 6, 1, 0),
    (
        "x = switch (n) { default: yield (1); case 1: yield -1; case 2: yield ++x; case 3: yield yield; };",
        5,
        4,
        1,
    ),
    ("var var = 1; f((var a, final var b) -> a, (int[] a, String @A ... b) -> a);", 2, 1, 0),
    ("f(x -> y -> b ? () -> 1 : z -> 2);", 1, 2, 3),
    ("switch (n) { default -> f(); } ++x;", 3, 1, 1),
    ("switch (n) { default -> f(); } (a).f();", 3, 1, 1),
    ("x = switch (n) { default -> a; } + -switch (n) { default -> 1; };", 3, 1, 2),
    ("int a[] = {,}, b[][] = {{1,},}; ;; assert a != b : 1;", 2, 1, 0),
    ("strictfp enum E { A } interface I { } @A final record R<X>() { } abstract class C { }", 0, 1, 0),
    ("b = a < b || c > d; b = (a) < b; b = i < n >> 1; b = a < b == c > d;", 4, 2, 1),
    ("b = (a) - 1 > 0 && (c) + 1 > 0 || (d) & e;", 1, 3, 2),
]

# Each with the name and parameter count of the methods that it declares.
MEMBERS = [
    ("void v(@A String @B(x = {1, 2}) @a.C ... rest) { }", "v/1"),
    ("void v(int a, List<@A ? extends @B X> @C [] /* c */ @D ... rest) { }", "v/2"),
    ("void v(@A T<X> this, int a) { } void w(a.@B T this) { }", "v/1 w/0"),
    ("class In { In(@A T T.this) { } In(a.T T.this, int... b) { } }", "In/0 In/1"),
    ("int v(int a[], int[] b[])[] @A [] throws @A E, a.@B F { return null; }", "v/2"),
    ("<@A X extends @B Y & Z> @C X v() { } public <X> T(X x) { }", "v/0 T/1"),
    ("T() { int a = 1; <String>this(a); } T(int a) { f(); t.<X>super(); }", "T/0 T/1"),
    ("T() { class L { L() { f(); super(); } } this(new L() { void v() { } }); }", "T/0 L/0 v/0"),
    ("T() { if (b) { } <a.B<C>, D[]>super(); }", "T/0"),
    ('@interface N { int a() default 1; String[] b() default { "}" }; record R(int x) { R { } } }', "R/1"),
    ("@ interface N { int a()[]; class C { void v() { } } }", "v/0"),
    ("@/* c */interface N { Object O = new Object() { void v() { } }; }", "v/0"),
    (
        "enum E { A { void v() { } }, @N B(new O() { void w() { } }) { }, sealed, record, ; E() { } }",
        "v/0 w/0 E/0",
    ),
    ("enum E { , } enum F { ; void v() { } } enum open { module, with }", "v/0"),
    ("class module { module(module open) { } module with(open to) { } }", "module/1 with/1"),
    ("class when<exports> { when() { } } interface transitive { void requires(); }", "when/0 requires/0"),
    (
        "void record(int record) { } void sealed() { } void permits() { } int non, yield;",
        "record/1 sealed/0 permits/0",
    ),
    ("void yield() { } record.R v() { } sealed.S w(record.R r) { }", "yield/0 v/0 w/1"),
    ("sealed interface S permits A, a.B { } non-sealed @A static class C { void v() { } }", "v/0"),
    ("@A sealed abstract class S { } non-sealed interface I { default void v() { } }", "v/0"),
    ("record R<X>(@A X a, int @B ... b) implements I { @A public R { } static { } }", "R/2"),
    ("record record0(int record, int sealed) { record0 { } }", "record0/2"),
    ("Object o = new A<int[]>(f(g(h(i(j(1)))))) /* c */ { void v() { } };", "v/0"),
    ("Object o = new @A(1) B(\")\", ')', () -> { f(); }) { void v() { } };", "v/0"),
    ("Object[] o = new Object[] { t.new In() { void v() { } } };", "v/0"),
    ("Object o = new/**/A(){void v(){class/**/B{B(){}}}};", "v/0 B/0"),
    ("static { enum E { A; void v() { } } } { Runnable r = () -> { record R() { R { } } }; }", "v/0 R/0"),
    ("void v() { switch (n) { case 1: interface I { void w(); } } }", "v/0 w/0"),
    ("@A(b = @B({ @C, }), c = int.class, record = 1) @a . D() native void v();", "v/0"),
    ("void \\u0076\\u00e9\\u00e8(int \\ud801\\udc00) { } void £(int €) { }", "véè/1 £/1"),
    ("// \\\\u000a void no() { }\n // \\u000d void v() { }\n", "v/0"),
]

JAVA_8 = [
    ("class _<_ extends _> { _() { } _ _(_ _) { return _._(_)._; } }", "_/0 _/1"),
    ("class record { void of(record r) { Object s = (record) new record(); } }", "of/1"),
    ("class sealed { sealed s; sealed of(sealed t) { sealed u = t; } }", "of/1"),
    ("class var { var of(var var) { } } class permits { permits() { } }", "of/1 permits/0"),
    ("class yield { yield() { } yield of(yield y) { yield z = y; yield w; } }", "yield/0 of/1"),
    ("void v() { yield(); yield(1, 2); }", "v/0"),
]

FILES = [
    ("", ""),
    (";;", ""),
    ("/** Only a comment. */", ""),
    ("/** Doc. */ @A package record.module.open;", ""),
    ("import module java.base; import module.A; import static open.B.*; class T { T() { } };", "T/0"),
    ("class T { void v() { } }\n\x1a", "v/0"),
    ("class T { void v() { } } // \x1a\n\\u001a", "v/0"),
    ("import a.B; @A open module a.module { requires static transitive b; requires transitive; }", ""),
    ("module open.with { exports to to to, with; opens a; uses a.B; provides with with with, a.C; }", ""),
    ("import module a; module b { requires transitive.c; requires transitive transitive; }", ""),
    ("int n; void main() { } class C { C() { } } Object o = new O() { void v() { } };", "main/0 C/0 v/0"),
    (
        "<X> X id(X x) { return x; } String[] all()[] throws E { } static final int A = 1, B[] = {};",
        "id/1 all/0",
    ),
    (
        "@A List<String> names; sealed interface S { } abstract void v(); void main(String @A ... a) { }",
        "v/0 main/1",
    ),
]


def around(members):
    return f"class T {{\n  void before() {{ }}\n  {members}\n  /** Doc. */\n  void after(int a) {{ }}\n}}\n"


def listed(methods):
    return " ".join(f"{method.name}/{len(method.parameters)}" for method in methods)


@pytest.mark.parametrize(("name", "expected"), json.loads((CASES / "expected.json").read_bytes()).items())
def test_cases_match_javac(name, expected):
    methods = read(CASES / name, ENCODINGS.get(name, "utf-8")).methods
    found = [
        {"name": m.name, "line": m.line, "parameters": m.measures.parameters, "documented": bool(m.doc_span)}
        for m in methods
    ]
    assert found == expected


@pytest.mark.parametrize("beside", ["", "void odd(int @A ... a) { }"], ids=["alone", "in a repaired file"])
@pytest.mark.parametrize(("code", "statements", "cyclomatic", "cognitive"), STATEMENTS)
def test_statements_are_measured(code, statements, cyclomatic, cognitive, beside):
    methods = parse(around(f"void probe() {{ {code} }} {beside}")).methods
    assert listed(methods).replace("odd/1 ", "") == "before/0 probe/0 after/1"
    measures = methods[1].measures
    assert (measures.statements, measures.cyclomatic, measures.cognitive) == (
        statements,
        cyclomatic,
        cognitive,
    )
    assert methods[1].gauge.ceiling("cognitive") >= cognitive
    assert methods[-1].doc == "/** Doc. */"


@pytest.mark.parametrize("beside", ["", "void odd(int @A ... a) { }"], ids=["alone", "in a repaired file"])
@pytest.mark.parametrize(("code", "expected"), MEMBERS + JAVA_8)
def test_members_are_found(code, expected, beside):
    methods = parse(around(f"{code} {beside}")).methods
    assert listed(methods).replace("odd/1 ", "") == f"before/0 {expected} after/1"
    assert (methods[-1].line, methods[-1].doc) == (5 + code.count("\n"), "/** Doc. */")


@pytest.mark.parametrize(("code", "expected"), FILES)
def test_files_are_read(code, expected):
    assert listed(parse(code).methods) == expected


def test_repair_keeps_every_offset():
    for code, *_ in STATEMENTS + MEMBERS + JAVA_8 + FILES:
        assert len(repaired(code.encode())) == len(code.encode())


def test_records_give_the_text_as_written_not_as_repaired():
    source = parse("@interface N { record R(a.B @A ... b) { R { if (b instanceof x.Y(int z)) f(0_7); } } }")
    assert [type_.kind for type_ in source.types] == ["annotation", "record"]
    assert source.methods[0].parameters == (("a.B...", "b"),)
    assert source.methods[0].body == "{ if (b instanceof x.Y(int z)) f(0_7); }"
