"""Turns drafts into edits, and proves that these change nothing but the comments."""

import re
from collections.abc import Sequence

from cupping.edits import Edit, Patch
from cupping.errors import SourceError
from cupping.java import SourceFile
from cupping.java.doc_comment import parse_doc
from cupping.java.lexing import comments_in
from cupping.java.text import Position
from cupping.javadoc.drafter import Draft

# The compiler refuses one even in a comment.
_BROKEN_ESCAPE = re.compile(r"(?<!\\)(?:\\\\)*\\u++(?![0-9a-fA-F]{4})")


def edit_for(draft: Draft) -> Edit:
    return Edit(Position(draft.insert_at - draft.replaces, 1), Position(draft.insert_at, 1), draft.comment)


def patch_for(content: bytes, encoding: str, java: int | None, drafts: Sequence[Draft]) -> Patch:
    """Raises `SourceError` if the drafts would do more than document their methods."""
    if any(_BROKEN_ESCAPE.search(draft.comment) for draft in drafts):
        raise SourceError("a comment has a `\\u` that is no Unicode escape")
    edits = map(edit_for, drafts)
    return Patch(content, encoding, java, edits, lambda before, after: _verify(before, after, drafts))


def _verify(before: SourceFile, after: SourceFile, drafts: Sequence[Draft]) -> None:
    if _code(before) != _code(after):
        raise SourceError("its code would change")
    drafted = {(draft.line, draft.column) for draft in drafts}
    for old, new in zip((*before.methods, *before.types), (*after.methods, *after.types), strict=True):
        expected = _only_adds(old.doc, new.doc) if (old.line, old.column) in drafted else new.doc == old.doc
        if not expected:
            raise SourceError(f"`{old.name}` would not have the doc comment that is meant for it", old.line)


def _only_adds(old: str | None, new: str | None) -> bool:
    """Whether there is a comment now, with all the text of any that there was."""
    if not old or not new:
        return bool(new)
    before, after = parse_doc(old), parse_doc(new)
    return before.description.split() == after.description.split() and set(before.tags) <= set(after.tags)


def _code(source: SourceFile) -> tuple[list[bytes], list[bytes]]:
    """The text outside comments as the compiler's lexer reads it, and again with its literals' extent."""
    data = source.text.data
    edges = [0, *(edge for comment in comments_in(data) for edge in comment.span()), len(data)]
    parts = (data[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return b" ".join(parts).split(), source.text.code.split()
