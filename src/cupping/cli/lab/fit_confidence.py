"""`cupping lab fit-confidence`."""

import json
from pathlib import Path

import click


@click.command()
@click.argument("labels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("projects", type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(labels: Path, projects: Path) -> None:
    """Fit the confidence of summaries to labelled sentences, and print its weights and scores.

    LABELS is a table like data/summary-labels.tsv. PROJECTS has a checkout of each project that it names,
    in a folder called owner+name.
    """
    from cupping.lab.confidence_fitting import fit_confidence

    click.echo(json.dumps(fit_confidence(labels, projects), indent=1))
