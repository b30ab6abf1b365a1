"""Draft comments for types, which only a language model can describe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cupping.java import SourceFile, Type
from cupping.java.public_api import is_test, is_visible
from cupping.javadoc.borrowing import own_stems, unfamiliar
from cupping.javadoc.composing import is_draft_sentence
from cupping.javadoc.drafter import Draft, written_out
from cupping.javadoc.placement import place_for
from cupping.javadoc.skips import Skip
from cupping.javadoc.style import style_of
from cupping.summaries import Library, Summarizer
from cupping.summaries.words import FILLER


def type_drafts(
    types: Sequence[tuple[SourceFile, Type]],
    summarizer: Summarizer,
    library: Library,
    include: frozenset[Skip],
    min_confidence: float,
) -> Iterator[Draft]:
    """A draft or a skip for each of the types that the language model is asked about."""
    wanted = {type_ for source, type_ in types if include.issuperset(_objections(source, type_))}
    files = list(dict.fromkeys(source for source, _ in types))
    for source, type_, said in summarizer.predict_types(
        files, library, lambda _, each: each in wanted, min_confidence
    ):
        draft = Draft(
            source.path, type_.line, type_.column, type_.name, said.sentence, round(said.confidence, 3)
        )
        draft = replace(draft, doubt=said.doubt, source=said.source.value, llm_fault=said.llm_fault)
        if said.llm_fault or not is_draft_sentence(said.sentence):
            yield replace(draft, skipped=Skip.UNSURE)
        elif Skip.RESTATEMENTS not in include and not unfamiliar(
            said.sentence, own_stems(type_.name) | FILLER
        ):
            yield replace(draft, skipped=Skip.RESTATEMENTS)
        elif Skip.DOUBTFUL not in include and said.doubt:
            yield replace(draft, skipped=Skip.DOUBTFUL)
        else:
            yield written_out(draft, type_, {}, style_of(source))


def _objections(source: SourceFile, type_: Type) -> Iterator[Skip]:
    if not is_visible(type_):
        yield Skip.PRIVATE
    if is_test(source):
        yield Skip.TESTS
    if not (place := place_for(type_)):
        yield Skip.NO_ROOM
    elif place.commented:
        yield Skip.COMMENTED
