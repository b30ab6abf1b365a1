"""The paper's experiments. A study keeps each model and its predictions in its folder, so it can resume."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import torch

from cupping.errors import CuppingError
from cupping.files.safe_write import write_atomically
from cupping.lab.corpus.store import Corpus, Example
from cupping.lab.file_context import baselines
from cupping.lab.file_context.predictions import predict, read_predictions, write_predictions
from cupping.lab.file_context.tables import gain_table, score_table
from cupping.lab.networks.architectures import FILE_CONTEXT, PAPER_ARCHITECTURES, TREES, paper_sizes
from cupping.lab.networks.copying import Sizes
from cupping.lab.training.recipe import Recipe
from cupping.summaries.model import SHIPPED

FORMAT = 1
_PLAIN, _WITH_TREE = "attendgru", "ast-attendgru"
# The width and depth of the small transformer, so that the two compare.
_SMALL_CUPPING = Sizes(width=128, heads=2, encoder_layers=2, decoder_layers=2, decoder_hidden=512)


@dataclass(frozen=True)
class Budget:
    """The training settings that all models of a study share, so that they can be compared."""

    examples: int
    passes: float
    head: str
    small: bool
    batch_size: int
    recurrent_rate: float

    def recipe(self, arch: str, head: str, code: bool) -> Recipe:
        recipe = Recipe(arch, passes=self.passes, examples=self.examples, cold_share=1.0, naming_share=0.0)
        recipe = replace(recipe, batch_size=self.batch_size, batches_per_step=1)
        if arch == "cupping":
            return replace(recipe, sizes=_SMALL_CUPPING) if self.small else recipe
        sizes = paper_sizes(arch, head=head, code=code, small=self.small)
        rate = recipe.rate if sizes.layers else self.recurrent_rate
        return replace(recipe, sizes=sizes, rate=rate, embedding_rate=10 * rate)


PRESETS = {
    "small": Budget(
        examples=100_000, passes=2, head="causal", small=True, batch_size=64, recurrent_rate=0.004
    ),
    "paper": Budget(
        examples=2_000_000, passes=10, head="flatten", small=False, batch_size=200, recurrent_rate=0.002
    ),
}


class Study:
    """`train(corpus, recipe, folder)` must leave a whole model in the folder.

    Models are tested without the project's comments.
    """

    def __init__(
        self, corpus: Corpus, folder: Path, budget: Budget, train: Callable[[Corpus, Recipe, Path], object]
    ) -> None:
        self.corpus, self.folder, self.budget, self._train = corpus, folder, budget, train
        plan = json.dumps({"format": FORMAT, "budget": asdict(budget), "projects": corpus.projects}).encode()
        record = folder / "study.json"
        if record.exists() and record.read_bytes() != plan:
            raise CuppingError(f"{folder} holds a study with another corpus or budget; name another folder")
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(record, plan)

    @cached_property
    def tested(self) -> list[Example]:
        split = self.corpus.split("test", file_code=True)
        return [Example(context.cold(), said) for context, said in split.take(range(len(split)))]

    @property
    def references(self) -> list[str]:
        return [example.sentence for example in self.tested]

    def main_table(self) -> str:
        contexts = [example.context for example in self.tested]
        systems = {
            "method name": baselines.names(contexts),
            "retrieval": self._stored("retrieval", self._retrieve),
        }
        systems |= {arch: self.predictions(arch) for arch in (*PAPER_ARCHITECTURES, "cupping")}
        systems["shipped model"] = predict(SHIPPED, contexts, torch.get_num_threads())
        pairs = [(name + FILE_CONTEXT, name) for name in TREES]
        pairs += [(name, "method name") for name in (*PAPER_ARCHITECTURES, "cupping", "shipped model")]
        return self._tables(systems, pairs)

    def seeds(self) -> str:
        return self._pair_table(_PLAIN, {f"seed {seed}": {"seed": seed} for seed in range(3)})

    def heads(self) -> str:
        return self._pair_table(_PLAIN, {f"{head} head": {"head": head} for head in ("causal", "flatten")})

    def ablation(self) -> str:
        return self._pair_table(_WITH_TREE, {"no code": {"code": False}})

    def predictions(self, arch: str, seed: int = 0, head: str | None = None, code: bool = True) -> list[str]:
        """Train the model, unless that is done, and summarize the test split with it."""
        budget, head = self.budget, head or self.budget.head
        variant = []
        if seed:
            variant.append(f"seed{seed}")
        if head != budget.head:
            variant.append(head)
        if not code:
            variant.append("no-code")
        model = self.folder / "-".join([arch, *variant])
        recipe = replace(budget.recipe(arch, head, code), seed=seed)

        def train_and_predict() -> list[str]:
            self._train(self.corpus, recipe, model)
            return predict(model, [example.context for example in self.tested], torch.get_num_threads())

        return self._stored(model.name, train_and_predict)

    def _pair_table(self, arch: str, variants: dict[str, dict[str, Any]]) -> str:
        systems = {
            f"{name}, {label}": self.predictions(name, **variant)
            for label, variant in variants.items()
            for name in (arch, arch + FILE_CONTEXT)
        }
        return self._tables(
            systems, [(f"{arch}{FILE_CONTEXT}, {label}", f"{arch}, {label}") for label in variants]
        )

    def _tables(self, systems: dict[str, list[str]], pairs: list[tuple[str, str]]) -> str:
        return f"{score_table(systems, self.references)}\n{gain_table(systems, pairs, self.references)}"

    def _retrieve(self) -> list[str]:
        training = self.corpus.split("train", file_code=True, most_short=self.budget.examples)
        return baselines.retrieved(
            [example.context for example in self.tested], training.sample(len(training))
        )

    def _stored(self, name: str, make: Callable[[], list[str]]) -> list[str]:
        path = self.folder / f"{name}.tsv"
        if not path.exists():
            write_predictions(path, make())
        return read_predictions(path, len(self.tested))
