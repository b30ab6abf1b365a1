"""Tells today's findings from those that a baseline or an earlier commit already had."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from cupping.java.lexing import without_comments
from cupping.smells import SMELLS

_WORD = re.compile(rb"[\w$\x80-\xff]+")
_SKETCH_WORDS = 12
_ALIKE = 0.5
_MOST_COMPARED = 64
# Added lines may be shorter than the old ones, so the code need not grow as much as they do.
_CODE_PER_LINE_GROWTH = 0.4


class Shape(NamedTuple):
    """What layout and comments do not change. `sketch` holds the smallest hashes of the code's words."""

    statements: int = 0
    words: int = 0
    sketch: str = ""


class Entry(NamedTuple):
    """A finding without its line, and the `Shape` of its code. `path` is real."""

    path: str
    signature: str
    smell: str
    name: str
    measure: float
    statements: int
    words: int
    sketch: str

    def exceeds(self, old: "Entry", growth: float = 0) -> bool:
        """Whether the measure has grown by this share. New line breaks in the same code do not count."""
        if self.smell in SMELLS and SMELLS[self.smell].check.counted == "lines":
            sizes = (self.statements, old.statements), (self.words, old.words)
            if not any(_has_grown(now, then, growth * _CODE_PER_LINE_GROWTH) for now, then in sizes):
                return False
        return _has_grown(self.measure, old.measure, growth)


def shape(code: str) -> Shape:
    code = without_comments(code)
    words = _WORD.findall(code.encode())
    hashes = sorted({crc32(word) & 0xFFFF for word in set(words)})
    return Shape(code.count(";"), len(words), "".join(f"{value:04x}" for value in hashes[:_SKETCH_WORDS]))


def _has_grown(now: float, then: float, growth: float) -> bool:
    return now > then and now >= then * (1 + growth)


@lru_cache(4 * _MOST_COMPARED)
def _hashes(sketch: str) -> frozenset[str]:
    return frozenset(sketch[at : at + 4] for at in range(0, len(sketch), 4))


def _likeness(left: str, right: str) -> float:
    """Estimates the share of words that two pieces of code have in common."""
    ours, theirs = _hashes(left), _hashes(right)
    sample = sorted(ours | theirs)[:_SKETCH_WORDS]
    return len(ours.intersection(theirs, sample)) / len(sample) if sample else 0


def _stem(entry: Entry) -> str:
    return entry.path.rpartition(os.sep)[2].removesuffix(".java")


def _name(entry: Entry) -> Hashable:
    # A class and its constructors are renamed with their file.
    return entry.smell, "" if entry.name == _stem(entry) else entry.name


def _place_in_file(entry: Entry) -> tuple[str, ...]:
    """The same after a move to another package."""
    stem = _stem(entry)
    return entry.smell, stem, entry.signature.partition(stem)[2] or entry.name


class _Rule(NamedTuple):
    """Entries may pair if they have the same key, and code that is this much alike."""

    key: Callable[[Entry], Hashable]
    likeness: float = 0


_IN_SAME_FILE = (
    _Rule(lambda entry: entry),
    _Rule(lambda entry: (entry.smell, entry.signature, entry.sketch)),
    _Rule(lambda entry: (_name(entry), entry.sketch)),
    _Rule(lambda entry: (entry.smell, entry.signature)),
    _Rule(_name, _ALIKE),
)
_IN_REMOVED_FILE = (
    _Rule(lambda entry: (*_place_in_file(entry), entry.measure, entry.sketch)),
    _Rule(_place_in_file, _ALIKE / 2),
    _Rule(lambda entry: (_name(entry), entry.sketch)),
    _Rule(_name, _ALIKE),
)


class _Unpaired:
    """Old entries, each of which can pair with one new entry."""

    def __init__(self, entries: list[Entry], rules: tuple[_Rule, ...]) -> None:
        self.left = dict(enumerate(entries))
        self._rules = rules

    def pair(self, new: list[Entry], partners: list[Entry | None]) -> None:
        """Fill the gaps in `partners`, by the strictest rule first."""
        for number, rule in enumerate(self._rules):
            if not self.left:
                return
            for at, entry in enumerate(new):
                if partners[at] is None and (found := self._indexes[number].get(rule.key(entry))):
                    likeness, _, chosen = max(
                        (_likeness(entry.sketch, self.left[old].sketch), -old, old)
                        for old in islice(found, _MOST_COMPARED)
                    )
                    if likeness >= rule.likeness:
                        partners[at] = self._take(chosen)

    @cached_property
    def _indexes(self) -> list[dict[Hashable, dict[int, None]]]:
        indexes: list[dict[Hashable, dict[int, None]]] = [defaultdict(dict) for _ in self._rules]
        for rule, index in zip(self._rules, indexes, strict=True):
            for number, entry in self.left.items():
                index[rule.key(entry)][number] = None
        return indexes

    def _take(self, number: int) -> Entry:
        entry = self.left.pop(number)
        for rule, index in zip(self._rules, self._indexes, strict=True):
            del index[rule.key(entry)][number]
        return entry


class OldFindings:
    """Old entries, to be paired with today's one file at a time. Lines play no part."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._by_file: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self._by_file[entry.path].append(entry)
        gone = [path for path in self._by_file if not os.path.lexists(path)]
        self._removed = _Unpaired(
            [each for path in gone for each in self._by_file.pop(path)], _IN_REMOVED_FILE
        )

    def pair(self, path: str, new: list[Entry]) -> list[Entry | None]:
        """For each of a file's entries, the old one that it continues."""
        partners: list[Entry | None] = [None] * len(new)
        if new and path in self._by_file:
            own = _Unpaired(self._by_file[path], _IN_SAME_FILE)
            own.pair(new, partners)
            self._by_file[path] = list(own.left.values())
        self._removed.pair(new, partners)
        return partners

    def unpaired(self) -> list[Entry]:
        """Those of the files that still exist."""
        return [entry for entries in self._by_file.values() for entry in entries]

    def unpaired_removed(self) -> list[Entry]:
        return list(self._removed.left.values())
