"""Code as a row of steps, worded so that a copy reads the same as its original.

A step ends at each `;`, `{` and `}`. It is read from masked text, which is far quicker than walking the tree.
"""

import re
from functools import lru_cache
from itertools import accumulate

_WORD = rb"[\w$\x80-\xff]++"
# A name takes along the dot before it and the bracket after it, which tell a member from a variable.
_TOKEN = re.compile(
    rb'\.?\d[\w.]*+|(?:(?:this\s*+)?\.\s*+|::\s*+)?%b(?:\s*+\()?|"["\n]*+' % _WORD
    + rb"|[-+*/%&|^!=<>]=|&&|\|\||\+\+|--|->|\S"
)
_VALUE = re.compile(rb'\.?\d|"|(?:true|false|[A-Z][A-Z\d_]*+)$')
_VARIABLE = re.compile(rb" [a-z_$\x80-\xff][\w$\x80-\xff]*+")
_KEYWORDS = frozenset(
    b"assert boolean break byte case catch char class continue default do double else finally float for if"
    b" instanceof int long new null return short super switch this throw try var void while yield".split()
)
_STEP_END = re.compile(rb"[;{}]")
_LONG_STEP = 24


def tokens_of(masked: bytes) -> list[bytes]:
    return _TOKEN.findall(masked)


def named_steps(tokens: list[bytes]) -> list[bytes]:
    """Each step is its tokens with a space before each, and `0` for a literal or a constant."""
    return b"".join(map(_named, tokens)).split(b"\n")[:-1]


def unnamed_steps(tokens: list[bytes]) -> list[bytes]:
    """The same, with `0` for each variable too."""
    return b"".join(map(_unnamed, tokens)).split(b"\n")[:-1]


def step_lines(masked: bytes, first_line: int, last_line: int) -> tuple[list[int], list[int]]:
    """The first and the last line of each step, for code that lies on these lines."""
    parts = _STEP_END.split(masked)[:-1]
    lasts = list(accumulate((part.count(b"\n") for part in parts), initial=first_line))[1:]
    firsts = [last - part.lstrip().count(b"\n") for part, last in zip(parts, lasts, strict=True)]
    if lasts[-1] > last_line:  # A Unicode escape has made a line end that the user's text does not have.
        return [min(line, last_line) for line in firsts], [min(line, last_line) for line in lasts]
    return firsts, lasts


def ends_statement(worded: list[bytes]) -> list[bool]:
    """False for each step that opens a block, or is a part of a `for` loop's heading."""
    in_heading = [step.endswith(b";") and b" for (" in step and b" : " not in step for step in worded]
    return [
        not (step.endswith(b"{") or first or second)
        for step, first, second in zip(worded, in_heading, [False, *in_heading], strict=False)
    ]


def weight(step: bytes) -> int:
    """Its tokens. What a long step repeats counts once, as the items of a list or a chain of like calls."""
    if (count := step.count(b" ")) <= _LONG_STEP:
        return count
    tokens = step.split()
    return len(set(zip(tokens, tokens[1:], tokens[2:], strict=False)))


@lru_cache(1 << 15)
def _named(token: bytes) -> bytes:
    token = b"".join(token.split()).removeprefix(b"this.")
    if _VALUE.match(token):
        return b" 0"
    if token == b"final":
        return b""
    if _STEP_END.match(token):
        return b" %b\n" % token
    return b" " + token.replace(b".", b". ").replace(b"(", b" (").strip()


@lru_cache(1 << 15)
def _unnamed(token: bytes) -> bytes:
    named = _named(token)
    return b" 0" if _VARIABLE.fullmatch(named) and token not in _KEYWORDS else named
