import random
from pathlib import Path

import click

from cupping.cli.lab.shared import training
from cupping.runner.workers import default_jobs


@click.command(context_settings={"show_default": True})
@click.argument("systems", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[MODEL|FILE]...")
@training.corpus
@click.option("--split", type=click.Choice(["test", "validation"]), default="test")
@click.option(
    "--setting", type=click.Choice(["cold", "warm"]), default="cold", help="Whether models see comments."
)
def command(systems: tuple[Path, ...], corpus_folder: Path, split: str, setting: str) -> None:
    """Score models, by default the shipped one, or files of predictions.

    A file has a line for each method: its row in the split, counted from 0, a tab and the sentence. A missing
    row counts as an empty sentence. Each later system is also compared with the first.
    """
    from cupping.lab.corpus.store import Corpus
    from cupping.lab.file_context.predictions import predict, read_predictions
    from cupping.lab.file_context.tables import gain_table, score_table
    from cupping.lab.training.batches import partly_documented
    from cupping.summaries.model import SHIPPED

    rows, chance = Corpus(corpus_folder).split(split, file_code=True), random.Random(0)
    whole, references = zip(*rows.take(range(len(rows))), strict=True)
    contexts = [each.cold() if setting == "cold" else partly_documented(each, chance) for each in whole]
    said = {
        name: predict(path, contexts, default_jobs()) if path.is_dir() else read_predictions(path, len(rows))
        for name, path in ({str(path): path for path in systems} or {"shipped model": SHIPPED}).items()
    }
    click.echo(score_table(said, references))
    first, *later = said
    if later:
        click.echo(gain_table(said, [(name, first) for name in later], references))
