"""What the commands that train summarizers share."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cupping.cli.shared.output import tell
from cupping.files.safe_write import refuse_way_out
from cupping.terminal import Progress

if TYPE_CHECKING:
    from cupping.lab.corpus.store import Corpus
    from cupping.lab.training.recipe import Recipe

_BAR_STEPS = 1000

corpus = click.option(
    "--corpus",
    "corpus_folder",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder from `cupping lab corpus`.",
)


def train(
    corpus: "Corpus", recipe: "Recipe", folder: Path, start: Path | None = None
) -> dict[str, Any] | None:
    """Train and export with a progress bar. Of several processes, only the first gets the card."""
    from cupping.lab.training.loop import Run
    from cupping.lab.training.origin import read_origin
    from cupping.lab.training.release import release

    refuse_way_out(folder)
    if start and start.resolve() == folder.resolve():
        raise click.UsageError("--from and --output must be different folders, so that the model is not lost")
    run = Run(corpus, recipe, folder, read_origin(start) if start else None)
    if not run.accelerator.is_main_process:
        run.train(lambda progress, loss: None)
        return None
    if run.clock.step:
        tell(f"Going on from step {run.clock.step:,}.")
    shown = min(int(run.progress * _BAR_STEPS), _BAR_STEPS)
    with Progress(f"Training {folder.name}", _BAR_STEPS, shown) as bar:

        def report(progress: float, loss: float) -> None:
            nonlocal shown
            done = int(progress * _BAR_STEPS)
            bar.advance(done - shown, f"step {run.clock.step:,}, loss {loss:.2f}")
            shown = done

        run.train(report)
    tell(f"Exporting {folder.name}, and scoring it on the validation projects.")
    return release(run, corpus)
