"""Plays commits in order, and so gathers the life of each declaration under all its names."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cupping.history.log import Touched

_PACKAGE = re.compile(r"(?:[a-z_][\w$]*\.)*")


class Edit(NamedTuple):
    """What a commit did to a declaration. `growth` is in lines of code, and None if its code is as it was.

    `origin` is the path and key that it had before, if they differ. With `is_split`, that one lives on too.
    """

    path: str
    key: str
    growth: int | None
    is_new: bool = False
    origin: tuple[str, str] | None = None
    is_split: bool = False


@dataclass
class Life:
    """The times of the commits that changed a declaration. It `is_new` if one that was played wrote it."""

    is_new: bool = False
    changes: list[int] = field(default_factory=list)
    growth: int = 0


@dataclass
class _File:
    is_new: bool = False
    lives: dict[str, Life] = field(default_factory=dict)
    vacated: set[str] = field(default_factory=set)  # Keys whose code has moved on.

    def life(self, key: str) -> Life:
        return self.lives.setdefault(key, Life(self.is_new))


def key_of(signature: str) -> str:
    """A declaration's name within its file, which outlasts a move to another package."""
    return _PACKAGE.sub("", signature, count=1)


class Timeline:
    """An old name stays valid after a rename, since work on another branch may still use it."""

    def __init__(self) -> None:
        self._files: dict[str, _File] = defaultdict(_File)

    def life(self, path: str, signature: str) -> Life:
        """It goes on growing as more commits are played."""
        return self._files[path].life(key_of(signature))

    def play(self, touched: list[Touched], edits: list[Edit], time: int | None) -> None:
        """A commit without a `time` does not count, but its renames and moves are followed."""
        files = self._files
        origins = [self._departing(edit) for edit in edits]
        files.update(
            {new.path: files[old.path] if old else _File(is_new=True) for old, new in touched if new}
        )
        for edit, origin in zip(edits, origins, strict=True):
            file = files[edit.path]
            # Code that is removed and then restored keeps its life.
            if origin or (edit.is_new and (edit.key in file.vacated or edit.key not in file.lives)):
                file.lives[edit.key] = origin or Life(is_new=True)
                file.vacated.discard(edit.key)
            if time is not None and edit.growth is not None:
                life = file.life(edit.key)
                life.changes.append(time)
                life.growth += edit.growth

    def _departing(self, edit: Edit) -> Life | None:
        if not edit.origin:
            return None
        path, key = edit.origin
        life = self._files[path].life(key)
        if edit.is_split:
            return replace(life, changes=list(life.changes))
        self._files[path].vacated.add(key)
        return life
