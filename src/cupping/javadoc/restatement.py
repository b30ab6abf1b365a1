"""Tells a sentence that only spells out a method's name."""

from cupping.java import Method
from cupping.javadoc.borrowing import own_stems, unfamiliar
from cupping.summaries.words import FILLER


def restates(sentence: str, method: Method) -> bool:
    """Whether it has no word beyond filler and the words of the name and the return type."""
    return not unfamiliar(sentence, own_stems(method.name, method.return_type) | FILLER)
