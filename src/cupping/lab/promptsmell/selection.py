"""Fits a smell's linear term: a logistic regression over a few selected measures and patterns.

With a few dozen labels and tens of thousands of candidates, many candidates fit by chance. So each has a
cost, the logarithm of the size of its family, and is selected only if it raises the log-likelihood by more
than that.

The result is the mean of many such fits, each of which leaves out a tenth of the labels. That smooths the
thresholds, and gives every example log-odds from fits that never saw it.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from cupping.learned.evidence import Evidence
from cupping.learned.facts import MEASURES, Facts

Floats = NDArray[np.float64]

_FOLDS = 10
_ROUNDS = 2
_MOST_TERMS = 12
_SHORTLIST = 24
_MOST_STEPS = 64
_RIDGE = 0.03
_COST = 0.7
_PATTERN_COST = 1.0
_AGAINST_COST = 2.0  # A smell is more often the presence of something than its absence.


class _Candidate(NamedTuple):
    """A possible feature: a pattern, whether a measure reaches `start`, or a measure's logarithm."""

    name: str
    start: float | None
    cost: float


def fit_evidence(examples: Sequence[Facts], smelly: Sequence[bool], seed: int) -> tuple[Evidence, Floats]:
    """The linear term, and each example's log-odds from the fits that left it out."""
    random = np.random.default_rng(seed)
    labels = np.array(smelly, dtype=float)
    candidates, columns = _candidates(examples)
    costs = np.array([candidate.cost for candidate in candidates])
    bias, weights, unseen = 0.0, np.zeros(len(candidates)), np.zeros(len(labels))
    for _ in range(_ROUNDS):
        folds = stratified_folds(smelly, _FOLDS, random)
        for fold in range(_FOLDS):
            # Noise on the costs lets different fits choose differently among candidates that are about as
            # good.
            prices = costs - random.gumbel(-0.3, 0.5, len(costs)).clip(max=1)
            chosen, fitted = _select(columns[folds != fold].tocsc(), labels[folds != fold], prices)
            bias += fitted[0] / (_ROUNDS * _FOLDS)
            weights[chosen] += fitted[1:] / (_ROUNDS * _FOLDS)
            unseen[folds == fold] += (fitted[0] + columns[folds == fold][:, chosen] @ fitted[1:]) / _ROUNDS
    evidence = Evidence(float(bias), {}, [], {})
    for index in np.flatnonzero(weights):
        (name, start, _), weight = candidates[index], float(weights[index])
        if start is not None:
            evidence.steps.append((name, start, weight))
        else:
            (evidence.slopes if name in MEASURES else evidence.patterns)[name] = weight
    return evidence, unseen


def stratified_folds(classes: Sequence[object], count: int, random: np.random.Generator) -> NDArray[np.intp]:
    """A fold for each example, with every class dealt out evenly."""
    order = sorted(random.permutation(len(classes)), key=lambda index: str(classes[index]))
    folds = np.empty(len(classes), dtype=np.intp)
    folds[order] = np.arange(len(classes)) % count
    return folds


def _candidates(examples: Sequence[Facts]) -> tuple[list[_Candidate], sparse.csr_array]:
    candidates, dense = [], []
    for name in MEASURES:
        values = np.array([example.measures[name] for example in examples])
        candidates.append(_Candidate(name, None, _COST * np.log(len(MEASURES))))
        dense.append(np.log1p(values))
        distinct = np.unique(values)
        starts = ((distinct[1:] + distinct[:-1]) / 2)[:: 1 + len(distinct) // _MOST_STEPS]
        for start in starts:
            candidates.append(_Candidate(name, float(start), _COST * np.log(len(MEASURES) * len(starts))))
            dense.append(values >= start)

    rows = defaultdict(list)
    for row, example in enumerate(examples):
        for name in example.patterns:
            rows[name].append(row)
    names = sorted(name for name, found in rows.items() if 1 < len(found) < len(examples))
    sizes = Counter(name.partition(":")[0] for name in names)
    candidates += [
        _Candidate(name, None, _PATTERN_COST + _COST * np.log(len(sizes) * sizes[name.partition(":")[0]]))
        for name in names
    ]
    indices = np.array([row for name in names for row in rows[name]], dtype=np.intp)
    pointers = np.cumsum([0, *(len(rows[name]) for name in names)])
    shown = sparse.csc_array((np.ones(len(indices)), indices, pointers), shape=(len(examples), len(names)))
    return candidates, sparse.hstack([sparse.csc_array(np.column_stack(dense)), shown], format="csr")


def _select(columns: sparse.csc_array, labels: Floats, costs: Floats) -> tuple[list[int], Floats]:
    """Add the best candidate while its gain is over its cost, and drop those that later ones replace."""

    def priced(chosen: list[int]) -> tuple[float, list[int], Floats]:
        design = np.zeros((len(labels), len(chosen) + 1))
        design[:, 0] = 1
        for place, index in enumerate(chosen, 1):
            span = slice(columns.indptr[index], columns.indptr[index + 1])
            design[columns.indices[span], place] = columns.data[span]
        loss, weights = _regress(design, labels)
        return loss + costs[chosen].sum() + _AGAINST_COST * (weights[1:] < 0).sum(), chosen, weights

    squares = columns.power(2)
    price, chosen, weights = priced([])
    for _ in range(_MOST_TERMS):
        chance = expit(weights[0] + columns[:, chosen] @ weights[1:])
        variance = chance * (1 - chance)
        # Rao's score test ranks all candidates at once; only the best are fitted.
        spread = variance @ squares - (variance @ columns) ** 2 / variance.sum()
        promise = ((labels - chance) @ columns) ** 2 / (2 * spread + 1) - costs
        promise[chosen] = -np.inf
        trials = [[*chosen, int(index)] for index in np.argsort(-promise)[:_SHORTLIST]]
        best = min(map(priced, trials), key=lambda trial: trial[0])
        for dropped in chosen:
            best = min(best, priced([i for i in best[1] if i != dropped]), key=lambda trial: trial[0])
        if best[0] >= price:
            break
        price, chosen, weights = best
    return chosen, weights


def _regress(design: Floats, labels: Floats) -> tuple[float, Floats]:
    """Newton's method for a ridge logistic regression whose first column is the intercept."""
    ridge = np.full(design.shape[1], _RIDGE)
    ridge[0] = 1e-4
    weights = np.zeros(design.shape[1])
    for _ in range(20):
        chance = expit(design @ weights)
        curvature = (design.T * (chance * (1 - chance))) @ design + np.diag(ridge)
        step = np.linalg.solve(curvature, design.T @ (labels - chance) - ridge * weights)
        weights += step
        if np.abs(step).max() < 0.05:
            break
    scores = design @ weights
    return float((np.logaddexp(0, scores) - labels * scores).sum() + ridge @ weights**2 / 2), weights
