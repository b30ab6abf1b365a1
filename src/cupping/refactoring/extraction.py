"""Chooses, of the ranges that can be extracted, those that a developer would."""

import re
from functools import cache
from itertools import accumulate, pairwise
from math import sqrt
from typing import NamedTuple

from cupping.java import Method
from cupping.java.flow.costs import Costs
from cupping.java.flow.effects import Local
from cupping.java.flow.extractable import Extractable, extractable
from cupping.java.lexing import COMMENT
from cupping.refactoring.headings import name_from
from cupping.refactoring.records import Extraction, Variable

_MOST_RANGES = 3
_FEWEST_LINES = 6
# A shorter range is still worth a method if it takes out this much complexity.
_DENSE_LINES, _DENSE_COST = 4, 6
_LARGEST_SHARE = 0.75
# Past these, the new method would be a finding itself.
_GOOD_LINES, _GOOD_COST = 25, 15
_LINES_PER_COST = 1.5
_BY_INPUTS = (1, 1, 1, 0.9, 0.7, 0.45, 0.25)
_LEAST_SCORE = 3.5
_LEAST_SHARE_OF_BEST = 0.25
_DECLARATION = "local_variable_declaration"
_SIMPLE = (_DECLARATION, "expression_statement", "assert_statement")
_CLOSING = ("break_statement", "continue_statement", "return_statement", "yield_statement", "throw_statement")
_GAP = b" \t\f\n" + COMMENT
_FIRST_WORD = re.compile(rb"^(?:final )?\w+")
_LONGEST_WORD = 40
_COMMENT_MARKS = re.compile(r"^[ \t]*(?://+|/?\*+/?)|\*+/", re.MULTILINE)


class _Gap(NamedTuple):
    """What stands between a statement and the code above it."""

    blank: bool
    heading: str


def extractions(method: Method) -> list[Extraction]:
    """Up to three ranges that do not overlap, in source order."""
    chooser = _Chooser(method)
    scored = [(score, each) for each in extractable(method) if (score := chooser.score(each)) >= _LEAST_SCORE]
    scored.sort(key=lambda pair: (-pair[0], _span(pair[1])))
    chosen: list[Extractable] = []
    for score, found in scored:
        if len(chosen) == _MOST_RANGES or score < _LEAST_SHARE_OF_BEST * scored[0][0]:
            break
        start, end = _span(found)
        if all(end <= other[0] or other[1] <= start for other in map(_span, chosen)):
            chosen.append(found)
    return list(map(chooser.extraction, sorted(chosen, key=_span)))


def described(method: Method, ranges: list[Extractable]) -> list[Extraction]:
    """Any of a method's ranges as advice, whether or not it is worth giving."""
    return list(map(_Chooser(method).extraction, ranges)) if ranges else []


def _span(found: Extractable) -> tuple[int, int]:
    return found.steps[found.first].start, found.steps[found.last].end


def _variable(local: Local) -> Variable:
    return Variable(local.type or "", local.name)


