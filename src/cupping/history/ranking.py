"""What a declaration's smells cost: how bad they are, times how much it has changed lately."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Literal

from cupping.history.timeline import Life, key_of
from cupping.java.public_api import is_under_test_root
from cupping.smells import Finding

Trend = Literal["growing", "shrinking", "steady", "new", "unknown"]

_WEEK = 7 * 24 * 3600
LATELY = 2 * 365 * 24 * 3600
_HALF_LIFE_WEEKS = 52
# Code that has not changed lately still may, and so keeps a rank.
_HEAT_AT_REST = 0.2
# The measure at which a finding weighs 1. A finding of any other smell has a fixed weight.
_UNITS = {
    "complex-method": 15,
    "long-method": 30,
    "long-parameter-list": 14,
    "god-class": 1000,
    "duplicate-code": 200,
}
_FIXED_WEIGHT = 0.5
# Tests are long and repeat themselves by custom, and would crowd out the code that they test.
_SHARE_IN_TESTS = 0.5
_LEAST_GROWTH_LINES, _LEAST_GROWTH_SHARE = 3, 0.05


def badness(findings: Sequence[Finding]) -> float:
    """Of one declaration. Each smell counts by its worst finding."""
    weights = {
        each.smell: each.measure / _UNITS[each.smell] if each.smell in _UNITS else _FIXED_WEIGHT
        for each in sorted(findings, key=lambda each: each.measure)
    }
    path, signature = findings[0].path, findings[0].signature
    package = signature.removesuffix(key_of(signature)).removesuffix(".")
    return sum(weights.values()) * (_SHARE_IN_TESTS if is_under_test_root(path, package) else 1)


def heat(life: Life, now: int) -> float:
    """Commits within one week are often one piece of work, so four of them count as two."""
    weeks = Counter(max(now - time, 0) // _WEEK for time in life.changes)
    return _HEAT_AT_REST + sum(sqrt(count) * 2 ** (-age / _HALF_LIFE_WEEKS) for age, count in weeks.items())


def trend(life: Life, findings: Iterable[Finding]) -> Trend:
    lines = max(each.measures.get("lines", 0) for each in findings)
    if abs(life.growth) >= max(_LEAST_GROWTH_LINES, _LEAST_GROWTH_SHARE * lines):
        return "growing" if life.growth > 0 else "shrinking"
    return "new" if life.is_new else "steady"
