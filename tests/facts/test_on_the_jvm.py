"""Makes up methods, runs them on the JVM, and checks the English of every fact against what happened."""

# ruff: noqa: E501 - a piece of Java reads best on one line

import functools
import itertools
import os
import random
import re
import shutil
import subprocess

import pytest

from cupping import java
from cupping.facts import Prover

pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="needs a JDK")

METHODS = 200
SEED = int(os.environ.get("CUPPING_TEST_SEED", "1"))
INPUTS = list(
    itertools.product((-2, 0, 1, 3, 7), (-1, 0, 2, 5), (None, "", "x", "abcd"), (False, True), (0, 4))
)
PARAMETERS = "int a, int b, String s, boolean f"
EXCEPTIONS = (
    "IllegalArgumentException",
    "IllegalStateException",
    "NumberFormatException",
    "ArithmeticException",
)
RESULTS = {
    "String": ("null", '""', '"x"', "s", '"n" + a'),
    "boolean": ("true", "false", "f", "a < b"),
    "void": ("",),
}
PROGRAM = """
import java.util.Objects;
public final class Made {
    private int limit;
    private int writes;
    public int limit() { return limit; }
    private void bump() { limit++; writes++; }
    private static boolean small(int n) { return n < 2; }
    private static void ensure(boolean ok) { if (!ok) throw new UnsupportedOperationException(); }
    %s
    public static void main(String[] none) throws Exception {
        StringBuilder out = new StringBuilder();
        for (int at = 0; at < %d; at++) {
            var method = Made.class.getMethod("m" + at, int.class, int.class, String.class, boolean.class);
            for (int a : new int[] {-2, 0, 1, 3, 7}) for (int b : new int[] {-1, 0, 2, 5})
            for (String s : new String[] {null, "", "x", "abcd"}) for (boolean f : new boolean[] {false, true})
            for (int limit : new int[] {0, 4}) {
                Made made = new Made();
                made.limit = limit;
                try { out.append("returns|" + method.invoke(made, a, b, s, f)); }
                catch (java.lang.reflect.InvocationTargetException e) {
                    out.append("throws|" + e.getCause().getClass().getSimpleName());
                }
                out.append("|" + made.writes + "\\n");
            }
        }
        System.out.print(out);
    }
}
"""


