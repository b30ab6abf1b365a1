"""The baseline file: a JSON array with one entry a line, so that git merges it line by line.

The format version and the smells covered come last, which gives every entry the same closing comma.
"""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cupping.baseline.entry import Entry, kinds_of
from cupping.errors import CuppingError
from cupping.files import git
from cupping.files.checkout import Checkout
from cupping.files.safe_write import write_atomically
from cupping.files.text_file import read_text
from cupping.smells import SMELLS

_FORMAT = 2
# Hints are not covered: the models were refitted after format 1, so some methods have new hints.
_COVERED_BY_FORMAT_1 = frozenset(
    ("long-method", "long-parameter-list", "complex-method", "god-class", "data-class", "stale-doc")
)
_MARK = "cupping-baseline"
_MOST_BYTES = 256 << 20
_NUMBERS = ("measure", "statements", "words")


class Recorded(NamedTuple):
    """A baseline's content. `covered` has each `Entry.kind` that cupping could find when it was written."""

    entries: Sequence[Entry] = ()
    covered: frozenset[str] = kinds_of(SMELLS)

    def covers(self, entry: Entry, is_hint: bool) -> bool:
        """False for a kind of finding that cupping did not report when the baseline was written.

        A smell that is off by default is always covered, since the team chose to turn it on.
        """
        is_default = entry.smell in SMELLS and SMELLS[entry.smell].default
        return not is_default or entry.kind(is_hint) in self.covered


class Baseline:
    """A baseline file.

    Its paths are relative to the repository of the checked folders, wherever the file itself is kept.
    """

    def __init__(self, path: Path, checked: list[Path]) -> None:
        self.path = path
        self.base = _base(Path(Checkout().real_path(path)).parent, checked)

    def read(self) -> Recorded:
        if not os.path.lexists(self.path):
            raise CuppingError(f"{self.path}: no such baseline; make one with --write-baseline")
        text = read_text(self.path, _MOST_BYTES)
        try:
            if not text.strip():
                return Recorded()
            *rows, closing = json.loads(text)
            if closing[_MARK] in (1, _FORMAT):
                entries = list(map(self._entry, rows))
                if closing[_MARK] == 1:  # A learned smell may have the name of one that is now built in.
                    return Recorded(entries, _COVERED_BY_FORMAT_1.union(entry.smell for entry in entries))
                return Recorded(entries, _names(closing["covers"]))
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            place = f":{error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            fault = "has merge conflicts" if "\n<<<<<<< " in text else "is damaged, or is no baseline"
            raise CuppingError(
                f"{self.path}{place}: {fault}; mend it, or remove it and run --write-baseline"
            ) from error
        raise CuppingError(
            f"{self.path}: has format {closing[_MARK]!r}, and this cupping reads {_FORMAT}: upgrade cupping"
        )

    def write(self, recorded: Recorded) -> None:
        entries = sorted(entry._replace(path=self._relative(entry.path)) for entry in recorded.entries)
        closing = json.dumps({_MARK: _FORMAT, "covers": sorted(recorded.covered)})
        lines = [*(f"{json.dumps(entry._asdict())},\n" for entry in entries), closing]
        write_atomically(self.path, "".join(["[\n", *lines, "\n]\n"]).encode())

    def _entry(self, row: dict[str, Any]) -> Entry:
        entry = Entry(**row)
        if not all(isinstance(row[name], int | float if name in _NUMBERS else str) for name in row):
            raise TypeError
        return entry._replace(path=os.path.normpath(f"{self.base}{os.sep}{entry.path}"))

    def _relative(self, path: str) -> str:
        try:
            return os.path.relpath(path, self.base).replace(os.sep, "/")
        except ValueError:
            raise CuppingError(f"{path} is on another drive than {self.base}") from None


def _names(listed: object) -> frozenset[str]:
    if not isinstance(listed, list) or not all(isinstance(name, str) for name in listed):
        raise TypeError
    return frozenset(listed)


def _base(baseline_folder: Path, checked: list[Path]) -> Path:
    with suppress(ValueError):  # There may be no path, or paths on several drives.
        common = Path(os.path.commonpath(checked))
        inner, outer = git.repository_of(common), git.repository_of(baseline_folder)
        # A submodule that is checked alone still belongs to the repository that keeps the baseline.
        if outer and common.is_relative_to(outer):
            return outer
        if common.is_relative_to(baseline_folder) and not inner:
            return baseline_folder
        return inner or Path(os.path.realpath(os.curdir))
    return baseline_folder
