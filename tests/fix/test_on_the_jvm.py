"""Methods are split as finely as they can be, and javac and java judge the result."""

import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from programs import Program

from cupping.advice import Namer
from cupping.edits import Patch
from cupping.java import parse
from cupping.refactoring import choosing, planning
from cupping.refactoring.change import Change
from cupping.refactoring.goal import Goal, Goals
from cupping.refactoring.planning import NoPlanError, plan

HERE = Path(__file__).parent
QUICK = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="needs javac")


def split(text, seen, share):
    """Every method that can be is brought down to a share of its lines and complexity."""
    source, edits = parse(text, java=17), []
    for method in source.methods:
        cognitive, lines = (share * method.gauge.value(each) for each in ("cognitive", "lines"))
        goal = Goal(
            int(cognitive), 7, lambda measures, most=lines: measures.lines > most + 3, lambda _: False
        )
        try:
            planned = plan(method, Namer().class_of(source, method), Goals(goal, goal))
        except NoPlanError:
            continue
        seen.update(each.kind for each in planned.rewritten.flattenings)
        for helper in planned.rewritten.all_helpers():
            helper.name = f"part{seen.total()}"
            found = helper.calls[0].cut.found
            seen.update(
                [found.exit.value, *["nested"] * len(helper.body.helpers), *["twin"] * len(helper.calls[1:])]
            )
            seen["output after a jump"] += bool(found.output and found.leaving)
            seen["throws"] += bool(helper.body.piece.method.throws)
        edits += Change.of(planned).edits()
    return Patch(text.encode(), "utf-8", 17, edits, lambda *_: None).result.decode()


def outputs(folder, versions):
    """What each version of a class `Code` prints."""
    for number, text in enumerate(versions):
        (folder / f"p{number}").mkdir()
        (folder / f"p{number}" / "Code.java").write_text(f"package p{number}; {text}", encoding="utf-8")
    calls = "".join(f"p{number}.Code.print();" for number in range(len(versions)))
    main = f"class Main {{ public static void main(String[] a) throws Throwable {{ {calls} }} }}"
    (folder / "Main.java").write_text(main)
    options = ["-encoding", "UTF-8", "-proc:none", *(f"-J{each}" for each in QUICK)]
    compiled = subprocess.run(["javac", *options, *folder.rglob("*.java")], capture_output=True, text=True)
    assert compiled.returncode == 0, compiled.stderr
    ran = subprocess.run(["java", *QUICK, "-cp", folder, "Main"], capture_output=True, check=True)
    return ran.stdout.splitlines()


