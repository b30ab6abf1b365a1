"""The chance that a summary is true, by weights that `cupping lab fit-confidence` has fitted."""

import json
import math
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path

from cupping.summaries.signs import OBJECTIONS

FORMAT = 1
WEIGHTS_FILE = Path(__file__).with_name("confidence.json")
# Users act on a high confidence without reading the code, so too low is safer than too high. The fitted odds
# are divided by 5.
_CAUTION = math.log(5)


class Source(StrEnum):
    """Who wrote a sentence."""

    MODEL = "model"
    INHERITED = "inherited"
    NAME = "name"
    LLM = "llm"


def confidence(source: Source, signs: Mapping[str, float]) -> float:
    weights = _weights()[source]
    log_odds = weights["constant"] + sum(weights.get(name, 0.0) * value for name, value in signs.items())
    return cautious(log_odds)


def cautious(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh((log_odds - _CAUTION) / 2)


def objection(source: Source, signs: Mapping[str, float]) -> str | None:
    """The sign that weighs most against a sentence, in words for the user."""
    weights = _weights()[source]
    against = {name: weights.get(name, 0.0) * signs.get(name, 0.0) for name in OBJECTIONS}
    worst = min(against, key=against.__getitem__)
    return OBJECTIONS[worst] if against[worst] < 0 else None


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS_FILE.read_bytes())["weights"])
