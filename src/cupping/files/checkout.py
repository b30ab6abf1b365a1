"""Paths as the disk spells them, and files that are missing only because they are not checked out."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from cupping.files import git

_OUTSIDE_SPARSE_CHECKOUT = "S"  # The status that `git ls-files -t` gives such a file.


class Checkout:
    """Remembers what it has seen of the disk and of git, so make a new one to notice changes."""

    def __init__(self) -> None:
        self._spelled = cache(self._spell)
        self._names = cache(_names_in)
        self._left_out = cache(_left_out_of)

    def real_path(self, path: str | os.PathLike[str]) -> str:
        """The absolute path without links, in the letter case that is on disk. macOS accepts any case."""
        return self._spelled(os.path.realpath(path))

    def is_gone(self, real_path: str) -> bool:
        """Whether a file was deleted or renamed.

        One that is only outside a sparse checkout, or in a submodule that is not initialised, is not gone.
        """
        if os.path.lexists(real_path):
            return self._spelled(real_path) != real_path
        path = Path(real_path)
        top = git.repository_of(path)
        return not top or self._left_out(top).isdisjoint(map(str, (path, *path.parents)))

    def _spell(self, path: str) -> str:
        folder, name = os.path.split(path)
        if not name:
            return path
        folder = self._spelled(folder)
        # Listing a folder is slow, and needed only on a disk that ignores case. There, the name is also found
        # with its case swapped.
        if os.path.lexists(os.path.join(folder, name.swapcase())):
            names = self._names(folder)
            if name not in names:
                name = next((each for each in names if each.casefold() == name.casefold()), name)
        return os.path.join(folder, name)


def _names_in(folder: str) -> frozenset[str]:
    with suppress(OSError):
        return frozenset(os.listdir(folder))
    return frozenset()


def _left_out_of(top: Path) -> frozenset[str]:
    """The files and submodules that a repository has, and its working tree does not."""
    paths = set()
    with suppress(git.GitError):
        for entry in git.ask(top, "ls-files", "-z", "-t", "--stage").entries:
            details, _, relative = entry.partition("\t")
            status, mode = details.split()[:2]
            if status == _OUTSIDE_SPARSE_CHECKOUT or mode == git.SUBMODULE_MODE:
                paths.add(os.path.join(top, relative.replace("/", os.sep)))
    return frozenset(paths)
