"""The projects of a corpus: where each came from, and which split it is in."""

import csv
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cupping.errors import CuppingError
from cupping.files import git

# In the order of building: a duplicate is removed from the later split.
SPLITS = ("test", "validation", "train")
_HELD_OUT_SHARE = 20


class Project(NamedTuple):
    """`commit` and `licence` are empty where unknown. `split` is empty until one is assigned."""

    folder: Path
    repository: str
    split: str
    commit: str
    licence: str


def describe(folders: Sequence[Path], listing: Path | None) -> list[Project]:
    """Name each folder, and take its split and licence from the listing if it is there."""
    listed = _read_listing(listing) if listing else {}
    projects = []
    for folder in dict.fromkeys(folder.resolve() for folder in folders):
        names = (folder.name.replace("+", "/"), f"{folder.parent.name}/{folder.name}", folder.name)
        row = next((listed[name.lower()] for name in names if name.lower() in listed), {})
        repository = row.get("repository", folder.name)
        split = row.get("split", "").lower()
        projects.append(Project(folder, repository, split, _commit(folder), row.get("licence", "")))
    return projects


def assign_splits(projects: list[Project]) -> list[Project]:
    """Give a split to each project that has none, so that no split is empty; held-out projects come first."""
    free = sorted((p for p in projects if not p.split), key=lambda p: zlib.crc32(p.repository.encode()))
    assigned = [project for project in projects if project.split]
    share = max(1, len(projects) // _HELD_OUT_SHARE)
    for split in SPLITS:
        if split == "train" or all(project.split != split for project in assigned):
            count = len(free) if split == "train" else share
            assigned += [project._replace(split=split) for project in free[:count]]
            free = free[count:]
        if all(project.split != split for project in assigned):
            raise CuppingError(
                f"no project is left for the {split} split: a corpus needs three or more projects "
                "with documented methods, and one in each split"
            )
    return sorted(assigned, key=lambda project: (SPLITS.index(project.split), project.repository))


def _read_listing(path: Path) -> dict[str, dict[str, str]]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise CuppingError(f"{path}: cannot be read as UTF-8 text: {error}") from error
    for start, line in enumerate(lines):
        for separator in "\t,;":
            header = [cell.strip().lower() for cell in next(csv.reader([line], delimiter=separator), [])]
            if {"repository", "split"} <= set(header):
                cells = csv.reader(lines[start + 1 :], delimiter=separator)
                rows = [dict(zip(header, map(str.strip, row), strict=False)) for row in cells]
                return _by_name(path, [row for row in rows if row.get("repository")])
    raise CuppingError(f"{path}: no header row names the columns 'repository' and 'split'")


def _by_name(path: Path, rows: list[dict[str, str]]) -> dict[str, dict[str, str]]:
    for row in rows:
        if row.get("split", "").lower() not in SPLITS:
            raise CuppingError(f"{path}: the split of {row['repository']} must be one of {', '.join(SPLITS)}")
    return {row["repository"].rpartition("/")[2].lower(): row for row in rows} | {
        row["repository"].lower(): row for row in rows
    }


def _commit(folder: Path) -> str:
    if git.is_repository(folder):
        with suppress(git.GitError):
            return git.ask(folder, "rev-parse", "HEAD").text
    return ""
