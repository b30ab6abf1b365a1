"""Where a method's comment can go without moving code, or coming between a comment and its method."""

import re
from typing import NamedTuple

from cupping.java import Method, Type
from cupping.java.doc_comment import is_decoration
from cupping.java.lexing import comments_in
from cupping.java.records import Span
from cupping.java.text import Text

_DEEPEST_INDENT = 200
_DOC_OPENINGS = (b"/**", b"///")
_EMPTY = re.compile(rb"/\*\*(?:\s++\*\*?)*+/")  # As an IDE leaves it, and not a row of stars.


class Place(NamedTuple):
    """The comment goes above `line`, instead of as many lines as it `replaces`.

    `commented` says that an ordinary comment stands right above the method.
    """

    line: int
    indent: str
    commented: bool
    replaces: int = 0
    below_slashes: bool = False


def indentation(text: Text, offset: int) -> str | None:
    """The white space before an offset, or None if anything else precedes it on its line."""
    start = max(offset - _DEEPEST_INDENT, 0)
    _, newline, indent = text.data[start:offset].rpartition(b"\n")
    return None if indent.strip(b" \t") or (start and not newline) else indent.decode()


def place_for(method: Method | Type) -> Place | None:
    """None if the method follows other code on its line, or has what was meant as a doc comment."""
    text = method.text
    start, name = method.before_name
    gap = _end_of_code_before(text, start)
    comments = [(gap + found.start(), gap + found.end()) for found in comments_in(text.data[gap:start])]
    if any(found[0].startswith(_DOC_OPENINGS) for found in comments_in(text.data[start:name])):
        return None
    if any(
        text.data.startswith(b"/**", first) and _says_something(text, first, last) for first, last in comments
    ):
        return None
    attached = _attached(text, comments, start)
    commented = any(_says_something(text, *span) for span in attached)
    # javac takes the last comment that opens like a doc comment, so a draft must go below any such.
    goes_below = any(text.data.startswith(_DOC_OPENINGS, first) for first, _ in attached)
    top = attached[0][0] if attached and not goes_below else start
    indent = indentation(text, top)
    # A line end written as `\u000a` does not start a real line, so no comment can go there.
    if indent is None or text.position(top).column != len(indent) + 1:
        return None
    own = indentation(text, start)
    place = Place(text.line(top), indent if own is None else own, commented)
    if not goes_below:
        return place
    first, last = attached[-1]
    if _EMPTY.fullmatch(text.data, first, last) and indentation(text, first) == indent:
        return place._replace(replaces=place.line - text.line(first))
    return place._replace(below_slashes=text.data.startswith(b"///", first))


def _attached(text: Text, comments: list[Span], start: int) -> list[Span]:
    """The last comments, up to a blank line or one that ends a line of code."""
    attached: list[Span] = []
    for first, last in reversed(comments):
        line_ends = text.data.count(b"\n", last, attached[-1][0] if attached else start)
        if line_ends > 1 or (line_ends and indentation(text, first) is None):
            break
        attached.append((first, last))
    return attached[::-1]


def _says_something(text: Text, first: int, last: int) -> bool:
    return not (text.data.startswith(_DOC_OPENINGS, first) and is_decoration(text.between(first, last)))


def _end_of_code_before(text: Text, offset: int) -> int:
    reach = 256
    while True:
        start = max(offset - reach, 0)
        code = text.code[start:offset].rstrip()  # Masked comments count as white space.
        if code or not start:
            return start + len(code)
        reach *= 4
