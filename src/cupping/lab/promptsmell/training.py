"""Trains a network on labelled methods, and asks it about others."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from cupping.lab.precision import has_bfloat16
from cupping.lab.promptsmell.networks import build
from cupping.lab.promptsmell.pretrained import load_prompter
from cupping.lab.promptsmell.recipe import TEXT_CLASSIFIERS, Recipe
from cupping.lab.promptsmell.selection import fit_evidence
from cupping.learned.combinations import members
from cupping.learned.evidence import Evidence, places
from cupping.learned.facts import Facts
from cupping.learned.labels import Example
from cupping.learned.prompt import Prompter
from cupping.terminal import Progress

_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_PREDICTION_BATCH = 16
_SORTED_BATCHES = 8


@dataclass(frozen=True)
class Trained:
    recipe: Recipe
    smells: tuple[str, ...]
    prompter: Prompter
    evidence: list[Evidence]
    network: nn.Module

    def prompts(self, methods: Sequence[Facts]) -> list[list[int]]:
        return [self.prompter.ids(facts, places(self.evidence, facts)) for facts in methods]

    def scores(self, prompts: Sequence[list[int]]) -> Tensor:
        """A row for each prompt, with a score for each class."""
        ids = nn.utils.rnn.pad_sequence([torch.tensor(prompt) for prompt in prompts], batch_first=True)
        mask = (torch.arange(ids.shape[1]) < torch.tensor([[len(prompt)] for prompt in prompts])).long()
        with torch.autocast(
            _DEVICE, torch.bfloat16, has_bfloat16(_DEVICE) and self.recipe.network not in TEXT_CLASSIFIERS
        ):
            scores: Tensor = self.network(ids.to(_DEVICE), mask.to(_DEVICE))
        return scores.float().cpu()

    def classify(self, methods: Sequence[Facts]) -> list[int]:
        """Each method's likeliest class."""
        self.network.eval()
        prompts = self.prompts(methods)
        scores = np.array([[term.log_odds(facts) for term in self.evidence] for facts in methods])
        scores = scores @ members(len(self.smells)).T
        order = sorted(range(len(prompts)), key=lambda row: len(prompts[row]))
        with torch.no_grad():
            for rows in _chunks(order, _PREDICTION_BATCH):
                scores[rows] += self.scores([prompts[row] for row in rows]).numpy()
        return list(map(int, scores.argmax(1)))


def train(
    examples: Sequence[Example], smells: Sequence[str], recipe: Recipe, label: str = "training"
) -> Trained:
    """With no examples, the result is the untrained network."""
    torch.manual_seed(recipe.seed)
    prompter = load_prompter(recipe)
    network = build(recipe, prompter, smells).to(_DEVICE)
    evidence, unseen = _linear_terms(examples, smells, recipe)
    trained = Trained(recipe, tuple(smells), prompter, evidence, network)
    prompts = trained.prompts([example.facts for example in examples])
    # The network learns what the linear term gets wrong on methods that it has not seen.
    offsets = torch.from_numpy(unseen @ members(len(smells)).T)
    excluded = torch.from_numpy(~_possible_classes(examples, smells))

    random = np.random.default_rng(recipe.seed)
    batches = [rows for _ in range(recipe.epochs) for rows in _epoch(prompts, recipe, random)]
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.Adam(weights, recipe.rate, fused=True)
    network.train(not recipe.light or recipe.network in TEXT_CLASSIFIERS)
    with Progress(label, len(batches)) as progress:
        for step, rows in enumerate(batches):
            if recipe.light:
                done = (step + 0.5) / len(batches)
                optimizer.param_groups[0]["lr"] = recipe.rate * min(10 * done, (1 - done) / 0.9)
            chances = (trained.scores([prompts[row] for row in rows]) + offsets[rows]).log_softmax(1)
            loss = -chances.masked_fill(excluded[rows], -torch.inf).logsumexp(1).mean()
            optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            progress.advance(note=f"loss {loss.item():.2f}")
    return trained


def _linear_terms(
    examples: Sequence[Example], smells: Sequence[str], recipe: Recipe
) -> tuple[list[Evidence], NDArray[np.float32]]:
    terms = [Evidence(0.0, {}, [], {}) for _ in smells]
    unseen = np.zeros((len(examples), len(smells)), np.float32)
    for column, smell in enumerate(smells):
        rows = [row for row, example in enumerate(examples) if smell in example.labels]
        if recipe.evidence and rows:
            labelled = [examples[row] for row in rows]
            terms[column], unseen[rows, column] = fit_evidence(
                [example.facts for example in labelled],
                [example.labels[smell] for example in labelled],
                recipe.seed,
            )
    return terms, unseen


def _possible_classes(examples: Sequence[Example], smells: Sequence[str]) -> NDArray[np.bool_]:
    """For each example, which classes agree with its labels.

    A smell that was left blank rules out no class, so the loss accepts both answers for it.
    """
    has = members(len(smells)) == 1
    possible = np.ones((len(examples), len(has)), bool)
    for row, example in enumerate(examples):
        for column, smell in enumerate(smells):
            if smell in example.labels:
                possible[row] &= has[:, column] == example.labels[smell]
    return possible


def _epoch(prompts: Sequence[list[int]], recipe: Recipe, random: np.random.Generator) -> list[list[int]]:
    order: list[int] = random.permutation(len(prompts)).tolist()
    if recipe.light:
        pools = _chunks(order, _SORTED_BATCHES * recipe.batch)
        order = [row for pool in pools for row in sorted(pool, key=lambda row: len(prompts[row]))]
    batches = _chunks(order, recipe.batch)
    return [batches[number] for number in random.permutation(len(batches))]


def _chunks(rows: list[int], size: int) -> list[list[int]]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]
