"""Notices when a file on disk has changed."""

import os
from pathlib import Path

from cupping.baseline.file import Baseline, Recorded


def file_version(path: Path) -> tuple[int, ...] | None:
    """A value that changes when a file is saved or replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class LiveBaseline:
    """A baseline that is read again when it changes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._version: tuple[int, ...] | None = None
        self._recorded = Recorded()

    def recorded(self) -> Recorded:
        version = file_version(self._path)
        if version is None or version != self._version:
            self._recorded = Baseline(self._path, [Path(os.path.realpath(os.curdir))]).read()
            self._version = version
        return self._recorded
