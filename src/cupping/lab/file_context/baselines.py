"""Summaries that need no network."""

from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import pairwise_distances_argmin

from cupping.lab.corpus.store import Example
from cupping.summaries.context import Context
from cupping.summaries.words import plain_words


def names(contexts: Sequence[Context]) -> list[str]:
    return [" ".join(plain_words(context.name)) for context in contexts]


def retrieved(contexts: Sequence[Context], training: Sequence[Example]) -> list[str]:
    """The sentence of the training method whose code is nearest, by the cosine of TF-IDF vectors."""
    vectorizer = TfidfVectorizer(analyzer=plain_words, sublinear_tf=True)
    trained_on = vectorizer.fit_transform(example.context.code for example in training)
    asked = vectorizer.transform(context.code for context in contexts)
    return [training[row].sentence for row in pairwise_distances_argmin(asked, trained_on, metric="cosine")]
