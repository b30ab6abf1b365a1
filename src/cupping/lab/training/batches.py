"""Batches of examples, with comments hidden at random so that one model serves any code base."""

import math
import random
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from cupping.lab.corpus.cleaning import is_long
from cupping.lab.corpus.store import Example, Split
from cupping.lab.networks.layers import IGNORED
from cupping.lab.networks.paper import SUMMARY_POSITIONS
from cupping.lab.training.recipe import Recipe
from cupping.summaries.context import Context
from cupping.summaries.encoding import encode, pad, sentence_words
from cupping.summaries.paper_encoding import PaperInput
from cupping.summaries.search import LONGEST_OUTPUT
from cupping.summaries.vocabulary import END, PAD, START, START_LONG, Vocabulary
from cupping.summaries.words import plain_words

_BATCHES_SORTED_TOGETHER = 256
_LIKE_LENGTH = 4


class Batch(NamedTuple):
    inputs: Tensor
    outputs: Tensor
    shapes: Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device) for tensor in self))


class Coder(NamedTuple):
    """Turns examples into numbers for the `cupping` architecture or, given `paper`, for the paper's."""

    vocabulary: Vocabulary
    paper: PaperInput | None

    def input(self, context: Context, seed: int = 0) -> NDArray[np.int32]:
        return (
            self.paper.encode(context, self.vocabulary, seed)
            if self.paper
            else encode(context, self.vocabulary)
        )

    def output(self, sentence: str) -> list[tuple[int, int]]:
        """Each piece and its shape."""
        pieces = [(START_LONG if is_long(sentence) else START, IGNORED)]
        for word in sentence_words(" ".join(plain_words(sentence)) if self.paper else sentence):
            for at, piece in enumerate(self.vocabulary.pieces(word.text)):
                pieces.append((piece, IGNORED if at else word.shape))
        return [*pieces, (END, IGNORED)][: SUMMARY_POSITIONS if self.paper else LONGEST_OUTPUT + 1]


def partly_documented(context: Context, chance: random.Random) -> Context:
    """The context with some of its comments gone."""
    kept = chance.choice((0.4, 0.5, 0.6, 0.9))

    def sometimes(comment: str, share: float) -> str:
        return comment if chance.random() < share else ""

    return context._replace(
        class_comment=sometimes(context.class_comment, 0.7),
        field_comment=sometimes(context.field_comment, 0.9),
        parameter_comment=sometimes(context.parameter_comment, kept),
        remark=sometimes(context.remark, 0.9),
        neighbours=tuple(neighbour for neighbour in context.neighbours if chance.random() < kept),
    )


def endless(
    summaries: Split, names: Split, coder: Coder, recipe: Recipe, rank: int, ranks: int, skip: int
) -> Iterator[Batch]:
    """One process's batches, the same on every run, from batch number `skip` on."""
    per_pool = min(_BATCHES_SORTED_TOGETHER, -(-len(summaries) // recipe.batch_size))
    name_count = round(per_pool * recipe.batch_size * recipe.naming_share)
    summary_count = per_pool * recipe.batch_size - name_count
    first, skip = divmod(skip, per_pool)
    for pool in count(first):
        chance, turn = random.Random(f"{recipe.seed} {pool} {rank}"), pool * ranks + rank
        examples = [
            Example(
                context.cold() if chance.random() < recipe.cold_share else partly_documented(context, chance),
                said,
            )
            for context, said in summaries.take(
                _rows(turn * summary_count, summary_count, len(summaries), recipe.seed)
            )
        ]
        if name_count:
            examples += names.take(_rows(turn * name_count, name_count, len(names), recipe.seed))
        batches = batched(examples, coder, recipe.batch_size, seed=pool)
        # The same order in each process gives all of them batches of like length, so none waits.
        random.Random(f"{recipe.seed} {pool}").shuffle(batches)
        yield from batches[skip:]
        skip = 0


def _rows(start: int, size: int, total: int, seed: int) -> list[int]:
    """`size` row numbers from `start` on, in an endless series of passes that are each shuffled anew."""
    passes = range(start // total, (start + size - 1) // total + 1)
    order = np.concatenate([np.random.default_rng((seed, each)).permutation(total) for each in passes])
    return list(order[start % total :][:size].tolist())


def batched(examples: Iterable[Example], coder: Coder, size: int, seed: int = 0) -> list[Batch]:
    """Batches of examples of like length, so that little is padding."""
    encoded = [(coder.input(context, seed), coder.output(said)) for context, said in examples]
    encoded.sort(key=lambda pair: (len(pair[0]) // _LIKE_LENGTH, len(pair[1])))
    batches = []
    for start in range(0, len(encoded), size):
        inputs, outputs = zip(*encoded[start : start + size], strict=True)
        longest = max(map(len, outputs))
        padded = torch.tensor([output + [(PAD, IGNORED)] * (longest - len(output)) for output in outputs])
        # Round up to a multiple of 4: with few distinct lengths, the CPU's kernels can be reused.
        length = math.ceil(max(map(len, inputs)) / 4) * 4
        batches.append(
            Batch(torch.from_numpy(pad(inputs, length)), *(t.contiguous() for t in padded.unbind(2)))
        )
    return batches
