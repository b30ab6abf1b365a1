"""Source text as the compiler's lexer sees it, and the mapping back to the user's lines and columns."""

import re
from bisect import bisect_right
from codecs import utf_16_be_decode
from itertools import accumulate
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.lazy import lazy
from cupping.java.lexing import masked

# A backslash pair is matched so that its second half cannot start an escape (JLS 3.3). No token begins
# within a run of escapes beyond ASCII, so the run is translated as one.
_ESCAPE = re.compile(
    rb"\\(?:\\|u+00[0-7]%(x)b|u+%(x)b{4}(?:\\u+(?!00[0-7])%(x)b{4})*)" % {b"x": rb"[0-9a-fA-F]"}
)
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_STRIDE = 1024


class Position(NamedTuple):
    """A 1-based line, and a 1-based column counted in characters."""

    line: int
    column: int


class Text:
    """A file's text in UTF-8.

    `written` has uniform line ends, and `data` has its escapes translated too. `code` is `data` with its
    comments and literals masked.
    """

    def __init__(self, source: str) -> None:
        written = source.removeprefix("\ufeff").encode(errors="replace")
        if b"\r" in written:
            written = written.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        self.written = written
        # From each offset of `data` in `_escape_ends` on, `written` is ahead by that entry of `_shifts`.
        self._escape_ends = [0]
        self._shifts = [0]
        escaped = b"\\" in written and b"\\u" in written
        self.data = _ESCAPE.sub(self._translate, written) if escaped else written
        self.code, self.unclosed = masked(self.data)

    def of(self, node: Node) -> str:
        return self.between(node.start_byte, node.end_byte)

    def between(self, start: int, end: int) -> str:
        return self.data[start:end].decode(errors="replace")

    def line(self, offset: int) -> int:
        """The user's line that holds an offset of `data`."""
        return bisect_right(self._line_starts, self._written_offset(offset))

    def written_lines(self, lines: range) -> list[str]:
        """The user's lines with these numbers, without their ends."""
        start = self._line_starts[lines.start - 1]
        end = self._line_starts[lines.stop - 1] - 1 if lines.stop <= len(self._line_starts) else None
        return self.written[start:end].decode(errors="replace").split("\n")

    def position(self, offset: int) -> Position:
        line = self.line(offset)
        start, end = self._line_starts[line - 1], self._written_offset(offset)
        if end - start < _STRIDE:
            return Position(line, self._characters(start, end) + 1)
        return Position(line, self._characters_before(end) - self._characters_before(start) + 1)

    @lazy
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, (self.written + b"\n").splitlines(keepends=True)))][:-1]

    def _characters(self, start: int, end: int) -> int:
        return len(self.written[start:end].translate(None, _CONTINUATION_BYTES))

    def _characters_before(self, offset: int) -> int:
        """Counted from the last multiple of `_STRIDE`, so that a long line is not read again each time."""
        return self._strides[offset // _STRIDE] + self._characters(offset - offset % _STRIDE, offset)

    @lazy
    def _strides(self) -> list[int]:
        starts = range(0, len(self.written), _STRIDE)
        return [0, *accumulate(self._characters(start, start + _STRIDE) for start in starts)]

    def _written_offset(self, offset: int) -> int:
        return min(offset + self._shifts[bisect_right(self._escape_ends, offset) - 1], len(self.written))

    def _translate(self, escape: re.Match[bytes]) -> bytes:
        units = escape[0].translate(None, b"\\u")
        if not units:
            return escape[0]
        characters = utf_16_be_decode(bytes.fromhex(units.decode()), "replace", True)[0]
        translated = characters.replace("\r", "\n").encode()
        self._shifts.append(self._shifts[-1] + len(escape[0]) - len(translated))
        self._escape_ends.append(escape.end() - self._shifts[-1])
        return translated
