"""The other files that a file leads to: its package's folder and the types that it names."""

import os
from functools import lru_cache, partial
from pathlib import Path

from cupping.facts import Fact, Prover
from cupping.index import ProjectIndex
from cupping.java import Method, SourceFile
from cupping.summaries.outline import Index, Outline, Owner, Trust, TypeTrust, outline

_KEPT_TYPE_NAMES = 600
_KEPT_PACKAGES = 4


class Library:
    """Finds context in the outlines that an index keeps. Only `refresh` makes it notice changes.

    `trusts` and `trusts_type` say whose comments count as evidence; by default all do. `consulted` gathers
    the folders whose Java files the answers depend on: the result cache clears and reads it.
    """

    def __init__(
        self,
        index: ProjectIndex | None = None,
        trusts: Trust | None = None,
        trusts_type: TypeTrust | None = None,
    ) -> None:
        self._project = index or ProjectIndex()
        self._outliner = partial(outline, trusts=trusts, trusts_type=trusts_type)
        self._index_of = lru_cache(_KEPT_PACKAGES)(_index)
        self._package_index = lru_cache(_KEPT_PACKAGES)(self._index_package)
        self._resolved = lru_cache(_KEPT_TYPE_NAMES)(self._resolve)
        self.consulted: set[Path] = set()
        self._prover = Prover(self._project, self.consulted)
        self.analysis = self._prover.analysis

    def refresh(self) -> None:
        self._project.refresh()
        self._package_index.cache_clear()
        self._resolved.cache_clear()
        self._prover.refresh()

    def source(self, path: Path) -> SourceFile:
        """The parsed file, or `SourceError`."""
        return self._project.source(path)

    def facts(self, source: SourceFile, method: Method) -> list[Fact]:
        return self._prover.facts(source, method)

    def outline(self, source: SourceFile) -> Outline:
        return self._project.of_source(self._outliner, source)

    def package(self, file: Outline) -> Index:
        """The documented methods in a file's folder, as saved: its own are among them."""
        folder = _folder(file.path)
        self.consulted.add(folder)
        return self._package_index(folder, file.package)[0]

    def resolve(self, file: Outline, type_name: str) -> tuple[Outline, Owner] | None:
        """The declaration of a type that a file names, if it is under the same source root."""
        if type_name in file.owners:
            return file, file.owners[type_name]
        folders, found = self._resolved(file, type_name)
        self.consulted.update(folders)
        return found

    def _resolve(self, file: Outline, type_name: str) -> tuple[list[Path], tuple[Outline, Owner] | None]:
        root = folder = _folder(file.path)
        places = [(folder, type_name)]
        package = tuple(file.package.split(".")) if file.package else ()
        if package and folder.parts[-len(package) :] == package:
            root = folder.parents[len(package) - 1]
            exact = [name for name in file.imports if name.endswith(f".{type_name}")]
            starred = [name[:-1] + type_name for name in file.imports if name.endswith(".*")]
            imported = [place for name in exact or starred for place in _places(root, name)]
            places = imported if exact else places + imported
        folders = []
        for place, stem in places:
            folders.append(place)
            path = self._project.files_in(place, folder if place == folder else root).get(stem)
            found = self._outline_at(path) if path else None
            # A file is under this source root only if its package says so: else it is another project's.
            belongs = found and place in (folder, root.joinpath(*found.package.split(".")))
            if found and belongs and type_name in found.owners:
                return folders, (found, found.owners[type_name])
        return folders, None

    def _outline_at(self, path: Path) -> Outline | None:
        return self._project.of_file(self._outliner, path)

    def _index_package(self, folder: Path, package: str) -> tuple[Index, tuple[Outline, ...]]:
        """The index, and its files, which it keeps in use."""
        found = filter(None, map(self._outline_at, self._project.files_in(folder, folder).values()))
        files = tuple(file for file in found if file.package == package)
        return self._index_of(files), files


def _index(files: tuple[Outline, ...]) -> Index:
    return Index([member for file in files for member in file.documented.members])


def _folder(path: Path) -> Path:
    return Path(os.path.abspath(path)).parent  # noqa: PTH100 - resolving links would leave the source root


def _places(root: Path, qualified: str) -> list[tuple[Path, str]]:
    """Where an imported type may be: in its own file, or nested in the file named before it."""
    parts = qualified.split(".")
    return [(root.joinpath(*parts[:end]), parts[end]) for end in (-1, -2) if len(parts) > -end]
