"""Picks methods worth labelling: half near a built-in rule's threshold, the rest unlike each other."""

import math
import random
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from cupping.errors import SourceError
from cupping.java import Method, SourceFile
from cupping.learned.facts import joint_facts
from cupping.learned.sheet import MOST_CELL_CHARACTERS, as_cell
from cupping.learned.snippets import parse_snippet
from cupping.smells import assess

_POOL = 1500
_VARIETY = ("kind", "nested", "lacks", "unused", "node")
_BANDS_PER_LOG_MEASURE = 6


class Candidate(NamedTuple):
    """`bands` says, in coarse steps, how far the method is over each built-in rule's threshold.

    A negative band is under it.
    """

    path: Path
    line: int
    name: str
    code: str
    bands: dict[str, int]


def candidates(source: SourceFile, limits: Mapping[str, int]) -> Iterator[Candidate]:
    for method in () if source.generated else source.methods:
        if method.body and not method.generated and not method.is_compact_constructor:
            first, *rest = method.code.split("\n", 1)
            code = "\n".join([first, *map(textwrap.dedent, rest)])
            if len(as_cell(code).encode("utf-16-le")) <= 2 * MOST_CELL_CHARACTERS:
                yield Candidate(source.path, method.line, method.name, code, _bands(method, limits))


def pick(found: Iterable[Candidate], smells: Sequence[str], count: int, seed: int) -> list[Candidate]:
    """In random order, so that a sheet filled in part is still a fair sample."""
    chance = random.Random(seed)
    pool = list({" ".join(each.code.split()): each for each in found}.values())
    chance.shuffle(pool)
    sides = [_nearest_first(pool, smell, over, chance) for smell in smells for over in (True, False)]
    in_turn = dict.fromkeys(at for turn in zip_longest(*sides) for at in turn if at is not None)
    borderline = set(islice(in_turn, count // 2))
    others = [each for at, each in enumerate(pool) if at not in borderline]
    picked = [pool[at] for at in sorted(borderline)]
    picked += _varied(others[: max(_POOL, 2 * count)], count - len(picked), chance)
    chance.shuffle(picked)
    return picked


def _bands(method: Method, limits: Mapping[str, int]) -> dict[str, int]:
    bands = {}
    for verdict in assess(method, limits):
        if verdict.limit is None:
            bands[verdict.smell] = math.floor(verdict.score or 0)
        else:
            ratio = (verdict.measure + 1) / (verdict.limit + 1.5)
            bands[verdict.smell] = math.floor(_BANDS_PER_LOG_MEASURE * math.log(ratio))
    return bands


def _nearest_first(pool: list[Candidate], smell: str, over: bool, chance: random.Random) -> list[int]:
    """The indexes of the methods over, or under, a rule's threshold, in a weighted random order.

    Bands near the threshold tend to come first. A band with many methods is drawn no more often than one with
    few.
    """
    bands = {at: each.bands[smell] for at, each in enumerate(pool) if smell in each.bands}
    sizes = Counter(bands.values())
    side = [at for at, band in bands.items() if (band >= 0) == over]
    return sorted(side, key=lambda at: chance.expovariate(1) * sizes[bands[at]] * (1 + abs(bands[at] + 0.5)))


def _varied(pool: list[Candidate], count: int, chance: random.Random) -> list[Candidate]:
    """Picks as k-means++ does: the more a method differs from those picked, the likelier it is next."""
    shapes = {at: shape for at, each in enumerate(pool) if (shape := _shape(each.code))}
    distances = dict.fromkeys(shapes, 1.0)
    picked: list[Candidate] = []
    while distances and len(picked) < count:
        (at,) = chance.choices(list(distances), [distance**4 + 1e-9 for distance in distances.values()])
        picked.append(pool[at])
        del distances[at]
        for other, distance in distances.items():
            shared = len(shapes[at] & shapes[other])
            distances[other] = min(distance, 1 - shared / (len(shapes[at]) + len(shapes[other]) - shared))
    return picked


def _shape(code: str) -> set[str]:
    try:
        patterns = joint_facts(parse_snippet(code).types[0].methods).patterns
    except SourceError:
        return set()
    return {name for name in patterns if name.startswith(_VARIETY)}
