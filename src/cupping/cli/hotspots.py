from typing import Any

import click

import cupping
from cupping.cli.shared import options
from cupping.cli.shared.output import emit, tell
from cupping.cli.shared.running import Run, nothing_to_read
from cupping.commands.hotspots import TOP, ranked
from cupping.reports import text
from cupping.runner.results import FileResult
from cupping.terminal import counted


@click.command()
@click.option(
    "--top", type=click.IntRange(min=1), metavar="N", help="Rows to show.  [default: 20 in text, all in JSON]"
)
@click.option("--select", metavar="SMELL,...", multiple=True, help="Look for these smells only.")
@options.output_format("text", "json")
@options.sources
def command(
    paths: tuple[str, ...], top: int | None, select: tuple[str, ...], output_format: str, **reading: Any
) -> None:
    """Say where a clean-up pays most.

    Methods and classes are ranked by how badly they smell, times how often they have changed lately.
    """
    hotspots = cupping.hotspots(paths or ".", select=",".join(select) if select else None, **reading)
    run = Run("Ranking", hotspots)
    rows = ranked(row for file in run.follow(hotspots) for row in file.rows)
    shown = rows[: top or (TOP if output_format == "text" else None)]
    if output_format == "text":
        emit("".join(text.hotspot(rank, row) for rank, row in enumerate(shown, 1)))
    else:
        run.print(output_format, (FileResult(row.path, [row]) for row in shown))
    if not hotspots.files:
        tell(nothing_to_read(None))
    elif output_format == "text" and run.files:
        emit(_closing(len(shown), len(rows), run.files))
    for note in hotspots.notes:
        tell(note)
    run.finish()


def _closing(shown: int, found: int, files: int) -> str:
    if not found:
        return f"Nothing to report in {counted(files, 'file')}.\n"
    part = f"The top {shown} of " if shown < found else ""
    count = f"{counted(found, 'hotspot')} in {counted(files, 'file')}"
    return f"{part}{count}. `cupping explain FILE:LINE` says what to do.\n"
