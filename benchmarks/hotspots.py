"""Asks whether `hotspots` predicts where code will change, or with --speed how long it takes.

    python benchmarks/hotspots.py path/to/clone ...

In a clone of its own, each project is ranked as it was two years before its last commit. Then the later
commits are counted that changed each of the top 20, and each of the 20 methods of highest cognitive
complexity. A class changes whenever one of its members does, so the ratio is of methods alone.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import cupping
from cupping.history import log
from cupping.history.repository import Repository
from cupping.history.timeline import Timeline
from cupping.java import read

_TOP = 20
_TWO_YEARS = 2 * 365 * 24 * 3600
_READ = "*.java", "pom.xml", "*.gradle", "*.kts", "*.properties", "cupping.toml", log.IGNORE_FILE

Declarations = list[tuple[Path, str]]


def git(folder: Path, *arguments: str | Path) -> str:
    done = subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True, text=True)
    return done.stdout.strip()


def most_complex(clone: Path) -> Declarations:
    methods = (row for file in cupping.methods(clone, jobs=1).by_file() for row in file.rows)
    top = sorted(methods, key=lambda each: -each.cognitive)[:_TOP]
    return [(each.path, read(each.path).named_at(each.line, each.column).signature) for each in top]


def later_changes(clone: Path, span: str, lists: list[Declarations]) -> list[int]:
    """For each list, the sum of its declarations' changes. Renames of their files are followed."""
    repository, timeline = Repository(str(clone), "utf-8", jobs=1), Timeline()
    lives = [[timeline.life(repository.relative(str(path)), name) for path, name in own] for own in lists]
    paths = {repository.relative(str(path)) for own in lists for path, _ in own}
    for files in log.touched_files(
        str(clone), list(log.commit_times(str(clone), "--no-merges", span))
    ).values():
        paths |= {new.path for old, new in files if old and new and old.path in paths}
    repository.play(timeline, [span], paths)
    return [sum(len(life.changes) for life in own) for own in lives]


def prediction(clone: Path) -> list[int]:
    head, time = git(clone, "log", "-1", "--format=%H %ct").split()
    then = git(clone, "rev-list", "-1", "--first-parent", f"--min-age={int(time) - _TWO_YEARS}", head)
    git(clone, "checkout", "--quiet", "--force", then)
    rows = [(each.path, each.signature) for each in cupping.hotspots(clone, jobs=1)]
    methods = [(path, signature) for path, signature in rows if signature.endswith(")")]
    lists = [rows[:_TOP], methods[:_TOP], most_complex(clone)]
    git(clone, "checkout", "--quiet", "--force", head)
    return later_changes(clone, f"{then}..{head}", lists)


def speed(clone: Path) -> list[object]:
    """The CPU seconds include git's."""
    git(clone, "checkout", "--quiet", "--force", "HEAD")
    since = int(git(clone, "log", "-1", "--format=%ct")) - _TWO_YEARS
    cells: list[object] = [
        git(clone, "rev-list", "--count", *span, "HEAD") for span in ((), (f"--max-age={since}",))
    ]
    cells.append(len(git(clone, "ls-files", "*.java").splitlines()))
    for _ in ("first", "again"):
        before = sum(os.times()[2:4])
        command = [sys.executable, "-m", "cupping", "hotspots", "--jobs", "1", clone]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
        cells.append(f"{sum(os.times()[2:4]) - before:.1f}")
    return cells


def show(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--speed", action="store_true")
    options = parser.parse_args()
    if options.speed:
        columns = "Commits", "In the last two years", "Java files", "First run, s", "Again, s"
    else:
        columns = "Top 20 rows", "Top 20 methods", "20 most complex methods", "Ratio"
    show("Project", "Last commit", *columns)
    show(*["---"] * (2 + len(columns)))
    counts = []
    for project in options.projects:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["CUPPING_CACHE_DIR"] = str(Path(folder, "cache"))
            clone = Path(folder, project.absolute().name).resolve()
            git(Path(), "clone", "--quiet", "--shared", "--no-checkout", project, clone)
            git(clone, "sparse-checkout", "set", "--no-cone", *_READ)
            heading = clone.name, git(clone, "rev-parse", "HEAD")[:9]
            if options.speed:
                show(*heading, *speed(clone))
            else:
                counts.append(prediction(clone))
                show(*heading, *with_ratio(counts[-1]))
    if counts:
        show("All", "", *with_ratio(list(map(sum, zip(*counts, strict=True)))))


def with_ratio(counts: list[int]) -> list[object]:
    _, methods, complex_methods = counts
    return [*counts, f"{methods / complex_methods:.2f}" if complex_methods else "none"]


if __name__ == "__main__":
    main()
