"""The table of a project's duplicated code."""

from array import array
from bisect import bisect_right, insort
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cupping.smells.passages import LEAST_TOKENS, Passage
from cupping.smells.repeats import Sequences, most_wasteful
from cupping.smells.smell import Place

_BRIEF = 3


class Copy(NamedTuple):
    """`others` names the first few other copies, by their files' names alone."""

    lines: tuple[int, int]
    tokens: int
    others: str


class FileCopies(NamedTuple):
    """The copies in one state of a file, by the offset of the body in which each starts."""

    checksum: int
    by_body: dict[int, list[Copy]]


class Duplicates:
    """Each group has the places of one run of code, by their real paths and in order."""

    def __init__(self, files: Iterable[tuple[Path, list[Passage]]]) -> None:
        self._files: dict[Path, FileCopies] = {}
        self._groups: dict[tuple[Place, int], tuple[Place, ...]] = {}
        # Without their names many statements are alike, and count once. With them, less code will do.
        named, unnamed, passages = Sequences(LEAST_TOKENS), Sequences(LEAST_TOKENS), _Passages()
        for path, own in files:
            for passage in own:
                named.add(passage.named, passage.weights, passage.may_end)
                passages.add(path, passage, unnamed.add(passage.unnamed, passage.weights, passage.may_end))
            if own:
                self._files[path] = FileCopies(own[0].checksum, {})
        for repeat in most_wasteful([*unnamed.repeats(), *named.repeats()]):
            found = [passages.place(start, repeat.length) for start in repeat.starts]
            group = tuple(place for place, _ in found)
            for at, (place, body) in enumerate(found):
                self._groups[place, repeat.weight] = group
                copy = Copy((place.line, place.end_line), repeat.weight, brief_listing(group, at))
                insort(self._files[place.path].by_body.setdefault(body, []), copy)

    def in_file(self, real: Path) -> FileCopies | None:
        """None for a file with nothing to compare, which includes one that is generated or unreadable."""
        return self._files.get(real)

    def group(self, place: Place, tokens: int) -> tuple[Place, ...]:
        """The group of one copy."""
        return self._groups[place, tokens]


class _Passages:
    """Leads from positions in `Sequences` back to the code. Arrays keep a large project small."""

    def __init__(self) -> None:
        self._starts: list[int] = []
        self._kept: list[tuple[Path, array[int], array[int], array[int]]] = []

    def add(self, path: Path, passage: Passage, start: int) -> None:
        self._starts.append(start)
        self._kept.append(
            (path, array("I", passage.lines), array("I", passage.end_lines), array("I", passage.bodies))
        )

    def place(self, start: int, length: int) -> tuple[Place, int]:
        """With the offset of the body in which it starts."""
        at = bisect_right(self._starts, start) - 1
        path, lines, end_lines, bodies = self._kept[at]
        first = start - self._starts[at]
        return Place(path, lines[first], end_lines[first + length - 1]), bodies[first]


def listing(places: Iterable[Place]) -> str:
    return ", ".join(f"{each.path.as_posix()}:{each.line}-{each.end_line}" for each in places)


def brief_listing(group: tuple[Place, ...], own: int) -> str:
    """The first few places of a group other than one. Naming all in each would take quadratic time."""
    others = [each for at, each in enumerate(group[: _BRIEF + 1]) if at != own][:_BRIEF]
    named = listing(replace(each, path=Path(each.path.name)) for each in others)
    more = len(group) - 1 - len(others)
    return f"{named} and {more:,} more" if more else named
