"""What each part of the summarizer is worth, on a corpus's validation split. Prints a Markdown table.

    python benchmarks/summary_parts.py CORPUS [MODEL...]

A part is hidden from the shipped model as it runs; the model is not trained again without it. Each further
MODEL gets a row of its own. Needs the `lab` extra.
"""

import random
import sys
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from cupping.lab.corpus.store import Corpus
from cupping.lab.file_context.baselines import names
from cupping.lab.scores import bleu, rouge_l
from cupping.lab.training.batches import partly_documented
from cupping.runner.workers import default_jobs
from cupping.summaries.context import Context
from cupping.summaries.model import SHIPPED, Model
from cupping.summaries.neighbours import Relation
from cupping.summaries.search import Hypothesis

METHODS = 3000
RELATIONS = {
    "methods of the same file, overloads apart": {Relation.SAME_FILE},
    "overloads": {Relation.OVERLOAD},
    "supertypes' methods": {Relation.OVERRIDDEN, Relation.INHERITED},
    "methods called": {Relation.CALLED},
    "the package's methods": {Relation.SAME_PACKAGE, Relation.NAMESAKE},
}
COMMENTS = {
    "the field's comment": {"field_comment": ""},
    "class, `@param` and body comments": {"class_comment": "", "parameter_comment": "", "remark": ""},
}


def main(corpus: Path, *others: Path) -> None:
    whole, references = zip(*Corpus(corpus).split("validation", file_code=True).sample(METHODS), strict=True)
    chance = random.Random(0)
    warm, cold = [partly_documented(each, chance) for each in whole], [each.cold() for each in whole]
    shipped = Model(SHIPPED, default_jobs())

    def row(label: str, *settings: list[str]) -> None:
        cells = [
            f"{bleu(said, references):.1f} | {fmean(rouge_l(said, references)):.1f}" for said in settings
        ]
        print(f"| {label} | {' | '.join([*cells, '|'][:2])} |", flush=True)

    def predicted(label: str, *settings: list[Context], model: Model = shipped) -> None:
        row(label, *([each.sentence for each in model.predict(contexts)] for contexts in settings))

    print("| | Warm BLEU | Warm ROUGE-L | Cold BLEU | Cold ROUGE-L |\n|---|--:|--:|--:|--:|")
    predicted("The shipped model", warm, cold)
    for label, hidden in RELATIONS.items():
        kept = [tuple(each for each in context.neighbours if each.relation not in hidden) for context in warm]
        predicted(f"Without {label}", [c._replace(neighbours=k) for c, k in zip(warm, kept, strict=True)])
    for label, blank in COMMENTS.items():
        predicted(f"Without {label}", [context._replace(**blank) for context in warm])
    predicted("Without nearby methods' names", *([c._replace(siblings="") for c in s] for s in (warm, cold)))
    with patch.object(Model, "beam", 1):
        predicted("Without the beam", warm, cold)
    with patch.object(Hypothesis, "merit", Hypothesis.score):
        predicted("Without the bonus for length", warm, cold)
    with patch.object(shipped, "checks_truth", False):
        predicted("Always the likeliest sentence, true or not", warm, cold)
    for folder in others:
        predicted(folder.name, warm, cold, model=Model(folder, default_jobs()))
    copied = [c.neighbours[0].sentence if c.neighbours else c.name for c in warm]
    row("No model: the best neighbour's sentence, or else the name", copied, names(cold))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:])) if len(sys.argv) > 1 else sys.exit(__doc__)
