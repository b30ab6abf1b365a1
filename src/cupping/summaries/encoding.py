"""A context as the numbers that the network reads. Training and inference both use `encode`."""

from collections.abc import Sequence, Set
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cupping.summaries.context import NEIGHBOURS_READ, UNNAMED, Context
from cupping.summaries.name_swapping import swap_names
from cupping.summaries.neighbours import Relation
from cupping.summaries.vocabulary import Vocabulary
from cupping.summaries.words import CAPITAL, LOWER, SHAPES, Word, split


class Segment(IntEnum):
    NAME = 0
    RETURNS = 1
    PARAMETERS = 2
    BODY = 3
    OWNER = 4
    SIBLINGS = 5
    CLASS_COMMENT = 6
    FIELD_COMMENT = 7
    PARAMETER_COMMENT = 8
    REMARK = 9
    ADAPTED = 10  # The first neighbour's sentence, after `swap_names`.
    NEIGHBOUR = 11  # From here on, each neighbour has one segment for its name and one for its sentence.


_MOST_PIECES = (12, 6, 16, 40, 9, 12, 12, 18, 14, 12, 20, 8, 24, 6, 18, 6, 16)
# With no name and no neighbours to read, there is room for more of the body.
_MOST_BODY_PIECES_FOR_NAMING = 72
_LAST_POSITION = max(_MOST_PIECES) - 1
_STRENGTHS = 10
# Flags for the other places in which a word occurs. They are summed into one number.
_IN_NAME, _IN_CODE, _IN_OWNER, _IN_COMMENTS, _DIFFERS = 1, 2, 4, 8, 16
# An input row holds a piece, then these features of it. A feature's values run from 0 to its size less 1.
FEATURE_SIZES = {
    "shape": SHAPES + 1,
    "segment": len(_MOST_PIECES),
    "position": _LAST_POSITION + 1,
    "flags": 32,
    "relation": len(Relation) + 1,
    "strength": _STRENGTHS + 1,
}
COLUMNS = 1 + len(FEATURE_SIZES)
SEGMENT_COLUMN = 2
_NOTHING: Set[str] = frozenset()


class _Part(NamedTuple):
    segment: int
    words: list[Word]
    differing: Set[str] = _NOTHING
    relation: int = 0
    strength: int = 0


def sentence_words(sentence: str) -> list[Word]:
    """A sentence's words, without the capital that only marks its start."""
    words = split(sentence)
    if words and words[0].shape == CAPITAL:
        words[0] = words[0]._replace(shape=LOWER)
    return words


def encode(context: Context, vocabulary: Vocabulary) -> NDArray[np.int32]:
    """One row of `COLUMNS` numbers for each piece of the input."""
    parts = _parts(context)
    flags: dict[str, int] = {}
    comments: dict[str, set[int]] = {}
    for part in parts:
        if part.segment <= Segment.OWNER:
            flag = (_IN_NAME, _IN_CODE, _IN_CODE, _IN_CODE, _IN_OWNER)[part.segment]
            for word in part.words:
                flags[word.stem] = flags.get(word.stem, 0) | flag
        elif part.segment not in (Segment.SIBLINGS, Segment.ADAPTED):
            for word in part.words:
                comments.setdefault(word.stem, set()).add(part.segment)
    rows: list[int] = []
    for segment, words, differing, relation, strength in parts:
        position, most = 0, _MOST_PIECES[segment]
        if segment == Segment.BODY and context.name == UNNAMED:
            most = _MOST_BODY_PIECES_FOR_NAMING
        for text, shape, stem in words:
            pieces = vocabulary.pieces(text)
            if position + len(pieces) > most:
                if position:
                    break
                pieces = pieces[:most]
            flag = flags.get(stem, 0)
            segments = comments.get(stem)
            if segments and segments != {segment}:  # A comment other than this one has the word.
                flag += _IN_COMMENTS
            if stem in differing:
                flag += _DIFFERS
            for piece in pieces:
                rows += (piece, shape, segment, min(position, _LAST_POSITION), flag, relation, strength)
                position += 1
                shape = SHAPES
    return np.array(rows, np.int32).reshape(-1, COLUMNS)


def pad(inputs: Sequence[NDArray[np.int32]], length: int) -> NDArray[np.int64]:
    """Inputs as one batch, filled with zeros to a length."""
    batch = np.zeros((len(inputs), length, inputs[0].shape[1]), np.int64)
    for row, rows in zip(batch, inputs, strict=True):
        row[: len(rows)] = rows
    return batch


def _parts(context: Context) -> list[_Part]:
    neighbours = context.neighbours[:NEIGHBOURS_READ]
    missing = set(neighbours[0].missing.split()) if neighbours else _NOTHING
    own = (context.name, context.returns, context.parameters, context.body, context.owner)
    parts = [_Part(segment, split(text), missing) for segment, text in enumerate(own)]
    siblings = split(context.siblings)
    parts.append(_Part(Segment.SIBLINGS, siblings[:6] if neighbours else siblings))
    notes = (context.class_comment, context.field_comment, context.parameter_comment, context.remark)
    parts += [_Part(at, sentence_words(text)) for at, text in enumerate(notes, Segment.CLASS_COMMENT) if text]
    for rank, neighbour in enumerate(neighbours):
        strength = 1 + min(max(int(neighbour.score * _STRENGTHS), 0), _STRENGTHS - 1)
        features = (set(neighbour.foreign.split()), neighbour.relation + 1, strength)
        sentence = sentence_words(neighbour.sentence)
        parts.append(_Part(Segment.NEIGHBOUR + 2 * rank, split(neighbour.name), *features))
        parts.append(_Part(Segment.NEIGHBOUR + 2 * rank + 1, sentence, *features))
        if rank == 0:
            adapted = swap_names(sentence, neighbour.name, context.name)
            adapted = swap_names(adapted, neighbour.owner, context.owner.partition(" ")[0])
            if adapted != sentence:
                parts.append(_Part(Segment.ADAPTED, adapted, *features))
    return parts
