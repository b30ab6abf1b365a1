"""Tells a sentence that only spells out a method's signature."""

from cupping.java import Method
from cupping.javadoc.borrowing import own_stems, unfamiliar
from cupping.summaries.words import FILLER


def restates(sentence: str, method: Method) -> bool:
    """Whether it has no word beyond filler, the method's heading and its class's name."""
    heading = (method.name, method.return_type, *map(" ".join, method.parameters))
    return not unfamiliar(sentence, own_stems(method.owner.name, *heading) | FILLER)
