"""Checks a language model's sentence for the same signs of falsehood as the shipped model's."""

import re
from collections.abc import Iterator

from cupping.summaries.choosing import Prediction
from cupping.summaries.confidence import Source, confidence, objection
from cupping.summaries.llm.replies import Fault, Reply
from cupping.summaries.sentences import Sentence
from cupping.summaries.signs import Inspector
from cupping.summaries.words import split

_LEAST_CONFIDENCE = 0.3


def judged(reply: Reply, fallback: Prediction, least: float = 0.0) -> Prediction:
    """The reply if it is likely true. Otherwise `fallback`, with the reason."""
    if reply.fault:
        return fallback._replace(llm_fault=reply.fault.value)
    inspector = Inspector(fallback.context)
    rejected: list[tuple[str, str]] = []
    for text, sentence in candidates(reply.sentence, inspector):
        signs = inspector.signs(sentence)
        sure, doubt = confidence(Source.LLM, signs), objection(Source.LLM, signs)
        if sure >= max(least, _LEAST_CONFIDENCE):
            return Prediction(text, sure, Source.LLM, fallback.context, doubt, tuple(rejected))
        rejected.append((text, doubt or Fault.UNLIKELY.value))
    return fallback._replace(rejected=(*rejected, *fallback.rejected), llm_fault=Fault.UNLIKELY.value)


def candidates(text: str, inspector: Inspector) -> Iterator[tuple[str, Sentence]]:
    """The sentence, and after it the part of it that the code bears out."""
    whole = Sentence(split(text.removesuffix(".")), [])
    yield text, whole
    shorter = whole.cut_before(inspector.unsupported(whole.words))
    if shorter and shorter.is_whole:
        # Cut only at a space or a comma, and not at the `Or` within `getOrDefault`.
        starts = (text[: gap.start()] for gap in re.finditer("[ ,]", text))
        if kept := next((start for start in starts if split(start) == shorter.words), None):
            yield f"{kept}.", shorter
