"""Names new methods: from the comment above their code, or else from the summarizer's guesses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cupping.java import Method, SourceFile
from cupping.java.behaviour import Analysis
from cupping.java.behaviour.classes import Class
from cupping.java.moving.supertypes import Names
from cupping.javadoc.phrases import PREPOSITIONS
from cupping.refactoring.headings import name_from
from cupping.refactoring.planning import PLACEHOLDER, Helper
from cupping.refactoring.wording import Wording
from cupping.summaries import Library, Summarizer
from cupping.summaries.context import UNNAMED, Context, first_remark, nearby_names, own_code
from cupping.summaries.llm.prompts import NAME, UNNAMED_METHOD, Question
from cupping.summaries.llm.replies import Ask
from cupping.summaries.naming import Name
from cupping.summaries.words import name_stems, plain_words, stem

_FOR_HEADING, _FOR_REPLY, _FOR_SUFFIX = 100, 20, 0.3
_TELLING_PARAMETERS = 3


class Namer:
    """Without a library only one file is known. With `ask`, each new method is sent to a language model."""

    def __init__(
        self, summarizer: Summarizer | None = None, library: Library | None = None, ask: Ask | None = None
    ) -> None:
        self._summarizer, self._library, self._ask = summarizer, library, ask

    def class_of(self, source: SourceFile, method: Method) -> Class:
        return (self._library.analysis if self._library else Analysis()).member(source, method).owner

    def name(self, source: SourceFile, host: Method, helpers: Sequence[Helper], taken: set[str]) -> None:
        """Gives each helper a name if one is found, and adds it to those `taken` in the file."""
        names = Names(self.class_of(source, host))
        # A method is known by what it calls, so the innermost ones are named first.
        for level in reversed(list(_levels(helpers))):
            answers = zip(self._guesses(source, host, level), self._replies(host, level), strict=True)
            for helper, (guesses, reply) in zip(level, answers, strict=True):
                scores = _scores(helper, host, guesses, reply, names)
                free = (name for name in scores if names.is_free(name) and name not in taken)
                helper.name = max(free, key=scores.__getitem__, default=None)
                helper.confidence = next(
                    (round(each.chance, 3) for each in guesses if each.text == helper.name), None
                )
                taken.add(helper.name or "")

    def _replies(self, host: Method, helpers: list[Helper]) -> list[str]:
        if not self._ask:
            return [""] * len(helpers)
        place = f"It is a part of `{host.owner.name}.{host.name}`"
        questions = [
            Question(NAME, _named(each.body.piece.method.code, each), (place, *_conditions(each)))
            for each in helpers
        ]
        return [each.sentence for each in self._ask(questions)]

    def _guesses(self, source: SourceFile, host: Method, helpers: list[Helper]) -> list[list[Name]]:
        if not self._summarizer or not self._library or self._summarizer.reads_whole_files:
            return [[] for _ in helpers]
        return self._summarizer.names([_context(source, host, each, self._library) for each in helpers])


def _levels(helpers: Sequence[Helper]) -> Iterator[list[Helper]]:
    while helpers:
        yield list(helpers)
        helpers = [inner for each in helpers for inner in each.body.helpers]


def _named(code: str, helper: Helper) -> str:
    """Some of a helper's code, with the names of those that it calls."""
    inner = {each.placeholder: each.name for each in helper.body.helpers}
    return PLACEHOLDER.sub(lambda found: inner.get(found[0]) or UNNAMED_METHOD, code)


def _conditions(helper: Helper) -> list[str]:
    return (
        [f"It is called under `{' '.join(helper.label.split())}`"]
        if helper.label.endswith(("{", ":", ")"))
        else []
    )


def _context(source: SourceFile, host: Method, helper: Helper, library: Library) -> Context:
    file, method = library.outline(source), helper.body.piece.method
    member = file.members[source.methods.index(host)]
    body = _named(method.body, helper)
    new = replace(member, parameters=method.parameters, return_type=method.return_type)
    siblings = " ".join((host.name, *nearby_names(member, file)))
    return own_code(method, new, body)._replace(name=UNNAMED, siblings=siblings, remark=first_remark(body))


def _scores(helper: Helper, host: Method, guesses: list[Name], reply: str, names: Names) -> dict[str, float]:
    """A comment's name comes first. One that a supertype out of sight could have is made particular."""
    scores = Wording(helper, host, guesses).names()
    if reply:
        scores[reply] = _FOR_REPLY
    if headed := name_from(helper.comment):
        scores[headed] = _FOR_HEADING
    types = [each.type for each in helper.body.piece.method.parameters]
    if not names.may_clash(types):
        return scores
    safe = {}
    for name, score in scores.items():
        # A comment may well repeat the name of an inherited method, and a model the usual one for some types.
        nouns = name_stems(name)[1:]
        is_own = len(nouns) > 1 and not set(nouns) <= set(name_stems(" ".join(types)))
        if name != headed and (is_own or len(types) >= _TELLING_PARAMETERS):
            safe[name] = score
        elif names.is_free(name):
            safe[_particular(name, host)] = score * _FOR_SUFFIX
    return safe


def _particular(name: str, host: Method) -> str:
    """A name that tells of the method or class that it serves, as no library's would."""
    for other in (host.name, host.owner.name):
        words = [word for word in plain_words(other) if stem(word) not in name_stems(name)]
        if words and words[-1] not in PREPOSITIONS:
            return f"{name}For{''.join(map(str.capitalize, words[-2:]))}"
    return f"{name}Locally"
