from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cupping.cli.shared.detector_options import chosen_recipe, recipe_options
from cupping.cli.shared.output import emit, tell
from cupping.config.settings import Configuration
from cupping.config.settings_file import known_encoding
from cupping.errors import CuppingError
from cupping.files.safe_write import refuse_way_out
from cupping.learned.card import may_replace
from cupping.learned.labels import read_labels, read_unseen, smell_names, smells_of
from cupping.learned.sufficiency import require_enough
from cupping.terminal import counted

if TYPE_CHECKING:
    from cupping.lab.promptsmell.learning import Verdict

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_RELIABLE_F1 = 0.7


@click.command()
@click.argument("labels", type=_FILE)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The detector's folder.",
)
@click.option("--select", metavar="SMELL,...", multiple=True, help="Learn these smells only.")
@click.option("--encoding", metavar="NAME", default="utf-8", show_default=True, help="The labels' encoding.")
@click.option(
    "--test", type=_FILE, help="Also score the detector on these labels, less the methods in LABELS."
)
@recipe_options("default")
def command(
    labels: Path, output: Path, select: tuple[str, ...], encoding: str, test: Path | None, **choices: Any
) -> None:
    """Learn a smell detector from labelled methods (extra `lab`).

    LABELS is a sheet from `cupping label`, JSON Lines, or PromptSmell's JSON.
    """
    recipe, limits = chosen_recipe(**choices), Configuration().settings(labels).limits
    refuse_way_out(output)
    if not may_replace(output):
        raise CuppingError(f"{output} holds another kind of model; name another folder")
    examples = read_labels(labels, known_encoding(encoding), smell_names(select))
    require_enough(examples)
    smells = smells_of(examples)
    tests = read_unseen(test, examples, encoding) if test else []
    tell(f"Learning {', '.join(smells)} from {counted(len(examples), 'method')} with {recipe.plm}.")

    from cupping.lab.promptsmell.learning import learn, score_detector

    verdicts = learn(examples, recipe, limits, output, tell)
    emit(f"Held-out scores, with {recipe.plm}:\n\n")
    emit("".join(f"{line}\n" for line in (*_table(verdicts), "", *_advice(verdicts))))
    if tests:
        scores = score_detector(output, tests)
        emit(
            f"On {counted(len(tests), 'unseen method')} of {test}: accuracy {scores.accuracy:.3f},"
            f" weighted F1 {scores.f1:.3f}, macro F1 {scores.macro_f1:.3f}\n"
        )
    tell(f"Use it with: cupping check --model {output}")


def _table(verdicts: "dict[str, Verdict]") -> Iterator[str]:
    width = max(map(len, ["smell", *verdicts]))
    yield f"{'smell':{width}}  methods  smelly  detector       precision  recall    F1"
    for smell, verdict in verdicts.items():
        for name, scores in (("learned", verdict.learned), ("built-in rule", verdict.rule)):
            if scores:
                yield (
                    f"{smell:{width}}  {verdict.methods:7}  {verdict.smelly:6}  {name:13}"
                    f"  {scores.precision:9.2f}  {scores.recall:6.2f}  {scores.f1:4.2f}"
                )


def _advice(verdicts: "dict[str, Verdict]") -> Iterator[str]:
    for smell, (_, _, learned, rule) in verdicts.items():
        if rule and rule.f1 >= learned.f1 and rule.f1:
            fit = "better" if rule.f1 > learned.f1 else "as well, and runs faster"
            yield (
                f"{smell}: the built-in rule is the better choice. It fits your labels {fit}."
                " To keep it, learn without this smell."
            )
        elif learned.f1 < _RELIABLE_F1:
            yield f"{smell}: the learned detector is not reliable yet. Label more methods."
        elif rule:
            yield f"{smell}: the learned detector fits your labels better than the built-in rule."
        else:
            yield f"{smell}: there is no built-in rule to compare with."
