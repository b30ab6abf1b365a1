from collections import Counter
from pathlib import Path

import click

from cupping.cli.shared import options
from cupping.cli.shared.output import emit
from cupping.cli.shared.running import Run
from cupping.config.settings import Configuration
from cupping.errors import CuppingError
from cupping.files.safe_write import write_atomically
from cupping.lab.promptsmell.dataset import Labelling, distinct, drawn, json_lines
from cupping.runner.scan import JobResults, Scan
from cupping.terminal import counted


@click.command()
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="JSON Lines."
)
@click.option("--size", type=click.IntRange(min=1), help="Draw this many, with the paper's share of smells.")
@click.option("--seed", type=int, default=0, show_default=True)
@options.paths
@options.encoding
@options.jobs
def command(
    paths: tuple[str, ...], output: Path, size: int | None, seed: int, encoding: str | None, jobs: int | None
) -> None:
    """Label projects' methods by PromptSmell's rules."""
    results = JobResults(Scan(paths or ".", Configuration(encoding), jobs), Labelling)
    run = Run("Labelling", results)
    samples = distinct(row for file in run.follow(results) for row in file.rows)
    if not samples:
        raise CuppingError("found no method to label")
    samples = drawn(samples, size, seed) if size else samples
    write_atomically(output, json_lines(samples))
    classes = Counter(" and ".join(sample.smells) or "no smell" for sample in samples)
    emit(f"{output}: {counted(len(samples), 'method')}\n")
    emit("".join(f"{count:9,} {name}\n" for name, count in classes.most_common()))
    run.finish()
