"""Times cupping beside lizard and, if it is installed, PMD, and prints a Markdown table.

    python benchmarks/speed.py path/to/java.base

The folder is copied first, so it is never changed. Needs the `bench` extra.
"""

import argparse
import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

import cupping

PMD_RULES = ("NcssCount", "ExcessiveParameterList", "CognitiveComplexity", "GodClass", "DataClass")
# Statuses that mean the work was done, with findings or without.
DONE = {"cupping": (0, 1), "lizard": (0, 1), "pmd": (0, 4, 5)}


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: bytes


def measure(command: list[str], watch_memory: bool) -> Timing:
    """The memory is the peak of the resident sizes of all processes together, sampled every 20 ms."""
    peak, finished = 0, threading.Event()

    def watch(root: psutil.Process) -> None:
        nonlocal peak
        while not finished.wait(0.02):
            with suppress(psutil.Error):
                peak = max(
                    peak, sum(each.memory_info().rss for each in (root, *root.children(recursive=True)))
                )

    with tempfile.TemporaryFile() as output:
        cpu_before, started = sum(os.times()[2:4]), time.perf_counter()
        # A shell also starts a launcher that has no #! line, as conda's PMD has none.
        shell = ["/bin/sh", "-c", 'exec "$@"', "sh"] if os.name == "posix" else []
        process = psutil.Popen([*shell, *command], stdout=output, stderr=subprocess.PIPE)
        if watch_memory:
            threading.Thread(target=watch, args=(process,), daemon=True).start()
        _, errors = process.communicate()
        seconds, cpu_seconds = time.perf_counter() - started, sum(os.times()[2:4]) - cpu_before
        finished.set()
        if process.returncode not in DONE[Path(command[0]).stem.lower()] or b"Traceback" in errors:
            sys.exit(f"{' '.join(command)} failed:\n{errors.decode(errors='replace')}")
        output.seek(0)
        return Timing(seconds, cpu_seconds, peak / 1e6, output.read())


def race(
    entrants: dict[str, list[str]], runs: int, before: Callable[[], None] = lambda: None
) -> dict[str, Timing]:
    """Each entrant's median, taking turns. Watching memory takes time, so an untimed first run does that."""
    first = {name: measure(command, watch_memory=True) for name, command in entrants.items()}
    timings: dict[str, list[Timing]] = {name: [] for name in entrants}
    for _ in range(runs):
        before()
        for name, command in entrants.items():
            timings[name].append(measure(command, watch_memory=False))
    return {
        name: first[name]._replace(
            seconds=statistics.median(each.seconds for each in own),
            cpu_seconds=statistics.median(each.cpu_seconds for each in own),
        )
        for name, own in timings.items()
    }


def row(work: str, tool: str, timing: Timing, remark: str = "") -> None:
    cells = (
        work,
        tool,
        f"{timing.seconds:.2f} s",
        f"{timing.cpu_seconds:.2f} s",
        f"{timing.megabytes:.0f} MB",
        remark,
    )
    print(f"| {' | '.join(cells)} |", flush=True)


def report(work: str, timings: dict[str, Timing], peers: dict[str, Timing] | None = None) -> None:
    """`peers` are earlier timings to compare with, for work that they would do in the same way."""
    ours = timings["cupping"]
    rivals = {name: timing for name, timing in (peers or timings).items() if name != "cupping"}
    row(
        work,
        "cupping",
        ours,
        ", ".join(f"{t.seconds / ours.seconds:.1f}x {name}" for name, t in rivals.items()),
    )
    for name in () if peers else rivals:
        row("", name, rivals[name])


def program(name: str) -> str | None:
    return shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--file", help="the one file, from the folder (default: ArrayList.java, or a large one)"
    )
    parser.add_argument("--jobs", default="2")
    parser.add_argument(
        "--runs", type=int, default=3, help="for the whole folder; one file gets five times as many"
    )
    parser.add_argument("--pmd", default=program("pmd"), help="PMD 7's launcher")
    parser.add_argument("--model", help="summarize with this model")
    parser.add_argument("--only", choices=("check", "duplicates", "summarize"))
    return parser.parse_args()


