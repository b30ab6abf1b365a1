"""The paper's six research questions, each as the rows of a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean
from typing import NamedTuple

from cupping.lab.promptsmell.plain_rule import best_limit
from cupping.lab.promptsmell.pretrained import load_prompter
from cupping.lab.promptsmell.recipe import PRESETS, TEXT_CLASSIFIERS, Recipe
from cupping.lab.promptsmell.runs import Runs
from cupping.lab.promptsmell.scores import Scores, class_scores, labelled_class
from cupping.learned.combinations import class_of
from cupping.learned.labels import Example, smells_of

# The paper's accuracy, weighted precision, recall and F1 in percent: its Figure 4 and Tables 8 to 13.
_PAPER = {
    "drjava": (93.08, 97.90, 93.08, 94.97),
    "filecrush": (93.73, 98.07, 93.73, 95.85),
    "freeplane": (94.11, 98.01, 94.11, 95.56),
    "jgroups": (92.04, 97.58, 92.04, 94.29),
    "nutch": (90.50, 94.95, 90.50, 91.92),
    "pmd": (95.01, 98.38, 95.01, 96.32),
    "average": (93.08, 97.48, 93.08, 94.82),
    "fine-tuning": (80.87, 75.89, 80.87, 77.73),
    "textcnn": (58.64, 41.09, 58.64, 47.64),
    "bilstm-attention": (60.64, 55.77, 60.64, 53.30),
    "textrcnn": (80.96, 80.84, 80.96, 79.66),
    "bert-base-uncased": (30.87, 9.53, 30.87, 14.56),
    "graphcodebert-base": (83.44, 83.46, 83.44, 82.30),
    "unixcoder-base": (86.69, 87.06, 86.69, 85.13),
    "0": (31.58, 52.81, 31.58, 17.67),
    "64": (49.52, 50.07, 49.52, 39.23),
    "256": (57.11, 52.59, 57.11, 52.53),
    "512": (74.00, 72.07, 74.00, 71.75),
    "1024": (76.48, 73.42, 76.48, 74.06),
    "p1-v1": (62.36, 45.43, 62.36, 51.69),
    "p1-v2": (86.69, 87.06, 86.69, 85.13),
    "p2-v1": (61.21, 46.06, 61.21, 51.26),
    "p2-v2": (86.59, 86.05, 86.59, 85.18),
    "p3-v1": (61.02, 43.97, 61.02, 50.47),
    "p3-v2": (85.64, 85.95, 85.64, 84.20),
}
_SIZES = (0, 64, 256, 512, 1024)
_DEFAULT = "cupping's default"
_BERT, _ROBERTA = "google-bert/bert-base-uncased", "FacebookAI/roberta-base"
_GRAPHCODEBERT = "microsoft/graphcodebert-base"
_SHORT_RUN_RATE = 1e-3


class Row(NamedTuple):
    """`paper` is the key of the paper's figures for this row, if it has any."""

    name: str
    scores: Scores
    paper: str = ""


