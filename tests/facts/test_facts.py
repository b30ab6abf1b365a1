# ruff: noqa: E501 - a piece of Java reads best on one line

from pathlib import Path

import pytest

from cupping import java
from cupping.facts import Prover
from cupping.index import ProjectIndex

IAE, ISE, NPE = (f"`{name}Exception`" for name in ("IllegalArgument", "IllegalState", "NullPointer"))
FAIL = "throw new IllegalArgumentException();"


def said(members, kind=None, imports=""):
    """The facts of the method `m`, or else of the first one, as sentences."""
    source = java.parse(f"import java.util.*; import java.io.*; {imports} public class Shelf {{ {members} }}")
    method = next((each for each in source.methods if each.name == "m"), source.methods[0])
    facts = Prover().facts(source, method)
    return [fact.text for fact in facts if fact.kind == kind or (not kind and not fact.minor)]


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        (
            f"private int n; public int size() {{ return n; }} void m(int index) {{ if (index < 0 || index >= n) {FAIL} }}",
            f"Throws {IAE} if `index` is negative or not less than `size()`.",
        ),
        (
            f"void m(String a, String b) {{ if (a == null || a.isEmpty()) {FAIL} if (b == null || b.isEmpty()) {FAIL} }}",
            f"Throws {IAE} if `a` or `b` is `null` or empty.",
        ),
        (f"void m(double x) {{ if (!(x > 0)) {FAIL} }}", f"Throws {IAE} if `x` is not positive."),
        (f"void m(double x) {{ if (x <= 0) {FAIL} }}", f"Throws {IAE} if `x` is zero or negative."),
        (
            f"void m(int a, int b) {{ if (a == 0) return; if (b < 0) {FAIL} }}",
            f"Throws {IAE} if `a` is not zero and `b` is negative.",
        ),
        (
            f"void m(int width) {{ check(width); }} private void check(int n) {{ if (n > MOST) {FAIL} }} private static final int MOST = 9;",
            f"Throws {IAE} if `width` is greater than 9.",
        ),
        (
            f"Shelf(String name) {{ this(name, 1); }} Shelf(String s, int n) {{ if (s == null || n < 0) {FAIL} }}",
            f"Throws {IAE} if `name` is `null`.",
        ),
        (
            "private boolean closed; void m() { if (closed) throw new IllegalStateException(); }",
            f"Throws {ISE} if this shelf is closed.",
        ),
        (
            f"void m(List<String> names) {{ for (String name : names) if (name == null) {FAIL} }}",
            f"Throws {IAE} if `names` contains `null`.",
        ),
        (
            f"void m(int kind) {{ switch (kind) {{ case 1: case 2: break; default: {FAIL} }} }}",
            f"Throws {IAE} if `kind` is neither 1 nor 2.",
        ),
        (
            "void m(Reader in) { try { in.read(); } catch (IOException e) { throw new UncheckedIOException(e); } }",
            "Throws `UncheckedIOException` if an `IOException` occurs.",
        ),
        (
            'void m(int a) { a = next(a); if (a < 0) throw new IllegalStateException("No room for " + a); }',
            f'May throw {ISE}, with the message "No room for ...".',
        ),
        (
            f"void m(int a) {{ check(a); }} protected void check(int n) {{ if (n < 0) {FAIL} }}",
            f"May throw {IAE} if `a` is negative.",
        ),
        (
            f"void m(String s) {{ requireNonNull(s); }} static void requireNonNull(Object o) {{ if (o == null) {FAIL} }}",
            f"Throws {IAE} if `s` is `null`.",
        ),
    ],
)
def test_throws(members, expected):
    assert said(members, "throws") == [expected]


