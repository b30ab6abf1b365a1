"""Which commits there are, and which Java files each of them touches."""

import os
from pathlib import Path
from typing import NamedTuple

from cupping.files import git
from cupping.files.text_file import read_text

IGNORE_FILE = ".git-blame-ignore-revs"
_MOST_IGNORE_BYTES = 16 << 20
_COMMITS_AT_ONCE = 500


class Version(NamedTuple):
    """A file's path in its repository, with `/`, and the name of its content."""

    path: str
    blob: str


class Touched(NamedTuple):
    """A file before and after a commit. `old` is None if it is added, and `new` if it is removed."""

    old: Version | None
    new: Version | None


def commit_times(top: str, *selection: str) -> dict[str, int]:
    """When each of some commits was made, with parents before their children."""
    lines = git.ask(top, "rev-list", "--timestamp", "--topo-order", "--reverse", *selection, "--").text
    return {name: int(time) for time, name in map(str.split, lines.splitlines())}


def touched_files(top: str, commits: list[str]) -> dict[str, list[Touched]]:
    """A file that git takes for renamed is one entry."""
    touched: dict[str, list[Touched]] = {commit: [] for commit in commits}
    asked = ("diff-tree", "--stdin", "-r", "-z", "--root", "--no-abbrev", "--find-renames", "--", "*.java")
    for start in range(0, len(commits), _COMMITS_AT_ONCE):
        given = "".join(f"{commit}\n" for commit in commits[start : start + _COMMITS_AT_ONCE])
        entries = iter(git.ask(top, *asked, given=given.encode()).entries)
        files: list[Touched] = []
        for entry in entries:
            if not entry.startswith(":"):
                files = touched[entry]
                continue
            old_mode, new_mode, old_blob, new_blob, status = entry[1:].split()
            old_path = next(entries)
            new_path = next(entries) if status.startswith("R") else old_path
            old, new = _version(old_mode, old_path, old_blob), _version(new_mode, new_path, new_blob)
            if old or new:
                files.append(Touched(old, new))
    return touched


def ignored_commits(top: str) -> frozenset[str]:
    """Those that the project hides from `git blame`."""
    path = Path(top, IGNORE_FILE)
    lines = read_text(path, _MOST_IGNORE_BYTES).splitlines() if os.path.lexists(path) else []
    return frozenset(line.partition("#")[0].strip().lower() for line in lines)


def _version(mode: str, path: str, blob: str) -> Version | None:
    """None unless it is a regular file."""
    return Version(path, blob) if mode.startswith("100") else None
