"""The edit that silences a smell in one declaration."""

import re

from cupping.edits import Edit
from cupping.java import Declared
from cupping.javadoc.placement import indentation

_ANNOTATION = re.compile(rb"@\s*(?:java\s*\.\s*lang\s*\.\s*)?SuppressWarnings\s*\(\s*(?:value\s*=\s*)?")
_BRACKET = re.compile(rb"[()]")
_FIRST_VALUE = re.compile(rb"\s*[^\s,}]")


def suppress(declaration: Declared, smell: str) -> list[Edit]:
    """Adds to a `@SuppressWarnings` that is there, since Java allows only one. Empty if it is half typed."""
    text, value = declaration.text, f'"cupping:{smell}"'
    start, name = declaration.before_name
    found = _ANNOTATION.search(text.code, start, name)
    if not found:
        if declaration.annotated("SuppressWarnings"):
            return []
        indent = indentation(text, start)
        gap = " " if indent is None else f"\n{indent}"
        return [Edit.insertion(declaration.start, f"@SuppressWarnings({value}){gap}")]
    first, last = found.end(), _closing(text.code, found.end(), name)
    if last is None:
        return []
    if first == last:
        return [Edit.insertion(text.position(first), value)]
    if text.code.startswith(b"{", first):
        comma = ", " if _FIRST_VALUE.match(text.code, first + 1) else ""
        return [Edit.insertion(text.position(first + 1), value + comma)]
    end = first + len(text.code[first:last].rstrip())
    return [Edit.insertion(text.position(first), "{"), Edit.insertion(text.position(end), f", {value}}}")]


def _closing(code: bytes, start: int, end: int) -> int | None:
    depth = 1
    for bracket in _BRACKET.finditer(code, start, end):
        depth += 1 if bracket[0] == b"(" else -1
        if not depth:
            return bracket.start()
    return None
