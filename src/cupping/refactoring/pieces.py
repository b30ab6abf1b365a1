"""A method as lines that can be rewritten, parsed again, and traced back to the user's file."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cupping.java import Method, parse
from cupping.java.flow.expressions import final_fields
from cupping.java.lexing import COMMENT

# In masked code, only a text block can go on in the next line.
_TEXT_BLOCK = re.compile(rb'"+(?:\n+"+)+')
_TAB = 4


class Line(NamedTuple):
    """`origin` is the line of the user's file that it comes from or stands for.

    An `edited` line differs from that one in more than its indentation, and a `made` one is cupping's own.
    A `rigid` line starts within a text block, so its indentation is part of a string.
    """

    text: str
    origin: int
    edited: bool = False
    made: bool = False
    rigid: bool = False


class Piece(NamedTuple):
    """`method` is `lines` parsed, where they begin on the line `top`."""

    lines: list[Line]
    method: Method
    top: int

    @classmethod
    def of(cls, method: Method) -> "Piece":
        text, top = method.text, method.start.line
        written = text.written_lines(range(top, method.end.line + 1))
        start = method.before_name[0]
        rigid: set[int] = set()
        for block in _TEXT_BLOCK.finditer(method.masked):
            rigid.update(range(text.line(start + block.start()) + 1, text.line(start + block.end() - 1) + 1))
        return cls([Line(line, at, rigid=at in rigid) for at, line in enumerate(written, top)], method, top)

    @classmethod
    def parsed(cls, lines: list[Line], like: Method | None = None) -> "Piece":
        """A new version of a constructor is `like` the old one in the fields that it must assign."""
        heading = "class Holder {"
        if like and like.is_constructor:
            if like.is_compact_constructor:
                heading = f"record Holder({', '.join(map(' '.join, like.parameters))}) {{".replace("\n", " ")
            heading += "".join(f" final int {name};" for name in sorted(final_fields(like)))
        source = parse("\n".join([heading, *(line.text for line in lines), "}"]))
        return cls(lines, source.types[0].methods[0], 2)

    def row(self, offset: int) -> int:
        """The index of the line which holds an offset of the method's text."""
        return self.method.text.line(offset) - self.top

    def on(self, numbers: range) -> list[Line]:
        return self.lines[numbers.start - self.top : numbers.stop - self.top] if numbers else []


def stands_alone(method: Method) -> bool:
    """Whether its lines hold no other code, and no part of a comment that goes beyond them."""
    text, start = method.text, method.before_name[0]
    end = start + len(method.masked)
    before = text.data[text.data.rfind(b"\n", 0, start) + 1 : start]
    rest = slice(end, text.data.find(b"\n", end))
    is_last = (
        rest.stop >= 0 and not text.code[rest].strip(b" \t\f;" + COMMENT) and b"/*" not in text.data[rest]
    )
    return is_last and not before.strip() and text.written.count(b"\n") == text.data.count(b"\n")


def indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def shifted(lines: Iterable[Line], old: str, new: str) -> list[Line]:
    """The lines with one indentation in the place of another."""
    return [line if line.rigid else line._replace(text=_shifted(line.text, old, new)) for line in lines]


def _shifted(text: str, old: str, new: str) -> str:
    if not text.strip():
        return ""
    if text.startswith(old):
        return new + text[len(old) :]
    own = indentation(text)
    if not own:  # Code that was commented out, as a rule.
        return text
    deeper = max(len(own.expandtabs(_TAB)) - len(old.expandtabs(_TAB)), 0)
    return new + ("\t" * (deeper // _TAB) if "\t" in new else " " * deeper) + text[len(own) :]
