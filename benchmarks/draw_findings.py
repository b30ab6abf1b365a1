"""Draws default findings at random, each with its code, for a reader to judge.

    python benchmarks/draw_findings.py path/to/project ... > draw.md

A class is shown as a list of its fields and methods.
"""

import argparse
import random
import sys
from pathlib import Path

import cupping
from cupping import java

_MOST_LINES = 200


def shown(finding: cupping.Finding) -> list[str]:
    source = java.parse(finding.path.read_text("utf-8"))
    declared = source.named_at(finding.line, finding.column)
    assert declared
    if isinstance(declared, java.Method | java.Field):
        return [*(declared.doc or "").splitlines(), *declared.code.splitlines()]
    return [
        *(declared.doc or "").splitlines()[:10],
        f"{declared.kind} {declared.name} : {', '.join(declared.supertypes)}",
        *(f"  {field.type} {field.name};" for field in declared.fields),
        *(
            f"  {' '.join(sorted(m.modifiers))} {m.name}(...)  // {m.measures.lines} lines"
            for m in declared.methods
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    findings = [
        finding for file in cupping.check(options.projects, jobs=1).by_file() for finding in file.rows
    ]
    print(f"Drawn from {len(findings):,} findings.", file=sys.stderr)
    for number, each in enumerate(random.Random(options.seed).sample(findings, options.count), 1):
        lines = shown(each)
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = [f"... and {len(lines) - _MOST_LINES} more lines"]
        print(f"## {number}\n\n{each.path}:{each.line}: {each.smell} [{each.severity}] {each.message}\n")
        print("````java", *lines, "````\n", sep="\n")


if __name__ == "__main__":
    main()
