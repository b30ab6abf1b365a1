"""Puts comments into a file's bytes, and proves that nothing else has changed."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cupping.errors import SourceError
from cupping.java import SourceFile, decode, parse
from cupping.java.lexing import comments_in
from cupping.javadoc.drafter import Draft

_LINE_END = re.compile(r"\r\n?|\n")
# The compiler refuses one even in a comment.
_BROKEN_ESCAPE = re.compile(r"(?<!\\)(?:\\\\)*\\u++(?![0-9a-fA-F]{4})")
_BOM = "\ufeff"
_BIG_ENDIAN = {"utf-16": codecs.BOM_UTF16_BE, "utf-32": codecs.BOM_UTF32_BE}


class Insertion(NamedTuple):
    """Bytes to add at an offset."""

    offset: int
    content: bytes


def insertions(content: bytes, encoding: str, java: int, drafts: Iterable[Draft]) -> list[Insertion]:
    """The drafts in the file's encoding and line ends. `SourceError` if they would do more than document."""
    drafts = sorted(drafts, key=lambda draft: draft.insert_at)
    if any(_BROKEN_ESCAPE.search(draft.comment) for draft in drafts):
        raise SourceError("a comment has a `\\u` that is no Unicode escape")
    name = codecs.lookup(encoding).name
    if name in _BIG_ENDIAN and content.startswith(_BIG_ENDIAN[name]):
        encoding = f"{name}-be"  # Python would write in the machine's own byte order.
    text = decode(content, encoding)
    try:
        found = list(_encoded(text, len(content), encoding, drafts))
    except UnicodeError as error:
        raise SourceError(f"a comment has a character that {encoding} lacks") from error
    before = parse(text, java=java)
    try:
        after = parse(decode(inserted(content, found), encoding), java=java)
    except SourceError as error:
        raise SourceError("the file would no longer be valid Java") from error
    _verify(before, after, drafts)
    return found


def inserted(content: bytes, additions: Iterable[Insertion]) -> bytes:
    """`additions` are in the order of their offsets."""
    pieces, done = [], 0
    for offset, added in additions:
        pieces += [content[done:offset], added]
        done = offset
    return b"".join([*pieces, content[done:]])


def _encoded(text: str, size: int, encoding: str, drafts: Sequence[Draft]) -> Iterator[Insertion]:
    """The old text is encoded only to measure it: some encodings have two spellings for a character."""
    ends = list(_LINE_END.finditer(text))
    starts = [int(text.startswith(_BOM)), *(end.end() for end in ends)]
    encoder = codecs.getincrementalencoder(encoding)()
    # An encoder may add a byte order mark that the file lacks.
    offset, done = size - len(text.encode(encoding)), 0
    for draft in drafts:
        start = starts[draft.insert_at - 1]
        offset += len(encoder.encode(text[done:start]))
        done = start
        line_end = ends[max(draft.insert_at - 2, 0)][0] if ends else "\n"
        yield Insertion(offset, encoder.encode(draft.comment.replace("\n", line_end)))


def _verify(before: SourceFile, after: SourceFile, drafts: Sequence[Draft]) -> None:
    if _code(before) != _code(after):
        raise SourceError("its code would change")
    drafted = {(draft.line, draft.column) for draft in drafts}
    for old, new in zip(before.methods, after.methods, strict=True):
        expected = bool(new.doc) and not old.doc if (old.line, old.column) in drafted else new.doc == old.doc
        if not expected:
            raise SourceError(f"`{old.name}` would not have the doc comment that is meant for it", old.line)


def _code(source: SourceFile) -> tuple[list[bytes], list[bytes]]:
    """The text outside comments as the compiler's lexer reads it, and again with its literals' extent."""
    data = source.text.data
    edges = [0, *(edge for comment in comments_in(data) for edge in comment.span()), len(data)]
    parts = (data[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return b" ".join(parts).split(), source.text.code.split()
