"""Turns a run's network into a model's folder: int8 graphs and a card."""

import json
import random
from dataclasses import asdict
from importlib.metadata import version
from statistics import fmean
from typing import Any

from cupping.cards import CARD_FILE
from cupping.files.safe_write import write_atomically
from cupping.lab.corpus.store import Corpus
from cupping.lab.naming_scores import naming_score
from cupping.lab.networks import graphs
from cupping.lab.scores import bleu, rouge_l
from cupping.lab.training.batches import partly_documented
from cupping.lab.training.loop import Run
from cupping.summaries.model import SUMMARIZER, Model

_QUANTIZATION_SAMPLE = 96
_VALIDATION_SAMPLE = 3000


def release(run: Run, corpus: Corpus) -> dict[str, Any]:
    """Write the model into the run's folder, and return its card."""
    chance = random.Random(0)
    seen = [partly_documented(context, chance) for context, _ in run.training.sample(_QUANTIZATION_SAMPLE)]
    if run.recipe.naming_share:
        seen += [context for context, _ in run.names.sample(_QUANTIZATION_SAMPLE // 3)]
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
            "best_step": run.clock.step if run.clock.best_loss is None else run.clock.best_step,
            "seconds": round(run.clock.seconds),
        },
        "earlier_runs": run.origin.history if run.origin else [],
        "checksums": SUMMARIZER.checksums(run.folder),
        "projects": _projects(run, corpus),
    }
    _write(run, card)
    card["validation"] = _validation_scores(run)
    _write(run, card)
    return card


def _projects(run: Run, corpus: Corpus) -> list[dict[str, Any]]:
    """All that the weights have learned from or were chosen on, in this run or an earlier one."""
    used = [project for project in corpus.projects if project["split"] != "test"]
    names = {project["repository"] for project in used}
    earlier = run.origin.projects if run.origin else []
    return used + [project for project in earlier if project["repository"] not in names]


def _validation_scores(run: Run) -> dict[str, Any]:
    model, chance = Model(run.folder), random.Random(0)
    contexts, references = zip(*run.validation.sample(_VALIDATION_SAMPLE), strict=True)
    settings = {
        "warm": [partly_documented(context, chance) for context in contexts],
        "cold": [context.cold() for context in contexts],
    }
    scores: dict[str, Any] = {"methods": len(references)}
    for name, setting in settings.items():
        sentences = [prediction.sentence for prediction in model.predict(setting)]
        scores[name] = {
            "bleu": round(bleu(sentences, references), 2),
            "rouge_l": round(fmean(rouge_l(sentences, references)), 1),
        }
    if model.can_name and run.validation_names:
        unnamed = run.validation_names.sample(_VALIDATION_SAMPLE)
        scores["naming_word_f1"] = round(naming_score(model, unnamed), 1)
    return scores


def _write(run: Run, card: dict[str, Any]) -> None:
    write_atomically(run.folder / CARD_FILE, f"{json.dumps(card, indent=1)}\n".encode())
