"""Picks the cheapest ranges whose extraction meets a goal, from estimates of what each would leave."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import inf
from operator import attrgetter

from cupping.java.flow.extractable import Exit
from cupping.refactoring.goal import Goal, Measures
from cupping.refactoring.ranking import Cut

# A price is in helpers: one that is cut as developers usually do costs 1.
_PER_SCORE, _BEST_SCORE = 0.4, 1.25
_FOR_EXIT = {Exit.ASKS: 0.9, Exit.IF_PRESENT: 0.9}
_PER_INPUT, _FREE_INPUTS = 0.3, 5
_FOR_HINT = 0.6
_FOR_ROUND_TRIP = 0.7  # For a variable that goes in and comes back out.
_SHARE_FOR_TWINS = 0.55
_CALL_LINES = {Exit.GOES_ON: 1, Exit.JUMPS: 2, Exit.ASKS: 3, Exit.IF_PRESENT: 4}
_CALL_CHARACTERS = 24
_MOST_OPTIONS = 1200
_MOST_OVERSIZED = 30
_USUAL_COGNITIVE, _USUAL_LINES = 12, 30
_FINE_STEPS, _COARSE_STEPS = (1.3, 26), (1.9, 10)  # How fast a gain's worth rises, and how many times.
_MOST_TO_PAIR = 6


@dataclass(eq=False)
class Option:
    """A cut, with what its extraction takes out of a method. `own` are the new method's measures."""

    cut: Cut
    twins: list["Option"] = field(default_factory=list, repr=False)
    price: float = inf

    def __post_init__(self) -> None:
        found, size, cost, _ = self.cut
        self.start, self.end = found.start, found.end
        call = _CALL_CHARACTERS + sum(len(each.name) + 1 for each in found.inputs)
        call += len(f"{found.output.type}{found.output.name}") if found.output else 0
        asks = found.exit in _FOR_EXIT
        gives_value = bool(found.returns and found.jump and found.jump.value)
        self.lines = size.lines - _CALL_LINES[found.exit] + gives_value
        self.characters = size.characters - call - _CALL_CHARACTERS * asks
        is_labelled = bool(found.jump and " " in found.jump.kind)
        self.cognitive = cost.total - asks * (1 + cost.level) - is_labelled
        self.structures = cost.structures - asks
        added = len(found.scratch) + (asks or bool(found.output))
        self.own = Measures(size.lines + 2 + added, size.characters + 2 + 16 * added, cost.within(cost.level))


class Chooser:
    """An option that would itself have a finding is priced with the extractions that it needs in turn."""

    def __init__(self, options: list[Option], for_helpers: Goal) -> None:
        for option in options:
            option.price = _price(option, for_helpers)
        options = sorted(options, key=attrgetter("price"))[:_MOST_OPTIONS]
        fitting = [each for each in options if for_helpers.is_met(each.own)]
        oversized = [each for each in options if not for_helpers.is_met(each.own)]
        self._options = sorted(fitting, key=attrgetter("end"))
        self._oversized = oversized[:_MOST_OVERSIZED] + list(filter(_is_whole, oversized[_MOST_OVERSIZED:]))
        self._for_helpers = for_helpers
        self._price_oversized()

    def ban(self, option: Option) -> None:
        self._options.remove(option)

    def choice(self, measures: Measures, goal: Goal) -> list[Option] | None:
        """In source order. None if the goal seems out of reach."""
        region = _Region(measures, 0, goal, self._options)
        picks = region.rough_picks(*_FINE_STEPS)
        return (
            None
            if picks is None
            else sorted(region.with_twins(region.improved(picks)), key=attrgetter("start"))
        )

    def _price_oversized(self) -> None:
        options, by_end = self._options, attrgetter("end")
        for outer in sorted(self._oversized, key=lambda each: each.end - each.start):
            first, past = (
                bisect_left(options, outer.start, key=by_end),
                bisect_right(options, outer.end, key=by_end),
            )
            inside = [each for each in options[first:past] if each.start >= outer.start]
            picks = _Region(outer.own, outer.cut.cost.level, self._for_helpers, inside).rough_picks(
                *_COARSE_STEPS
            )
            if picks is not None:
                outer.price += total_price(picks)
                options.insert(past, outer)


def total_price(options: Sequence[Option]) -> float:
    return sum(each.price for each in options)


def _price(option: Option, goal: Goal) -> float:
    found = option.cut.found
    price = 1 + _PER_SCORE * max(-option.cut.score, -_BEST_SCORE) + _FOR_EXIT.get(found.exit, 0)
    price += _PER_INPUT * max(len(found.inputs) - _FREE_INPUTS, 0) + _FOR_HINT * goal.is_longish(option.own)
    price += _FOR_ROUND_TRIP * (found.output in found.inputs)
    return price * (_SHARE_FOR_TWINS if option.twins else 1)


