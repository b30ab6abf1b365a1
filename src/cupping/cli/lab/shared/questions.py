"""What the commands for PromptSmell's six questions have in common."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cupping.cli.shared.detector_options import chosen_recipe, recipe_options
from cupping.cli.shared.output import emit, tell
from cupping.files.safe_write import write_atomically

if TYPE_CHECKING:
    from cupping.lab.promptsmell.questions import Row

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def question(
    name: str, title: str, rows: "Callable[..., Iterator[Row]]", *own: click.Option
) -> click.Command:
    """`rows` is given the `Study`, and the value of each of the command's `own` options."""

    @click.command(
        help=f"PromptSmell's {name.upper()}: {title}\n\nDATA is a file of labels. Run it again to resume."
    )
    @click.argument("data", type=_FILE)
    @click.option(
        "-o",
        "--output",
        required=True,
        type=click.Path(file_okay=False, path_type=Path),
        help="A folder for the table and its runs, which the six questions can share.",
    )
    @click.option("--test", type=_FILE, multiple=True, help="Labels to score on.  [default: 30% of DATA]")
    @click.option("--size", type=click.IntRange(min=1), help="Train on at most this many samples.")
    @click.option(
        "--test-size", type=click.IntRange(min=1), help="Score at most this many of each test file."
    )
    @recipe_options("paper-small")
    def command(
        data: Path,
        output: Path,
        test: tuple[Path, ...],
        size: int | None,
        test_size: int | None,
        **choices: Any,
    ) -> None:
        from cupping.lab.promptsmell.questions import Study
        from cupping.lab.promptsmell.runs import Runs
        from cupping.lab.promptsmell.splits import split
        from cupping.learned.labels import smells_of

        values = [choices.pop(str(option.name)) for option in own]
        recipe = chosen_recipe(**choices)
        pool, tests = split(data, test, test_size, recipe.seed)
        study = Study(Runs(output / "runs", smells_of(pool), tell), recipe, pool, size, tests)
        table = study.table(rows(study, *values))
        write_atomically(output / f"{name}.md", table.encode())
        emit(table)

    command.params += own
    return command
