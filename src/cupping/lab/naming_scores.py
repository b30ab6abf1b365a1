"""How near a model's names for methods come to their authors'."""

from collections.abc import Sequence
from statistics import fmean

from cupping.lab.corpus.store import Example
from cupping.summaries.model import Model
from cupping.summaries.words import plain_words


def naming_score(model: Model, examples: Sequence[Example]) -> float:
    """The mean F1, from 0 to 100, of the words in the model's first name for each method."""
    named = model.names([example.context for example in examples])
    pairs = zip(named, examples, strict=True)
    return 100 * fmean(_word_f1(names[0].text if names else "", example.sentence) for names, example in pairs)


def _word_f1(guess: str, name: str) -> float:
    guessed, wanted = set(plain_words(guess)), set(plain_words(name))
    return 2 * len(guessed & wanted) / (len(guessed) + len(wanted))
