"""Replays a project's history through `check --since HEAD~1`, as a hook would have seen it.

    python benchmarks/replay.py path/to/clone ... --blocks blocks.md

It takes the last commits of the main line that change Java, in a clone of its own. Whether a block is fair is
for a reader to say: `--blocks` writes each one's output and diff.

To find a block that is missing, it also counts each smell's major findings in the changed files, before and
after. That count knows nothing of how `--since` follows code.
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import cupping

_READ = "*.java", "pom.xml", "*.gradle", "*.kts", "*.properties", "cupping.toml", ".gitattributes"


class Outcome(NamedTuple):
    commit: str
    findings: list[cupping.Finding]
    adds_major: bool
    unreadable: bool


def git(folder: Path, *arguments: str | Path) -> str:
    done = subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True)
    return done.stdout.decode(errors="replace")


def majors(clone: Path, commit: str, names: list[str]) -> Counter[str]:
    git(clone, "checkout", "--force", "--quiet", commit)
    paths = [clone / name for name in names if (clone / name).is_file()]
    files = cupping.check(paths, severity="major", jobs=1).by_file()
    return Counter(finding.smell for file in files for finding in file.rows)


def replay(clone: Path, commit: str) -> Outcome:
    listed = git(clone, "diff", "--name-only", "--no-renames", "-z", f"{commit}~1", commit, "--", "*.java")
    names = listed.split("\0")[:-1]
    before, after = majors(clone, f"{commit}~1", names), majors(clone, commit, names)
    files = list(cupping.check(clone, since="HEAD~1", jobs=1).by_file())
    findings = [finding for file in files for finding in file.rows]
    return Outcome(commit, findings, bool(after - before), any(file.failure for file in files))


def described(clone: Path, outcome: Outcome) -> str:
    """A blocked commit's subject and findings, and its diff of the files that have them."""
    commit, paths = outcome.commit, [each.path.relative_to(clone) for each in outcome.findings]
    output = "".join(
        f"{path.as_posix()}:{each.line}: {each.smell} [{each.severity}] {each.message}\n"
        for path, each in zip(paths, outcome.findings, strict=True)
    )
    diff = git(clone, "diff", "--unified=40", f"{commit}~1", commit, "--", *dict.fromkeys(paths))
    subject = git(clone, "log", "-1", "--format=%h %s", commit)
    return f"## {clone.name} {subject}\n````\n{output}````\n\n````diff\n{diff}````\n\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--commits", type=int, default=40)
    parser.add_argument("--skip", type=int, default=0, help="leave out this many of the latest commits")
    parser.add_argument("--blocks", type=Path, help="write the blocked commits to this Markdown file")
    options = parser.parse_args()
    print(
        "| Project | Last commit | Commits | Blocked | Add a major finding | Of those, passed | Unreadable |"
    )
    print("|---|---|---|---|---|---|---|")
    blocks = []
    for project in options.projects:
        with tempfile.TemporaryDirectory() as folder:
            clone = Path(folder, project.absolute().name).resolve()
            git(Path(), "clone", "--quiet", "--shared", "--no-checkout", project, clone)
            git(clone, "sparse-checkout", "set", "--no-cone", *_READ)
            window = f"--max-count={options.commits}", f"--skip={options.skip}"
            commits = git(clone, "rev-list", "--first-parent", *window, "HEAD", "--", "*.java").split()
            outcomes = [replay(clone, commit) for commit in reversed(commits)]
            blocked = [each for each in outcomes if each.findings]
            blocks += [described(clone, each) for each in blocked]
        adding = [each for each in outcomes if each.adds_major]
        passed = " ".join(each.commit[:9] for each in adding if not each.findings) or 0
        unreadable = sum(each.unreadable for each in outcomes)
        cells = clone.name, commits[0][:9], len(commits), len(blocked), len(adding), passed, unreadable
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
    if options.blocks:
        options.blocks.write_text("".join(blocks), "utf-8")


if __name__ == "__main__":
    main()
