"""The baseline file: a JSON array with one entry a line, so that git merges it line by line.

The format version comes last, which gives every entry the same closing comma.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from cupping.baseline.matching import Entry
from cupping.errors import CuppingError
from cupping.files import git
from cupping.files.safe_write import write_atomically
from cupping.files.text_file import read_text

_FORMAT = 1
_MARK = "cupping-baseline"
_MOST_BYTES = 256 << 20
_NUMBERS = ("measure", "statements", "words")


class Baseline:
    """Its paths start from the repository that holds the checked folders, wherever it is itself kept."""

    def __init__(self, path: Path, checked: list[Path]) -> None:
        self.path = path
        self._base = _base(Path(os.path.realpath(path)).parent, checked)

    def read(self) -> list[Entry]:
        if not os.path.lexists(self.path):
            raise CuppingError(f"{self.path}: no such baseline; make one with --write-baseline")
        text = read_text(self.path, _MOST_BYTES)
        try:
            *rows, closing = json.loads(text) if text.strip() else [{_MARK: _FORMAT}]
            if closing[_MARK] == _FORMAT:
                return list(map(self._entry, rows))
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            place = f":{error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            fault = "has merge conflicts" if "\n<<<<<<< " in text else "is damaged, or is no baseline"
            raise CuppingError(
                f"{self.path}{place}: {fault}; mend it, or remove it and run --write-baseline"
            ) from error
        raise CuppingError(
            f"{self.path}: has format {closing[_MARK]!r}, and this cupping reads {_FORMAT}: upgrade cupping"
        )

    def write(self, entries: Iterable[Entry]) -> None:
        stored = sorted(entry._replace(path=self._relative(entry.path)) for entry in entries)
        lines = [*(f"{json.dumps(entry._asdict())},\n" for entry in stored), json.dumps({_MARK: _FORMAT})]
        write_atomically(self.path, "".join(["[\n", *lines, "\n]\n"]).encode())

    def _entry(self, row: dict[str, Any]) -> Entry:
        entry = Entry(**row)
        if not all(isinstance(row[name], int | float if name in _NUMBERS else str) for name in row):
            raise TypeError
        return entry._replace(path=os.path.normpath(f"{self._base}{os.sep}{entry.path}"))

    def _relative(self, path: str) -> str:
        try:
            return os.path.relpath(path, self._base).replace(os.sep, "/")
        except ValueError:
            raise CuppingError(f"{path} is on another drive than {self._base}") from None


def _base(home: Path, checked: list[Path]) -> Path:
    with suppress(ValueError):  # There may be no path, or paths on several drives.
        common = Path(os.path.commonpath(checked))
        inner, outer = git.repository_of(common), git.repository_of(home)
        # A submodule that is checked alone still belongs to the repository that keeps the baseline.
        if outer and common.is_relative_to(outer):
            return outer
        if common.is_relative_to(home) and not inner:
            return home
        return inner or Path(os.path.realpath(os.curdir))
    return home
