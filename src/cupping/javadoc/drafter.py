"""From parsed files to draft comments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from cupping.facts import Fact
from cupping.index import ProjectIndex
from cupping.java import Method, SourceFile, Type
from cupping.javadoc.composing import compose, is_draft_sentence, is_evidence, taken_apart
from cupping.javadoc.layout import Style, render
from cupping.javadoc.name_sentence import bare_name, name_sentence
from cupping.javadoc.placement import place_for
from cupping.javadoc.restatement import restates
from cupping.javadoc.returns import has_result_text
from cupping.javadoc.reuse import borrowed_descriptions
from cupping.javadoc.selection import Selection
from cupping.javadoc.skips import INCLUDABLE, Skip
from cupping.javadoc.style import style_of
from cupping.javadoc.type_comments import compose_for_type, is_type_evidence
from cupping.javadoc.worth import has_telling_fact
from cupping.summaries import Library, Summarizer
from cupping.summaries.confidence import Source, confidence
from cupping.summaries.summarizer import Wanted

if TYPE_CHECKING:
    from cupping.summaries.choosing import Prediction

MIN_CONFIDENCE = 0.85
# A language model's sentence says more than the name, so its confidence is lower. The bar is lower too, since
# the user asked for such sentences.
MIN_REPLY_CONFIDENCE = 0.4
MOST_PARAMETERS = 255  # As in Java. Each is worded by comparing it with all the others.


@dataclass(frozen=True)
class Draft:
    """What `doc` makes of one method. `line` and `column` are those of its name.

    `comment` is whole lines, each ending in a line feed, to be inserted at the start of line `insert_at`.
    It `replaces` that many lines above, which hold an empty doc comment or the one that it completes.
    It is empty where `skipped` gives a reason, and so is `summary` where the model was not asked. `doubt`
    says why the summary may be false. `source` and `llm_fault` are as in `Summary`.
    """

    path: Path
    line: int
    column: int
    name: str
    summary: str = ""
    confidence: float = 0.0
    comment: str = ""
    insert_at: int = 0
    skipped: Skip | None = None
    doubt: str | None = None
    replaces: int = 0
    facts: tuple[Fact, ...] = ()
    source: str | None = None
    llm_fault: str | None = None


class Drafter:
    """Drafts with a model. Its `library` trusts no comment that could be a draft."""

    def __init__(self, summarizer: Summarizer, index: ProjectIndex | None = None) -> None:
        self._summarizer = summarizer
        self.library = Library(
            index, is_evidence, is_type_evidence if summarizer.has_language_model else None
        )

    def draft(self, source: SourceFile, method: Method) -> Draft:
        """For a method that the user points at, saved or not: it is skipped only if it can have no draft."""
        return self.drafts([source], lambda _, each: each is method, frozenset(INCLUDABLE), 0.0, 0.0)[0]

    def drafts(
        self,
        files: Sequence[SourceFile],
        wanted: Wanted,
        include: frozenset[Skip] = frozenset(),
        min_confidence: float = MIN_CONFIDENCE,
        min_reply_confidence: float = MIN_REPLY_CONFIDENCE,
    ) -> list[Draft]:
        """One for each wanted method, in source order. `include` has the reasons to overlook."""
        drafts: dict[Method, Draft] = {}
        open_places: dict[Method, int] = {}
        for source in files:
            for index, method, objections in self._wanted(source, wanted):
                skipped = next((skip for skip in objections if skip not in include), None)
                drafts[method] = Draft(source.path, method.line, method.column, method.name, skipped=skipped)
                if not skipped:
                    open_places[method] = index
        style = cache(style_of)
        predictions = self._summarizer.predict(
            files, self.library, lambda _, method: method in open_places, min_reply_confidence
        )
        for source, method, said in predictions:
            facts = tuple(fact for fact in self.library.facts(source, method) if not fact.internal)
            draft = replace(drafts[method], facts=facts, source=said.source.value, llm_fault=said.llm_fault)
            least = min_reply_confidence if said.source is Source.LLM else min_confidence
            draft = _judged(draft, method, said, include, least)
            if not draft.skipped:
                borrowed = self._borrowed(source, method, open_places[method])
                draft = written_out(draft, method, borrowed, style(source))
            drafts[method] = draft
        return list(drafts.values())

    def _borrowed(self, source: SourceFile, method: Method, index: int) -> dict[str, str]:
        file = self.library.outline(source)
        return borrowed_descriptions(method, file.members[index], file, self.library)

    def _wanted(self, source: SourceFile, wanted: Wanted) -> Iterator[tuple[int, Method, Iterator[Skip]]]:
        selection = Selection(source, self.library)
        for index, method in enumerate(source.methods):
            if wanted(source, method):
                yield index, method, selection.objections(method, index)


def _judged(
    draft: Draft, method: Method, said: "Prediction", include: frozenset[Skip], min_confidence: float
) -> Draft:
    """The draft with its summary, or the reason to skip it. Facts can do without the model's sentence."""
    draft = replace(draft, summary=said.sentence, confidence=round(said.confidence, 3), doubt=said.doubt)
    is_plain = said.source is Source.NAME or not is_draft_sentence(said.sentence)
    objection = None
    if Skip.RESTATEMENTS not in include and (is_plain or restates(said.sentence, method)):
        objection = Skip.RESTATEMENTS
    is_trusted = draft.confidence >= min_confidence and (not draft.doubt or Skip.DOUBTFUL in include)
    if not is_trusted and not objection:
        objection = Skip.UNSURE if draft.confidence < min_confidence else Skip.DOUBTFUL
    if objection and not has_telling_fact(method, draft.facts):
        return replace(draft, skipped=objection)
    if is_plain or not is_trusted:
        sentence = name_sentence(method, any(fact.subject == "this" for fact in draft.facts))
        if not sentence and Skip.RESTATEMENTS not in include:
            return replace(draft, skipped=Skip.UNSURE)
        sure = round(confidence(Source.NAME, {}), 3)
        draft = replace(
            draft,
            summary=sentence or bare_name(method),
            confidence=sure,
            doubt=None,
            source=Source.NAME.value,
        )
    if not is_draft_sentence(draft.summary):
        return replace(draft, skipped=Skip.UNSURE)
    if Skip.RESTATEMENTS in include or has_result_text(method, draft.summary, draft.facts):
        return draft
    return replace(draft, skipped=Skip.RESTATEMENTS)


