"""Matches old findings with today's through edits, renames, moves and splits, ignoring line numbers."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from cupping.baseline.entry import Entry
from cupping.baseline.shape import hashes_in, likeness, share_within
from cupping.files.checkout import Checkout

_MOST_COMPARED = 64
_HASHES_LOOKED_UP = 16
# Code under another name must be this much alike. Unrelated code shares words far more often than phrases.
_ALIKE_IN_PHRASES, _ALIKE_IN_WORDS = 0.35, 0.6
# How much of a split-off part is old code: the least that is accepted, and the usual share. The rest is new
# code, such as a heading and a `return`.
_CARRIED_OVER, _USUALLY_CARRIED_OVER = 0.6, 0.8


def _stem(entry: Entry) -> str:
    """Its file's name, without `.java`."""
    return entry.path.rpartition(os.sep)[2].removesuffix(".java")


def _name(entry: Entry) -> str:
    # A class and its constructors are renamed with their file.
    return "" if entry.name == _stem(entry) else entry.name


def _place_in_file(entry: Entry) -> tuple[str, str]:
    """The same after a move to another package."""
    stem = _stem(entry)
    return stem, entry.signature.partition(stem)[2] or entry.name


class _Rule(NamedTuple):
    """Entries of one smell may pair if they have the same key, and words that are this much alike."""

    key: Callable[[Entry], Hashable]
    likeness: float = 0


# The strictest rules come first.
_IN_SAME_FILE = (
    _Rule(lambda entry: (entry.path, entry.signature, entry.sketch)),
    _Rule(lambda entry: (entry.path, _name(entry), entry.sketch, entry.words)),
    _Rule(lambda entry: (entry.path, entry.signature)),
    _Rule(lambda entry: (entry.path, _name(entry)), 0.5),
)
_ANYWHERE = (
    _Rule(lambda entry: (_place_in_file(entry), entry.measure, entry.sketch)),
    _Rule(_place_in_file, 0.25),
    _Rule(lambda entry: (_name(entry), entry.sketch)),
    _Rule(_name, 0.5),
)


class Origin(NamedTuple):
    """The old finding that one of today's continues, or with `is_part` was split from."""

    entry: Entry
    is_part: bool = False


class Comparison:
    """Matches old entries with today's. `new` has the entries of each file that was read, by real path.

    An old entry counts as moved only if its own file was read or is gone, and it is matched only once. So a
    copy of old code is a new finding.
    """

    def __init__(self, old: Iterable[Entry], new: Mapping[str, list[Entry]]) -> None:
        self._old, self._read = list(old), new
        self.is_gone = cache(Checkout().is_gone)
        self._unpaired = dict.fromkeys(range(len(self._old)))
        self._unexplained = {(path, at): each for path, own in new.items() for at, each in enumerate(own)}
        self._origins: dict[tuple[str, int], Origin] = {}
        # For each old entry, how many of its words are not yet found in today's code. Only those can have
        # gone to split-off parts.
        self._lost_words = [entry.words for entry in self._old]
        self._split: set[int] = set()
        self._pair(_IN_SAME_FILE, [at for at, entry in enumerate(self._old) if entry.path in new])
        movable = self._candidates(self._is_accounted_for)
        self._pair(_ANYWHERE, movable)
        self._pair_renamed(movable)
        self._find_parts(movable)

    def origins(self, path: str) -> list[Origin | None]:
        """For each of a file's entries. None is for one that is new."""
        return [self._origins.get((path, at)) for at in range(len(self._read[path]))]

    def unclaimed(self) -> list[Entry]:
        """The old entries that none of today's comes from."""
        return [self._old[number] for number in self._unpaired if number not in self._split]

    def possible_sources(self) -> list[str]:
        """The files that have not been read, and out of which code that looks new may have moved."""
        index = _Resembling(self._old, self._candidates(lambda path: not self._is_accounted_for(path)))
        found = (self._old[number] for entry in self._unexplained.values() for number in index.like(entry))
        return sorted({entry.path for entry in found})

    def _is_accounted_for(self, path: str) -> bool:
        return path in self._read or self.is_gone(path)

    def _candidates(self, is_wanted: Callable[[str], bool]) -> list[int]:
        smells = {entry.smell for entry in self._unexplained.values()}
        return [at for at, entry in enumerate(self._old) if entry.smell in smells and is_wanted(entry.path)]

    def _pair(self, rules: Iterable[_Rule], numbers: list[int]) -> None:
        for rule in rules:
            index: dict[Hashable, dict[int, Entry]] = defaultdict(dict)
            for number in filter(self._unpaired.__contains__, numbers):
                old = self._old[number]
                index[old.smell, rule.key(old)][number] = old
            for place, entry in list(self._unexplained.items()):
                if found := index.get((entry.smell, rule.key(entry))):
                    compared = islice(found.items(), _MOST_COMPARED)
                    alike = {number: likeness(entry.sketch, old.sketch) for number, old in compared}
                    best = max(alike, key=alike.__getitem__)
                    if alike[best] >= rule.likeness:
                        del found[best]
                        self._continue(place, best)

    def _pair_renamed(self, numbers: list[int]) -> None:
        index = _Resembling(self._old, filter(self._unpaired.__contains__, numbers))
        for place, entry in list(self._unexplained.items()):
            for number in filter(self._unpaired.__contains__, index.like(entry)):
                old = self._old[number]
                enough = _ALIKE_IN_PHRASES if old.phrases else _ALIKE_IN_WORDS
                if likeness(*_sketches(entry, old)) >= enough:
                    self._continue(place, number)
                    break

    def _find_parts(self, numbers: list[int]) -> None:
        index = _Resembling(self._old, (number for number in numbers if self._lost_words[number] > 0))
        for place, entry in list(self._unexplained.items()):
            for number in index.like(entry):
                old = self._old[number]
                share = share_within(*_sketches(entry, old))
                has_left = self._lost_words[number] >= entry.words * _CARRIED_OVER
                if share >= _CARRIED_OVER and has_left and not entry.is_worse_than(old):
                    self._lost_words[number] -= round(entry.words * _USUALLY_CARRIED_OVER)
                    self._split.add(number)
                    self._origins[place] = Origin(old, is_part=True)
                    del self._unexplained[place]
                    break

    def _continue(self, place: tuple[str, int], number: int) -> None:
        self._origins[place] = Origin(self._old[number])
        self._lost_words[number] -= self._unexplained.pop(place).words
        del self._unpaired[number]


def _sketches(new: Entry, old: Entry) -> tuple[str, str]:
    """Their phrases, or their words if the old entry is from a baseline that has no phrases."""
    return (new.phrases, old.phrases) if old.phrases else (new.sketch, old.sketch)


class _Resembling:
    """Some of the old entries, indexed by their hashes so that no entry is compared with all."""

    def __init__(self, old: list[Entry], numbers: Iterable[int]) -> None:
        self._old = old
        self._holders: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number in numbers:
            for each in hashes_in(old[number].phrases or old[number].sketch):
                self._holders[old[number].smell, each].append(number)

    def like(self, entry: Entry) -> Iterator[int]:
        """Those that hold much of an entry's code, the likeliest first."""
        shared: Counter[int] = Counter()
        for each in (*hashes_in(entry.phrases)[:_HASHES_LOOKED_UP], *hashes_in(entry.sketch)):
            shared.update(self._holders.get((entry.smell, each), [])[:_MOST_COMPARED])
        for number, _ in shared.most_common(_HASHES_LOOKED_UP):
            if share_within(*_sketches(entry, self._old[number])) >= _ALIKE_IN_PHRASES:
                yield number
