"""How likely a developer is to cut a method just where a range does. `ranking.json` has the weights."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from cupping.java import Method
from cupping.java.flow.costs import Cost, Costs
from cupping.java.flow.extractable import Extractable, Step
from cupping.refactoring.headings import name_from
from cupping.refactoring.paragraphs import Paragraphs, Size

WEIGHTS_FILE = Path(__file__).with_name("ranking.json")
FEWEST_LINES = 3
_DECLARATION = "local_variable_declaration"
_KINDS = {
    _DECLARATION: "declaration",
    "expression_statement": "expression",
    "if_statement": "if",
    "switch_expression": "switch",
    "method": "method",
    **dict.fromkeys(("for_statement", "enhanced_for_statement", "while_statement", "do_statement"), "loop"),
    **dict.fromkeys(("try_statement", "try_with_resources_statement"), "try"),
    **dict.fromkeys(("return_statement", "throw_statement", "break_statement", "continue_statement"), "jump"),
}
# A plan has to read well and be named, so for plans these are added to the fitted weights.
_FOR_LAYOUT = {
    "opens at nothing": -0.7,
    "closes at nothing": -0.7,
    "opens at comment": 0.3,
    "headings from 1": -0.4,
    "headings from 2": -1.0,
    "output last False": -0.6,
    "leaves its declaration behind True": -0.6,
}
_FOR_NAME = 1.5  # For a range that its comment names.


class Ranking(NamedTuple):
    """`usual` is the median score of the cuts that developers made."""

    weights: dict[str, float]
    usual: float


class Cut(NamedTuple):
    """A range with its measures. A higher `score` is a likelier cut, and 0 is that of a usual one."""

    found: Extractable
    size: Size
    cost: Cost
    score: float


@cache
def shipped_ranking(for_plan: bool) -> Ranking:
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    weights = {
        trait: weight + for_plan * _FOR_LAYOUT.get(trait, 0) for trait, weight in stored["weights"].items()
    }
    return Ranking(weights, stored["usual"])


class Ranker:
    def __init__(self, method: Method, for_plan: bool = False) -> None:
        self._for_plan = for_plan
        self.paragraphs, self._costs = Paragraphs(method), Costs(method)
        self._lines = method.gauge.lines

    def cut(self, found: Extractable) -> Cut:
        size, cost = self.measures(found)
        weights, usual = shipped_ranking(self._for_plan)
        if (
            self._for_plan
            and self.paragraphs.gap(found.start).heading
            and name_from(self.paragraphs.sole_heading(found))
        ):
            usual -= _FOR_NAME
        return Cut(
            found, size, cost, sum(weights.get(each, 0) for each in self.traits(found, size, cost)) - usual
        )

    def measures(self, found: Extractable) -> tuple[Size, Cost]:
        return self.paragraphs.size(found.start, found.end), self._costs.between(found.start, found.end)

    def traits(self, found: Extractable, size: Size, cost: Cost) -> Iterator[str]:
        """Each has a weight, and a score is their sum."""
        steps, first, last = found.steps, found.first, found.last
        yield _band("lines", size.lines, 4, 6, 9, 13, 19, 28, 41)
        yield _band("percent", 100 * size.lines // self._lines, 10, 20, 35, 50, 65, 80)
        yield _band("statements", last - first + 1, 2, 3, 4, 6, 9)
        yield _band("cognitive", cost.within(cost.level), 1, 2, 4, 8, 16)
        yield _band("inputs", len(found.inputs), 1, 2, 3, 4, 5, 6)
        yield _band("scratch", len(found.scratch), 1, 2)
        yield _band("level", cost.level, 1, 2, 3)
        opening, closing = self._seam(steps, first), self._seam(steps, last + 1)
        yield f"opens at {opening}"
        yield f"closes at {closing}"
        parent = _KINDS.get(found.parent, "other")
        yield f"in {parent}, top {opening == 'edge'}, end {closing in ('edge', 'jump')}"
        result = _result(found)
        yield f"{result}, begins with {_kind(steps[first])}"
        yield f"{result}, ends with {_kind(steps[last])}"
        if first:
            before = steps[first - 1]
            yield f"after {_kind(before)}, {opening}"
            if before.kind == _DECLARATION:
                is_spent = before.writes & found.spent or before.mentions & found.output_bit
                yield f"leaves its declaration behind {bool(is_spent)}"
        if last + 1 < len(steps):
            yield f"{result}, before {_kind(steps[last + 1])}"
        if found.output:
            yield f"output first {bool(steps[first].mentions & found.output_bit)}"
            yield f"output last {bool(steps[last].mentions & found.output_bit)}"
        yield from self._cohesion(steps[first : last + 1])

    def _cohesion(self, steps: list[Step]) -> Iterator[str]:
        written = headings = blanks = fresh_starts = 0
        for earlier, step in pairwise(steps):
            written |= earlier.writes
            gap = self.paragraphs.gap(step.start)
            headings += bool(gap.heading)
            blanks += gap.blank and not gap.heading
            fresh_starts += gap.blank and not step.mentions & written
        if len(steps) > 1:
            yield _band("headings", headings, 1, 2)
            yield _band("blank lines", blanks, 1, 2, 4)
            yield _band("fresh starts", fresh_starts, 1, 2)
            yield f"last {_kind(steps[-1])} follows on {bool(steps[-1].mentions & written)}"
            used = any(step.mentions & steps[0].writes for step in steps[1:])
            yield f"first {_kind(steps[0])} is used {used}"

    def _seam(self, steps: list[Step], at: int) -> str:
        if at in (0, len(steps)):
            return "edge"
        if at == len(steps) - 1 and steps[at].jump:
            return "jump"
        gap = self.paragraphs.gap(steps[at].start)
        if self.paragraphs.splits_list(steps, at):
            return "spaced list" if gap.blank else "list"
        return "comment" if gap.heading else "blank line" if gap.blank else "nothing"


def _band(name: str, value: int, *starts: int) -> str:
    at = bisect_right(starts, value)
    return f"{name} from {starts[at - 1] if at else 0}"


def _kind(step: Step) -> str:
    return _KINDS.get(step.kind, "other")


def _result(found: Extractable) -> str:
    if found.output:
        return (
            "declares" if found.declares_output else "updates" if found.output in found.inputs else "assigns"
        )
    return "returns" if found.returns else "void"
