"""What a long or complex method, and the methods that are split off it, must measure to have no finding."""

from functools import cache, partial

from cupping.java import Method
from cupping.refactoring.goal import UNLIMITED, Goal, Goals, Measures
from cupping.smells.checks import Fitted, Limit
from cupping.smells.registry import SMELLS
from cupping.smells.smell import Rules

COMPLEX, LONG = "complex-method", "long-method"


def goals(method: Method, rules: Rules) -> Goals:
    """The method may keep a smell that is not selected, but no new method may have one.

    Hints are allowed, unless a hint is all that the method has.
    """
    limits, long = rules.limits, SMELLS[LONG].check
    assert isinstance(long, Fitted)

    @cache
    def is_long(measures: Measures, judged: Method | None, hints: bool) -> bool:
        return long.is_reported(measures._asdict(), limits.get(LONG), judged, hints)

    def limit(name: str) -> int:
        check = SMELLS[name].check
        assert isinstance(check, Limit)
        return limits.get(name, check.limit)

    def applies(name: str) -> bool:
        return name in rules.selected and not SMELLS[name].why_exempt(method, limits.get(name))

    def aim(judged: Method | None, hints: bool) -> Goal:
        tests = (partial(is_long, judged=judged, hints=each) for each in (hints, True))
        return Goal(limit(COMPLEX), limit("long-parameter-list"), *tests)

    def for_host(hints: bool) -> Goal:
        goal = aim(method, hints)
        goal = goal if applies(COMPLEX) else goal._replace(cognitive=UNLIMITED)
        return goal if applies(LONG) else goal._replace(is_long=lambda _: False)

    only_hint = for_host(hints=False).is_met(Measures.of(method))
    return Goals(for_host(only_hint), aim(None, only_hint))
