"""A summarizer's folder: two ONNX graphs, a tokenizer and a card."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cupping.cards import CardKind
from cupping.summaries.confidence import confidence, signs
from cupping.summaries.context import Context
from cupping.summaries.encoding import encode
from cupping.summaries.graphs import DECODER_FILE, ENCODER_FILE, Graph
from cupping.summaries.guards import CUT_OFF, Guards
from cupping.summaries.paper_encoding import PaperInput
from cupping.summaries.search import BEAM, LONGEST_OUTPUT, Hypothesis, search
from cupping.summaries.spelling import Speller, words_of
from cupping.summaries.vocabulary import TOKENIZER_FILE, Vocabulary
from cupping.summaries.words import LOWER, split

SUMMARIZER = CardKind(
    "summarizer",
    1,
    (ENCODER_FILE, DECODER_FILE, TOKENIZER_FILE),
    "checksums",
    "summarizer",
    "cupping lab train",
)
SHIPPED = Path(__file__).parent / "shipped"
_UNSURE, _MUCH_BORROWED = 0.25, 0.15


class Prediction(NamedTuple):
    """`context` is what the model read, and `rejected` holds likelier sentences with the guards' reasons.

    Where the guards rejected every sentence, `hypothesis` is None and `sentence` only spells out the name.
    """

    sentence: str
    confidence: float
    context: Context
    hypothesis: Hypothesis | None
    signs: dict[str, float]
    rejected: tuple[tuple[str, str], ...]


def _is_suspect(said: Prediction) -> bool:
    """Whether comments may have misled the model: no sentence passed, or an unsure one borrows much."""
    is_loan = said.confidence < _UNSURE and said.signs.get("borrowed", 0) > _MUCH_BORROWED
    return (is_loan or not said.hypothesis) and said.context != said.context.cold()


class Model:
    beam = BEAM

    def __init__(self, folder: Path, threads: int = 1) -> None:
        with SUMMARIZER.reading(folder) as card:
            self.weights = {str(name): float(weight) for name, weight in card["confidence"].items()}
            self.paper = PaperInput(**card["paper_input"]) if card.get("paper_input") else None
        self.vocabulary = Vocabulary.load(folder)
        self._graphs, self._threads = (Graph(folder / ENCODER_FILE), Graph(folder / DECODER_FILE)), threads

    def predict(self, contexts: Sequence[Context]) -> list[Prediction]:
        """One sentence for each context. It does not depend on the other contexts."""
        predictions = self._attempt(contexts)
        # Nearly every fault is copied from a comment, so a second attempt sees none.
        again = [at for at, first in enumerate(predictions) if _is_suspect(first)]
        for at, second in zip(again, self._attempt([contexts[at].cold() for at in again]), strict=True):
            first = predictions[at]
            if not first.hypothesis or second.confidence > first.confidence:
                predictions[at] = second._replace(rejected=first.rejected + second.rejected)
        return predictions

    def candidates(self, contexts: Sequence[Context], beam: int) -> list[Iterator[Prediction]]:
        """For each context, the sentences that pass the guards, the likeliest first, and last the name."""
        encoded = self.paper.encode if self.paper else encode
        inputs = [encoded(context, self.vocabulary) for context in contexts]
        found = search(*self._graphs, inputs, beam, self._threads)
        return list(map(self._passing, contexts, found))

    def _attempt(self, contexts: Sequence[Context]) -> list[Prediction]:
        return list(map(next, self.candidates(contexts, self.beam)))

    def _passing(self, context: Context, hypotheses: list[Hypothesis]) -> Iterator[Prediction]:
        guards, speller = Guards(context, self.vocabulary), Speller(context)
        rejected: tuple[tuple[str, str], ...] = ()
        for hypothesis in sorted(hypotheses, key=lambda hypothesis: -hypothesis.merit):
            words = words_of(hypothesis, self.vocabulary)
            sentence = speller.sentence(words)
            fault = guards.fault(words) if hypothesis.finished else CUT_OFF
            if fault and not self.paper:  # The paper has no guards.
                rejected += ((sentence, fault),)
            else:
                measured = signs(hypothesis, words, context)
                yield Prediction(
                    sentence, confidence(measured, self.weights), context, hypothesis, measured, rejected
                )
        name = [word._replace(shape=LOWER) for word in split(context.name)[:LONGEST_OUTPUT]]
        yield Prediction(speller.sentence(name), 0.0, context, None, {}, rejected)
