"""The linear term that is added to the language model's score for a smell."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from cupping.learned.facts import Facts

_CLEAR = 1.0


class Evidence(NamedTuple):
    """The log-odds of a smell: `bias`, plus each weight that applies to the method.

    `slopes` multiply a measure's logarithm. A step is `(measure, start, weight)`, and applies once the
    measure reaches `start`. The weight of a pattern applies if the method has that pattern.
    """

    bias: float
    slopes: dict[str, float]
    steps: list[tuple[str, float, float]]
    patterns: dict[str, float]

    def log_odds(self, facts: Facts) -> float:
        return (
            self.bias
            + sum(weight * math.log1p(facts.measures[name]) for name, weight in self.slopes.items())
            + sum(weight for name, start, weight in self.steps if facts.measures[name] >= start)
            + sum(weight for name, weight in self.patterns.items() if name in facts.patterns)
        )


def places(terms: Iterable[Evidence], facts: Facts) -> list[int]:
    """Where the code has a pattern that weighs heavily for a smell, as offsets, the heaviest first."""
    shown = [
        (-weight, facts.patterns[name])
        for term in terms
        for name, weight in term.patterns.items()
        if weight > _CLEAR and name in facts.patterns
    ]
    return [offset for _, offset in sorted(shown)]
