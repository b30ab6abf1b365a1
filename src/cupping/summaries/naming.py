"""The model's second task: to name a method from its body."""

import re
from functools import lru_cache
from math import exp
from typing import NamedTuple

from cupping.java import Method, SourceFile
from cupping.summaries.context import UNNAMED, Context, first_remark, nearby_names, own_code
from cupping.summaries.outline import Member, Outline
from cupping.summaries.search import Hypothesis
from cupping.summaries.sentences import sentence_of
from cupping.summaries.vocabulary import Vocabulary

_CALLED = re.compile(rb"(\w+)\s*\(|::\s*(\w+)")
_MOST_CALLERS = 2


class Name(NamedTuple):
    """`chance` is the model's probability of this very name."""

    text: str
    chance: float


def names_of(hypotheses: list[Hypothesis], vocabulary: Vocabulary) -> list[Name]:
    """The hypotheses that spell a name, in camel case, the best first."""
    names: dict[str, Name] = {}
    for hypothesis in sorted(hypotheses, key=lambda hypothesis: -hypothesis.merit):
        words = [word.text for word in sentence_of(hypothesis, vocabulary).words]
        text = "".join([*words[:1], *map(str.capitalize, words[1:])])
        if hypothesis.finished and text.isidentifier() and len(set(words)) == len(words):
            names.setdefault(text, Name(text, exp(hypothesis.log_probability)))
    return list(names.values())


def naming_context(source: SourceFile, method: Method, member: Member, file: Outline) -> Context:
    """What the model is told of a method whose name is hidden. Its callers come first among its siblings."""
    callers = [name for name in _callers(source).get(member.name, ()) if name != member.name]
    siblings = (*callers[:_MOST_CALLERS], *nearby_names(member, file))
    # A recursive call or a log message would give the name away.
    body = re.sub(rf"\b{re.escape(member.name)}\b", "", method.body)
    return own_code(method, member, body)._replace(
        name=UNNAMED, siblings=" ".join(dict.fromkeys(siblings)), remark=first_remark(body)
    )


@lru_cache(1)
def _callers(source: SourceFile) -> dict[str, list[str]]:
    """For each name that is called in the file, the methods that call it."""
    callers: dict[str, list[str]] = {}
    for method in source.methods:
        for called in {call or reference for call, reference in _CALLED.findall(method.masked_body)}:
            callers.setdefault(called.decode(), []).append(method.name)
    return callers
