"""From parsed files to their comments with the missing tags added. It needs no model."""

from collections.abc import Iterator, Sequence
from functools import cache

from cupping.index import ProjectIndex
from cupping.java import SourceFile
from cupping.java.doc_comment import own_sentence
from cupping.javadoc.completing import completed, missing_tags
from cupping.javadoc.drafter import MOST_PARAMETERS, Draft, in_characters_of
from cupping.javadoc.reuse import borrowed_descriptions
from cupping.javadoc.selection import Selection
from cupping.javadoc.skips import Skip
from cupping.javadoc.style import style_of
from cupping.summaries import Library
from cupping.summaries.summarizer import Wanted

_FOR_NEW_COMMENTS = frozenset((Skip.DOCUMENTED, Skip.NO_ROOM, Skip.COMMENTED))


class Completer:
    def __init__(self, index: ProjectIndex | None = None) -> None:
        self.library = Library(index)

    def drafts(
        self, files: Sequence[SourceFile], wanted: Wanted, include: frozenset[Skip]
    ) -> Iterator[Draft]:
        """One for each wanted method whose comment lacks a tag. `include` has the reasons to overlook."""
        style, overlooked = cache(style_of), include | _FOR_NEW_COMMENTS
        for source in files:
            selection = Selection(source, self.library)
            for index, method in enumerate(source.methods):
                if not wanted(source, method) or len(method.parameters) > MOST_PARAMETERS:
                    continue
                if any(skip not in overlooked for skip in selection.objections(method, index)):
                    continue
                facts = tuple(fact for fact in self.library.facts(source, method) if not fact.internal)
                if not missing_tags(method, facts, {}):
                    continue
                file = self.library.outline(source)
                borrowed = borrowed_descriptions(method, file.members[index], file, self.library)
                if found := completed(method, missing_tags(method, facts, borrowed), style(source).width):
                    comment, lines = in_characters_of(source.text.written, found[0]), found[1]
                    place = source.path, method.line, method.column, method.name
                    summary = own_sentence(method.doc)
                    yield Draft(*place, summary, 1.0, comment, lines.stop, replaces=len(lines), facts=facts)