def method_of(draft: Draft, source: SourceFile) -> Method | Type:
    """A language model's draft may be for a type."""
    method = source.named_at(draft.line, draft.column)
    assert isinstance(method, Method | Type)
    return method


def reworded(draft: Draft, source: SourceFile, sentence: str) -> Draft:
    """The draft with another summary, given in plain text, and the `@return` that follows from it."""
    sentence = " ".join(sentence.split())
    sentence += "" if sentence.endswith((".", "!", "?")) else "."
    method = method_of(draft, source)
    return written_out(
        replace(draft, summary=sentence, doubt=None), method, taken_apart(draft.comment)[1], style_of(source)
    )


def written_out(draft: Draft, method: Method | Type, borrowed: dict[str, str], style: Style) -> Draft:
    if (isinstance(method, Method) and len(method.parameters) > MOST_PARAMETERS) or not (
        place := place_for(method)
    ):
        return replace(draft, skipped=Skip.NO_ROOM)
    if isinstance(method, Type):
        comment = render(compose_for_type(method, draft.summary), place.indent, style)
    else:
        comment = render(compose(method, draft.summary, borrowed, draft.facts), place.indent, style)
    if style.markdown and place.below_slashes:
        comment = f"\n{comment}"  # Else the slashes would be its first line.
    comment = in_characters_of(method.text.written, comment)
    return replace(draft, comment=comment, insert_at=place.line, replaces=place.replaces)


def in_characters_of(file: bytes, comment: str) -> str:
    """Escapes each character that the file does not already have, since its encoding may lack it."""

    def written(found: re.Match[str]) -> str:
        units = found[0].encode("utf-16-be").hex(" ", 2).split()
        return found[0] if found[0].encode() in file else "".join(f"\\u{unit}" for unit in units)

    return re.sub(r"[^\x00-\x7f]", written, comment)
