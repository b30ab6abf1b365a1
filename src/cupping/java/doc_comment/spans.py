"""Finds the end of a stretch of comment in which neither a block tag nor a full stop counts."""

import re

_BRACE = re.compile(r"[{}]")
_BACKTICKS_OR_BLANK_LINE = re.compile(r"(`+)|\n[ \t]*\n")


def end_of_inline_tag(text: str, start: int) -> int | None:
    """The offset after the brace that closes the one at `start`."""
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.end()
    return None


def end_of_code_span(opening: re.Match[str]) -> int | None:
    """The offset after the next run of as many backticks, if the paragraph has one."""
    for found in _BACKTICKS_OR_BLANK_LINE.finditer(opening.string, opening.end()):
        if not found[1]:
            break
        if found[1] == opening[0]:
            return found.end()
    return None