class RicherProgram(Program):
    """Adds other kinds of result, checked exceptions, alike blocks, and `if`s that can be flattened."""

    def method(self, name):
        self.result, last = self.random.choice(
            [("int", "a"), ("void", ""), ("boolean", "t(b) > 50"), ("Object", "c"), ("int", "-1")]
        )
        self.is_constant = last == "-1"
        body = [line for _ in range(2) for line in self.block(["a", "b", "c"], [], 3)]
        ending = [
            "t(a + b);",
            *([f"return {last};"] if last else ["if (c % 2 == 0) {", *self.block(["c"], [], 2), "}"]),
        ]
        heading = f"static {self.result} {name}(int a) throws java.io.IOException {{"
        return [heading, "int b = 1;", "int c = 2;", *body, *ending, "}"]

    def returning(self, variable):
        values = {"void": "", "boolean": "false", "Object": f'new String("" + {variable})'}
        return f"return {values.get(self.result, '-1' if self.is_constant else variable)}"

    def statement(self, variables, jumps, depth):
        x, y = self.random.choice(variables), self.random.choice(variables)
        match self.random.randrange(24 if depth else 10):
            case 0:
                return [f"checked({x});"]
            case 1 | 14 | 15:
                jump = self.random.choice([*jumps, self.returning(x), self.returning(x)])
                inside = [
                    f"if (t({y}) > 70) {jump};",
                    f"if (t(2) > 90) {self.random.choice([*jumps, jump])};",
                ]
                return [f"if (t({x}) > 30) {{", *inside, "t(5);", f"if (t({y}) > 50) t(6);", "}"]
            case 10:
                inside = ["checked(1);", *self.block(variables, jumps, depth - 1)]
                return ["try {", *inside, f"}} catch (java.io.IOException e{depth}) {{", f"{x}++;", "}"]
            case 11:
                inside = self.block(variables, jumps, depth - 1)
                return [f"if (t({x}) > 20) {{", f"if (t({y}) > 80 || {x} < 50) {{", *inside, "}", "}"]
            case 12:
                inside = self.block(variables, [*jumps, "break", "continue"], depth - 1)
                self.names += 1
                return [
                    f"for (int i{self.names} : new int[2]) {{",
                    f"if (t({x}) % 3 != 0) {{",
                    *inside,
                    "}",
                    "}",
                ]
            case 16 | 17:
                self.names += 1
                inside = [
                    f"{x} += t({y});",
                    f"if ({x} % 2 == 0) continue;",
                    f"if (t({x}) > 9) {x} = t(1);",
                    "t(2);",
                ]
                return [f"for (int i{self.names} : new int[3]) {{", *inside, f"if (t({x}) > 50) t(3);", "}"]
            case 13:
                return [*self.alike(x, y), "t(0);", *self.alike(y, x)]
        return super().statement(variables, jumps, depth)

    def alike(self, x, y):
        return [f"if (t({x}) > 30) {{", f"if (t({y} + 1) > 60) t(3);", f"{x} += t({x} - {y});", "t(4);", "}"]


RUNNER = """
    static long trace, all;
    static int t(int value) {
        trace = (trace * 31 + value + 7) % 1000003;
        if (Math.abs(trace) % 41 == 0) throw new IllegalStateException();
        return (int) Math.abs(trace) % 100;
    }
    static void checked(int value) throws java.io.IOException {
        if (t(value) > 85) throw new java.io.IOException();
    }
    public static void print() throws Exception {
        for (int number = 0; number < METHODS; number++) {
            java.lang.reflect.Method method = Code.class.getDeclaredMethod("m" + number, int.class);
            for (int start = 0; start < 150; start++) {
                trace = trace % 1000 + start;
                Object result;
                try { result = method.invoke(null, start); } catch (Exception e) { result = e.getCause(); }
                all = all * 31 + trace + String.valueOf(result).hashCode();
            }
            System.out.print(all + " ");
        }
        System.out.println();
    }
"""


def test_fixes_change_no_behaviour(tmp_path, monkeypatch, seed=1, methods=30):
    # The exits that read worst are the ones to test most.
    monkeypatch.setattr(choosing, "_FOR_EXIT", dict.fromkeys(choosing._FOR_EXIT, -0.5))
    program, seen = RicherProgram(seed), Counter()
    lines = [line for number in range(methods) for line in program.method(f"m{number}")]
    runner = f"static int METHODS = {methods}; {' '.join(RUNNER.split())}"
    text = "\n".join(["public class Code {", *lines, runner, "}"])
    original, *changed = outputs(tmp_path, [text, *(split(text, seen, share) for share in (0.35, 0.7))])
    assert changed == [original] * 2
    kinds = ["goes on", "jumps", "asks", "if present", "guard", "merge", "nested", "twin", "throws"]
    assert all(seen[kind] for kind in (*kinds, "output after a jump")), seen


def test_awkward_code_compiles_and_behaves(tmp_path, monkeypatch):
    monkeypatch.setattr(planning, "_PLAIN_LINES", 3)
    text, seen = (HERE / "Tricky.java").read_text(encoding="utf-8"), Counter()
    original, *changed = outputs(tmp_path, [text, *(split(text, seen, share) for share in (0.3, 0.5, 0.7))])
    assert changed == [original] * 3
    assert seen["goes on"] > 20 and seen["throws"] > 3, seen
