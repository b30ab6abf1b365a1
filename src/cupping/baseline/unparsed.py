"""Old code that cannot be parsed. Its findings are unknown, so today's are matched with its text."""

from cupping.baseline.entry import Entry
from cupping.baseline.shape import bare_code, hashes_in, phrase_hashes, words_in

_NEARLY_ALL = 0.8


class UnparsedCode:
    def __init__(self, content: bytes) -> None:
        # Without its NULs, UTF-16 reads as ASCII does.
        content = content.replace(b"\0", b"")
        # Comments cannot be told from code after one that is left open, so the text is read both ways.
        readings = [words_in(content), words_in(bare_code(content.decode(errors="replace")))]
        self._words = set(readings[0])
        self._phrases = {each for words in readings for each in phrase_hashes(words)}

    def holds(self, entry: Entry) -> bool:
        """Whether it has a finding's name, and nearly all of its code."""
        is_named = entry.is_of_initializer or entry.name.encode() in self._words
        found = [int(each, 16) in self._phrases for each in hashes_in(entry.phrases)]
        return is_named and sum(found) >= _NEARLY_ALL * len(found)
