"""Applies ranges as the benchmark does, and lets javac and java judge them."""

import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
from programs import Program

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
                for advice in described(method, [each for each in extractable(method) if each.is_verbatim]):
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