@pytest.mark.parametrize(
    "members",
    [
        f"void m(int a) {{ try {{ if (a < 0) {FAIL} }} catch (RuntimeException e) {{ }} }}",
        f"void m(int a) {{ Runnable r = () -> {{ if (a < 0) {FAIL} }}; }}",
        f"void m(int a) {{ new Thread() {{ public void run() {{ if (a < 0) {FAIL} }} }}; }}",
        f'void m(String s) {{ if (s == null) s = ""; if (s == null) {FAIL} }}',
        f"void m(String s) {{ s.length(); if (s == null) {FAIL} }}",
        f"void m() {{ check(3); }} private void check(int n) {{ if (n < 0) {FAIL} }}",
        f"void m(int a) {{ check(a); }} void check(String n) {{ {FAIL} }} void check(int n) {{ }}",
        "void m() { hook(); } protected void hook() { throw new UnsupportedOperationException(); }",
        f"int m(int a) {{ try {{ if (a < 0) {FAIL} }} finally {{ return 1; }} }}",
        "void m(String s) { checkNotNull(s); Validate.notNull(s); assert s != null; }",
        "@SneakyThrows void m(int a) { if (a < 0) throw new IOException(); }",
    ],
)
def test_no_exception_is_claimed(members):
    assert said(members, "throws") == []


@pytest.mark.parametrize(
    ("imported", "call", "expected"),
    [
        ("static java.util.Objects.*", "requireNonNull(s)", f"{NPE} if `s` is `null`"),
        ("org.apache.commons.lang3.Validate", "Validate.notNull(s)", f"{NPE} if `s` is `null`"),
        ("org.apache.commons.lang.Validate", "Validate.notNull(s)", f"{IAE} if `s` is `null`"),
        ("org.springframework.util.*", 'Assert.hasText(s, "")', f"{IAE} if `s` is `null` or blank"),
        (
            "static com.google.common.base.Preconditions.checkState",
            "checkState(n > 0)",
            f"{ISE} if `n` is not positive",
        ),
    ],
)
def test_validators_go_by_their_imports(imported, call, expected):
    assert said(f"void m(String s, int n) {{ {call}; }}", imports=f"import {imported};") == [
        f"Throws {expected}."
    ]


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("String m(String s) { return s == null ? null : s.trim(); }", "Returns `null` if `s` is `null`."),
        ("int m(int[] a) { if (a.length == 0) return -1; return a[0]; }", "Returns -1 if `a` is empty."),
        (
            "private Map<String, String> all; String m(String key) { return all.get(key); }",
            "Returns `null` if there is no entry for `key`.",
        ),
        (
            "File m(File[] all) { for (File f : all) if (f.exists()) return f; return null; }",
            "Returns `null` if no match is found.",
        ),
        (
            "boolean m(int a, int b) { if (a < 0) return false; return b > a; }",
            "Returns `true` if `a` is not negative and `b` is greater than `a`, otherwise `false`.",
        ),
        ("private int[] all; int[] m() { return all.clone(); }", "Returns a copy."),
        (
            "private List<X> all; List<X> m() { return Collections.unmodifiableList(all); }",
            "Returns an unmodifiable view.",
        ),
        (
            "void m(Reader in) { try { in.close(); } catch (IOException e) { log.warn(e); } }",
            "Closes `in`. Catches `IOException` instead of throwing it.",
        ),
        (
            "private int n; public int getCount() { return n; } void m() { n = 0; }",
            "Modifies the field `n`. Afterwards, `getCount()` is 0.",
        ),
        (
            "static final int n = 1; void m(int[] a) { while (g()) { int n = 0; a[n] = 1; } }",
            "May modify `a`.",
        ),
        ("void m(List<X> into) { into.add(null); }", "Modifies `into`."),
        ("void m(X x) { if (x == null) return; x.run(); }", "Does nothing if `x` is `null`."),
        (
            "public int m(String s) { return m(s, 10); } public native int m(String s, int radix);",
            "Calls `m(s, radix)` with 10 for `radix`.",
        ),
        ("private final int[] all; Shelf(int[] given) { all = given.clone(); }", "Keeps a copy of `given`."),
    ],
)
def test_results_and_effects(members, expected):
    assert " ".join(said(members)) == expected


