"""What is known of a project's files, for code that needs more than the file that it is working on.

Here, a fact is the result of any function of one parsed file. `ProjectIndex` works facts out for single
files, and a `Table` gathers them from all files.
"""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cupping.errors import SourceError
from cupping.files.links import is_link
from cupping.java import SourceFile, read

_Fact = TypeVar("_Fact")
_Row = TypeVar("_Row")
_Built = TypeVar("_Built")

BuiltTables = Mapping[str, Any]  # By their names.

_KEPT_SOURCES = 32
_KEPT_FACTS = 600
_KEPT_FOLDERS = 512


class Table(NamedTuple, Generic[_Row, _Built]):
    """Something that is built from a few rows of every file of a project.

    `rows` are kept in the result cache, so they are JSON values that hold no source code. `restore` makes
    a row from its JSON again. `build` is given each file's path and rows. Tables are sent to workers, so
    these cannot be lambdas.

    With `part`, a file is given only what that takes from the table for its path. Its findings can then be
    cached, under the part's `repr`.
    """

    name: str
    rows: Callable[[SourceFile], list[_Row]]
    restore: Callable[[Any], _Row]
    build: Callable[[Iterable[tuple[Path, list[_Row]]]], _Built]
    part: Callable[[_Built, Path], Any] | None = None

    def for_file(self, built: _Built, path: Path) -> Any:
        return self.part(built, path) if self.part else built


class FileTables:
    """The tables of one file's project, which `runner.indexing` builds before the file's turn.

    A table that is not in `built` is made from this file alone, or is empty if there is no file.
    """

    def __init__(self, source: SourceFile | None, built: BuiltTables | None = None) -> None:
        self.source, self._built = source, dict(built or {})

    def __getitem__(self, table: Table[Any, _Built]) -> _Built:
        """For a table that has no `part`."""
        built: _Built = self.part(table)
        return built

    def part(self, table: Table[Any, Any]) -> Any:
        if table.name not in self._built:
            files = [(self.source.path, table.rows(self.source))] if self.source else []
            self._built[table.name] = table.for_file(table.build(files), files[0][0] if files else Path())
        return self._built[table.name]


def java_files(folder: Path, root: Path) -> dict[str, Path]:
    """A folder's Java files by stem. A link below `root` may lead out of the project, and is not followed."""
    try:
        if any(is_link(each) for each in (folder, *folder.parents) if len(each.parts) > len(root.parts)):
            return {}
        with os.scandir(folder) as entries:
            names = [each.name for each in entries if each.name.endswith(".java") and not each.is_symlink()]
    except OSError:
        return {}
    return {name[:-5]: folder / name for name in sorted(names)}


class ProjectIndex:
    """Reads files on demand and keeps a bounded part of them. Only `refresh` makes it notice changes.

    `version` gives a value that changes with a file.
    """

    def __init__(
        self,
        read: Callable[[Path], SourceFile] = read,
        version: Callable[[Path], Hashable] = lambda _: None,
        listing: Callable[[Path, Path], dict[str, Path]] = java_files,
    ) -> None:
        self._version = version
        self._read = lru_cache(_KEPT_SOURCES)(read)
        self._listing = lru_cache(_KEPT_FOLDERS)(listing)
        self._of_source = lru_cache(_KEPT_SOURCES)(lambda fact, source: fact(source))
        self._of_file: dict[Hashable, Callable[[Path, Hashable], Any]] = {}
        self._in_use: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()

    def refresh(self) -> None:
        """Look at the disk anew. Only the files whose `version` has changed are read again."""
        for kept in (self._read, self._listing, self._of_source):
            kept.cache_clear()

    def source(self, path: Path) -> SourceFile:
        """The parsed file, or `SourceError`."""
        return self._read(path)

    def files_in(self, folder: Path, root: Path) -> dict[str, Path]:
        """As `java_files`."""
        return self._listing(folder, root)

    def of_source(self, fact: Callable[[SourceFile], _Fact], source: SourceFile) -> _Fact:
        """A fact of a file that is already parsed, which may be an editor's unsaved text."""
        found: _Fact = self._of_source(fact, source)
        return found

    def of_file(self, fact: Callable[[SourceFile], _Fact], path: Path) -> _Fact | None:
        """A fact of a saved file, or None if that cannot be read. It is kept in memory only.

        The fact must allow weak references, as an instance of a plain class does. While a caller holds it,
        asking again gives the same object.
        """
        if fact not in self._of_file:
            self._of_file[fact] = lru_cache(_KEPT_FACTS)(partial(self._read_fact, fact))
        found: _Fact | None = self._of_file[fact](path, self._version(path))
        return found

    def _read_fact(self, fact: Callable[[SourceFile], _Fact], path: Path, version: Hashable) -> _Fact | None:
        key = fact, path, version
        found: _Fact | None = self._in_use.get(key)
        if found is None:
            try:
                found = self._in_use[key] = self.of_source(fact, self.source(path))
            except SourceError:
                return None  # The fault is reported when that file is asked for itself.
        return found
