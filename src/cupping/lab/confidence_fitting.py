"""Fits the weights behind a summary's confidence to labelled sentences."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from cupping.errors import CuppingError, SourceError
from cupping.summaries import Library
from cupping.summaries.confidence import FORMAT, Source, cautious
from cupping.summaries.context import Context, gather
from cupping.summaries.sentences import Sentence
from cupping.summaries.signs import Inspector
from cupping.summaries.words import LOWER, Word, stem

_COLUMNS = ("project", "path", "line", "name", "source", "comments", "label", "words", "surprises")
_IS_TRUE = {"telling": True, "empty": True, "false": False, "garbled": False}
_BANDS = 5


class Labelled(NamedTuple):
    project: str
    signs: dict[str, float]
    is_true: bool


def fit_confidence(labels: Path, projects: Path) -> dict[str, Any]:
    """Weights for each source of sentences, with their scores on projects left out in turn."""
    by_source: dict[str, list[Labelled]] = defaultdict(list)
    for source, labelled in _read(labels, projects):
        by_source[source.value].append(labelled)
    if Source.LLM not in by_source and Source.MODEL in by_source:
        by_source[Source.LLM] = list(map(_as_reply, by_source[Source.MODEL]))
    fitted = {source: _fit(rows) for source, rows in by_source.items()}
    return {
        "format": FORMAT,
        "weights": {source: weights for source, (weights, _) in fitted.items()},
        "scores": {source: scores for source, (_, scores) in fitted.items()},
    }


def _as_reply(row: Labelled) -> Labelled:
    """Treats a model's sentence as a reply, for when no reply is labelled.

    Replies have no surprise signs, so those are dropped.
    """
    return row._replace(signs={name: value for name, value in row.signs.items() if "surprise" not in name})


def _read(labels: Path, projects: Path) -> Iterator[tuple[Source, Labelled]]:
    library = Library()
    lines = labels.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    if not set(_COLUMNS) <= set(rows.fieldnames or ()):
        raise CuppingError(f"{labels}: the first line must name these columns: {', '.join(_COLUMNS)}")
    for row in rows:
        try:
            signs = Inspector(_context(row, projects, library)).signs(_sentence(row)) if row["words"] else {}
            yield Source(row["source"]), Labelled(row["project"], signs, _IS_TRUE[row["label"]])
        except (SourceError, KeyError, ValueError) as error:
            raise CuppingError(f"{labels}:{rows.line_num}: cannot use the row: {error}") from error


def _sentence(row: dict[str, str]) -> Sentence:
    words = [Word(text, LOWER, stem(text)) for text in row["words"].split()]
    return Sentence(words, [float(surprise) for surprise in row["surprises"].split()])


def _context(row: dict[str, str], projects: Path, library: Library) -> Context:
    source = library.source(projects / row["project"].replace("/", "+") / row["path"])
    file = library.outline(source)
    for method, member in zip(source.methods, file.members, strict=True):
        if (method.line, method.name) == (int(row["line"]), row["name"]):
            context = gather(method, member, file, library)
            return context if row["comments"] == "read" else context.cold()
    raise ValueError(f"{source.path} has no `{row['name']}` on line {row['line']}; is it at another commit?")


def _fit(rows: Sequence[Labelled]) -> tuple[dict[str, float], dict[str, Any]]:
    truths = np.array([row.is_true for row in rows])
    scores: dict[str, Any] = {"sentences": len(rows), "true": round(float(truths.mean()), 3)}
    names = list(rows[0].signs)
    if not names:  # One sentence more of each kind keeps the odds finite.
        return {"constant": round(float(np.log((truths.sum() + 1) / ((~truths).sum() + 1))), 3)}, scores
    signs, projects = np.array([list(row.signs.values()) for row in rows], float), [r.project for r in rows]

    def held_out(columns: NDArray[np.float64]) -> NDArray[np.float64]:
        model, folds = LogisticRegression(), LeaveOneGroupOut()
        return np.array(
            cross_val_predict(model, columns, truths, groups=projects, cv=folds, method="decision_function")
        )

    def loss(log_odds: NDArray[np.float64]) -> float:
        return float(log_loss(truths, 1 / (1 + np.exp(-log_odds))))

    try:
        log_odds = held_out(signs)
    except ValueError as error:
        raise CuppingError("the labels need true and false sentences from several projects") from error
    scores |= {
        "auc": round(float(roc_auc_score(truths, log_odds)), 3),
        "log_loss": round(loss(log_odds), 4),
        "log_loss_added_without": {
            name: round(loss(held_out(np.delete(signs, at, 1))) - loss(log_odds), 4)
            for at, name in enumerate(names)
        },
        "by_confidence": _by_confidence(log_odds, truths),
    }
    model = LogisticRegression().fit(signs, truths)
    weights = zip(("constant", *names), (*model.intercept_, *model.coef_[0]), strict=True)
    return {name: round(float(weight), 3) for name, weight in weights}, scores


def _by_confidence(log_odds: NDArray[np.float64], truths: NDArray[np.bool_]) -> dict[str, dict[str, float]]:
    bands = np.array([min(int(cautious(each) * _BANDS), _BANDS - 1) for each in log_odds])
    return {
        f"{band / _BANDS} to {(band + 1) / _BANDS}": {
            "sentences": int((bands == band).sum()),
            "true": round(float(truths[bands == band].mean()), 3),
        }
        for band in sorted(set(bands.tolist()))
    }