class _Chooser:
    def __init__(self, method: Method) -> None:
        self._text = method.text
        self._costs = Costs(method)
        self._first_line = method.start.line
        lines = method.masked.split(b"\n")
        self._code_lines = [0, *accumulate(bool(line.strip(_GAP)) for line in lines)]
        self._body_lines = (
            self._code_lines[-1] - self._code_lines[max(len(lines) - method.body.count("\n"), 0)] - 1
        )
        self._cognitive = method.gauge.cognitive
        self._line = cache(self._text.line)
        self._gap = cache(self._gap_before)

    def extraction(self, found: Extractable) -> Extraction:
        start, end = _span(found)
        # A comment names a range only if it heads all of it and no more.
        gaps = [self._gap(step.start) for step in found.steps[found.first : found.last + 2]]
        inside = gaps[1 : found.last - found.first + 1]
        is_headed = not any(gap.heading for gap in inside) and self._ends_paragraph(found)
        return Extraction(
            line=self._line(start),
            end_line=self._line(end - 1),
            inputs=tuple(map(_variable, found.inputs)),
            output=_variable(found.output) if found.output else None,
            declares_output=found.declares_output,
            returns=found.returns,
            scratch=tuple(map(_variable, found.scratch)),
            lines=self._lines(start, end),
            cognitive=self._costs.between(start, end)[0],
            name=name_from(gaps[0].heading) if is_headed else None,
        )

    def score(self, found: Extractable) -> float:
        """About the number of lines that the range is worth, and 0 if it is no use."""
        start, end = _span(found)
        lines = self._lines(start, end)
        cost, own_cost = self._costs.between(start, end)
        if lines < (_DENSE_LINES if cost >= _DENSE_COST else _FEWEST_LINES):
            return 0
        if lines > _LARGEST_SHARE * self._body_lines:
            return 0
        # Moving a problem whole gains nothing: the worse of the two methods must be better than the one.
        shortened = min(lines, self._body_lines - lines)
        simplified = min(cost, self._cognitive - own_cost)
        gain = min(shortened, _GOOD_LINES) + _LINES_PER_COST * min(simplified, 2 * _GOOD_COST)
        excess = max(lines / _GOOD_LINES, own_cost / _GOOD_COST, 1)
        needed = max(self._body_lines / _GOOD_LINES / _MOST_RANGES, 1)
        return gain * sqrt(min(excess / needed, needed / excess, 1)) * self._fit(found)

    def _fit(self, found: Extractable) -> float:
        """From 0 to 1: how well the range reads as one job."""
        steps = found.steps[found.first : found.last + 1]
        fit = _BY_INPUTS[len(found.inputs)] * 0.85 ** len(found.scratch)
        fit *= self._seam(found, found.first) * self._seam(found, found.last + 1)
        written = 0
        for earlier, step in pairwise(steps):
            written |= earlier.writes
            gap, follows = self._gap(step.start), step.mentions & written
            fit *= (0.8 if follows else 0.55) if gap.heading else 0.85 if gap.blank and not follows else 1
        last = steps[-1]
        if len(steps) > 1 and last.kind == _DECLARATION and not last.mentions & written:
            return 0  # It starts the next job.
        if found.output and not last.mentions & found.output_bit:
            fit *= 0.35
        # A variable that is declared and then built up is what a method returns.
        return fit * (1.1 if found.declares_output and last.kind != _DECLARATION else 1)

    def _seam(self, found: Extractable, at: int) -> float:
        """How natural it is to cut before a statement of the block."""
        steps = found.steps
        if at in (0, len(steps)) or (at == len(steps) - 1 and steps[at].kind in _CLOSING):
            return 1
        gap = self._gap(steps[at].start)
        if gap.heading:
            return 1.1 if at == found.first else 1
        if gap.blank:
            return 1
        before, after = steps[at - 1 : at + 1]
        if before.kind not in _SIMPLE or after.kind not in _SIMPLE:
            return 0.8
        # Statements that begin alike are a list, and half a list is no job.
        return 0.1 if self._opening(before.start) == self._opening(after.start) else 0.55

    def _opening(self, offset: int) -> list[bytes]:
        return _FIRST_WORD.findall(self._text.code[offset : offset + _LONGEST_WORD])

    def _ends_paragraph(self, found: Extractable) -> bool:
        return self._seam(found, found.last + 1) == 1

    def _lines(self, start: int, end: int) -> int:
        first, last = self._line(start) - self._first_line, self._line(end - 1) - self._first_line
        return self._code_lines[last + 1] - self._code_lines[first]

    def _gap_before(self, offset: int) -> _Gap:
        start = offset
        while self._text.code[start - 1] in _GAP:
            start -= 1
        # The first line may hold a remark on the code above.
        lines = self._text.between(start, offset).split("\n")[1:-1]
        return _Gap(bool(lines), " ".join(_COMMENT_MARKS.sub("", "\n".join(lines)).split()))
