"""Adapts a neighbour's sentence to the target by swapping the words in which their names differ."""

from difflib import SequenceMatcher
from functools import lru_cache

from cupping.summaries.words import JOINED, Word, split


def swap_names(sentence: list[Word], theirs: str, ours: str) -> list[Word]:
    """`Gets the top margin`, going from `getTop` to `getLeft`, becomes `Gets the left margin`."""
    for old, new in _differences(theirs, ours):
        stems = [word.stem for word in sentence]
        for start in range(len(stems)):
            if stems[start : start + len(old)] == old:
                shape = sentence[start].shape
                spaced = [word._replace(shape=0) for word in new]
                inside_identifier = start + 1 < len(stems) and sentence[start + 1].shape > JOINED
                words = list(new) if shape >= JOINED or inside_identifier else spaced
                words[:1] = [word._replace(shape=shape) for word in words[:1]]
                sentence = sentence[:start] + words + sentence[start + len(old) :]
                break
    return sentence


@lru_cache(1 << 12)
def _differences(theirs: str, ours: str) -> list[tuple[list[str], list[Word]]]:
    if theirs == ours:
        return []
    old, new = [word.stem for word in split(theirs)], split(ours)
    differences = []
    for kind, i, j, k, m in SequenceMatcher(None, old, [word.stem for word in new], False).get_opcodes():
        if kind == "replace" and i == 0 and min(j, m) > 1:
            # A sentence puts an article between the verb and the rest.
            differences += [(old[:1], new[:1]), (old[1:j], new[1:m])]
        elif kind == "insert" and 0 < i < len(old):
            differences.append((old[i : i + 1], new[k : m + 1]))
        elif kind == "insert" and i > 1:
            differences.append((old[i - 1 : i], new[k - 1 : m]))
        elif kind in ("replace", "delete"):
            differences.append((old[i:j], new[k:m]))
    return differences
