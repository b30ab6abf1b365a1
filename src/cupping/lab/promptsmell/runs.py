"""Training runs for the experiments. Each result is stored, so tables share runs and resume after a stop."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path

from cupping.files.safe_write import write_atomically
from cupping.lab.promptsmell.recipe import Recipe
from cupping.lab.promptsmell.scores import Scores, class_scores, labelled_class
from cupping.lab.promptsmell.training import Trained, train
from cupping.learned.labels import Example
from cupping.runner.cache import digest

_FORMAT = 1


class Runs:
    def __init__(self, folder: Path, smells: Sequence[str], tell: Callable[[str], None]) -> None:
        self._folder, self._smells, self._tell = folder, smells, tell
        folder.mkdir(parents=True, exist_ok=True)

    def scores(
        self, recipe: Recipe, examples: Sequence[Example], tests: Sequence[Sequence[Example]]
    ) -> list[Scores]:
        """One result for each test set. The network is trained only if one is missing."""

        @cache
        def trained() -> Trained:
            self._tell(f"Training {recipe.description} on {len(examples):,} samples.")
            return train(examples, self._smells, recipe)

        results = []
        for test in tests:
            path = self._folder / f"{digest(repr(recipe), _digest(examples), _digest(test)).hex()}.json"
            if not (scores := _stored(path)):
                predicted = trained().classify([example.facts for example in test])
                scores = class_scores([labelled_class(example, self._smells) for example in test], predicted)
                sizes = {"training": len(examples), "test": len(test)}
                record = {"format": _FORMAT, "recipe": asdict(recipe), **sizes, "scores": scores._asdict()}
                write_atomically(path, json.dumps(record, indent=1).encode())
            results.append(scores)
        return results


def _digest(examples: Sequence[Example]) -> bytes:
    return digest(*(f"{sorted(example.labels.items())}{example.facts.code}" for example in examples))


def _stored(path: Path) -> Scores | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = json.loads(path.read_bytes())
        if record["format"] == _FORMAT:
            return Scores(**record["scores"])
    return None
