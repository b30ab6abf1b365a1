"""The language model's input. Training and inference both build it here."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from tokenizers import Tokenizer

from cupping.java.lexing import without_comments
from cupping.learned.facts import Facts

MASK, SOFT = "[MASK]", "[SOFT]"
TEMPLATES = {
    "P1": ("The method has", MASK, " code smell."),
    "P2": (SOFT, SOFT, SOFT, MASK, SOFT, SOFT, "."),
    "P3": (SOFT, SOFT, SOFT, MASK, " code smell."),
    "none": (),
}
_MEASURED = " It has {parameters} parameters, {branches} branches and {lines} lines."
_MOST_CHARACTERS_A_TOKEN = 16


class Wording(NamedTuple):
    """How a prompt is written.

    With `measured`, it states the method's measures. With `excerpt`, a method that is too long keeps its most
    suspicious lines, its start and its end, and not just its start.
    """

    template: str
    tokens: int
    measured: bool
    excerpt: bool


class Prompter:
    """Builds prompts. A soft token is a learned vector with no word, and gets an id after the tokenizer's."""

    def __init__(self, tokenizer: Tokenizer, mask_id: int, wording: Wording) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # So that `[SEP]` in the code is read as plain text.
        self.tokenizer, self.mask_id, self.wording = tokenizer, mask_id, wording
        self.first_soft_id: int = tokenizer.get_vocab_size()
        self.soft_tokens = self.answer_position = 0
        frame = tokenizer.encode("").ids
        self._opening, self._closing = frame[:1], frame[1:]
        for part in TEMPLATES[wording.template]:
            if part == MASK:
                self.answer_position = len(self._opening)
                self._opening.append(mask_id)
            elif part == SOFT:
                self._opening.append(self.first_soft_id + self.soft_tokens)
                self.soft_tokens += 1
            else:
                self._opening += self.pieces(part)

    def pieces(self, text: str) -> list[int]:
        """The tokens of a text, as far as a prompt could hold them."""
        head = text[: self.wording.tokens * _MOST_CHARACTERS_A_TOKEN]
        return list(self.tokenizer.encode(head, add_special_tokens=False).ids)

    def ids(self, facts: Facts, places: Sequence[int] = ()) -> list[int]:
        """The prompt for a method. `places` are the offsets in its code that an excerpt should show."""
        opening = self._opening + (
            self.pieces(_MEASURED.format(**facts.measures)) if self.wording.measured else []
        )
        room = self.wording.tokens - len(opening) - len(self._closing)
        if self.wording.excerpt:
            code = self._excerpt(facts.code, places, room)
        else:
            code = self.pieces(" " + " ".join(without_comments(facts.code).split()))
        return opening + code[:room] + self._closing

    def _excerpt(self, code: str, places: Sequence[int], room: int) -> list[int]:
        lines = [" ".join(line.split()) for line in without_comments(code).split("\n")]
        written = code.encode()
        telling = [without_comments(written[:place].decode()).count("\n") for place in places[:3]]
        kept: dict[int, list[int]] = {}
        for number in _by_interest(len(lines), telling):
            if number not in kept and 0 <= number < len(lines) and lines[number]:
                kept[number] = self.pieces(f" {lines[number]}")[:room]
                room -= len(kept[number])
                if not room:
                    break
        return [piece for number in sorted(kept) for piece in kept[number]]


def _by_interest(count: int, telling: list[int]) -> Iterator[int]:
    """Line numbers in the order to keep them: those around `telling`, then from both ends inwards."""
    yield from (line + step for line in telling for step in (0, 1, -1))
    yield from chain.from_iterable((number, count - 1 - number) for number in range(count))
