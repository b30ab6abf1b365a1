"""Beam search over batches of methods. Shapes: B methods, K hypotheses each, C candidates each, T steps."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, groupby
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cupping.summaries.encoding import pad
from cupping.summaries.graphs import Graph
from cupping.summaries.vocabulary import END, START

LONGEST_OUTPUT = 28
BEAM = 2
# The search goes on while an unfinished hypothesis could still beat the best finished one, supposing that
# this many further pieces had a probability of 1.
LOOKAHEAD = 2
_BATCH = 24
_MOST_THREADS = 8
_LENGTH_STEP = 8
_IMPOSSIBLE = -1e9
_LENGTH_BONUS, _USUAL_PIECES = 0.04, 11


class Hypothesis(NamedTuple):
    """Each piece has a shape, and a `focus`: the input that the pointer looked at most.

    `totals` has the log probability up to each piece.
    """

    pieces: list[int]
    shapes: list[int]
    focus: list[int]
    totals: list[float]
    log_probability: float
    finished: bool

    @property
    def score(self) -> float:
        """The mean log probability of the pieces and the end. The sum would favour short sentences."""
        return self.log_probability / (len(self.pieces) + 1)

    @property
    def merit(self) -> float:
        """The score with a bonus for length, by which hypotheses are ranked.

        Without the bonus, sentences are a tenth shorter than authors write.
        """
        return self.score + _LENGTH_BONUS * min(len(self.pieces), _USUAL_PIECES)


def search(
    encoder: Graph, decoder: Graph, inputs: Sequence[NDArray[np.int32]], beam: int = BEAM, threads: int = 1
) -> list[list[Hypothesis]]:
    """At least one hypothesis for each input."""

    def padded_length(number: int) -> int:
        # It depends on the input alone, so that the arithmetic is the same in any batch.
        return ceil(len(inputs[number]) / _LENGTH_STEP) * _LENGTH_STEP

    def run(batch: list[int]) -> list[list[Hypothesis]]:
        memory = encoder.run({"inputs": pad([inputs[number] for number in batch], padded_length(batch[0]))})
        return _Beams(decoder, dict(zip(encoder.outputs, memory, strict=True)), beam).run()

    order = sorted(range(len(inputs)), key=padded_length, reverse=True)
    alike = [list(group) for _, group in groupby(order, padded_length)]
    batches = [group[start : start + _BATCH] for group in alike for start in range(0, len(group), _BATCH)]
    with ThreadPoolExecutor(min(threads, _MOST_THREADS)) as pool:  # The graphs run without Python's lock.
        results = pool.map(run, batches) if threads > 1 else map(run, batches)
        found = dict(zip(order, chain.from_iterable(results), strict=True))
    return [found[number] for number in range(len(inputs))]


class _Beams:
    def __init__(self, decoder: Graph, memory: dict[str, NDArray[Any]], beam: int) -> None:
        size = len(next(iter(memory.values())))
        self.decoder, self.beam = decoder, beam
        self.memory_names = list(memory)
        self.feed = dict(memory)
        self.feed |= {"last": np.full((size, 1), START, np.int64), "parents": np.zeros(size, np.int64)}
        self.pasts = {name: shape for name, shape in decoder.input_shapes.items() if name.startswith("past")}
        self.feed |= {name: np.zeros((1, s[1], 0, s[3]), np.float32) for name, s in self.pasts.items()}
        self.found: list[list[Hypothesis]] = [[] for _ in range(size)]
        self.methods = np.arange(size)  # those still in the batch
        self.scores = np.zeros((size, 1))  # B K
        self.best = np.full(size, _IMPOSSIBLE / 1000)
        self.trails = np.zeros((size, 1, 3, LONGEST_OUTPUT), np.int64)  # B K (pieces, shapes, focus) T
        self.totals = np.zeros((size, 1, LONGEST_OUTPUT))  # B K T

    def run(self) -> list[list[Hypothesis]]:
        for step in range(LONGEST_OUTPUT):
            self.feed["step"] = np.array([step], np.int64)
            chances, pieces, shapes, focus, *presents = self.decoder.run(self.feed)
            self.feed.update(zip(self.pasts, presents, strict=True))
            self.trails[:, :, 1, step - 1] = shapes
            self.trails[:, :, 2, step] = focus
            totals = self.scores[..., None] + np.log(chances + 1e-30)  # B K C
            if step:
                self._finish(step, totals, pieces == END)
            if step == LONGEST_OUTPUT - 1 or not self._extend(
                step, np.where(pieces > END, totals, _IMPOSSIBLE), pieces
            ):
                break
        for row, method in enumerate(self.methods):
            if not self.found[method]:
                self._record(row, 0, step, self.scores[row, 0], finished=False)
        return self.found

    def _finish(self, step: int, totals: NDArray[np.float64], ending: NDArray[np.bool_]) -> None:
        for row, beam, candidate in np.argwhere(ending & (totals > _IMPOSSIBLE / 2)).tolist():
            total = totals[row, beam, candidate]
            self._record(row, beam, step, total, finished=True)
            self.best[row] = max(self.best[row], total / (step + 1))

    def _record(self, row: int, beam: int, length: int, total: float, finished: bool) -> None:
        pieces, shapes, focus = self.trails[row, beam, :, :length].tolist()
        totals = self.totals[row, beam, :length].tolist()
        self.found[self.methods[row]].append(
            Hypothesis(pieces, shapes, focus, totals, float(total), finished)
        )

    def _extend(self, step: int, totals: NDArray[np.float64], pieces: NDArray[np.int64]) -> bool:
        """Keep the best continuations. False once every method is settled."""
        size, beams, candidates = totals.shape
        rows = np.arange(size)[:, None]
        chosen = np.argsort(-totals.reshape(size, -1), 1, "stable")[:, : self.beam]
        parents = chosen // candidates
        self.scores = totals.reshape(size, -1)[rows, chosen]
        last = pieces.reshape(size, -1)[rows, chosen]
        self.trails = self.trails[rows, parents]
        self.trails[:, :, 0, step] = last
        self.totals = self.totals[rows, parents]
        self.totals[:, :, step] = self.scores
        parents = parents + rows * beams
        is_open = self.scores[:, 0] / (step + 1 + LOOKAHEAD) > self.best
        self.scores[~is_open] = _IMPOSSIBLE
        if not is_open.any():
            return False
        if is_open.mean() < 0.75:  # Dropping rows copies the memory, so wait until it is worth it.
            self.feed |= {name: self.feed[name][is_open] for name in self.memory_names}
            self.methods, self.scores = self.methods[is_open], self.scores[is_open]
            self.best, self.trails, self.totals = (
                self.best[is_open],
                self.trails[is_open],
                self.totals[is_open],
            )
            last, parents = last[is_open], parents[is_open]
        self.feed |= {"last": last, "parents": parents.ravel()}
        return True