def time_check(options: argparse.Namespace, ours: str, folder: Path, file: Path) -> None:
    lizard = program("lizard") or sys.exit("lizard is not installed")
    rules = ",".join(f"category/java/design.xml/{rule}" for rule in PMD_RULES)

    def entrants(path: Path, lizard_jobs: str) -> dict[str, list[str]]:
        pmd = [
            options.pmd,
            "check",
            "--no-cache",
            "--no-progress",
            "-t",
            options.jobs,
            "-R",
            rules,
            "-d",
            str(path),
        ]
        return {
            "cupping": [ours, "check", "--no-cache", "--jobs", options.jobs, str(path)],
            "lizard": [lizard, "-l", "java", "-t", lizard_jobs, str(path)],
            **({"PMD": pmd} if options.pmd else {}),
        }

    def change() -> None:
        file.write_bytes(file.read_bytes() + b"\n")

    whole = race(entrants(folder, options.jobs), options.runs)
    report("`check`, no cache", whole)
    report("`check`, one file", race(entrants(file, "1"), 5 * options.runs))
    again = {"cupping": [ours, "check", "--jobs", options.jobs, str(folder)]}
    measure(again["cupping"], watch_memory=False)
    report("`check` again, one file changed", race(again, 5 * options.runs, change), whole)


def time_duplicates(options: argparse.Namespace, ours: str, folder: Path) -> None:
    command = [ours, "check", "--select", "duplicate-code", "--no-cache", "--jobs", options.jobs, str(folder)]
    cpd = [options.pmd, "cpd", "--minimum-tokens", "100", "-d", str(folder)]
    report(
        "`duplicate-code`, no cache",
        race({"cupping": command, **({"CPD": cpd} if options.pmd else {})}, options.runs),
    )


def time_summarize(options: argparse.Namespace, ours: str, folder: Path, file: Path) -> None:
    command = [ours, "summarize", "--no-cache", "--format", "json", "--jobs", options.jobs]
    command += ["--model", options.model] if options.model else []
    whole = measure([*command, str(folder)], watch_memory=True)
    methods = len(json.loads(whole.output))
    row(
        "`summarize`, no cache",
        "cupping",
        whole,
        f"{methods:,} methods, {methods / whole.seconds:,.0f} a second",
    )
    one = race({"cupping": [*command, str(file)]}, options.runs)["cupping"]
    row("`summarize`, one file", "cupping", one, f"{len(json.loads(one.output)):,} methods")


def main() -> None:
    options = parse_arguments()
    ours = program("cupping") or sys.exit("cupping is not installed")
    with tempfile.TemporaryDirectory() as scratch:
        # pip compiles what it installs, as it has the peers, but an editable install may not be compiled.
        compileall.compile_dir(Path(cupping.__file__).parent, quiet=1)
        os.environ["CUPPING_CACHE_DIR"] = str(Path(scratch, "cache"))
        folder = shutil.copytree(options.folder, Path(scratch, "code"), symlinks=True)
        files = sorted(folder.rglob("*.java"), key=lambda path: path.stat().st_size)
        usual = next((path for path in files if path.name == "ArrayList.java"), files[len(files) * 19 // 20])
        file = folder / options.file if options.file else usual
        print(f"{options.folder.name}: {len(files):,} files, {options.jobs} jobs; one file is {file.name}\n")
        print("| Work | Tool | Time | CPU time | Peak memory | Speed |\n|---|---|---|---|---|---|")
        if options.only in (None, "check"):
            time_check(options, ours, folder, file)
        if options.only in (None, "duplicates"):
            time_duplicates(options, ours, folder)
        if options.only in (None, "summarize"):
            time_summarize(options, ours, folder, file)


if __name__ == "__main__":
    main()
