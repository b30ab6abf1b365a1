"""`learn`: from labelled methods to held-out scores and a detector's folder."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from cupping.cards import CARD_FILE
from cupping.lab.onnx_export import export_int8
from cupping.lab.promptsmell.pretrained import load_prompter
from cupping.lab.promptsmell.recipe import Recipe
from cupping.lab.promptsmell.scores import (
    Detection,
    Scores,
    class_scores,
    detection,
    labelled_class,
)
from cupping.lab.promptsmell.selection import stratified_folds
from cupping.lab.promptsmell.training import Trained, train
from cupping.learned.card import GRAPH_FILE, TOKENIZER_FILE, Card, write_card
from cupping.learned.combinations import class_of
from cupping.learned.detector import Detector
from cupping.learned.labels import Example, fingerprint, smells_of, unseen_examples
from cupping.smells import SMELLS, assess
from cupping.terminal import counted

_FOLDS = 4
_ENOUGH_HELD_OUT = 250
_ENOUGH_SMELLY = 25


class Verdict(NamedTuple):
    """A smell's scores on `methods` held-out methods. `rule` is the built-in rule's, if there is one."""

    methods: int
    smelly: int
    learned: Detection
    rule: Detection | None


def learn(
    examples: Sequence[Example],
    recipe: Recipe,
    limits: Mapping[str, int],
    folder: Path,
    tell: Callable[[str], None],
) -> dict[str, Verdict]:
    """Cross-validate, then train on every example and write the detector. `limits` are the rules'."""
    smells = smells_of(examples)
    load_prompter(recipe)  # Fail before training if the model cannot be loaded or the folder cannot be made.
    folder.mkdir(parents=True, exist_ok=True)
    held_out = _cross_validate(examples, smells, recipe, tell)
    verdicts = {smell: _verdict(held_out, smell, bit, limits) for bit, smell in enumerate(smells)}
    tell(f"Training on all {counted(len(examples), 'method')}.")
    trained = train(examples, smells, recipe)
    tell("Exporting to ONNX.")
    _export(trained, len(examples), verdicts, folder)
    return verdicts


def score_detector(folder: Path, tests: Sequence[Example]) -> Scores:
    """Scores the exported detector, as `check` runs it."""
    detector = Detector(folder)
    return class_scores(
        [labelled_class(example, detector.smells) for example in tests],
        [class_of(detector.detect(example.facts), detector.smells) for example in tests],
    )


def _cross_validate(
    examples: Sequence[Example], smells: Sequence[str], recipe: Recipe, tell: Callable[[str], None]
) -> list[tuple[Example, int]]:
    """Examples, each with the class given to it by a detector that was not trained on it.

    It stops before the last fold once enough examples have been scored.
    """
    # Copies of a method share a fold.
    kinds = {fingerprint(example): [example.labels.get(smell) for smell in smells] for example in examples}
    dealt = stratified_folds(list(kinds.values()), _FOLDS, np.random.default_rng(recipe.seed))
    folds = dict(zip(kinds, dealt, strict=True))
    held_out: list[tuple[Example, int]] = []
    for fold in range(_FOLDS):
        tests = [example for example in examples if folds[fingerprint(example)] == fold]
        tell(f"Holding out part {fold + 1} of {_FOLDS}: {counted(len(tests), 'method')}.")
        trained = train(unseen_examples(examples, tests), smells, recipe)
        held_out += zip(tests, trained.classify([example.facts for example in tests]), strict=True)
        fewest = min(sum(example.labels.get(smell, False) for example, _ in held_out) for smell in smells)
        if len(held_out) >= _ENOUGH_HELD_OUT and fewest >= _ENOUGH_SMELLY:
            tell(f"{counted(len(held_out), 'held-out method')} are enough to score.")
            break
    return held_out


def _verdict(held_out: list[tuple[Example, int]], smell: str, bit: int, limits: Mapping[str, int]) -> Verdict:
    labelled = [(example, given) for example, given in held_out if smell in example.labels]
    truth = [example.labels[smell] for example, _ in labelled]
    rule = (
        detection(truth, [_reported(each, smell, limits) for each, _ in labelled])
        if smell in SMELLS
        else None
    )
    return Verdict(
        len(truth), sum(truth), detection(truth, [bool(given >> bit & 1) for _, given in labelled]), rule
    )


def _reported(example: Example, smell: str, limits: Mapping[str, int]) -> bool:
    return any(
        each.smell == smell and each.reported for method in example.methods for each in assess(method, limits)
    )


class _Unpadded(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor) -> Tensor:
        scores: Tensor = self.network(ids, None)
        return scores


def _export(trained: Trained, examples: int, verdicts: dict[str, Verdict], folder: Path) -> None:
    recipe, prompter = trained.recipe, trained.prompter
    card = Card(
        smells=list(trained.smells),
        language_model=recipe.plm,
        recipe=asdict(recipe),
        examples=examples,
        held_out={
            smell: each._asdict()
            | {"learned": each.learned._asdict(), "rule": each.rule and each.rule._asdict()}
            for smell, each in verdicts.items()
        },
        wording=recipe.wording._asdict(),
        mask_id=prompter.mask_id,
        evidence=[term._asdict() for term in trained.evidence],
    )
    ids = torch.full((1, recipe.tokens), prompter.mask_id)
    # Write to a temporary folder first, so that a failure leaves an older detector whole.
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder) as scratch:
        staging = Path(scratch)
        export_int8(
            _Unpadded(trained.network.cpu()),
            {"ids": ids},
            ["scores"],
            {"ids": {1: "time"}},
            staging / GRAPH_FILE,
        )
        # On one line, so that git's line-end conversion cannot change its checksum.
        (staging / TOKENIZER_FILE).write_bytes(prompter.tokenizer.to_str().encode())
        write_card(staging, card)
        for name in (GRAPH_FILE, TOKENIZER_FILE, CARD_FILE):
            (staging / name).replace(folder / name)
