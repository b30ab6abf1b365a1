"""Makes edits in a file's own bytes, and keeps its encoding and line ends."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cupping.edits.diff import Splice, spliced, unified_diff
from cupping.errors import SourceError
from cupping.files.safe_write import write_atomically
from cupping.java import SourceFile, decode, parse
from cupping.java.text import Position

_LINE_END = re.compile(r"\r\n?|\n")
_BOM = "\ufeff"
_BIG_ENDIAN = {"utf-16": codecs.BOM_UTF16_BE, "utf-32": codecs.BOM_UTF32_BE}

# Given the file before and after, it raises `SourceError` if the edits do more than they are meant to.
Verifier = Callable[[SourceFile, SourceFile], None]


class Edit(NamedTuple):
    """Replaces the text from `start` up to, but without, `end`. A line end in `text` is `\\n`."""

    start: Position
    end: Position
    text: str

    @classmethod
    def insertion(cls, place: Position, text: str) -> "Edit":
        return cls(place, place, text)


class Patch:
    """One file's edits, which must not overlap. `result` is the new content.

    Making a patch raises `SourceError` unless the result is valid Java that `verify` accepts.
    """

    def __init__(
        self, content: bytes, encoding: str, java: int | None, edits: Iterable[Edit], verify: Verifier
    ) -> None:
        name = codecs.lookup(encoding).name
        if name in _BIG_ENDIAN and content.startswith(_BIG_ENDIAN[name]):
            encoding = f"{name}-be"  # Python would write in the machine's own byte order.
        text = decode(content, encoding)
        replacements = list(_replacements(text, edits))
        try:
            self._splices = list(_splices(text, len(content), encoding, replacements))
        except UnicodeError as error:
            raise SourceError(f"the new text has a character that {encoding} lacks") from error
        self._content = content
        self.result = spliced(content, self._splices)
        new_text = _replaced(text, replacements)
        # In an encoding such as ISO-2022-JP, an edit can change how the bytes after it are read.
        if self.result.decode(encoding, "replace") != new_text:
            raise SourceError(f"the edit would garble text in {encoding}")
        before = parse(text, java=java)
        try:
            after = parse(new_text, java=java)
        except SourceError as error:
            raise SourceError("the file would no longer be valid Java") from error
        verify(before, after)

    def diff(self, name: str) -> bytes:
        """`name` is the file's path, with forward slashes, from where the diff will be applied."""
        return unified_diff(name, self._content, self._splices)

    def write(self, path: Path) -> None:
        """Replace the file whole. Raises `CuppingError` if it no longer has the content that was patched."""
        write_atomically(path, self.result, replacing=self._content)


class _Replacement(NamedTuple):
    """An edit by offsets in the decoded text, with the file's line ends."""

    start: int
    end: int
    text: str


def _replacements(text: str, edits: Iterable[Edit]) -> Iterator[_Replacement]:
    ends = list(_LINE_END.finditer(text))
    starts = [int(text.startswith(_BOM)), *(end.end() for end in ends)]
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        start, end = (starts[line - 1] + column - 1 for line, column in (edit.start, edit.end))
        if not done <= start <= end:
            raise ValueError(f"{edit} overlaps another edit, or ends before it starts")
        done = end
        line_end = ends[max(edit.start.line - 2, 0)][0] if ends else "\n"
        yield _Replacement(start, end, edit.text.replace("\n", line_end))


def _splices(text: str, size: int, encoding: str, replacements: list[_Replacement]) -> Iterator[Splice]:
    """The replacements as byte offsets and bytes.

    Unchanged text is encoded only to find the offsets. Its own bytes are kept, because some encodings can
    write one character in two ways.
    """
    encoder = codecs.getincrementalencoder(encoding)()
    # An encoder may add a byte order mark that the file lacks.
    offset, done = size - len(text.encode(encoding)), 0
    for start, end, new in replacements:
        first = offset + len(encoder.encode(text[done:start]))
        offset, done = first + len(encoder.encode(text[start:end])), end
        yield Splice(first, offset, encoder.encode(new))


def _replaced(text: str, replacements: list[_Replacement]) -> str:
    pieces, done = [], 0
    for start, end, new in replacements:
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])
