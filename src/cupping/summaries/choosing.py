"""Picks, among the sentences that the search found, the likeliest one that is probably true."""

from collections.abc import Iterator
from typing import NamedTuple

from cupping.summaries.confidence import Source, confidence, objection
from cupping.summaries.context import Context
from cupping.summaries.search import LONGEST_OUTPUT, Hypothesis
from cupping.summaries.sentences import LINKS, Sentence, sentence_of
from cupping.summaries.signs import Inspector
from cupping.summaries.spelling import Speller
from cupping.summaries.vocabulary import Vocabulary
from cupping.summaries.words import LOWER, Word, split

# A reader checks a short method at a glance, but takes the sentence for a long one on trust.
_LEAST_FOR_SHORT, _LEAST_FOR_LONG = 0.3, 0.64
_LONG_LINES = 10
_ARTICLES = ("a", "an", "the")


class Prediction(NamedTuple):
    """A sentence, and what lies behind it.

    `context` is what the model read, and `doubt` is what speaks most against the sentence. `rejected` has
    likelier sentences, each with its reason. Only the model's own sentences have a `hypothesis`, and
    `words` then has as many of its words as were kept. `llm_fault` says why a language model that was asked
    did not supply the sentence.
    """

    sentence: str
    confidence: float
    source: Source
    context: Context
    doubt: str | None = None
    rejected: tuple[tuple[str, str], ...] = ()
    hypothesis: Hypothesis | None = None
    words: tuple[Word, ...] = ()
    llm_fault: str | None = None


def least_confidence(context: Context) -> float:
    """What a sentence about this method needs in order to be shown."""
    return _LEAST_FOR_LONG if context.code.count("\n") + 1 >= _LONG_LINES else _LEAST_FOR_SHORT


def choose(
    context: Context, hypotheses: list[Hypothesis], vocabulary: Vocabulary, least: float
) -> Prediction:
    """The first candidate with a confidence of `least` or more, or else the name in plain words."""
    inspector, speller = Inspector(context), Speller(context)
    rejected: dict[str, str] = {}
    ranked = sorted(hypotheses, key=lambda hypothesis: -hypothesis.merit)
    for hypothesis, sentence in candidates(ranked, inspector, vocabulary):
        if least and not (hypothesis.finished and sentence.is_whole):
            continue
        signs = inspector.signs(sentence)
        text, sure = speller.sentence(sentence.words), confidence(Source.MODEL, signs)
        doubt = objection(Source.MODEL, signs)
        if sure >= least:
            passed_over = tuple(rejected.items())
            return Prediction(
                text, sure, Source.MODEL, context, doubt, passed_over, hypothesis, tuple(sentence.words)
            )
        rejected.setdefault(text, doubt or "the model is unsure of its words")
    name = plain_name(context, sentence_of(ranked[0], vocabulary).words)
    return Prediction(name, confidence(Source.NAME, {}), Source.NAME, context, None, tuple(rejected.items()))


def inherited(sentence: str, context: Context) -> Prediction:
    return Prediction(sentence, confidence(Source.INHERITED, {}), Source.INHERITED, context)


def candidates(
    ranked: list[Hypothesis], inspector: Inspector, vocabulary: Vocabulary
) -> Iterator[tuple[Hypothesis, Sentence]]:
    """Each sentence, the part of it that the code bears out, and the part that the name bears out."""
    for hypothesis in ranked:
        sentence = sentence_of(hypothesis, vocabulary)
        yield hypothesis, sentence
        for doubtful in (inspector.unsupported, inspector.beyond_name):
            if shorter := sentence.cut_before(doubtful(sentence.words)):
                yield hypothesis, shorter


def plain_name(context: Context, likeliest: list[Word]) -> str:
    """The name's words. Where the model's sentence opens with them too, it lends its verb and article."""
    speller = Speller(context)
    if context.returns.endswith("constructor"):
        return speller.sentence(split(f"creates a new {context.name}"))
    words = [word._replace(shape=LOWER) for word in split(context.name)[:LONGEST_OUTPUT]]
    opening = [word.stem for word in likeliest[:3]]
    is_verb_and_object = len(words) > 1 and words[-1].text not in LINKS
    if is_verb_and_object and opening[::2] == [words[0].stem, words[1].stem] and opening[1] in _ARTICLES:
        words[:1] = likeliest[:2]
    return speller.sentence(words)
