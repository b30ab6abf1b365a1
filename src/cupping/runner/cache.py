"""Keeps results between runs, in one SQLite file in the user's cache folder.

The cache only saves time: whatever goes wrong with it, it behaves as if it were empty.
"""

import hashlib
import json
import os
import sqlite3
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_FORMAT = 1
_MOST_BYTES = 256 << 20
_WAIT_SECONDS = 1
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError)


def digest(*parts: str | bytes) -> bytes:
    hashed = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode(errors="surrogatepass")
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.digest()[:16]


@cache
def own_code() -> bytes:
    """A digest of all of cupping's code and data. The version number would miss an installation from git."""
    top = str(Path(__file__).parents[1])
    parts: list[str | bytes] = []
    # Every run reads these files, and pathlib would take most of the time.
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        parts.append(folder.removeprefix(top).replace(os.sep, "/"))
        for name in sorted(names):
            if name.endswith((".py", ".json")):
                with open(os.path.join(folder, name), "rb", buffering=0) as file:
                    parts += (name, file.readall())
    return digest(*parts)


@cache
def code_version(*packages: str) -> bytes:
    """A digest of cupping's own code, and of which builds of Python and these packages are installed."""
    parts: list[str | bytes] = [sys.version, own_code()]
    for package in packages:
        spec = find_spec(package)
        if spec and spec.origin:
            parts.append(Path(spec.origin).read_bytes())
            parts += (f"{name} {os.path.getsize(path)}" for name, path in _files_in(Path(spec.origin).parent))
    return digest(*parts)


def folder_version(folder: Path, *suffixes: str) -> bytes:
    """A digest of the files with these suffixes that are directly in a folder."""
    files = [(name, path) for name, path in _files_in(folder) if name.endswith(suffixes)]
    return digest(*(digest(name, Path(path).read_bytes()) for name, path in files))


def _files_in(folder: Path) -> list[tuple[str, str]]:
    with os.scandir(folder) as entries:
        return sorted((entry.name, entry.path) for entry in entries if entry.is_file())


def cache_folder() -> str:
    if chosen := os.environ.get("CUPPING_CACHE_DIR"):
        return os.path.abspath(chosen)
    variable = "LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME"
    default = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    return os.path.join(os.environ.get(variable) or os.path.expanduser(default), "cupping")


class Cache:
    """JSON values by key, each with a checksum. When the file is full, the older half is deleted."""

    def __init__(self) -> None:
        self._path = os.path.join(cache_folder(), f"results-{_FORMAT}.sqlite")
        self._database: sqlite3.Connection | None = None
        if not os.path.isabs(self._path):
            return  # The user has no home folder, and a relative path would put the cache in the project.
        for _ in range(2):  # A damaged cache is removed by the first try, and made anew by the second.
            try:
                self._open()
                break
            except _FAULTS as error:
                if not self._give_up(error):
                    break

    def get(self, key: bytes) -> Any:
        """The value, or None."""
        if self._database:
            try:
                row = self._database.execute(
                    "SELECT value, sum FROM results WHERE key = ?", (key,)
                ).fetchone()
            except _FAULTS as error:
                self._give_up(error)
            else:
                if row and isinstance(row[0], bytes) and digest(key, row[0]) == row[1]:
                    return json.loads(row[0])
        return None

    def put(self, values: dict[bytes, Any]) -> None:
        if not self._database or not values:
            return
        encoded = {key: json.dumps(value, separators=(",", ":")).encode() for key, value in values.items()}
        rows = [(key, value, digest(key, value)) for key, value in encoded.items()]
        try:
            with self._database as database:
                database.executemany("REPLACE INTO results VALUES (?, ?, ?)", rows)
                _trim(database)
        except _FAULTS as error:
            self._give_up(error)

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    __del__ = close

    def _open(self) -> None:
        # Summaries and names tell much about the source, so the folder is private.
        os.makedirs(os.path.dirname(self._path), mode=0o700, exist_ok=True)
        self._database = sqlite3.connect(self._path, timeout=_WAIT_SECONDS, check_same_thread=False)
        self._database.executescript(
            """PRAGMA synchronous = OFF;
            PRAGMA journal_mode = WAL;
            CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB, sum BLOB);"""
        )

    def _give_up(self, error: Exception) -> bool:
        """Closes the cache, and removes its files if they are damaged. Returns whether they were."""
        self.close()
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if damaged := code in _DAMAGED or isinstance(error, UnicodeDecodeError):
            for suffix in ("", "-wal", "-shm"):
                with suppress(OSError):
                    os.remove(self._path + suffix)
        return damaged


def _trim(database: sqlite3.Connection) -> None:
    pages, free, size = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    if (pages - free) * size > _MOST_BYTES:
        database.execute(
            """DELETE FROM results WHERE rowid IN
            (SELECT rowid FROM results ORDER BY rowid LIMIT (SELECT count(*) / 2 + 1 FROM results))"""
        )
