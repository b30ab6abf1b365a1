"""Compares the methods that cupping finds with those that javac's own parser does.

Usage: python benchmarks/against_javac.py FOLDER [--java PATH-TO-JAVA-23-OR-LATER]
"""

import argparse
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from cupping.errors import SourceError
from cupping.java import read

REJECTED = Counter([("rejected",)])


def by_javac(java: str, paths: list[Path]) -> dict[Path, Counter]:
    listing = subprocess.run(
        [java, "-Xss64m", Path(__file__).with_name("ListMethods.java")],
        input="\n".join(map(str, paths)),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    found = defaultdict(Counter)
    for row in listing.stdout.splitlines():
        kind, path, *facts = row.split("\t")
        found[Path(path)] += Counter([tuple(facts)]) if kind == "method" else REJECTED
    return found


def by_cupping(path: Path) -> Counter:
    try:
        methods = read(path).methods
    except SourceError:
        return REJECTED
    rows = []
    for method in methods:
        # javac names an implicit class for its file.
        owner = path.stem if method.owner.kind == "implicit" else method.owner.name
        facts = method.start.line, method.end.line, owner, method.name, len(method.parameters)
        rows.append((*map(str, facts), str(method.doc_span is not None).lower()))
    return Counter(rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--java", default="java")
    options = parser.parse_args()
    paths = sorted(options.folder.rglob("*.java"))
    expected = by_javac(options.java, paths)
    different = 0
    for path in paths:
        ours, theirs = by_cupping(path), expected[path]
        if ours != theirs:
            different += 1
            print(f"{path}: only cupping {list(ours - theirs)[:3]}, only javac {list(theirs - ours)[:3]}")
    methods = sum(rows.total() for rows in expected.values() if rows != REJECTED)
    print(f"{different} of {len(paths)} files differ; javac finds {methods} methods")
    return different > 0 or not paths


if __name__ == "__main__":
    sys.exit(main())
