import re
from pathlib import Path

import click

from cupping.cli.shared import options
from cupping.cli.shared.output import tell
from cupping.cli.shared.running import Run
from cupping.commands.label import Gathering
from cupping.config.settings import Configuration
from cupping.errors import CuppingError
from cupping.files.safe_write import write_atomically
from cupping.java import Method
from cupping.learned.labels import smell_names
from cupping.learned.picking import pick
from cupping.learned.sheet import CODE, sheet_bytes
from cupping.runner.scan import JobResults, Scan
from cupping.smells import SMELLS
from cupping.smells.checks import Fitted, Limit
from cupping.terminal import counted


@click.command()
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The new CSV file."
)
@click.option(
    "-n", "--count", type=click.IntRange(1, 5000), default=100, show_default=True, help="Rows to pick."
)
@click.option(
    "--select", metavar="SMELL,...", multiple=True, help="The columns: built-in smells or your own."
)
@click.option(
    "--matching", metavar="REGEX", default="", help="Only methods whose code matches, such as `catch`."
)
@click.option(
    "--separator",
    type=click.Choice([",", ";"]),
    default=",",
    show_default=True,
    help="Excel expects a semicolon where decimals take a comma.",
)
@click.option("--seed", type=int, default=0, help="Another number picks other methods.")
@options.sources
def command(
    paths: tuple[str, ...],
    output: Path,
    count: int,
    select: tuple[str, ...],
    matching: str,
    separator: str,
    seed: int,
    encoding: str | None,
    jobs: int | None,
    cache: bool,
) -> None:
    """Write a sheet of varied and borderline methods, to fill in for `learn`."""
    if output.is_file() and output.stat().st_size:
        raise CuppingError(f"{output} exists, and may hold labels; remove it or name another file")
    try:
        pattern = re.compile(matching)
    except re.error as error:
        raise CuppingError(f"--matching is not a regular expression: {error}") from error
    judged = [
        name
        for name, smell in SMELLS.items()
        if Method in smell.subjects and isinstance(smell.check, Limit | Fitted)
    ]
    smells = smell_names(select) or judged
    results = JobResults(Scan(paths or ".", Configuration(encoding), jobs), lambda: Gathering(pattern))
    run = Run("Reading", results)
    picked = pick((row for file in run.follow(results) for row in file.rows), smells, count, seed)
    if not picked:
        raise CuppingError(f"found no method with a body{' that matches' if matching else ''} to label")
    blanks = [""] * (len(smells) + 1)
    rows = [(each.path.as_posix(), each.line, each.name, each.code, *blanks) for each in picked]
    write_atomically(output, sheet_bytes(("path", "line", "name", CODE, *smells, "notes"), rows, separator))
    tell(f"Wrote {counted(len(picked), 'method')} to {output}.")
    tell(f"Put yes or no under each smell, then run: cupping learn {output} -o DIR")
    run.finish()
