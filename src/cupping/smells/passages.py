"""The parts of a file that may be duplicates, in the form in which they are compared."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby, repeat
from typing import NamedTuple
from zlib import crc32

from cupping.java import Method, SourceFile, Type
from cupping.java.text import Text
from cupping.java.wording import ends_statement, named_steps, step_lines, tokens_of, unnamed_steps, weight
from cupping.smells.repeats import distinct_weight

LEAST_TOKENS = 60
# Less is an accessor, or a method that only delegates.
_LEAST_OF_SHORT_METHOD = 20
_BOILERPLATE = ("equals", "hashCode")


class Passage(NamedTuple):
    """A body's steps, or a row of short methods that each count as one step. It holds hashes, and no code.

    `named` and `unnamed` are from `java.wording`. `may_end` marks the steps that finish a statement, and
    `bodies` has the offset of each step's body. `checksum` is that of the whole file.
    """

    checksum: int
    named: list[int]
    unnamed: list[int]
    weights: list[int]
    may_end: list[bool]
    lines: list[int]
    end_lines: list[int]
    bodies: list[int]


_Step = tuple[int, int, int, bool, int, int, int]  # One item of each of a passage's lists.
_LINE = 4


@lru_cache(1)
def checksum(text: Text) -> int:
    return crc32(text.written)


def passages(source: SourceFile, is_silenced: Callable[[Method, int], bool] | None) -> list[Passage]:
    """`is_silenced` says whether a line of a method is suppressed. It is None if none is."""
    rows: list[list[_Step]] = []
    short_methods: dict[Type, list[_Step]] = defaultdict(list)  # A long method ends its type's row.
    for method, start, code in _bodies(source):
        tokens = tokens_of(code)
        worded = unnamed_steps(tokens)
        unnamed, weights = list(map(crc32, worded)), list(map(weight, worded))
        if sum(weights) < _LEAST_OF_SHORT_METHOD:
            continue
        named = list(map(crc32, named_steps(tokens))) if sum(weights) >= LEAST_TOKENS else unnamed
        if distinct_weight(named, weights) >= LEAST_TOKENS or (
            is_silenced and is_silenced(method, method.line)
        ):
            lines = step_lines(code, source.text.line(start), source.text.line(start + len(code)))
            own = zip(named, unnamed, weights, ends_statement(worded), *lines, repeat(start))
            rows.append(short_methods.pop(method.owner, []))
            rows += _unsilenced(own, method, is_silenced) if is_silenced else [list(own)]
        elif (total := distinct_weight(unnamed, weights)) >= _LEAST_OF_SHORT_METHOD:
            short_methods[method.owner].append(_as_one_step(method, start, worded, total))
    found = (
        Passage(checksum(source.text), *map(list, zip(*row, strict=True)))
        for row in (*rows, *short_methods.values())
        if row
    )
    return [each for each in found if sum(each.weights) >= LEAST_TOKENS]


def _bodies(source: SourceFile) -> Iterator[tuple[Method, int, bytes]]:
    """Each with its offset and masked code. The classes in a body are read as a part of it."""
    methods = [*source.methods, *source.initializers]
    may_be_generated = b"Generated" in source.text.code
    end = 0
    for (start, stop), at in sorted(
        (span, at) for at, each in enumerate(methods) if (span := each.body_span)
    ):
        if start >= end and stop - start >= 2 * _LEAST_OF_SHORT_METHOD:
            method, end = methods[at], stop
            if method.name not in _BOILERPLATE and not (may_be_generated and method.generated):
                yield method, start, source.text.code[start:stop]


def _as_one_step(method: Method, start: int, worded: list[bytes], total: int) -> _Step:
    """A copy of so little code must have the same name and parameter types too, which then count."""
    heading = unnamed_steps(tokens_of(method.text.code[method.before_name[1] : start] + b";"))[-1]
    whole = crc32(b"".join([heading, *worded]))
    return (
        whole,
        whole,
        total + weight(heading),
        True,
        method.line,
        method.text.line(method.node.end_byte),
        start,
    )


def _unsilenced(
    own: Iterable[_Step], method: Method, is_silenced: Callable[[Method, int], bool]
) -> list[list[_Step]]:
    runs = groupby(own, lambda step: is_silenced(method, step[_LINE]))
    return [list(run) for silenced, run in runs if not silenced]
