"""Turns a run's network into a model's folder: int8 graphs, calibrated confidence and a card."""

import json
import random
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from statistics import fmean
from typing import Any

from sklearn.linear_model import LogisticRegression

from cupping.cards import CARD_FILE
from cupping.files.safe_write import write_atomically
from cupping.lab.corpus.store import Corpus
from cupping.lab.networks import graphs
from cupping.lab.scores import bleu, rouge_l
from cupping.lab.training.batches import partly_documented
from cupping.lab.training.loop import Run
from cupping.summaries.confidence import confidence
from cupping.summaries.model import SUMMARIZER, Model, Prediction

AGREEING_ROUGE = 60
_QUANTIZATION_SAMPLE = 96
_VALIDATION_SAMPLE = 3000
_BANDS = 10


def release(run: Run, corpus: Corpus) -> dict[str, Any]:
    """Write the model into the run's folder, and return its card."""
    chance = random.Random(0)
    seen = [partly_documented(context, chance) for context, _ in run.training.sample(_QUANTIZATION_SAMPLE)]
    graphs.export(run.network, run.folder, [run.coder.input(context) for context in seen])
    card: dict[str, Any] = {
        "format": SUMMARIZER.format,
        "kind": SUMMARIZER.name,
        "cupping": version("cupping"),
        "recipe": asdict(run.recipe) | {"sizes": asdict(run.network.sizes)},
        "paper_input": run.coder.paper and asdict(run.coder.paper),
        "weights": sum(parameter.numel() for parameter in run.network.parameters()),
        "trained": {
            "examples": len(run.training),
            "naming_examples": len(run.names) if run.recipe.naming_share else 0,
            "steps": run.clock.step,
            "best_step": run.clock.best_step or run.clock.step,
            "seconds": round(run.clock.seconds),
        },
        "earlier_runs": run.origin.history if run.origin else [],
        "checksums": SUMMARIZER.checksums(run.folder),
        "confidence": {},
    }
    _write(run, card)
    model = Model(run.folder)
    contexts, references = zip(*run.validation.sample(_VALIDATION_SAMPLE), strict=True)
    settings = {
        "warm": model.predict([partly_documented(context, chance) for context in contexts]),
        "cold": model.predict([context.cold() for context in contexts]),
    }
    card["validation"], judged = {"methods": len(references)}, []
    for name, predictions in settings.items():
        sentences = [prediction.sentence for prediction in predictions]
        overlaps = rouge_l(sentences, references)
        card["validation"][name] = {
            "bleu": round(bleu(sentences, references), 2),
            "rouge_l": round(fmean(overlaps), 1),
        }
        judged += [
            (p, overlap >= AGREEING_ROUGE)
            for p, overlap in zip(predictions, overlaps, strict=True)
            if p.signs
        ]
    card["confidence"] = _fit_confidence(judged)
    card["validation"]["agreement_by_confidence"] = _agreement(judged, card["confidence"])
    card["projects"] = [project for project in corpus.projects if project["split"] != "test"]
    _write(run, card)
    return card


def _write(run: Run, card: dict[str, Any]) -> None:
    write_atomically(run.folder / CARD_FILE, f"{json.dumps(card, indent=1)}\n".encode())


def _fit_confidence(judged: Sequence[tuple[Prediction, bool]]) -> dict[str, float]:
    rows, agreed = (
        [list(prediction.signs.values()) for prediction, _ in judged],
        [right for _, right in judged],
    )
    if len(set(agreed)) < 2:  # Nothing tells good from bad, as after a few steps.
        return {"constant": 2.0 if any(agreed) else -2.0}
    fitted = LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit(rows, agreed)
    return {
        name: round(weight, 4)
        for name, weight in zip(judged[0][0].signs, fitted.coef_[0].tolist(), strict=True)
    }


def _agreement(judged: Sequence[tuple[Prediction, bool]], weights: dict[str, float]) -> dict[str, float]:
    bands: dict[int, list[bool]] = {}
    for prediction, right in judged:
        bands.setdefault(min(int(confidence(prediction.signs, weights) * _BANDS), _BANDS - 1), []).append(
            right
        )
    return {f"{band / _BANDS}-{(band + 1) / _BANDS}": round(fmean(bands[band]), 2) for band in sorted(bands)}
