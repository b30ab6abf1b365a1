"""Reads files for `cupping.index`: single ones on demand, and all of a project's to build a table."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from cupping import java
from cupping.config.settings import FILE_NAME, Configuration, Settings
from cupping.errors import CuppingError, SourceError
from cupping.files.changes import Commit
from cupping.files.git import repository_of
from cupping.index import BuiltTables, ProjectIndex, Table, java_files
from cupping.runner.jobs import Job, Target
from cupping.runner.remote_disk import on_client
from cupping.runner.results import Row
from cupping.runner.scan import Scan

_Built = TypeVar("_Built")


def project_index(configuration: Configuration) -> ProjectIndex:
    """An index that also works on a cluster's worker."""
    read = partial(read_context, configuration=configuration)
    return ProjectIndex(read, listing=partial(on_client, java_files))


def read_context(path: Path, configuration: Configuration) -> java.SourceFile:
    """Parse a file under its own settings."""
    content, settings = on_client(_with_settings, path, configuration)
    return java.parse(java.decode(content, settings.encoding), path, settings.java)


def _with_settings(path: Path, configuration: Configuration) -> tuple[bytes, Settings]:
    try:
        settings = configuration.settings(path)
    except CuppingError as error:
        raise SourceError(str(error)) from error
    return java.load(path), settings


def build_table(table: Table[Any, _Built], scan: Scan, cache: bool, commit: Commit | None = None) -> _Built:
    """The table of a scan's files, as they are or as they were. A generated or unreadable one has no rows."""
    files = scan.run(_TableRows(table, cache), scan.as_of(commit) if commit else scan.targets)
    return table.build((Path(target.real), file.rows) for target, file in files)


class Projects:
    """Builds each table once for each project. `named` are the real paths that the user gave.

    A table covers a file's whole project, so the file gets the same result alone as within its folder. With
    a `commit`, it covers the project as it was then.
    """

    def __init__(
        self,
        configuration: Configuration,
        named: Iterable[Path] = (),
        jobs: int | None = None,
        cache: bool = False,
        commit: Commit | None = None,
    ) -> None:
        self._commit = commit
        self._configuration, self._named, self._jobs, self._cache = configuration, set(named), jobs, cache
        self._roots: dict[Path, Path] = {}
        self._built: dict[tuple[str, Path], Any] = {}

    def tables(self, needed: Iterable[Table[Any, Any]], real: Path) -> BuiltTables:
        """Those of the project that holds a file."""
        return {table.name: table.for_file(self.whole(table, real), real) for table in needed}

    def files(self, real: Path) -> list[Path]:
        """The real paths of all the files in the project that holds one."""
        scan = Scan(self._root(real), self._configuration, self._jobs)
        return [Path(target.real) for target in scan.targets]

    def whole(self, table: Table[Any, _Built], path: Path) -> _Built:
        """One table of the project that holds a file, and not just that file's part."""
        if path.parent not in self._roots:
            self._roots[path.parent] = self._root(path)
        root = self._roots[path.parent]
        if (table.name, root) not in self._built:
            scan = Scan(root, self._configuration, self._jobs)
            self._built[table.name, root] = build_table(table, scan, self._cache, self._commit)
        built: _Built = self._built[table.name, root]
        return built

    def _root(self, path: Path) -> Path:
        """The repository, else the settings' folder, else the source root or a named folder above it."""
        marked = repository_of(path.parent) or next(
            (folder for folder in path.parents if os.path.lexists(folder / FILE_NAME)), None
        )
        if marked:
            return marked
        source_root = self._source_root(path)
        named = self._named.intersection((source_root, *source_root.parents))
        return min(named, key=lambda folder: len(folder.parts), default=source_root)

    def _source_root(self, path: Path) -> Path:
        """The folder above those that spell the file's package."""
        try:
            package = tuple(read_context(path, self._configuration).package.split("."))
        except SourceError:
            return path.parent
        depths = range(1, min(len(package) + 1, len(path.parents)))
        return path.parents[max((at for at in depths if path.parent.parts[-at:] == package[:at]), default=0)]


class _TableRows(Job[Row]):
    skips_generated = True

    def __init__(self, table: Table[Row, Any], cache: bool) -> None:
        self._table = table
        super().__init__(cache)

    def rows(self, target: Target, source: java.SourceFile) -> list[Row]:
        rows = self._table.rows(source)
        source.release()
        return rows

    def variant(self) -> str:
        return self._table.name

    def to_cache(self, target: Target, rows: list[Row]) -> Any:
        return rows

    def from_cache(self, path: Path, cached: Any) -> list[Row]:
        return list(map(self._table.restore, cached))
