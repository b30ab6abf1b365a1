"""What a declaration's code is made of, in a form that is small enough to store and can be compared.

A sketch of a set holds only its smallest hashes, in order. To compare two sketches, take the hashes up to the
lower of their two last ones. Both sketches are complete in that range, so it is a random sample of the sets.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from cupping.java import Declared, Initializer
from cupping.java.lexing import annotation_spans, masked, without_comments, without_spans

_WORD = re.compile(rb"[\w$\x80-\xff]+")
_HASH_DIGITS = 4
_SKETCH_WORDS = 12
# Longer code keeps more phrases, so that a part that is split off still shares several with it.
_FEWEST_PHRASES, _MOST_PHRASES, _WORDS_PER_PHRASE = 24, 128, 8


class Shape(NamedTuple):
    """A summary of code that ignores layout, comments and annotations.

    `sketch` is the sketch of the code's different words. `phrases` is that of its pairs of adjacent words,
    which tells apart code that only has the same vocabulary.
    """

    statements: int = 0
    words: int = 0
    sketch: str = ""
    phrases: str = ""


def shape(declaration: Declared) -> Shape:
    return shape_of_code(declaration.body if isinstance(declaration, Initializer) else declaration.code)


def shape_of_code(written: str) -> Shape:
    code = bare_code(written)
    words = words_in(code)
    kept = min(max(_FEWEST_PHRASES, len(words) // _WORDS_PER_PHRASE), _MOST_PHRASES)
    return Shape(
        code.count(b";"),
        len(words),
        _sketch(map(_hash, set(words)), _SKETCH_WORDS),
        _sketch(phrase_hashes(words), kept),
    )


def bare_code(code: str) -> bytes:
    """Without comments and annotations."""
    data = without_comments(code).encode()
    return without_spans(data, annotation_spans(masked(data).code)) if b"@" in data else data


def words_in(code: bytes) -> list[bytes]:
    return _WORD.findall(code)


def phrase_hashes(words: list[bytes]) -> set[int]:
    """Each repeat of a phrase gets a different hash, so that it counts as often as it occurs."""
    times: dict[tuple[bytes, bytes], int] = {}
    hashes = set()
    for phrase in pairwise(words):
        times[phrase] = count = times.get(phrase, 0) + 1
        hashes.add(_hash(b"%b %b %d" % (*phrase, count)))
    return hashes


@lru_cache(256)
def hashes_in(sketch: str) -> tuple[str, ...]:
    return tuple(sketch[at : at + _HASH_DIGITS] for at in range(0, len(sketch), _HASH_DIGITS))


def likeness(left: str, right: str) -> float:
    """Estimates the share of their union that two sketched sets have in common."""
    ours, theirs = _samples(left, right)
    return len(ours & theirs) / len(ours | theirs) if ours else 0


def share_within(part: str, whole: str) -> float:
    """Estimates the share of one sketched set that is in another."""
    ours, theirs = _samples(part, whole)
    return len(ours & theirs) / len(ours) if ours else 0


def _samples(left: str, right: str) -> tuple[set[str], set[str]]:
    last = min(left[-_HASH_DIGITS:], right[-_HASH_DIGITS:])
    ours, theirs = ({each for each in hashes_in(sketch) if each <= last} for sketch in (left, right))
    return ours, theirs


def _hash(text: bytes) -> int:
    return crc32(text) & 0xFFFF


def _sketch(hashes: Iterable[int], kept: int) -> str:
    return "".join(f"{value:04x}" for value in sorted(set(hashes))[:kept])