def _is_whole(option: Option) -> bool:
    """Whether it is one statement, or all of a block."""
    found = option.cut.found
    return found.first == found.last or (found.first == 0 and found.last >= len(found.steps) - 2)


def _are_apart(option: Option, others: Sequence[Option]) -> bool:
    return all(option.end <= other.start or other.end <= option.start for other in others)


class _Region:
    """The statements at `level` that are to be one method, and the options within them by their ends."""

    def __init__(self, measures: Measures, level: int, goal: Goal, options: list[Option]) -> None:
        self._measures, self._level, self._goal, self._options = measures, level, goal, options

    def rough_picks(self, rise: float, rounds: int) -> list[Option] | None:
        """Takes every option that gains more than it costs, and values gains higher until that is enough."""
        options, (lines, characters, cognitive) = self._options, self._measures
        too_complex, too_long = max(cognitive - self._goal.cognitive, 1), max(self._excess_lines(), 1)
        simpler = [
            min(each.cognitive - self._level * each.structures, too_complex) / too_complex for each in options
        ]
        per_character = lines / max(characters, 1)
        shorter = [
            min((2 * each.lines + each.characters * per_character) / 3 / too_long, 1) for each in options
        ]
        ends = [each.end for each in options]
        earlier = [bisect_right(ends, each.start) for each in options]
        left, for_simpler, for_shorter = self._measures, 0.0, 0.0
        for _ in range(rounds):
            if left.cognitive > self._goal.cognitive:
                for_simpler = for_simpler * rise or max(too_complex / _USUAL_COGNITIVE, 1)
            if self._goal.is_long(left):
                for_shorter = for_shorter * rise or max(too_long / _USUAL_LINES, 1)
            worths = [
                for_simpler * one + for_shorter * other - each.price
                for one, other, each in zip(simpler, shorter, options, strict=True)
            ]
            picks = [options[at] for at in _worthiest(worths, earlier)]
            left = self._left(picks)
            if self._goal.is_met(left):
                return self._without_needless(picks)
        return None

    def improved(self, picks: list[Option]) -> list[Option]:
        """Puts a cheaper option in the place of one or two picks, for as long as there is one."""
        by_price = sorted(self._options, key=attrgetter("price"))
        while better := self._better(picks, by_price):
            picks = self._without_needless(better)
        return picks

    def with_twins(self, picks: list[Option]) -> list[Option]:
        picks = list(picks)
        for twin in [twin for each in picks for twin in each.twins]:
            if twin in self._options and _are_apart(twin, picks):
                picks.append(twin)
        return picks

    def _better(self, picks: list[Option], by_price: list[Option]) -> list[Option] | None:
        pairs = combinations(picks, 2) if len(picks) <= _MOST_TO_PAIR else ()
        for dropped in (*pairs, *combinations(picks, 1)):
            kept, saved = [each for each in picks if each not in dropped], total_price(dropped)
            left = self._left(kept)
            for option in by_price:
                if option.price >= saved:
                    break
                if self._goal.is_met(self._less(left, option)) and _are_apart(option, kept):
                    return [*kept, option]
        return None

    def _without_needless(self, picks: list[Option]) -> list[Option]:
        for option in sorted(picks, key=attrgetter("price"), reverse=True):
            others = [each for each in picks if each is not option]
            if self._goal.is_met(self._left(others)):
                picks = others
        return picks

    def _left(self, picks: list[Option]) -> Measures:
        left = self._measures
        for option in picks:
            left = self._less(left, option)
        return left

    def _less(self, measures: Measures, option: Option) -> Measures:
        lines, characters, cognitive = measures
        cognitive -= option.cognitive - self._level * option.structures
        return Measures(
            max(lines - option.lines, 0), max(characters - option.characters, 0), max(cognitive, 0)
        )

    def _excess_lines(self) -> int:
        lines, characters, cognitive = self._measures
        simple = min(cognitive, self._goal.cognitive)

        def is_long(kept: int) -> bool:
            return self._goal.is_long(Measures(kept, characters * kept // lines, simple))

        return lines + 1 - bisect_left(range(lines + 1), True, key=is_long)


def _worthiest(worths: list[float], earlier: list[int]) -> list[int]:
    """Of intervals in the order of their ends, those that do not overlap and are worth most together.

    `earlier` counts for each the intervals that end before it starts.
    """
    best, top = [0.0], 0.0
    for worth, before in zip(worths, earlier, strict=True):
        if worth > 0 and (total := best[before] + worth) > top:
            top = total
        best.append(top)
    chosen, at = [], len(worths)
    while at:
        if best[at] == best[at - 1]:
            at -= 1
        else:
            chosen.append(at - 1)
            at = earlier[at - 1]
    return chosen
