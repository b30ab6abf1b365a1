"""Writes new lines in the style of the method that they go with."""

import re
from collections.abc import Iterable

from cupping.java import Method
from cupping.refactoring.pieces import Piece, indentation

_NARROW, _WIDE = 100, 120
_BREAKS = re.compile(r"""[<>]|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|, | throws """)


class Layout:
    """`margin` is the method's indentation, and `step` what each level adds."""

    def __init__(self, piece: Piece) -> None:
        method, lines = piece.method, piece.lines
        body = method.masked_body
        opening = method.before_name[0] + len(method.masked) - len(body)
        first = opening + len(body) - len(body[1:].lstrip(b" \t\f\v\n"))
        brace, inside = (lines[piece.row(offset)].text for offset in (opening, first))
        self.margin = indentation(lines[-1].text)
        deeper = indentation(inside)
        self.step = (deeper.startswith(self.margin) and deeper[len(self.margin) :]) or _usual_step(deeper)
        self._method_brace_alone = brace.lstrip().startswith("{")
        alone, trailing = len(re.findall(rb"\)\s*\n\s*\{", body)), len(re.findall(rb"\) ?\{", body))
        self._brace_alone = alone > trailing
        self._gap = "" if body.count(b"if(") > body.count(b"if (") else " "
        self._pad = " " if body.count(b"( ") > len(re.findall(rb"\([^ )\n]", body)) else ""
        self.has_final_parameters = _has_final_parameters(method)
        longest = max(map(len, method.text.written.split(b"\n")))
        self._width = _WIDE if longest > _NARROW else _NARROW

    def bracketed(self, items: Iterable[str]) -> str:
        listed = ", ".join(items)
        return f"({self._pad}{listed}{self._pad})" if listed else "()"

    def method_opening(self, heading: str) -> list[str]:
        heading = self.margin + heading
        return [heading, self.margin + "{"] if self._method_brace_alone else [heading + " {"]

    def if_opening(self, margin: str, condition: str) -> list[str]:
        heading = f"{margin}if{self._gap}{self.bracketed([condition])}"
        return [heading, margin + "{"] if self._brace_alone else [heading + " {"]

    def guard(self, margin: str, condition: str, statement: str) -> list[str]:
        return [*self.if_opening(margin, condition), margin + self.step + statement, margin + "}"]

    def wrapped(self, text: str) -> list[str]:
        """A line that is too long is broken after commas, and before `throws`."""
        margin = indentation(text) + 2 * self.step
        if not self._is_too_long(text):
            return [text]
        parts, depth, done = [], 0, 0
        for found in _BREAKS.finditer(text):
            depth += (found[0] == "<") - (found[0] == ">")
            if not depth and found[0] in (", ", " throws "):
                end = found.start() + (found[0] == ", ")
                parts.append(text[done:end])
                done = end
        rows, *later = [[each] for each in (*parts, text[done:])]
        for [part] in later:
            if self._is_too_long(rows[-1] + part):
                rows.append(margin + part.lstrip())
            else:
                rows[-1] += part
        return rows

    def _is_too_long(self, text: str) -> bool:
        return len(text.expandtabs(4)) > self._width


def _usual_step(deeper: str) -> str:
    return "\t" if "\t" in deeper else "    "


def _has_final_parameters(method: Method) -> bool:
    heading = method.masked[: -len(method.masked_body)].partition(b"(")[2]
    return 0 < len(method.parameters) <= len(re.findall(rb"\bfinal\b", heading))