class Maker:
    """Every jump is under an `if`, so no statement is unreachable."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.types = []
        self.names = itertools.count()

    def pick(self, *options):
        return self.random.choice(options)

    def test(self, depth=0):
        if depth < 2 and self.random.random() < 0.25:
            return self.pick("(%s && %s)", "(%s || %s)", "!(%s && %s)") % (
                self.test(depth + 1),
                self.test(depth + 1),
            )
        left, right = self.pick("a", "b", "a", "limit", "n"), self.pick("0", "0", "1", "3", "b", "limit()")
        comparison = f"{left} {self.pick('<', '<=', '>', '>=', '==', '!=')} {right}"
        others = (
            "f",
            "!f",
            "s == null",
            "s != null",
            "s.isEmpty()",
            "s.length() > 2",
            '"x".equals(s)',
            "small(a)",
        )
        return self.pick(
            comparison, comparison, self.pick(*others), self.pick(*others, "(a + s).hashCode() % 2 == 0")
        )

    def call(self, result=None):
        callees = [at for at, type_ in enumerate(self.types) if result in (None, type_)][-6:]
        if not callees:
            return None
        arguments = (
            self.pick("a", "b", "0", "n"),
            self.pick("b", "a", "2"),
            self.pick("s", "s", "null", '"x"'),
        )
        return f"m{self.pick(*callees)}({', '.join(arguments)}, {self.pick('f', '!f', 'true')})"

    def result(self, type_):
        plain = self.pick(*RESULTS[type_])
        if type_ == "void":
            return plain
        either = f"{self.test()} ? {plain} : {self.pick(*RESULTS[type_])}"
        return self.pick(plain, plain, either, self.call(type_) or plain, "r" if type_ == "String" else plain)

    def block(self, type_, depth):
        return " ".join(self.statement(type_, depth + 1) for _ in range(self.pick(1, 1, 2, 3 - bool(depth))))

    def statement(self, type_, depth):
        name = f"v{next(self.names)}"
        simple = [
            *[f"if ({self.test()}) throw new {self.pick(*EXCEPTIONS)}();"] * 3,
            *[f"if ({self.test()}) return {self.result(type_)};"] * 3,
            self.pick(
                "a = b;",
                "a++;",
                "n = a;",
                "b = -b;",
                'if (s == null) s = "x";',
                "f = !f;",
                "r = s;",
                'r = "x";',
            ),
            self.pick("bump();", "writes++;", "limit = a; writes++;"),
            self.pick(
                "Objects.requireNonNull(s);", f"ensure({self.test()});", "Objects.checkIndex(a, limit);"
            ),
            f"{self.call() or 'bump()'};",
            f"Runnable {name} = () -> {{ if (limit > 0) throw new IllegalStateException(); bump(); }};",
        ]
        if depth > 2 or self.random.random() < 0.65:
            return self.pick(*simple)
        one, two = self.block(type_, depth), self.block(type_, depth)
        caught = self.pick(*EXCEPTIONS, "RuntimeException")
        return self.pick(
            f"if ({self.test()}) {{ {one} }}",
            f"if ({self.test()}) {{ {one} }} else {{ {two} }}",
            f"try {{ {one} }} catch ({caught} {name}) {{ {self.pick('', two)} }}",
            f"try {{ {one} }} finally {{ {two} }}",
            f"for (int {name} = 0; {name} < 2; {name}++) {{ if ({self.test()}) {self.pick('break', 'continue')}; {one} }}",
            f"switch (a) {{ case 0: {one} {self.pick('', 'break;')} case 1: case 3: {two} {self.pick('', 'default:')} }}",
            f"{name}: {{ if ({self.test()}) break {name}; {one} }}",
        )

    def method(self):
        type_ = self.pick("String", "String", "boolean", "void")
        body = f"int n = b; String r = null; {self.block(type_, 0)} return {self.result(type_)};"
        self.types.append(type_)
        return f"public {type_} m{len(self.types) - 1}({PARAMETERS}) {{ {body} }}"


@functools.cache
def compiled(code):
    return compile(code.replace("limit()", "limit").replace("s.length()", "len(s)"), "condition", "eval")


def value(phrase, given):
    phrase = phrase.removesuffix(" itself").strip("`")
    plain = {"null": None, "true": True, "false": False, "an empty string": "", "zero": 0}
    if phrase in plain:
        return plain[phrase]
    return eval(compiled(phrase), {}, given)


def is_in_state(subject, state, given):
    if state.startswith("not "):
        # Nothing is said of null but that it is null.
        return not is_in_state(subject, state[4:], given) and (subject is not None or state != "not empty")
    if state.startswith("neither "):
        return all(is_in_state(subject, f"not {each}", given) for each in re.split(", | nor ", state[8:]))
    relations = {
        "less than ": "__lt__",
        "greater than ": "__gt__",
        "the same as ": "__eq__",
        "different from ": "__ne__",
    }
    for words, method in relations.items():
        if state.startswith(words):
            return getattr(subject, method)(value(state.removeprefix(words), given))
    if state in ("negative", "positive"):
        return subject < 0 if state == "negative" else subject > 0
    return subject == ("" if state == "empty" else value(state, given))


def holds(condition, given):
    """Reads a condition as a caller would."""

    def all_hold(alternative):
        subjects = []
        for clause in alternative.split(" and "):
            named, states = re.fullmatch(r"(?:(.+?) )?is (.+)", clause).groups()
            subjects = re.split(", | or ", named) if named else subjects
            states = [states] if states.startswith("neither") else re.split(", | or ", states)
            try:
                if not any(is_in_state(value(x, given), state, given) for x in subjects for state in states):
                    return False
            except TypeError:  # The length of null.
                return False
        return True

    return any(map(all_hold, condition.split(", or if ")))


def shown(result):
    return {None: "null", True: "true", False: "false"}.get(result, result)


def is_testable(fact):
    """Whether the arguments alone tell if its condition holds."""
    return not re.search(r" occurs|underlying|no match|`m\d", fact.when)


def contradiction(fact, given, ending, result, writes):
    """An exception on the way comes before any other outcome."""
    if fact.subject == "not-null":
        return (ending, result) == ("returns", "null")
    if (
        not fact.certain
        or fact.kind == "catches"
        or fact.subject in ("fields", "getters", "leaves", "cached")
    ):
        return False
    if not is_testable(fact):
        return False
    applies = not fact.when or holds(fact.when, given)
    if fact.kind == "throws" or ending == "throws":
        return applies and ending != "throws"
    if fact.subject == "nothing":
        return applies and writes != "0"
    expected = shown(value(fact.phrase.removeprefix("always ").partition(" if ")[0], given))
    return (result == expected) != applies if fact.subject == "meaning" else applies and result != expected


def test_every_stated_condition_holds(tmp_path):
    maker = Maker(SEED)
    path = tmp_path / "Made.java"
    path.write_text(PROGRAM % ("\n".join(maker.method() for _ in range(METHODS)), METHODS))
    command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", str(path)]
    lines = iter(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines())
    source, prover = java.read(path), Prover()
    wrong, forestalled, stated = [], [], 0
    for method in (each for each in source.methods if re.fullmatch(r"m\d+", each.name)):
        runs = [
            (dict(zip(("a", "b", "s", "f", "limit"), each, strict=True)), *next(lines).split("|"))
            for each in INPUTS
        ]
        for fact in prover.facts(source, method):
            wrong += [(method.code, fact.text, run) for run in runs if contradiction(fact, *run)][:1]
            if fact.kind == "throws" and fact.certain and fact.when and is_testable(fact):
                endings = {run[1:3] for run in runs if holds(fact.when, run[0])}
                stated += bool(endings)
                if endings and ("throws", fact.subject) not in endings:
                    forestalled.append((method.code, fact.text, endings))
    assert not wrong, "\n\n".join(map(str, sorted(wrong, key=lambda each: len(each[0]))[:5]))
    # A condition on which another exception always comes first would pass the check above.
    assert stated > METHODS / 3
    assert len(forestalled) <= 0.05 * stated, "\n\n".join(map(str, forestalled))
