"""Fits a model's weights and thresholds, and scores them on unseen repositories."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cupping.errors import CuppingError
from cupping.lab.smell_fitting.samples import Sample
from cupping.smells.model import FORMAT, Bounds, Model, Severity, scaled

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# Each model's measures, with the sign that each one's weight must have. They are fixed here because, with
# only some 200 smelly samples, choosing them anew at each fit would mostly follow noise.
SIGNS = {
    "long-method": {"lines": 1, "characters": 1, "cognitive": 1},
    "god-class": {"types_used": 1, "logic_lines": 1},
    "data-class": {
        "accessors": 1,
        "exposed_fields": 1,
        "data_percent": 1,
        "longest_method": -1,
        "methods_called": -1,
    },
}
BOUNDS = {
    "long-method": Bounds("lines", never_below=15, always_from=50),
    "god-class": Bounds("logic_lines", never_below=80, always_from=400),
    "data-class": Bounds("data_percent", never_below=50, always_from=None),
}
FOLDS = 5
_RIDGE = 10.0  # On measures with a standard deviation of 1.
_SMOOTHING = 31  # In samples.
_NEWTON_STEPS = 15


def refit(samples: Mapping[str, Sequence[Sample]], repeats: int) -> dict[str, Any]:
    """The content of `models.json`."""
    models = {}
    for name, rows in samples.items():
        if len({row.repository for row in rows if row.major and row.measures}) < FOLDS:
            raise CuppingError(f"{name} needs major samples from at least {FOLDS} repositories")
        model = fit(name, rows)
        models[name] = {
            "weights": model.weights,
            "bias": model.bias,
            "major": model.major,
            "bounds": model.bounds._asdict(),
            "samples": len(rows),
            "smelly": sum(row.smelly for row in rows),
            "cross_validated": cross_validate(name, rows, repeats),
        }
    return {"format": FORMAT, "refit": "cupping lab fit-smells MLCQ", "models": models}


def fit(smell: str, samples: Sequence[Sample]) -> Model:
    """A logistic regression, moved so that 0 is the score with the best F1."""
    signs = SIGNS[smell]
    judged = [sample for sample in samples if sample.measures]
    values = np.array([[scaled(name, sample.measures[name]) for name in signs] for sample in judged])
    smelly, serious = _labels(judged)
    weights = _signed_weights(values, smelly, np.array(list(signs.values()))).round(3)
    scores = values @ weights
    finding = _threshold(scores, smelly)
    major = max(finding, _even_odds(scores[scores >= finding], serious[scores >= finding]))
    named = {name: float(weight) for name, weight in zip(signs, weights, strict=True) if weight}
    return Model(named, round(-finding, 3), round(major - finding, 3), BOUNDS[smell])


def cross_validate(smell: str, samples: Sequence[Sample], repeats: int) -> dict[str, float]:
    """Mean scores over several random splits of the repositories into folds.

    `fit` never sees the scored fold.
    """
    repositories = np.unique([sample.repository for sample in samples], return_inverse=True)[1]
    results = []
    for seed in range(repeats):
        folds = np.random.default_rng(seed).permutation(repositories.max() + 1)[repositories] % FOLDS
        dealt = list(zip(samples, folds, strict=True))
        models = [fit(smell, [sample for sample, fold in dealt if fold != held]) for held in range(FOLDS)]
        verdicts = [
            models[fold].severity(sample.measures) if sample.measures else None for sample, fold in dealt
        ]
        results.append(_scores(verdicts, samples))
    means = {name: float(np.mean([result[name] for result in results])) for name in results[0]}
    means["f1_spread"] = float(np.std([result["f1"] for result in results]))
    return {name: round(value, 3) for name, value in means.items()}


def _labels(samples: Sequence[Sample]) -> tuple[Flags, Flags]:
    return np.array([sample.smelly for sample in samples]), np.array([sample.major for sample in samples])


def _scores(verdicts: Sequence[Severity | None], samples: Sequence[Sample]) -> dict[str, float]:
    found = np.array([verdict is not None for verdict in verdicts])
    found_major = np.array([verdict == "major" for verdict in verdicts])
    smelly, major = _labels(samples)

    def share(part: Flags, whole: Flags) -> float:
        return float((part & whole).sum() / max(1, whole.sum()))

    return {
        "f1": float(2 * (found & smelly).sum() / (found.sum() + smelly.sum())),
        "precision": share(smelly, found),
        "recall": share(found, smelly),
        "major_precision": share(major, found_major),
        "major_recall": share(found_major, major),
        "smelly_among_major": share(smelly, found_major),
    }


def _signed_weights(values: Floats, labels: Flags, signs: Floats) -> Floats:
    """A weight for each column. While any takes the wrong sign, the worst column is left out."""
    spread = values.std(axis=0)
    kept = np.flatnonzero(np.ptp(values, axis=0))
    while True:
        fitted = _regression(values[:, kept] / spread[kept], labels, _RIDGE)[:-1]
        if (fitted * signs[kept] >= 0).all():
            break
        kept = np.delete(kept, (fitted * signs[kept]).argmin())
    weights = np.zeros(len(signs))
    weights[kept] = fitted / spread[kept]
    return weights


def _regression(values: Floats, labels: Flags, penalty: float = 1e-3) -> Floats:
    """Logistic weights, with the bias last."""
    inputs = np.c_[values, np.ones(len(values))]
    ridge = np.diag([penalty] * values.shape[1] + [1e-6])
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = _chances(inputs @ weights)
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + ridge
        weights -= np.linalg.solve(curvature, inputs.T @ (chances - labels) + ridge @ weights)
    return weights


def _threshold(scores: Floats, labels: Flags) -> float:
    """The mean of two thresholds: the one with the best F1 by the fitted probabilities, and the one with the
    best F1 on the labels, smoothed over nearby thresholds.
    """
    slope, bias = _regression(scores[:, None], labels)
    order = np.argsort(-scores, kind="stable")
    ranked = scores[order]
    expected = _f1_of_each_cut(_chances(slope * ranked + bias))
    window = np.ones(min(_SMOOTHING, len(scores)))
    observed = np.convolve(_f1_of_each_cut(labels[order].astype(float)), window, "same")
    return float(ranked[expected.argmax()] + ranked[observed.argmax()]) / 2


def _f1_of_each_cut(labels: Floats) -> Floats:
    return np.asarray(2 * np.cumsum(labels) / (np.arange(1, len(labels) + 1) + labels.sum()))


def _even_odds(scores: Floats, labels: Flags) -> float:
    """The score from which a label is more likely than not."""
    slope, bias = _regression(scores[:, None], labels)
    return float(min(-bias / slope, scores.max()) if slope > 0 else scores.max())


def _chances(odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(odds / 2)) / 2)
