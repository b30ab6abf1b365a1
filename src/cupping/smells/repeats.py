"""Finds the runs of items that stand more than once in some sequences, in time linear in their length.

The shortest run from each item that is heavy enough is a window. Equal windows are grown both ways, for as
long as all of them stay equal.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

# A window that needs more items than this is mostly a few of them, over and over.
_LONGEST_WINDOW = 48


class Repeat(NamedTuple):
    """`starts` has the position of each copy. `weight` is that of all the items in one."""

    starts: tuple[int, ...]
    length: int
    weight: int


class Sequences:
    """Items are numbers of 32 bits. A position counts through all the sequences, with a gap around each.

    A run is heavy enough if its different items weigh `least_weight`.
    """

    def __init__(self, least_weight: int) -> None:
        self._least = least_weight
        self._items, self._weights = array("q", [-1]), array("I", [0])
        self._may_end = bytearray(1)
        self._first_window: dict[int, int] = {}
        self._equal_windows: dict[int, list[int]] = {}

    def add(self, items: Sequence[int], weights: Sequence[int], may_end: Sequence[bool]) -> int:
        """`may_end` says which items can be the last of a repeat. Returns the position of the first item."""
        position = len(self._items)
        self._items.extend([*items, -1 - position])  # No gap is equal to another.
        self._weights.extend([*weights, 0])
        self._may_end.extend([*may_end, False])
        row = tuple(items)
        for start, end in _windows(row, weights, self._least):
            first = self._first_window.setdefault(hash(row[start:end]), position + start)
            if first != position + start:
                self._equal_windows.setdefault(first, [first]).append(position + start)
        return position

    def repeats(self) -> Iterator[Repeat]:
        # Copies at the same distances from each other are one repeat, up to where it was found to end.
        found_until: dict[tuple[int, ...], int] = {}
        for first, starts in sorted(self._equal_windows.items()):
            distances = tuple(start - first for start in starts[1:])
            if first < found_until.get(distances, 0):
                continue
            room = min(later - start for start, later in pairwise(starts))  # Copies do not overlap.
            before = self._equal_items([start - 1 for start in starts], -1, room)
            after = self._equal_items(starts, 1, room - before)
            found_until[distances] = first + after
            start = first - before
            end = self._may_end.rfind(1, start, first + after) + 1
            while start < end and self._weights[start] <= 1:  # Such as the brace that ends an earlier block.
                start += 1
            weights = self._weights[start:end]
            if distinct_weight(self._items[start:end], weights) >= self._least:
                yield Repeat(tuple(each + start - first for each in starts), end - start, sum(weights))

    def _equal_items(self, positions: list[int], step: int, most: int) -> int:
        """For how many steps the items from these positions on are the same."""
        items, (first, *others) = self._items, positions
        for count in range(most):
            item = items[first + count * step]
            if any(items[other + count * step] != item for other in others):
                return count
        return most


def most_wasteful(repeats: list[Repeat]) -> list[Repeat]:
    """One is left out if every copy lies mostly within repeats that waste more."""
    taken = bytearray(max((each.starts[-1] + each.length for each in repeats), default=0))
    kept = []
    for each in sorted(repeats, key=lambda each: -each.weight * (len(each.starts) - 1)):
        if any(2 * taken.count(1, start, start + each.length) <= each.length for start in each.starts):
            kept.append(each)
            for start in each.starts:
                taken[start : start + each.length] = b"\1" * each.length
    return kept


def distinct_weight(items: Sequence[object], weights: Sequence[int]) -> int:
    return sum(dict(zip(items, weights, strict=True)).values())


def _windows(items: Sequence[int], weights: Sequence[int], least: int) -> Iterator[tuple[int, int]]:
    counts = dict.fromkeys(items, 0)
    end = total = 0
    for start, item in enumerate(items):
        while total < least:
            if end == len(items):
                return
            added = items[end]
            total += 0 if counts[added] else weights[end]
            counts[added] += 1
            end += 1
        if end - start <= _LONGEST_WINDOW:
            yield start, end
        counts[item] -= 1
        total -= 0 if counts[item] else weights[start]
