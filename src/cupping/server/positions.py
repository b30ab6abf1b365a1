"""Converts between cupping's positions and the editor's, which count from 0, in UTF-16 or other units."""

import re

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from cupping.edits import Edit
from cupping.java.text import Position

# Not pygls's lines, which also end at a form feed or U+2028.
_LINE_END = re.compile(r"\r\n|\r|\n")
_NAME = re.compile(r"[^\s(<{/]*")
_BOM = "\ufeff"


class Positions:
    def __init__(self, text: str, codec: PositionCodec) -> None:
        self._lines = _LINE_END.split(text)
        self._codec = codec
        self._has_bom = text.startswith(_BOM)
        found = _LINE_END.search(text)
        self._newline = found[0] if found else "\n"

    def ours(self, position: lsp.Position) -> Position:
        found = self._codec.position_from_client_units(self._lines, position)
        line = min(position.line, len(self._lines) - 1)
        return Position(line + 1, found.character + 1 - self._skipped(line))

    def theirs(self, position: Position) -> lsp.Position:
        line = min(position.line, len(self._lines)) - 1
        before = self._lines[line][: position.column - 1 + self._skipped(line)]
        return lsp.Position(line, self._codec.client_num_units(before))

    def name_at(self, line: int, column: int) -> lsp.Range:
        """The range of the name that starts at a position."""
        name = _NAME.match(self._lines[line - 1], column - 1 + self._skipped(line - 1))
        end = Position(line, column + len(name[0] if name else ""))
        return lsp.Range(self.theirs(Position(line, column)), self.theirs(end))

    def text_edit(self, edit: Edit) -> lsp.TextEdit:
        span = lsp.Range(self.theirs(edit.start), self.theirs(edit.end))
        return lsp.TextEdit(span, _LINE_END.sub(self._newline, edit.text))

    def _skipped(self, line: int) -> int:
        """The editor counts a byte order mark as a character of the first line, and cupping does not."""
        return 1 if self._has_bom and line == 0 else 0