@pytest.mark.parametrize(
    "members",
    [
        "private Map<X, X> all; X m(X key) { if (!all.containsKey(key)) all.put(key, key); return all.get(key); }",
        "X m() { X x = null; while (x == null) x = next(); return x; }",
        "X m(X[] all) { X x = null; boolean ok = false; for (X y : all) { x = y; ok = true; } if (!ok) throw e; return x; }",
        "X m() { fail(); return null; } private void fail() { throw new IllegalStateException(); }",
        "X m() { try { return g(); } catch (IOException e) { handleError(e); return null; } }",
        "X m() { try { return (X) super.clone(); } catch (CloneNotSupportedException e) { return null; } }",
        "X m() { Supplier<X> s = () -> { return null; }; return s.get(); }",
    ],
)
def test_null_is_not_claimed(members):
    assert not [text for text in said(members, "returns") if "`null`" in text and "Never" not in text]


def test_an_exception_that_is_thrown_again_escapes_the_later_clauses():
    clauses = "catch (IllegalArgumentException e) { throw e; } catch (Exception e) { throw new IllegalStateException(e); }"
    assert said(f"void m(int a) {{ try {{ if (a < 0) {FAIL} g(); }} {clauses} }}", "throws") == [
        f"Throws {IAE} if `a` is negative.",
        f"Throws {ISE} if an underlying call fails.",
    ]


def test_a_condition_is_about_the_state_at_the_start():
    members = "private final List<X> items = null; void m(X x) { %s if (items.isEmpty()) throw new IllegalStateException(); }"
    assert said(members % "", "throws") == [f"Throws {ISE} if there are no items."]
    assert said(members % "items.remove(x);", "throws") == [f"May throw {ISE}."]


def test_code_past_the_limits_gives_no_facts():
    assert said(f"void m(int a) {{ {'if (a < 0) {' * 500} {FAIL} {'}' * 500} }}") == []
    assert said(f"void m(int a) {{ {f'if (a < 0) {FAIL}' * 2000} }}") == []


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parents[1].glob("java/cases/*.java")), ids=lambda path: path.stem
)
def test_awkward_java_gives_sentences(path):
    source = java.read(path, {"Latin1": "latin-1", "ShiftJis": "shift_jis"}.get(path.stem, "utf-8"))
    facts = [fact for method in source.methods for fact in Prover().facts(source, method)]
    assert all(fact.text.endswith(".") and fact.text.count("`") % 2 == 0 for fact in facts)


def test_calls_are_followed_into_other_files_whatever_was_asked_before(write):
    write(
        "src/a/Checks.java",
        "package a; public class Checks { public static void even(int n) { if (n < 0) throw new Odd(); } }",
    )
    write("src/a/Odd.java", "package a; public class Odd extends RuntimeException { }")
    chain = "".join(f"static void m{at}(int size) {{ m{at + 1}(size); }}" for at in range(8))
    path = write(
        "src/b/User.java",
        f"package b; import a.Checks; class User {{ {chain} static void m8(int size) {{ Checks.even(size); m0(size); }} }}",
    )
    source = java.read(path)
    together = Prover(ProjectIndex())
    found = [together.facts(source, method) for method in reversed(source.methods)][::-1]
    assert found == [Prover(ProjectIndex()).facts(source, method) for method in source.methods]
    assert [fact.text for fact in found[-1]] == ["Throws `a.Odd` if `size` is negative."]
    together.consulted.clear()
    together.facts(source, source.methods[-2])
    assert Path.cwd() / "src/a" in together.consulted


def test_a_cached_draft_follows_a_change_in_a_callees_package(cli, write):
    user = (
        "package b; import a.Checks; public class User {\n public void addItem(int n) { Checks.sane(n); }\n}"
    )
    path = write("src/b/User.java", user)
    for test, words in (("n < 0", "is negative"), ("n > 0", "is positive")):
        write(
            "src/a/Checks.java",
            f"package a; public class Checks {{ public static void sane(int n) {{ if ({test}) {FAIL} }} }}",
        )
        alone = cli("doc", path).stdout
        assert words in alone
        assert alone in cli("doc", "src").stdout


