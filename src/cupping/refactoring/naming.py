"""Asks the summarizer what a range does, and passes on only what it is sure of."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cupping.java import Method, SourceFile, Type
from cupping.java.lexing import without_comments
from cupping.java.records import Parameter
from cupping.javadoc.phrases import (
    AUXILIARIES,
    PREPOSITIONS,
    is_boolean,
    is_readable,
    spelled_out,
    stem_set,
    word_set,
)
from cupping.refactoring.records import Extraction
from cupping.summaries import Library, Summarizer
from cupping.summaries.context import Context, gather
from cupping.summaries.digest import digest
from cupping.summaries.words import name_stems, stems

_SURE_OF_NAME, _SURE_OF_SENTENCE = 0.6, 0.8
_BODY_CHARACTERS = 1500
_MEANINGLESS = word_set(
    "answer builder buffer data object out output res result results ret return temp tmp value"
)
_NUMBERS = word_set("short int long float double")
_TELLING_CALLS = "build|decode|encode|find|load|parse|read|resolve"
_PLAIN_STEMS = stem_set(
    "a all an and calculates gets given is its method new or returns specified that the this"
) | stem_set(" ".join(PREPOSITIONS))


class Namer:
    """The model needs a name to start from: that of the range's comment, or else one made from its output."""

    def __init__(self, summarizer: Summarizer, library: Library) -> None:
        self._summarizer, self._library = summarizer, library

    def named(self, source: SourceFile, method: Method, ranges: list[Extraction]) -> list[Extraction]:
        if self._summarizer.reads_whole_files:
            return ranges
        lines, first = method.code.split("\n"), method.start.line
        asked = {}
        for each in ranges:
            code = "\n".join(lines[each.line - first : each.end_line - first + 1])
            if name := each.name or _name_for_output(each, without_comments(code)):
                asked[each] = name, code
        if not asked:
            return ranges
        contexts = [self._context(source, method, each, *question) for each, question in asked.items()]
        sure = {}
        for (each, (name, code)), said in zip(
            asked.items(), self._summarizer.describe(contexts), strict=True
        ):
            # A sentence with words from elsewhere is about some other method.
            known = stems(" ".join((name, code, *(variable.type for variable in each.inputs)))) | _PLAIN_STEMS
            if said.source == "model" and said.confidence >= _SURE_OF_NAME and stems(said.sentence) <= known:
                summary = said.sentence if said.confidence >= _SURE_OF_SENTENCE else None
                sure[each] = replace(each, name=name, summary=summary, confidence=round(said.confidence, 3))
        return [sure.get(each, each) for each in ranges]

    def _context(
        self, source: SourceFile, method: Method, moved: Extraction, name: str, code: str
    ) -> Context:
        """The new method takes the old one's place, which keeps that one's comment from the model."""
        file = self._library.outline(source)
        member = replace(
            file.members[source.methods.index(method)],
            name=name,
            parameters=tuple(Parameter(each.type, each.name) for each in moved.inputs),
            return_type=moved.output.type
            if moved.output
            else method.return_type
            if moved.returns
            else "void",
            opening=f"{{{code[:_BODY_CHARACTERS]}{f' return {moved.output.name};' if moved.output else ''}}}",
        )
        body = without_comments(member.opening)
        context = gather(method, member, file, self._library)
        return context._replace(body=digest(body, (each.name for each in moved.inputs)), code=body)


def without_taken_names(ranges: list[Extraction], owner: Type) -> Iterator[Extraction]:
    taken = {name for name, _ in owner.overloads} if any(each.name for each in ranges) else set()
    for each in ranges:
        yield replace(each, name=None) if each.name in taken else each
        taken.add(each.name or "")


def _name_for_output(moved: Extraction, code: str) -> str | None:
    """A verb for how the output comes about, and the output's name if that says what it is."""
    output = moved.output
    if not output or output in moved.inputs or is_boolean(output.type):
        return None
    words = spelled_out(output.name)
    if not is_readable(words) or _MEANINGLESS.issuperset(words) or words[0] in AUXILIARIES:
        return None
    assigned = rf"\b{re.escape(output.name)}\s*=\s*"
    if call := re.search(rf"{assigned}(?:\w+\.)*({_TELLING_CALLS})", code):
        verb = call[1]
    elif re.search(rf"{assigned}new\b", code):
        verb = "create"
    else:
        verb = "compute" if output.type in _NUMBERS else "get"
    return (
        None
        if name_stems(verb)[0] in name_stems(output.name)
        else verb + output.name[0].upper() + output.name[1:]
    )
