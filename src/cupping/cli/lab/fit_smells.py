"""`cupping lab fit-smells`."""

import json
from pathlib import Path

import click


@click.command()
@click.argument("samples", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the models to this file, in place of standard output.",
)
@click.option(
    "--repeats",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    help="How many times to repeat the cross-validation.",
)
def command(samples: Path, output: Path | None, repeats: int) -> None:
    """Fit the smell models to MLCQ's samples, and cross-validate them.

    SAMPLES holds JSON lines with the fields smell, repository, severities and code.
    """
    from cupping.files.safe_write import write_atomically
    from cupping.lab.smell_fitting.fitting import refit
    from cupping.lab.smell_fitting.samples import read_samples

    text = json.dumps(refit(read_samples(samples), repeats), indent=2) + "\n"
    if output:
        write_atomically(output, text.encode())
    else:
        click.echo(text, nl=False)
