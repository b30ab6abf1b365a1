"""Identifiers and prose as lower-case words, each with the shape that restores its spelling."""

import re
from functools import lru_cache
from typing import NamedTuple

LOWER, CAPITAL, UPPER = range(3)
JOINED = 3  # added to the case of a word that has no space before it
SHAPES = 6

IDENTIFIER = re.compile(r"[^\W\d]\w*")
_CHUNK = re.compile(r"(\s*)(\w+|\S)")
_LETTERS = re.compile(r"\w+")
_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")


class Word(NamedTuple):
    text: str
    shape: int
    stem: str


@lru_cache(1 << 16)
def stem(word: str) -> str:
    """A rough root, the same for `copy`, `copies` and `copied`."""
    return _ENDING.sub("", word)


@lru_cache(1 << 16)
def _split_chunk(chunk: str, joined: bool) -> tuple[Word, ...]:
    parts = (chunk.isascii() and _WORD.findall(chunk)) or [chunk]
    words = []
    for part in parts:
        case = UPPER if part[:2].isupper() and len(part) > 1 else CAPITAL if part[0].isupper() else LOWER
        shape = case + JOINED if joined else case
        words.append(Word(part.lower(), shape, stem(part.lower())))
        joined = True
    return tuple(words)


def split(text: str) -> list[Word]:
    """The words and punctuation marks of a text."""
    return [word for space, chunk in _CHUNK.findall(f" {text}") for word in _split_chunk(chunk, not space)]


@lru_cache(1 << 16)
def name_stems(identifier: str) -> tuple[str, ...]:
    return tuple(word.stem for word in _split_chunk(identifier, False)) if identifier else ()


def stems(text: str) -> set[str]:
    return {stem for identifier in IDENTIFIER.findall(text) for stem in name_stems(identifier)}


def plain_words(text: str) -> list[str]:
    """Lower-case words without punctuation: the form in which sentences are counted and compared."""
    return [word for chunk in _LETTERS.findall(text) for word in _plain_chunk(chunk)]


@lru_cache(1 << 18)
def _plain_chunk(chunk: str) -> tuple[str, ...]:
    return tuple(word.text for word in _split_chunk(chunk, False) if word.text.isalnum())


# The stems of what any method's name implies.
FILLER = frozenset(
    stem(word)
    for word in """get gets getter return returns retrieve obtain set sets setter create creates construct
    constructor instantiate initialize build make check test determine indicate tell true false otherwise if
    has have not or and given specified supplied provided passed new instance object value values method
    property field attribute variable flag current default class using use used associated all it that
    s""".split()
)
