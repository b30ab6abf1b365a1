"""A method's body as the few tokens that the model has room for."""

import re
from collections import Counter
from collections.abc import Iterable

from cupping.summaries.words import name_stems

_TOKEN = re.compile(r"\w+|[=!<>]=|&&|\|\||[-+*/%!=<>\[?]")
_NOISE = frozenset(("this", "final", "public", "extends"))
_NAME_AND_ROLE = re.compile(r"\b([^\W\d]\w+)\s*(\(|=(?!=))?")
_RETURNED = re.compile(r"\breturn\b([^;{]*)")
# Java's words that nearly every long body has.
_SYNTAX = _NOISE | frozenset(
    "if else return new try catch finally break continue case default instanceof null true false var "
    "int long boolean byte char short float double class".split()
)
_SHORT_BODY = 20
_MOST_IN_ORDER = 24
_MOST_TOKENS = 56
_MOST_RETURNED = 3
_MOST_CHARACTERS = 6000
_CALL_WEIGHT, _ASSIGNMENT_WEIGHT = 2.0, 1.5
_MOST_COUNTED_WORDS = 3


def tokens(code: str, dropped: str = "") -> list[str]:
    return [token for token in _TOKEN.findall(code) if token not in _NOISE and token not in dropped]


def digest(body: str, parameter_names: Iterable[str]) -> str:
    """A short body whole. For a long one, what it returns and then its names, the most telling first."""
    body = body[:_MOST_CHARACTERS]
    every = tokens(body)
    if len(every) <= _SHORT_BODY:
        return " ".join(every)
    distinct = list(dict.fromkeys(every))
    if len(distinct) <= _MOST_IN_ORDER:
        return " ".join(distinct)
    returned = _RETURNED.findall(body)
    chosen = ["return", *tokens(returned[-1], "<>")[:_MOST_RETURNED]] if returned else []
    covered = {stem for name in (*chosen, *parameter_names) for stem in name_stems(name)}
    for name in _by_weight(body):
        if not covered.issuperset(name_stems(name)):
            covered.update(name_stems(name))
            chosen.append(name)
    return " ".join(chosen[:_MOST_TOKENS])


def _by_weight(body: str) -> list[str]:
    """The body's names, the most informative first.

    A name weighs more if it is used often, is called or assigned, or has several words.
    """
    uses = Counter[str]()
    roles: dict[str, float] = {}
    for name, role in _NAME_AND_ROLE.findall(body):
        if name not in _SYNTAX:
            uses[name] += 1
            if role:
                roles[name] = _CALL_WEIGHT if role == "(" else _ASSIGNMENT_WEIGHT

    def weight(name: str) -> float:
        words = min(len(name_stems(name)), _MOST_COUNTED_WORDS)
        return roles.get(name, 1.0) * float((uses[name] * words) ** 0.5)

    return sorted(uses, key=weight, reverse=True)
