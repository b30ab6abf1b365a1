"""What a run gives back."""

import warnings
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar, overload

from cupping.files.discovery import Failure

Row = TypeVar("Row")


class FileResult(NamedTuple, Generic[Row]):
    """One file's rows, or why it has none."""

    path: Path
    rows: list[Row]
    failure: Failure | None = None


class Results(Sequence[Row]):
    """A run's rows, in the order of the files and their lines. The work is done when they are first used.

    A file that cannot be read gives a warning and an entry in `failures`, and the others are still read.
    """

    @property
    @abstractmethod
    def files(self) -> int:
        """How many results `by_file` gives."""

    @abstractmethod
    def by_file(self) -> Iterator[FileResult[Row]]:
        """Do the work anew, keeping no result once it is handed over: for code bases of any size."""

    @property
    def failures(self) -> list[Failure]:
        return self._collected[1]

    @cached_property
    def _collected(self) -> tuple[list[Row], list[Failure]]:
        rows, failures = [], []
        for file in self.by_file():
            rows += file.rows
            if file.failure:
                failures.append(file.failure)
                warnings.warn(f"cupping skipped {file.failure}", stacklevel=4)
        return rows, failures

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        return self._collected[0][index]

    def __len__(self) -> int:
        return len(self._collected[0])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Results | list) and self._collected[0] == list(other)

    def __repr__(self) -> str:
        return repr(self._collected[0])
