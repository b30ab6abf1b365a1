"""The paper's data builder: a method has a smell if both of that smell's rules say so (its Table 3).

The paper gives no thresholds. docs/promptsmell.md names the source of each.
"""

import json
import random
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cupping.java import SourceFile
from cupping.java.syntax import syntax
from cupping.learned.combinations import class_of
from cupping.learned.facts import measures
from cupping.learned.labels import PAPER_SMELLS
from cupping.learned.sheet import CODE
from cupping.runner.jobs import Job, Target

# A rule holds where every one of its measures reaches the number.
RULES: dict[str, dict[str, dict[str, int]]] = {
    "long-parameter-list": {
        "Designite": {"parameters": 5},
        "Danphitsanuphan": {"parameters": 5},  # Unconfirmed: the released labels allow no higher number.
    },
    "long-method": {
        "Designite": {"lines": 100},
        "Marinescu": {"lines": 66, "cyclomatic": 4, "nesting": 3, "variables": 8},
    },
}
_CLASS_SHARES = (0.60, 0.15, 0.22, 0.03)  # As in the released 1,024 samples.


class Sample(NamedTuple):
    path: str
    line: int
    code: str
    smells: tuple[str, ...]


class Labelling(Job[Sample]):
    def rows(self, target: Target, source: SourceFile) -> list[Sample]:
        return [
            Sample(
                source.path.as_posix(), method.line, method.code, _agreed(measures(method, syntax(method)))
            )
            for method in source.methods
            if not method.is_compact_constructor
        ]


def distinct(samples: Iterable[Sample]) -> list[Sample]:
    return list({"".join(sample.code.split()): sample for sample in samples}.values())


def drawn(samples: list[Sample], size: int, seed: int) -> list[Sample]:
    """Up to `size` samples, with the classes in the proportions of the paper's."""
    chance = random.Random(seed)
    kept = []
    for number, share in enumerate(_CLASS_SHARES):
        own = [sample for sample in samples if class_of(sample.smells, PAPER_SMELLS) == number]
        kept += chance.sample(own, min(len(own), round(size * share)))
    chance.shuffle(kept)
    return kept[:size]


def json_lines(samples: Iterable[Sample]) -> bytes:
    records = (
        {"path": path, "line": line, CODE: code} | {smell: smell in smells for smell in PAPER_SMELLS}
        for path, line, code, smells in samples
    )
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


def _agreed(measured: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(
        smell
        for smell, rules in RULES.items()
        if all(measured[name] >= least for rule in rules.values() for name, least in rule.items())
    )
