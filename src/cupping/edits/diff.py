"""A unified diff in the file's own bytes, so that `git apply` finds its context."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

_CONTEXT = 3
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")  # To git, only a line feed ends a line.
_NEEDS_QUOTES = re.compile(rb'[\x00-\x1f"\\\x7f]')


class Splice(NamedTuple):
    """`content` replaces the bytes between two offsets."""

    start: int
    end: int
    content: bytes


class _Change(NamedTuple):
    """`new` replaces the lines from index `first` up to, but without, `past`."""

    first: int
    past: int
    new: list[bytes]


def spliced(content: bytes, splices: Iterable[Splice], start: int = 0, end: int | None = None) -> bytes:
    """`content[start:end]` after the splices, which are in order and within it."""
    pieces = []
    for splice in splices:
        pieces += [content[start : splice.start], splice.content]
        start = splice.end
    return b"".join([*pieces, content[start:end]])


def unified_diff(name: str, content: bytes, splices: Sequence[Splice]) -> bytes:
    lines = _LINE.findall(content)
    output, growth = [], 0
    for changes in _hunks(_changes(content, lines, splices)):
        first, past = max(changes[0].first - _CONTEXT, 0), min(changes[-1].past + _CONTEXT, len(lines))
        rows, done = [], first
        for change in changes:
            rows += [b" " + line for line in lines[done : change.first]]
            rows += [b"-" + line for line in lines[change.first : change.past]]
            rows += [b"+" + line for line in change.new]
            done = change.past
        rows += [b" " + line for line in lines[done:past]]
        size = sum(not row.startswith(b"-") for row in rows)
        output.append(b"@@ -%b +%b @@\n" % (_range(first, past - first), _range(first + growth, size)))
        output += (row if row.endswith(b"\n") else row + b"\n\\ No newline at end of file\n" for row in rows)
        growth += size - (past - first)
    if not output:
        return b""
    return b"".join([b"--- %b\n+++ %b\n" % (_quoted(f"a/{name}"), _quoted(f"b/{name}")), *output])


def _changes(content: bytes, lines: list[bytes], splices: Sequence[Splice]) -> Iterator[_Change]:
    """The splices as whole lines. Those that share a line make one change."""
    starts = [0, *accumulate(map(len, lines))]
    groups: list[tuple[int, int, list[Splice]]] = []
    for splice in splices:
        first = max(bisect_right(starts, splice.start, hi=len(lines)) - 1, 0)
        past = bisect_right(starts, splice.end, hi=len(lines))
        members: list[Splice] = []
        if groups and first < groups[-1][1]:
            first, _, members = groups.pop()
        members.append(splice)
        groups.append((first, past, members))
    for first, past, members in groups:
        new = _LINE.findall(spliced(content, members, starts[first], starts[past]))
        while new and first < past and new[-1] == lines[past - 1]:
            new.pop()
            past -= 1
        if new or first < past:
            yield _Change(first, past, new)


def _hunks(changes: Iterable[_Change]) -> list[list[_Change]]:
    hunks: list[list[_Change]] = []
    for change in changes:
        if not hunks or change.first - hunks[-1][-1].past > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(change)
    return hunks


def _range(first: int, count: int) -> bytes:
    """An empty range is given by the line before it."""
    return b"%d,%d" % (first + 1 if count else first, count)


def _quoted(name: str) -> bytes:
    raw = os.fsencode(name)
    if _NEEDS_QUOTES.search(raw):
        return b'"%b"' % _NEEDS_QUOTES.sub(lambda found: b"\\%03o" % found[0][0], raw)
    return raw + b"\t" if b" " in raw else raw  # As in git, a tab ends a name that has spaces.
