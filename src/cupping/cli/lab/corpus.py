from pathlib import Path

import click

from cupping.cli.shared import options
from cupping.cli.shared.output import tell
from cupping.config.settings_file import known_encoding
from cupping.terminal import Progress, counted


@click.command()
@click.argument(
    "folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The corpus's folder.",
)
@click.option(
    "--projects",
    "listing",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A table with the columns repository, split and licence. Other projects are split at random.",
)
@click.option(
    "--most", type=click.IntRange(min=1), default=12000, show_default=True, help="Examples from one project."
)
@options.encoding
@options.jobs
@options.cluster
def command(
    folders: tuple[Path, ...],
    output: Path,
    listing: Path | None,
    most: int,
    encoding: str | None,
    jobs: int | None,
    cluster: str | None,
) -> None:
    """Build a corpus of documented methods from three or more projects, one folder each.

    A single project is split by file instead, to tune a model on its comments with `lab train --from`.
    """
    from cupping.lab.corpus.build import build
    from cupping.lab.corpus.projects import SPLITS, describe

    encoding = known_encoding(encoding or "utf-8")
    projects = describe(folders, listing)
    with Progress("Reading projects", len(projects)) as progress:
        listed = build(projects, output, most, encoding, jobs, progress.advance, cluster)
    for split in reversed(SPLITS):
        rows = [row for row in listed if row["split"] == split]
        examples, duplicates = (sum(row[name] for row in rows) for name in ("examples", "duplicates"))
        click.echo(
            f"{split}: {counted(examples, 'method')} from {counted(len(rows), 'project')}, "
            f"{counted(duplicates, 'duplicate')} removed"
        )
    if unreadable := sum(row["unreadable"] for row in listed):
        tell(f"Skipped {counted(unreadable, 'unreadable file')}; `cupping methods FOLDER` names them.")
    if len(listed) < len(projects):
        tell(f"Skipped {counted(len(projects) - len(listed), 'folder')} with no usable doc comment.")
