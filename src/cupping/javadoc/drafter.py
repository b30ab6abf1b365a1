"""From parsed files to draft comments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cupping.index import ProjectIndex
from cupping.java import Method, SourceFile
from cupping.javadoc.composing import compose, is_draft_sentence, is_evidence, taken_apart
from cupping.javadoc.layout import Style, render
from cupping.javadoc.placement import place_for
from cupping.javadoc.restatement import restates
from cupping.javadoc.reuse import borrowed_descriptions
from cupping.javadoc.selection import Selection
from cupping.javadoc.skips import INCLUDABLE, Skip
from cupping.javadoc.style import style_of
from cupping.summaries import Library, Summarizer
from cupping.summaries.summarizer import Wanted

MIN_CONFIDENCE = 0.6
_MOST_PARAMETERS = 255  # As in Java. Each is worded by comparing it with all the others.


@dataclass(frozen=True)
class Draft:
    """What `doc` makes of one method. `line` and `column` are those of its name.

    `comment` is whole lines, each ending in a line feed, to be inserted at the start of line `insert_at`.
    It `replaces` that many lines above, which hold an empty doc comment.
    It is empty where `skipped` gives a reason, and so is `summary` where the model was not asked. `doubt`
    says why the summary may be false.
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


class Drafter:
    """Drafts with a model. Its `library` trusts no comment that could be a draft."""

    def __init__(self, summarizer: Summarizer, index: ProjectIndex | None = None) -> None:
        self._summarizer = summarizer
        self.library = Library(index, is_evidence)

    def draft(self, source: SourceFile, method: Method) -> Draft:
        """For a method that the user points at, saved or not: it is skipped only if it can have no draft."""
        return self.drafts([source], lambda _, each: each is method, frozenset(INCLUDABLE), 0.0)[0]

    def drafts(
        self,
        files: Sequence[SourceFile],
        wanted: Wanted,
        include: frozenset[Skip] = frozenset(),
        min_confidence: float = MIN_CONFIDENCE,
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
        styles: dict[SourceFile, Style] = {}
        predictions = self._summarizer.predict(files, self.library, lambda _, method: method in open_places)
        for source, method, said in predictions:
            draft = replace(
                drafts[method],
                summary=said.sentence,
                confidence=round(said.confidence, 3),
                doubt=said.doubt,
            )
            if draft.confidence < min_confidence or not is_draft_sentence(said.sentence):
                drafts[method] = replace(draft, skipped=Skip.UNSURE)
            elif Skip.RESTATEMENTS not in include and restates(said.sentence, method):
                drafts[method] = replace(draft, skipped=Skip.RESTATEMENTS)
            elif Skip.DOUBTFUL not in include and draft.doubt:
                drafts[method] = replace(draft, skipped=Skip.DOUBTFUL)
            else:
                if source not in styles:
                    styles[source] = style_of(source)
                file = self.library.outline(source)
                borrowed = borrowed_descriptions(
                    method, file.members[open_places[method]], file, self.library
                )
                drafts[method] = _written_out(draft, method, borrowed, styles[source])
        return list(drafts.values())

    def _wanted(self, source: SourceFile, wanted: Wanted) -> Iterator[tuple[int, Method, Iterator[Skip]]]:
        selection = Selection(source, self.library)
        for index, method in enumerate(source.methods):
            if wanted(source, method):
                yield index, method, selection.objections(method, index)


def method_of(draft: Draft, source: SourceFile) -> Method:
    method = source.named_at(draft.line, draft.column)
    assert isinstance(method, Method)
    return method


def reworded(draft: Draft, source: SourceFile, sentence: str) -> Draft:
    """The draft with another summary, given in plain text, and the `@return` that follows from it."""
    sentence = " ".join(sentence.split())
    sentence += "" if sentence.endswith((".", "!", "?")) else "."
    method = method_of(draft, source)
    return _written_out(
        replace(draft, summary=sentence, doubt=None), method, taken_apart(draft.comment)[1], style_of(source)
    )


def _written_out(draft: Draft, method: Method, borrowed: dict[str, str], style: Style) -> Draft:
    if len(method.parameters) > _MOST_PARAMETERS or not (place := place_for(method)):
        return replace(draft, skipped=Skip.NO_ROOM)
    comment = render(compose(method, draft.summary, borrowed), place.indent, style)
    if style.markdown and place.below_slashes:
        comment = f"\n{comment}"  # Else the slashes would be its first line.
    comment = in_characters_of(method.text.written, comment)
    return replace(draft, comment=comment, insert_at=place.line, replaces=place.replaces)


def in_characters_of(file: bytes, comment: str) -> str:
    """A character that the file has nowhere may be beyond its encoding, so it is written as an escape."""

    def written(found: re.Match[str]) -> str:
        units = found[0].encode("utf-16-be").hex(" ", 2).split()
        return found[0] if found[0].encode() in file else "".join(f"\\u{unit}" for unit in units)

    return re.sub(r"[^\x00-\x7f]", written, comment)
