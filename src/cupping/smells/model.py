"""The fitted models: a weighted sum of measures, stored as plain numbers in `models.json`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from math import log1p
from pathlib import Path
from typing import Literal, NamedTuple

from cupping.errors import CuppingError

FORMAT = 1
MODELS_FILE = Path(__file__).with_name("models.json")


Severity = Literal["major", "minor"]


class Bounds(NamedTuple):
    """Limits on one measure, which keep a model sensible on code unlike any that it was fitted to.

    Below `always_from` no finding is major, and from twice that every one is.
    """

    measure: str
    never_below: int
    always_from: int | None


@dataclass(frozen=True)
class Model:
    """Within its bounds, a score of 0 or more is a finding, and one of `major` or more is a major finding."""

    weights: Mapping[str, float]
    bias: float
    major: float
    bounds: Bounds

    @cached_property
    def measures(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.weights, self.bounds.measure)))

    def severity(self, measures: Mapping[str, int], lenient: bool = False) -> Severity | None:
        """With `lenient`, only the bounds can make a finding major."""
        bounded, never_below, always_from = self.bounds
        size = measures[bounded]
        if size < never_below:
            return None
        score = self.score(measures)
        by_score: Severity = "major" if score >= self.major and not lenient else "minor"
        if always_from is None:
            return by_score if score >= 0 else None
        if size < always_from:
            return "minor" if score >= 0 else None
        return by_score if size < 2 * always_from else "major"

    def score(self, measures: Mapping[str, int]) -> float:
        score = self.bias
        for measure, weight in self.weights.items():
            score += weight * scaled(measure, measures[measure])
        return score


def scaled(measure: str, value: int) -> float:
    """What a weight multiplies. Each doubling of a count adds about as much as the last."""
    return value / 100 if measure == "data_percent" else log1p(value)


@cache
def shipped_models() -> dict[str, Model]:
    try:
        stored = json.loads(MODELS_FILE.read_bytes())
        if stored["format"] != FORMAT:
            raise ValueError(f"format {stored['format']} is not {FORMAT}")
        return {
            name: Model(fit["weights"], fit["bias"], fit["major"], Bounds(**fit["bounds"]))
            for name, fit in stored["models"].items()
        }
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CuppingError(f"{MODELS_FILE} is damaged ({error}); install cupping again") from error
