"""Finds the Java files under the paths that the user names, as git would see them.

Paths are plain strings here, since pathlib would take a good part of a cached run.
"""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cupping.files import git
from cupping.files.checkout import Checkout
from cupping.files.links import is_link
from cupping.files.patterns import Patterns

_UNOPENED = re.compile(r"could not open directory '(.*)': (.*)")
# A Maven archetype keeps templates here, which are named .java and are not yet Java.
_TEMPLATES = f"{os.sep}archetype-resources{os.sep}"
_Ignores = tuple[tuple[str, Patterns], ...]


class Failure(NamedTuple):
    """A file or folder that could not be read."""

    path: Path
    message: str
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.path}{f':{self.line}' if self.line else ''}: {self.message}"


class Found(NamedTuple):
    """`shown` is the path as the user reaches it, and `real` is absolute and free of links."""

    shown: str
    real: str
    size: int


def find_files(
    paths: Iterable[str | os.PathLike[str]], submodules: bool = False
) -> tuple[list[Found], list[Failure]]:
    """Each file once, folder by folder.

    A path that the user names is always read. Below it, links are skipped, and so is a repository within
    another one, unless it is a submodule and `submodules` is true.
    """
    found: dict[str, Found] = {}
    failures: list[Failure] = []
    checkout = Checkout()
    for path in paths:
        named, real = os.fspath(path), checkout.real_path(path)
        try:
            status = os.stat(named)
        except OSError as error:
            failures.append(_failure(named, error))
            continue
        is_folder = stat.S_ISDIR(status.st_mode)
        for file in (
            _Walk(named, real, failures, submodules).files()
            if is_folder
            else [Found(named, real, status.st_size)]
        ):
            found.setdefault(file.real, file)
    return sorted(found.values(), key=_order), list(dict.fromkeys(failures))


def is_template(relative: str) -> bool:
    return _TEMPLATES in os.sep + relative


def _order(file: Found) -> tuple[list[str], str]:
    *folders, name = file.real.split(os.sep)
    return folders, name


def _failure(path: str, error: OSError) -> Failure:
    return Failure(Path(path), error.strerror or str(error))


class _Walk:
    """Asks git where it can, since only git knows what is tracked. Elsewhere it reads .gitignore itself."""

    def __init__(self, named: str, real: str, failures: list[Failure], submodules: bool) -> None:
        self._submodules = submodules
        self._shown, self._real, self._failures = os.path.join(named, ""), os.path.join(real, ""), failures
        # Folders still to list, each with the ignore patterns of the folders above it. None means: ask git.
        self._waiting: list[tuple[str, _Ignores | None]] = [(self._real, None)]

    def files(self) -> Iterator[Found]:
        while self._waiting:
            for path in self._list(*self._waiting.pop()):
                if is_template(path[len(self._real) :]):
                    continue
                try:
                    status = os.lstat(path)
                except (FileNotFoundError, NotADirectoryError):
                    continue  # git still lists a deleted file.
                except OSError as error:
                    self._failures.append(_failure(self._show(path), error))
                    continue
                if not stat.S_ISLNK(status.st_mode) and not stat.S_ISDIR(status.st_mode):
                    yield Found(self._show(path), path, status.st_size)

    def _show(self, path: str) -> str:
        return self._shown + path[len(self._real) :]

    def _list(self, folder: str, ignores: _Ignores | None) -> list[str]:
        """The Java files that one step finds. Folders that need a step of their own are left waiting."""
        if ignores is None and (top := git.repository_of(Path(folder))):
            try:
                if (files := self._ask_git(folder, top)) or self._waiting or not _ignored_by_git(folder):
                    return files
            except git.GitError:
                ignores = _ignores_above(folder, top)
        try:
            return self._scan(folder, ignores or ())
        except OSError as error:
            self._failures.append(_failure(self._show(folder), error))
            return []

    def _ask_git(self, folder: str, top: Path) -> list[str]:
        answer = git.ask(folder, "ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")
        for name, reason in _UNOPENED.findall(answer.warnings):
            self._failures.append(Failure(Path(self._show(os.path.join(top, name))), reason))
        files = []
        for entry in answer.entries:
            name = entry[2:] if entry[0] == "?" else entry.partition("\t")[2]
            path = folder + name.replace("/", os.sep)
            if self._submodules and entry[0] != "?" and entry.startswith(git.SUBMODULE_MODE, 2):
                if name != "./" and git.is_repository(path) and _is_real(path):
                    self._waiting.append((os.path.join(path, ""), None))
            elif name.endswith(".java"):
                files.append(path)
        # git's index may list files in a folder that has since become a link, and a forged index may list any
        # path at all. Neither may lead out of the project.
        real = set(filter(_is_real, set(map(os.path.dirname, files))))
        return [path for path in files if os.path.dirname(path) in real]

    def _scan(self, folder: str, ignores: _Ignores) -> list[str]:
        with os.scandir(folder) as scanned:
            entries = list(scanned)
        if any(entry.name in (".gitignore", ".git") for entry in entries):
            ignores += _ignores_in(folder)
        files = []
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                if entry.name.endswith(".java") and not _is_ignored(entry.path, ignores):
                    files.append(entry.path)
            elif entry.name != ".git" and not _is_ignored(below := entry.path + os.sep, ignores):
                self._enter(below, ignores)
        return files

    def _enter(self, folder: str, ignores: _Ignores) -> None:
        if is_link(folder.removesuffix(os.sep)):
            return
        if not git.is_repository(folder):
            self._waiting.append((folder, ignores))
        elif not git.repository_of(Path(folder).parent):  # One of several clones in a plain folder.
            self._waiting.append((folder, None))


def _is_real(folder: str) -> bool:
    return os.path.normcase(os.path.realpath(folder)) == os.path.normcase(
        os.path.dirname(os.path.join(folder, ""))
    )


def _ignored_by_git(folder: str) -> bool:
    """A folder that git ignores as a whole is still read when it is named."""
    with suppress(git.GitError):
        return not git.is_repository(folder) and bool(git.ask(folder, "check-ignore", "--no-index", "."))
    return False


def _ignores_above(folder: str, top: Path) -> _Ignores:
    """The patterns between a repository's top and a folder, or none if they ignore the folder itself."""
    above = [parent for parent in reversed(Path(folder).parents) if parent.is_relative_to(top)]
    ignores = tuple(found for parent in above for found in _ignores_in(os.path.join(parent, "")))
    return () if _is_ignored(folder, ignores) else ignores


def _ignores_in(folder: str) -> _Ignores:
    found = []
    for name in (os.path.join(".git", "info", "exclude"), ".gitignore"):
        path = Path(folder, name)
        with suppress(OSError):
            if path.is_file():
                lines = path.read_text("utf-8-sig", "surrogateescape").splitlines()
                found.append((folder, Patterns(filter(_is_valid, lines))))
    return tuple(found)


def _is_valid(pattern: str) -> bool:
    with suppress(ValueError):
        return bool(Patterns([pattern]))
    return False


def _is_ignored(path: str, ignores: _Ignores) -> bool:
    for folder, patterns in reversed(ignores):
        if (verdict := patterns.verdict(path[len(folder) :])) is not None:
            return verdict
    return False
