import pytest

from cupping.java import parse
from cupping.smells import find


def stale(member):
    findings = find(
        parse(f"import java.io.*; import java.util.*; class T {{\n{member}\n}}"), ["stale-doc"], {}
    )
    return [fault for finding in findings for fault in finding.message.partition(": ")[2].split("; ")]


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        ("/** @param b x */ void f(int a) { }", "`@param b` names no parameter"),
        ("/**\n * Does.\n * @param\n *   b x\n */ void f(int a) { }", "`@param b` names no parameter"),
        ("/** Uses {@code {a}}.\n @param b x */ void f(int a) { }", "`@param b` names no parameter"),
        ("/** <pre>x</pre>\n * @param b x */ @A({1}) void f(int a) { }", "`@param b` names no parameter"),
        ("/** <pre>\n * @param b x\n * </pre> */ void f() { }", "`@param b` names no parameter"),
        ("/** @param <U> x */ <V> void f(List<U> a) { }", "`@param <U>` names no parameter"),
        ("/** @param List x */ void f(List a) { }", "`@param List` names no parameter"),
        ("/// Does.\n/// @param b x\nvoid f(int a) { }", "`@param b` names no parameter"),
        ("/** @param y x */ record R(int x) { }", "`@param y` names no parameter"),
        ("record R(int x) { /** @param y x */ R { } }", "`@param y` names no parameter"),
        ("/** @param <U> x */ class C<V> { }", "`@param <U>` names no parameter"),
        ("/** @return x */ void f() { }", "`@return` is on a void method"),
        ("/** {@return x} */ void f() { }", "`@return` is on a void method"),
        ("/** @return x */ T() { }", "`@return` is on a constructor"),
    ],
)
def test_found(member, expected):
    assert stale(member) == [expected]


UNDECLARED = "names a checked exception that is not declared"
IF_NULL = "@throws NullPointerException if {@code s} is {@code null}"
INSTEAD = "`@throws NullPointerException` is for a case in which the code throws `IllegalArgumentException`"
REFUSE = "if (s == null) throw new IllegalArgumentException();"
NOT_NULL = "`@return` rules out null, which the code returns"


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        ("/** @throws IOException x */ void f() { }", f"`@throws IOException` {UNDECLARED}"),
        (
            "/** @exception Own x */ void f() { } class Own extends Exception { }",
            f"`@exception Own` {UNDECLARED}",
        ),
        (
            "/** @throws IOException x */ void f() throws InterruptedException { }",
            f"`@throws IOException` {UNDECLARED}",
        ),
        ("/** @throws EOFException x */ void f() throws IOException { }", None),
        ("/** @throws IOException x */ void f() throws Unknown { }", None),
        ("/** @throws Unknown x */ void f() { }", None),
        ("/** @throws IOException x */ @SneakyThrows void f() { }", None),
        (f"/** {IF_NULL} */ void f(String s) {{ {REFUSE} }}", INSTEAD),
        (
            f"/** {IF_NULL} */ void f(String s) {{ check(s); }} private void check(String s) {{ {REFUSE} }}",
            INSTEAD,
        ),
        (f"/** {IF_NULL} */ void f(String s) {{ s.length(); {REFUSE} }}", None),
        (f"/** {IF_NULL} */ void f(String s, int n) {{ if (n > 0) {REFUSE} s.length(); }}", None),
        (f"/** @throws RuntimeException if s is null */ void f(String s) {{ {REFUSE} }}", None),
        (
            "/** @return it, never {@code null} */ X f(int a) { if (a < 0) return null; return g(); }",
            NOT_NULL,
        ),
        ("/** @return it, never null if a is positive */ X f(int a) { return a < 0 ? null : g(); }", None),
        ("/** @return it, never null */ X f() { return g(() -> { return null; }); }", None),
        ("/** @param a not null\n @return it, not null */ X f(X a) { return a == null ? null : g(); }", None),
    ],
)
def test_what_the_code_contradicts(member, expected):
    assert stale(member) == ([expected] if expected else [])


@pytest.mark.parametrize(
    "member",
    [
        "/** Has no tags. */ int f(int a) { return a; }",
        "/** @param a x\n @param b y\n @return z */ Void f(final int a[], @A(1) int... b) { return null; }",
        "/** @param <V> x\n @param W y */ <V, W> void f() { }",
        "/** @param a: x\n @param größe y\n @param $c z */ void f(int a, int größe, int $c) { }",
        "/** @param <b>a</b> x\n @param\n @param {int} a */ void f(int a) { }",
        "/** Write @param b or @return. */ void f() { }",
        "/** @parameter b\n @returns c */ void f() { }",
        "/** {@code\n * if (x) { }\n * @param b x\n * } */ void f() { }",
        "/** {@snippet :\n * @return x\n * } */ void f() { }",
        "/** <pre>{@code\n * @param b x\n * }</pre> */ void f() { }",
        "/** <!--\n * @return x\n * --> */ void f() { }",
        "/// ```\n/// @param b x\n/// ```\nvoid f() { }",
        "/// Example:\n///\n///     @param b x\nvoid f() { }",
        "////////\n/// @param b x\n////////\nvoid f() { }",
        "/* @param b x */ void f() { }",
        "/** @param b x */ /** Does. */ void f() { }",
        "/** @param x a\n @param <V> b */ record R<V>(V x) { /** @param x a */ R { } }",
    ],
)
def test_not_found(member):
    assert stale(member) == []
