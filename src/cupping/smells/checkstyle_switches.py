"""Reads the comments that switch Checkstyle off and on.

Checkstyle's own filter looks for `CHECKSTYLE:OFF` and `CHECKSTYLE:ON`, in capitals, anywhere in each line of
a comment, and ignores the rest of the line. Many projects configure other spellings, and names of rules.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_STANDARD = re.compile(r"CHECKSTYLE:(?P<state>OFF|ON)(?P<rest>.*)")
_CONFIGURED = re.compile(
    r"[\s/*@]*+checkstyle[.:] ?(?P<state>off|on|stop|resume)\b(?P<rest>.*)", re.IGNORECASE
)
_MARGIN = re.compile(r"[\s/*]*")
_LIST = re.compile(r"[\s:(\[]*+([\w:]++(?:[\s,|]++[\w:]++)*+)")
# All but four of Checkstyle's rules have several words in their name.
_RULE = re.compile(
    r"checkstyle:\w+|[A-Z]\w{0,40}?(?:[a-z][A-Z]|[A-Z][a-z])\w*|Header|Indentation|Regexp|Translation"
)


class Switch(NamedTuple):
    """`line` counts from the comment's first, which is 0. With no `rules`, it switches them all.

    A switch that is `in_prose` follows other words, so it may be a mere mention.
    """

    line: int
    off: bool
    rules: list[str]
    in_prose: bool


def switches(comment: str, known_rules: frozenset[str]) -> Iterator[Switch]:
    """`known_rules` are in lower case, and so are those of a switch."""
    for line, text in enumerate(comment.split("\n")):
        standard = _STANDARD.search(text)
        if not (found := standard or _CONFIGURED.match(text)):
            continue
        listed = _LIST.match(found["rest"])
        words = re.findall(r"[\w:]+", listed[1]) if listed else []
        names_rules = bool(words) and (words[0].lower() in known_rules or bool(_RULE.fullmatch(words[0])))
        if words and not (standard or names_rules or words[0].lower() == "all"):
            continue  # As in "Checkstyle: off by default".
        yield Switch(
            line,
            off=found["state"].lower() in ("off", "stop"),
            rules=[word.lower() for word in words] if names_rules else [],
            in_prose=not _MARGIN.fullmatch(text[: found.start()]),
        )
