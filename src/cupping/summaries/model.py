"""A summarizer's folder: two ONNX graphs, a tokenizer and a card."""

from collections.abc import Sequence
from pathlib import Path

from cupping.cards import CardKind
from cupping.summaries.choosing import Prediction, choose, least_confidence
from cupping.summaries.confidence import Source
from cupping.summaries.context import Context
from cupping.summaries.encoding import encode
from cupping.summaries.graphs import DECODER_FILE, ENCODER_FILE, Graph
from cupping.summaries.naming import Name, names_of
from cupping.summaries.paper_encoding import PaperInput
from cupping.summaries.search import BEAM, Hypothesis, search
from cupping.summaries.vocabulary import TOKENIZER_FILE, Vocabulary

SUMMARIZER = CardKind(
    name="summarizer",
    format=1,
    files=(ENCODER_FILE, DECODER_FILE, TOKENIZER_FILE),
    checksums_key="checksums",
    noun="summarizer",
    command="cupping lab train",
)
SHIPPED = Path(__file__).parent / "shipped"
_NAMING_BEAM = 4


class Model:
    beam = BEAM

    def __init__(self, folder: Path, threads: int = 1) -> None:
        with SUMMARIZER.reading(folder) as card:
            self.paper = PaperInput(**card["paper_input"]) if card.get("paper_input") else None
            self.can_name = bool(card["recipe"].get("naming_share"))
        # The paper's models always give their likeliest sentence.
        self.checks_truth = not self.paper
        self.vocabulary = Vocabulary.load(folder)
        self._graphs, self._threads = (Graph(folder / ENCODER_FILE), Graph(folder / DECODER_FILE)), threads

    def predict(self, contexts: Sequence[Context]) -> list[Prediction]:
        """One sentence for each context. It does not depend on the other contexts."""
        predictions = self._attempt(contexts)
        # False words are often copied from a comment, so where all sentences were rejected, try again without
        # comments.
        again = [
            at
            for at, first in enumerate(predictions)
            if first.source is Source.NAME and first.context != first.context.cold()
        ]
        for at, second in zip(again, self._attempt([contexts[at].cold() for at in again]), strict=True):
            rejected = dict(predictions[at].rejected + second.rejected)
            rejected.pop(second.sentence, None)
            predictions[at] = second._replace(rejected=tuple(rejected.items()))
        return predictions

    def names(self, contexts: Sequence[Context]) -> list[list[Name]]:
        """For each context of `naming_context`, names for its method, the likeliest first."""
        if not self.can_name:
            return [[] for _ in contexts]
        return [names_of(found, self.vocabulary) for found in self.hypotheses(contexts, _NAMING_BEAM)]

    def hypotheses(self, contexts: Sequence[Context], beam: int) -> list[list[Hypothesis]]:
        encoded = self.paper.encode if self.paper else encode
        inputs = [encoded(context, self.vocabulary) for context in contexts]
        return search(*self._graphs, inputs, beam, self._threads)

    def _attempt(self, contexts: Sequence[Context]) -> list[Prediction]:
        found = zip(contexts, self.hypotheses(contexts, self.beam), strict=True)
        return [
            choose(
                context, hypotheses, self.vocabulary, least_confidence(context) if self.checks_truth else 0
            )
            for context, hypotheses in found
        ]
