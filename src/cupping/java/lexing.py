"""Tells code from comments and literals without a parser, in time linear in the text."""

import re
from typing import NamedTuple

# The byte that stands in for comments. Java code never has a vertical tab, and Python counts it as white
# space.
COMMENT = b"\v"
LITERAL = b'"'

BLOCK_COMMENT = r"/\*[^*]*+\*++(?:[^/][^*]*+\*++)*/"
_CLOSED = (
    rf"//[^\n]*+|{BLOCK_COMMENT}"
    r'|"""[^"\\]*+(?:(?:\\.|"(?!""))[^"\\]*+)*"""'
    r'|"(?!"")[^"\\\n]*+(?:\\[^\n][^"\\\n]*+)*"'
    r"|'[^'\\\n]*+(?:\\[^\n][^'\\\n]*+)*'"
)
# A comment or literal that is never closed matches to the end of the text, so the search stays linear.
COMMENT_OR_LITERAL = rf"""{_CLOSED}|/\*.*|".*|'.*"""
_ANY = f"({COMMENT_OR_LITERAL})"
_IN_BYTES = re.compile(_ANY.encode(), re.DOTALL)
_IN_TEXT = re.compile(_ANY, re.DOTALL)
_CLOSED_IN_BYTES = re.compile(_CLOSED.encode(), re.DOTALL)
_AS_COMMENT, _AS_LITERAL = (filler * 10 + b"\n" + filler * 245 for filler in (COMMENT, LITERAL))
_SLASH = ord("/")
_NAME = rb"[\w$\x80-\xff]++"
_ANNOTATION = re.compile(rb"@\s*+(?!interface\b)%b(?:\s*+\.\s*+%b)*+(\s*+\()?" % (_NAME, _NAME))
_BRACKET = re.compile(rb"[()]")


class Masked(NamedTuple):
    """Masked text: each byte of a comment is `COMMENT`, and each of a literal `LITERAL`. Line ends stay.

    `unclosed` is the offset of a comment or literal that never ends.
    """

    code: bytes
    unclosed: int | None


def masked(data: bytes) -> Masked:
    parts = _IN_BYTES.split(data)
    is_open = len(parts) > 1 and not parts[-1] and not _CLOSED_IN_BYTES.fullmatch(parts[-2])
    parts[1::2] = [part.translate(_AS_COMMENT if part[0] == _SLASH else _AS_LITERAL) for part in parts[1::2]]
    return Masked(b"".join(parts), len(data) - len(parts[-2]) if is_open else None)


def with_plain_literals(data: bytes) -> bytes:
    """Text of the same length, with nothing in its comments and literals that a grammar could trip on."""
    return _IN_BYTES.sub(lambda found: _plain(found[0]), data)


def comments_in(data: bytes) -> list[re.Match[bytes]]:
    return [found for found in _IN_BYTES.finditer(data) if data[found.start()] == _SLASH]


def without_comments(code: str) -> str:
    """Java code with a space for each comment."""
    if "/" not in code:
        return code
    return _IN_TEXT.sub(lambda found: " " if found[0][0] == "/" else found[0], code)


def annotation_spans(code: bytes) -> list[tuple[int, int]]:
    """Where the annotations of masked code start and end, with their arguments."""
    spans, end = [], 0
    while found := _ANNOTATION.search(code, end):
        end = _past_closing_bracket(code, found.end()) if found[1] else found.end()
        spans.append((found.start(), end))
    return spans


def without_spans(code: bytes, spans: list[tuple[int, int]]) -> bytes:
    """Text with a space for each of some spans, which are in order and do not overlap."""
    kept, start = [], 0
    for cut, resumed in spans:
        kept.append(code[start:cut])
        start = resumed
    return b" ".join([*kept, code[start:]])


def without_annotations(code: bytes) -> bytes:
    """Masked code with a space for each annotation."""
    return without_spans(code, annotation_spans(code)) if b"@" in code else code


def occurrences(word: bytes, code: bytes, start: int, end: int) -> list[int]:
    """Where a word occurs, also within longer ones. This is several times as fast as a pattern."""
    found = []
    while word and (start := code.find(word, start, end)) >= 0:
        found.append(start)
        start += len(word)
    return found


def _past_closing_bracket(code: bytes, start: int) -> int:
    depth = 1
    for bracket in _BRACKET.finditer(code, start):
        depth += 1 if bracket[0] == b"(" else -1
        if not depth:
            return bracket.end()
    return len(code)


def _plain(text: bytes) -> bytes:
    if text[0] == _SLASH:
        return text.replace(b"\0", b" ")
    quote = text[:3] if text.startswith(b'"""') else text[:1]
    return quote + b"x" * (len(text) - 2 * len(quote)) + quote