class Study:
    """Trains on the first `size` of `pool`, which is in random order, and scores on each of `tests`."""

    def __init__(
        self,
        runs: Runs,
        recipe: Recipe,
        pool: list[Example],
        size: int | None,
        tests: Mapping[str, list[Example]],
    ) -> None:
        self.runs, self.recipe, self.pool, self.tests = runs, recipe, pool, tests
        self.examples, self.smells = pool[:size], smells_of(pool)
        self.test = [example for test in tests.values() for example in test]
        self.default = replace(PRESETS["default"], seed=recipe.seed)

    def projects(self) -> Iterator[Row]:
        tests = list(self.tests.values())
        own = self.runs.scores(self.recipe, self.examples, tests)
        for name, scores in zip(self.tests, own, strict=True):
            yield Row(name, scores, name.lower().rstrip("1"))
        yield Row("average", _mean(own), "average")
        yield Row(f"average, {_DEFAULT}", _mean(self.runs.scores(self.default, self.examples, tests)))
        for rows in zip(*map(self._without_a_model, tests), strict=True):
            yield Row(f"average, {rows[0].name}", _mean([row.scores for row in rows]))

    def fine_tuning(self) -> Iterator[Row]:
        yield self._prompted()
        yield self._row("fine-tuning", replace(self.recipe, network="fine-tuning"))
        yield from self._references()

    def text_classifiers(self) -> Iterator[Row]:
        # These are not pretrained, so in a short run they would learn nothing at the low rate of fine-tuning.
        rate = _SHORT_RUN_RATE if self.recipe.light else self.recipe.rate
        for network in TEXT_CLASSIFIERS:
            yield self._row(network, replace(self.recipe, network=network, rate=rate))
        yield self._prompted()
        yield from self._references()

    def language_models(self, others: Sequence[str]) -> Iterator[Row]:
        others = others or (_BERT, _ROBERTA if self.recipe.light else _GRAPHCODEBERT)
        recipes = [replace(self.recipe, plm=plm) for plm in dict.fromkeys((*others, self.recipe.plm))]
        for recipe in recipes:
            load_prompter(recipe)  # Stop at a missing model before training any.
        for recipe in recipes:
            yield self._row(recipe.plm, recipe)._replace(paper=recipe.plm.rpartition("/")[2])
        yield from self._references()

    def sample_sizes(self) -> Iterator[Row]:
        sizes = dict.fromkeys(min(size, len(self.pool)) for size in _SIZES)
        for size in sizes:
            yield Row(f"{size:,} samples", self._scores(self.recipe, self.pool[:size]), str(size))
        for size in filter(None, sizes):
            yield Row(f"{size:,} samples, {_DEFAULT}", self._scores(self.default, self.pool[:size]))
        yield from self._without_a_model(self.test)

    def prompts(self) -> Iterator[Row]:
        for template, verbalizer in product(("P1", "P2", "P3"), ("V1", "V2")):
            yield self._row(
                f"{template}-{verbalizer}", replace(self.recipe, template=template, verbalizer=verbalizer)
            )
        yield from self._references()

    def table(self, rows: Iterator[Row]) -> str:
        """In Markdown, with scores in percent."""
        recipe = self.recipe
        lines = [
            f"Unless a row says otherwise: {recipe.description}, {recipe.tokens} tokens,"
            f" {recipe.epochs} epochs, {len(self.examples):,} training and {len(self.test):,} test samples."
            f" {_DEFAULT} runs on {self.default.plm}.",
            "",
            "| | Accuracy | Precision | Recall | F1 | Macro F1 | The paper's four |",
            "|---|--:|--:|--:|--:|--:|---|",
        ]
        for name, scores, paper in rows:
            published = " / ".join(f"{figure:.2f}" for figure in _PAPER.get(paper, ()))
            cells = (name.replace("|", r"\|"), *(f"{100 * score:.1f}" for score in scores), published)
            lines.append(f"| {' | '.join(cells)} |")
        return "\n".join([*lines, ""])

    def _scores(self, recipe: Recipe, examples: Sequence[Example]) -> Scores:
        return self.runs.scores(recipe, examples, [self.test])[0]

    def _row(self, name: str, recipe: Recipe) -> Row:
        return Row(name, self._scores(recipe, self.examples), name.lower())

    def _prompted(self) -> Row:
        paper = f"{self.recipe.template}-{self.recipe.verbalizer}".lower()
        return self._row("prompt", self.recipe)._replace(paper=paper)

    def _references(self) -> Iterator[Row]:
        yield self._row(_DEFAULT, self.default)
        yield from self._without_a_model(self.test)

    def _without_a_model(self, test: Sequence[Example]) -> Iterator[Row]:
        truth = [labelled_class(example, self.smells) for example in test]
        limits = {smell: best_limit(self.examples, smell) for smell in self.smells}
        ruled = [[smell for smell, limit in limits.items() if limit.holds(example.facts)] for example in test]
        yield Row(
            f"plain rule ({', '.join(map(str, limits.values()))})",
            class_scores(truth, [class_of(smells, self.smells) for smells in ruled]),
        )
        yield Row("never smelly", class_scores(truth, [0] * len(truth)))


def _mean(results: Sequence[Scores]) -> Scores:
    return Scores(*map(fmean, zip(*results, strict=True)))
