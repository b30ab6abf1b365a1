"""Applies ranges as the benchmark does, and lets javac and java judge them."""

import random
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

from cupping.java.flow.extractable import extractable
from cupping.refactoring.extraction import described

HERE = Path(__file__).parent
COPIES = 24
prove = runpy.run_path(str(HERE.parents[1] / "benchmarks" / "extract_and_compile.py"))["prove"]

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="needs javac")


class Layers:
    """Deals all of a file's ranges into its copies, so that none overlaps another in its copy."""

    def __init__(self):
        self.layers = None
        self.total = 0

    def __call__(self, source):
        if self.layers is None:
            self.layers = [[] for _ in range(COPIES)]
            for at, method in enumerate(source.methods):
                for advice in described(method, list(extractable(method))):
                    self.total += 1
                    free = (each for each in self.layers if not any(overlap(advice, b) for _, b in each))
                    next(free, []).append((at, advice))
        return [(source.methods[at], advice) for at, advice in self.layers.pop()]


def overlap(one, other):
    return one.line <= other.end_line and other.line <= one.end_line


def write_copies(folder, text):
    for number in range(COPIES):
        path = folder / f"p{number}" / "Code.java"
        path.parent.mkdir(parents=True)
        path.write_text(f"package p{number}; {text}", encoding="utf-8")


def test_every_range_of_awkward_code_compiles(tmp_path):
    write_copies(tmp_path / "in", (HERE / "Awkward.java").read_text(encoding="utf-8"))
    layers = Layers()
    moves, errors = prove(tmp_path / "in", tmp_path / "out", layers)
    assert errors == []
    assert len(moves) == layers.total > 120


class Program:
    """Random methods in which a lost assignment changes the trace. `t` notes a value, and at times throws."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0

    def method(self, name):
        body = self.block(["a", "b", "c"], [], 3)
        return [f"static int {name}(int a) {{", "int b = 1;", "int c = 2;", *body, "return a;", "}"]

    def block(self, variables, jumps, depth):
        variables, lines = list(variables), []
        for _ in range(self.random.randint(1, 3)):
            lines += self.statement(variables, jumps, depth)
        return lines

    def statement(self, variables, jumps, depth):
        x, y = self.random.choice(variables), self.random.choice(variables)
        self.names += 1
        new, test = f"v{self.names}", f"t({y}) % 2 == 0"

        def block(*more):
            return self.block(variables, [*jumps, *more], depth - 1)

        def body():
            return block("break", "continue", f"break {new}", f"continue {new}")

        match self.random.randrange(14 if depth else 6):
            case 0 | 1:
                return [f"{x} = t({self.names});"]
            case 2:
                return [f"{x} += t({y});"]
            case 3:
                return [f"if ({test}) {self.random.choice([*jumps, *jumps, f'return {x}'])};"]
            case 4:
                variables.append(new)
                return [f"int {new};", f"if ({test} && ({new} = t({x})) > 3) t({new}); else {new} = 5;"]
            case 5:
                return [f"if ({test} || ({x} = t(7)) > 9) t(8);"]
            case 6:
                return [f"if ({test}) {{", *block(), "} else {", *block(), "}"]
            case 7:
                return [f"{new}:", f"for (int {new} = 0; {new} < 3; {new}++, t({x})) {{", *body(), "}"]
            case 8:
                return [f"{new}: do {{", *body(), f"}} while ({test});"]
            case 9:
                return [f"{new}: while (true) {{", *body(), f"if ({test}) break;", "}"]
            case 10:
                return ["try {", *block(), f"}} catch (RuntimeException {new}) {{", *block(), "}"]
            case 11:
                return ["try {", *block(), "} finally {", *block(), "}"]
            case 12:
                return [f"if ({test}) {{", *block(), f"return {x};", "}"]
        arms = ["case 0:", *block("break"), "case 1:", *block("break"), "break;", "default:", *block("break")]
        return [f"switch (t({y}) % 3) {{", *arms, "}"]


RUNNER = """
    static long trace;
    static int t(int value) {
        trace = (trace * 31 + value + 7) % 1000003;
        if (Math.abs(trace) % 13 == 0) throw new IllegalStateException();
        return (int) Math.abs(trace) % 100;
    }
    public static void print() {
        for (java.util.function.IntUnaryOperator method : METHODS) {
            for (int start = 0; start < 200; start++) {
                trace = trace % 1000 + start;
                try { trace += method.applyAsInt(start); } catch (IllegalStateException e) { trace++; }
                all = all * 31 + trace;
            }
            System.out.print(all + " ");
        }
        System.out.println();
    }
    static long all;
"""


def test_extracting_changes_no_behaviour(tmp_path, seed=1, methods=40):
    program = Program(seed)
    lines = [line for number in range(methods) for line in program.method(f"m{number}")]
    listed = ", ".join(f"Code::m{number}" for number in range(methods))
    runner = f"static java.util.function.IntUnaryOperator[] METHODS = {{{listed}}};{' '.join(RUNNER.split())}"
    text = "\n".join(["public class Code {", *lines, runner, "}"])
    write_copies(tmp_path / "in", text)
    calls = "".join(f"p{number}.Code.print();" for number in range(COPIES))
    main = f"class Main {{ public static void main(String[] a) {{ Code.print(); {calls} }} }}"
    (tmp_path / "in" / "Main.java").write_text(main)
    (tmp_path / "in" / "Code.java").write_text(text)
    layers = Layers()
    moves, errors = prove(
        tmp_path / "in", tmp_path / "out", lambda each: layers(each) if each.package else []
    )
    assert errors == []
    assert len(moves) > 300
    ran = subprocess.run(
        ["java", "-cp", tmp_path / "out" / "classes", "Main"], capture_output=True, check=True
    )
    original, *changed = ran.stdout.splitlines()
    assert changed == [original] * COPIES
