"""Runs `fix --write` on a copy of a project, counts what it clears, and compiles and tests the result.

    python benchmarks/fix_and_test.py PROJECT --main src/main/java [--compile] [--tests src/test/java]

`--main` may be a pattern, as in `*/src/main/java`. The tests are JUnit 3 or 4 classes named `*Test`.
They run from the project's folder, before and after, with JUnit and all else that they need on `--classpath`.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import cupping

QUICK = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
SMELLS = ("complex-method", "long-method")


def compile_into(classes, roots, classpath):
    classes.mkdir()
    paths = [path for root in roots for path in root.rglob("*.java") if not path.name.endswith("-info.java")]
    listing = classes / "sources.txt"
    listing.write_text("\n".join(f'"{path.as_posix()}"' for path in paths), encoding="utf-8")
    options = ["-proc:none", "-nowarn", "-encoding", "UTF-8", *(f"-J{each}" for each in QUICK)]
    command = ["javac", *options, "-cp", classpath, "-d", classes, f"@{listing}"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise SystemExit(f"{classes.name} does not compile:\n{done.stderr[-6000:]}")


def test_results(project, tests, classpath):
    """How many tests ran, and the names of those that failed."""
    paths = sorted(path for path in tests.rglob("*Test.java") if b"abstract class" not in path.read_bytes())
    names = [".".join(path.relative_to(tests).with_suffix("").parts) for path in paths]
    beside_code = os.pathsep.join(map(str, project.glob("src/*/java")))  # Resources may lie there too.
    command = [
        "java",
        *QUICK,
        "-cp",
        classpath + os.pathsep + beside_code,
        "org.junit.runner.JUnitCore",
        *names,
    ]
    output = subprocess.run(command, cwd=project, capture_output=True, text=True, errors="replace").stdout
    ran = re.search(r"^(?:OK \(|Tests run: )(\d+)", output, re.MULTILINE)
    return int(ran[1]), sorted(re.findall(r"^\d+\) (\w.*\))$", output, re.MULTILINE))


def counted(roots):
    return Counter(each.smell for each in cupping.check(roots, cache=False, jobs=1))


def fix(roots, options):
    before, started = counted(roots), time.process_time()
    fixes = cupping.fix(roots, select=options.select, model=options.model, cache=False, jobs=1)
    fixes.write()
    seconds, after = time.process_time() - started, counted(roots)
    for smell in SMELLS:
        print(f"{smell}: {before[smell] - after[smell]} of {before[smell]} cleared")
    methods = sum(bool(set(each.smells) & set(SMELLS)) for each in (*fixes, *fixes.left))
    helpers = sum(len(each.after[1:]) for each in fixes)
    print(f"{len(fixes)} fixes, {helpers} new methods, {seconds / max(methods, 1):.3f} s of CPU a method")
    for reason, count in Counter(re.sub(r"\d+|`.*`", "_", each.reason) for each in fixes.left).most_common():
        print(f"  left {count}: {reason}")
    if grown := after - before:
        print(f"more findings than before: {dict(grown)}")
    if options.again:
        again = cupping.fix(roots, select=options.select, model=options.model, jobs=1)
        print(f"a second run has {len(again)} fixes")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--main", default="src/main/java")
    parser.add_argument("--tests")
    parser.add_argument("--compile", action="store_true")
    parser.add_argument("--again", action="store_true", help="check that a second run has nothing to do")
    parser.add_argument("--classpath", default="")
    parser.add_argument("--select")
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        project = Path(
            shutil.copytree(options.project, work / "project", ignore=shutil.ignore_patterns(".git"))
        )
        roots = sorted(project.glob(options.main))

        def classpath(*names):
            resources = project.glob("src/*/resources")
            return os.pathsep.join(
                map(str, [*(work / name for name in names), *resources, options.classpath])
            )

        if options.tests:
            tests = project / options.tests
            compile_into(work / "before", roots, classpath())
            compile_into(work / "tests", [tests], classpath("before"))
            before = test_results(project, tests, classpath("before", "tests"))
        fix(roots, options)
        if options.compile or options.tests:
            compile_into(work / "after", roots, classpath())
            print("It compiles.")
        if options.tests:
            after = test_results(project, tests, classpath("after", "tests"))
            print(f"{before[0]} tests, {len(before[1])} failing; the same after: {before == after}")
            return int(before != after)
    return 0


if __name__ == "__main__":
    sys.exit(main())
