"""How a method's author has set its statements apart, with blank lines and comments."""

import re
from functools import cache, partial
from itertools import accumulate, takewhile
from typing import NamedTuple

from cupping.java import Method
from cupping.java.flow.extractable import Extractable, Step
from cupping.java.lexing import COMMENT, LITERAL, masked

_SPACE = b" \t\f\n" + COMMENT
_COMMENT_MARKS = re.compile(r"^[ \t]*(?://+|/?\*+/?)|\*+/", re.MULTILINE)
_CLOSING = ("break_statement", "continue_statement", "return_statement", "yield_statement", "throw_statement")
_NAME = re.compile(rb"[\w$\x80-\xff.]+|\"+")
_COMPARED_BYTES = 400
_LEAST_HEADED = 0.25


class Gap(NamedTuple):
    """What stands between a statement and the code above it. The last `attached` lines are whole comments."""

    blank: bool
    heading: str
    attached: int


class Size(NamedTuple):
    lines: int
    characters: int


class Paragraphs:
    def __init__(self, method: Method) -> None:
        self._text, self._first_line = method.text, method.start.line
        self.line = cache(method.text.line)
        self.gap = cache(self._gap_before)
        self._shape = cache(self._shape_of)
        code, start = bytearray(method.masked), method.before_name[0]
        for first, past in method.class_spans:  # They are measured as classes of their own.
            code[first - start : past - start] = re.sub(rb"[^\n]", b" ", code[first - start : past - start])
        dense = [line.translate(None, _SPACE) for line in code.split(b"\n")]
        self._lines = [0, *accumulate(map(bool, dense))]
        self._characters = [0, *accumulate(len(line) - line.count(LITERAL) for line in dense)]

    def size(self, start: int, end: int) -> Size:
        """That of the code on the lines from one offset to another."""
        first, past = self.line(start) - self._first_line, self.line(end - 1) - self._first_line + 1
        return Size(self._lines[past] - self._lines[first], self._characters[past] - self._characters[first])

    def ends_paragraph(self, found: Extractable) -> bool:
        steps, at = found.steps, found.last + 1
        is_closing = at == len(steps) - 1 and steps[at].kind in _CLOSING
        return at == len(steps) or is_closing or self.gap(steps[at].start).blank

    def heading(self, found: Extractable) -> Gap | None:
        """The comment above a range, unless it heads more than the range."""
        gap = self.gap(found.start)
        return gap if gap.attached and self.ends_paragraph(found) else None

    def sole_heading(self, found: Extractable) -> str:
        """The words of that comment, unless another heads a later part, or it heads only a small one."""
        gap, later = self.heading(found), found.steps[found.first + 1 : found.last + 1]
        if not gap or any(self.gap(step.start).heading for step in later):
            return ""
        headed = next((step.start for step in later if self.gap(step.start).blank), found.end) - found.start
        return gap.heading if headed >= _LEAST_HEADED * (found.end - found.start) else ""

    def splits_list(self, steps: list[Step], at: int) -> bool:
        """Whether a cut before a statement parts it from one of the same form, with no comment between."""
        if not 0 < at < len(steps) or self.gap(steps[at].start).heading:
            return False
        return self._shape(steps[at - 1]) == self._shape(steps[at])

    def list_length(self, steps: list[Step], at: int, most: int) -> int:
        """How many statements the list has that a cut would part, counted up to about `most`, or else 0."""
        if not self.splits_list(steps, at):
            return 0
        sides = range(at - 1, at - most, -1), range(at + 1, at + most)
        return 2 + sum(len(list(takewhile(partial(self.splits_list, steps), side))) for side in sides)

    def _shape_of(self, step: Step) -> bytes:
        """A call goes by what it calls, and any other statement by its punctuation."""
        code = self._text.code[step.start : min(step.end, step.start + _COMPARED_BYTES)]
        dense = code.translate(None, _SPACE)
        callee, bracket, _ = dense.partition(b"(")
        if step.kind == "expression_statement" and bracket and b"=" not in callee:
            return callee
        return step.kind.encode() + _NAME.sub(b"x", dense)

    def _gap_before(self, offset: int) -> Gap:
        start = offset
        while self._text.code[start - 1] in _SPACE:
            start -= 1
        # The first line may hold a remark on the code above.
        every = self._text.between(start, offset).split("\n")
        lines = every[1:-1]
        attached = len(list(takewhile(str.strip, reversed(lines))))
        if attached and masked("\n".join(every[: -1 - attached]).encode()).unclosed is not None:
            attached = 0  # They are the end of a longer comment.
        return Gap(bool(lines), " ".join(_COMMENT_MARKS.sub("", "\n".join(lines)).split()), attached)
