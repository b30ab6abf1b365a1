"""The sentences that the search offers, and shorter ones cut from them."""

from collections.abc import Set
from itertools import pairwise
from typing import NamedTuple

from cupping.summaries.search import Hypothesis
from cupping.summaries.vocabulary import CONTINUES, Vocabulary
from cupping.summaries.words import Word, stem

# A phrase that opens with one of these can mostly be dropped.
LINKS = frozenset(
    "of to for from in into on at by with without as and or using based that which if when via , (".split()
)
# No sentence can end on one of these.
NEEDS_MORE = frozenset(
    "a an the these those its of at by as and or if given specified whether which when than using has have "
    "was will , ; ( - /".split()
)
_FEWEST_KEPT_WORDS = 3


class Sentence(NamedTuple):
    """`surprises` has minus the log probability of each word and, unless it was cut, of the end."""

    words: list[Word]
    surprises: list[float]

    @property
    def is_whole(self) -> bool:
        """False where it breaks off in a phrase, a bracket or a quotation."""
        texts = [word.text for word in self.words]
        is_balanced = texts.count("(") == texts.count(")") and texts.count('"') % 2 == 0
        return len(texts) > 1 and texts[-1] not in NEEDS_MORE and is_balanced

    def cut_before(self, stems: Set[str]) -> "Sentence | None":
        """The sentence without the phrase that holds the first of these stems, and all that follows."""
        first = next((at for at, word in enumerate(self.words) if word.stem in stems), 0)
        for end in range(first, _FEWEST_KEPT_WORDS - 1, -1):
            last = self.words[end - 1].text
            if self.words[end].text in LINKS and last not in LINKS and last not in NEEDS_MORE:
                return Sentence(self.words[:end], self.surprises[:end])
        return None


def sentence_of(hypothesis: Hypothesis, vocabulary: Vocabulary) -> Sentence:
    """Joins the pieces into words."""
    spelled: list[tuple[str, int]] = []
    totals = [0.0]
    pieces = map(vocabulary.text, hypothesis.pieces)
    for piece, shape, total in zip(pieces, hypothesis.shapes, hypothesis.totals, strict=True):
        if spelled and piece.startswith(CONTINUES):
            spelled[-1] = (spelled[-1][0] + piece.removeprefix(CONTINUES), spelled[-1][1])
            totals[-1] = total
        else:
            spelled.append((piece.removeprefix(CONTINUES), shape))
            totals.append(total)
    surprises = [before - after for before, after in pairwise([*totals, hypothesis.log_probability])]
    return Sentence([Word(text, shape, stem(text)) for text, shape in spelled], surprises)
