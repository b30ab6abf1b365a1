"""Says where a broken file goes wrong, and patches up half-typed text so that it can be parsed."""

import re
from itertools import accumulate
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.lexing import COMMENT, masked

_PUNCTUATION = re.compile(rb"[(){}\[\];]")
_OPENER = {b")": b"(", b"]": b"[", b"}": b"{"}
_NOT_SPACE = re.compile(rb"\S")
_HEADER = re.compile(rb"\b(?:for|try)\s*$")
_STEPS = bytes(1 if byte in b"([{" else 255 for byte in range(256))
_ALL_BUT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"()[]{}")
_MOST_MENDS = 10
_LOOK_BACK = 400


class Fault(NamedTuple):
    """What is wrong at an offset. Blanking the text from `start` to `end` helps the rest to parse."""

    message: str
    offset: int
    start: int
    end: int


def nests_deeper(code: bytes, limit: int) -> bool:
    """Whether more brackets than the limit are open at some point of masked code."""
    steps = code.translate(_STEPS, _ALL_BUT_BRACKETS)
    return steps.count(1) > limit and max(accumulate(memoryview(steps).cast("b"))) > limit


def unclosed_fault(data: bytes, offset: int) -> Fault:
    kinds = ((b"/*", "comment"), (b'"""', "text block"), (b'"', "string"), (b"'", "character literal"))
    kind = next(kind for opening, kind in kinds if data.startswith(opening, offset))
    return Fault(f"this {kind} is never closed", offset, offset, _line_end(data, offset))


def bracket_fault(code: bytes) -> Fault | None:
    """The first bracket without a partner in masked code.

    One missing brace pairs all later ones wrongly, so indentation says which it is.
    """
    opened: list[tuple[bytes, int, int]] = []  # Each bracket, its offset and the offset of its statement.
    statement = 0
    suspect = None
    surplus = code.count(b"{") - code.count(b"}")
    for found in _PUNCTUATION.finditer(code):
        mark, at = found[0], found.start()
        if mark in b"([{":
            opened.append((mark, at, statement))
            statement = at + 1 if mark == b"{" else statement
        elif mark == b";":
            if opened and opened[-1][0] != b"{" and not _opens_header(code, opened[-1][1]):
                return _never_closed(code, *opened[-1])
            statement = at + 1
        elif not opened or (mark != b"}" and opened[-1][0] != _OPENER[mark]):
            return suspect or _unexpected(mark, at)
        elif opened[-1][0] != _OPENER[mark]:
            return suspect or _never_closed(code, *opened[-1])
        else:
            opener = opened.pop()
            statement = at + 1 if mark == b"}" else opener[2]
            if mark == b"}" and surplus and not suspect:
                outdent = _outdent(code, opener[2], at)
                if outdent * surplus > 0:
                    suspect = _never_closed(code, *opener) if surplus > 0 else _unexpected(mark, at)
    if not opened:
        return None
    return suspect or Fault(
        f"this '{opened[-1][0].decode()}' is never closed", opened[-1][1], len(code), len(code)
    )


def tree_fault(root: Node, code: bytes) -> Fault:
    """The first place where a tree with errors departs from the grammar."""
    node = root
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    start, end = node.byte_range
    if not node.is_missing:
        # Name an odd character by its code, since a no-break space or a typographic quote looks like the
        # right one.
        first = code[start : start + 4].decode(errors="ignore")[:1]
        odd = not (first.isalnum() or (first.isascii() and first.isprintable()))
        return Fault(
            f"unexpected character U+{ord(first):04X}" if odd else "unexpected text", start, start, end
        )
    last_token = max(0, len(code[:start].rstrip()) - 1)
    return Fault(
        "something is missing" if node.is_named else f"expected '{node.type}'", last_token, start, end
    )


def mended(data: bytes) -> bytes:
    """Text with the same offsets whose comments, literals and brackets are closed, within a few tries."""
    for _ in range(_MOST_MENDS):
        code, unclosed = masked(data)
        fault = bracket_fault(code) if unclosed is None else unclosed_fault(data, unclosed)
        if not fault:
            return data
        if fault.start == len(data):
            # Append the missing bracket. The line break ends any `//` comment, and the empty comment keeps
            # `_outdent` from judging the bracket by its indentation.
            data += b"\n/**/" + next(
                closer for closer, opener in _OPENER.items() if opener[0] == data[fault.offset]
            )
        else:
            data = data[: fault.start] + b" " * (fault.end - fault.start) + data[fault.end :]
    return data[: masked(data).unclosed]


def _unexpected(mark: bytes, offset: int) -> Fault:
    return Fault(f"this '{mark.decode()}' closes nothing", offset, offset, offset + 1)


def _never_closed(code: bytes, mark: bytes, offset: int, statement: int) -> Fault:
    first = _first_token(code, statement)
    return Fault(f"this '{mark.decode()}' is never closed", offset, first, offset + 1)


def _opens_header(code: bytes, offset: int) -> bool:
    """Whether a parenthesis is that of a `for` or `try`, the only ones that hold semicolons."""
    return bool(_HEADER.search(code[max(0, offset - _LOOK_BACK) : offset].rstrip()[-4:]))


def _outdent(code: bytes, statement: int, closer: int) -> int:
    """How far a brace that starts its line stands to the left of the statement that it closes."""
    before = code[max(0, closer - _LOOK_BACK) : closer].rpartition(b"\n")[2]
    if before.strip() or COMMENT in before:
        return 0
    first = _first_token(code, statement)
    opening = code[max(0, first - _LOOK_BACK) : first].rpartition(b"\n")[2]
    return len(opening[: len(opening) - len(opening.lstrip())].expandtabs(4)) - len(before.expandtabs(4))


def _first_token(code: bytes, offset: int) -> int:
    found = _NOT_SPACE.search(code, offset)
    return found.start() if found else offset


def _line_end(data: bytes, offset: int) -> int:
    end = data.find(b"\n", offset)
    return len(data) if end < 0 else end