@pytest.mark.parametrize(
    ("members", "untrue"),
    [
        ("private Shelf parent; private int[] cache; void m() { parent.cache = null; }", "`parent`"),
        (
            "void m() { try { try { g(); } catch (IOException e) { } h(); } catch (Exception e) { throw new IllegalStateException(e); } }",
            " if ",
        ),
        (
            "X m() { try { g(); } catch (IOException e) { throw e; } try { return h(1, 2, 3); } catch (Exception e) { return null; } }",
            " if ",
        ),
        (
            "void m(int k) { switch (k) { case 1: g(); break; default: try { h(1, 2, 3); h(4, 5, 6); } catch (Exception e) { } } }",
            "Catches",
        ),
        (
            "private List<X> all; X at(int i) { return all.get(i); } void m(int a) { at(a); }",
            "IndexOutOfBounds",
        ),
        (
            "private X id; private Shelf() { } X m() { return id; } static Shelf of(X x) { Shelf s = new Shelf(); s.id = x; return s; }",
            "`null`",
        ),
        (
            "private Map<X, X> all; private X at(X k) { return all.get(k); } X m(X k) { all.put(k, k); return at(k); }",
            "`null`",
        ),
        ("private Map<Object, X> all; X m() { return all.get(this); }", "`null`"),
        (
            "private X x; public boolean isFile() { return x != null; } X m() { return isFile() ? g() : null; }",
            "regular",
        ),
    ],
)
def test_what_is_only_guessed_is_not_said(members, untrue):
    facts = [text for kind in ("throws", "catches", "returns", "changes") for text in said(members, kind)]
    assert untrue not in " ".join(facts)


def test_a_part_of_a_results_condition_says_that_it_is_one():
    members = "Object m(String s) { if (s.isEmpty()) return s; if (next()) return g(); return s; }"
    assert said(members) == ["Returns `s` itself if `s` is empty, among other cases."]


@pytest.mark.parametrize(
    ("members", "untrue"),
    [
        (
            "int m(int a) { return at(a); } private Integer at(int a) { if (a < 0) return null; return g(); }",
            "`null`",
        ),
        (
            f"int m(Node n) {{ return of(n.getOp()); }} static int of(int op) {{ switch (op) {{ case 1: return 7; case 2: return 8; default: {FAIL} }} }}",
            "is not 1",
        ),
        (
            f"void m(byte[] b) {{ put(b, 0, b.length); }} private void put(byte[] b, int at, int n) {{ if (at + n - b.length > 0) {FAIL} g(); }}",
            IAE,
        ),
        ("private X conf; void m() { set(conf); } public void set(X x) { conf = x; }", "`conf`"),
        ("private X conf; void m() { this.conf = conf; }", "`conf`"),
        (
            "void m() { try { g(); } catch (IOException e) { Throwable t = e.getCause(); if (t instanceof Error) throw (Error) t; throw new RuntimeException(t); } }",
            "Throws `RuntimeException`",
        ),
        (
            "public Map<X, X> all; X m(X k) { return at(k.getId()); }"
            ' X at(X id) { X x = all != null && !all.isEmpty() ? all.get(id) : null; if (x == null) throw new IllegalStateException("No " + id); return x; }',
            "empty",
        ),
    ],
)
def test_what_cannot_happen_as_worded_is_not_said(members, untrue):
    facts = [text for kind in ("throws", "returns", "changes") for text in said(members, kind)]
    assert untrue not in " ".join(facts)


def test_a_statically_imported_query_of_a_constant_is_no_condition():
    members = f'void m(Shelf s) {{ s.put("a"); }} public void put(String key) {{ if (!key.equals(toLowerCase(key))) {FAIL} n++; }} int n;'
    assert said(members, "throws", "import static far.Helper.*;") == []
