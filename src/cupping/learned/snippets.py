"""Methods given as text, apart from their file."""

import re
from pathlib import Path

from cupping.errors import SourceError
from cupping.java import SourceFile, parse
from cupping.java.lexing import masked

_EXTRACTOR_NOISE = re.compile(r"!org\.eclipse\.jdt\.core\.dom\.MethodDeclaration@[0-9a-f]{1,8}")
_BRACKET = re.compile(rb"\btry\s*\{|[{}()]")
_MOST_LINES_DROPPED = 20


def parse_snippet(code: str) -> SourceFile:
    """A file whose first type holds the snippet's methods, or else `SourceError`."""
    return parse(f"class Snippet {{ {code}\n}}", Path("Snippet.java"))


def parse_damaged(code: str) -> SourceFile:
    """As much of a snippet as is Java. Some of PromptSmell's are cut short or hold error text."""
    lines = _EXTRACTOR_NOISE.sub("\n", code).split("\n")
    for kept in range(len(lines), max(0, len(lines) - _MOST_LINES_DROPPED), -1):
        head = "\n".join(lines[:kept])
        try:
            return parse_snippet(head + _closers(head))
        except SourceError:
            continue
    return parse_snippet("")


def _closers(code: str) -> str:
    """What closes the brackets left open. A spare semicolon is harmless anywhere but before a `)`."""
    unclosed = []
    for token in map(bytes.decode, _BRACKET.findall(masked(code.encode(errors="replace")).code)):
        if token[-1] in "{(":
            unclosed.append({"(": ");", "{": "};"}.get(token, "} finally {};"))
        elif token in "})" and unclosed:
            unclosed.pop()
    return "\n" + "".join(reversed(unclosed)).replace(";)", ")")
