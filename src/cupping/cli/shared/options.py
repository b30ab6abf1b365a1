"""Options that several commands take. Their values go to the API under the same names."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

paths = click.argument("paths", nargs=-1, type=click.Path(readable=False), metavar="[PATH]...")
encoding = click.option(
    "--encoding", metavar="NAME", help="The files' encoding.  [default: as in cupping.toml, or UTF-8]"
)
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to use.  [default: one per core]"
)
cache = click.option(
    "--no-cache",
    "cache",
    is_flag=True,
    # Not `flag_value=False, default=True`, which click 8.3.0 and 8.3.1 read as always False.
    callback=lambda _context, _option, given: not given,
    help="Neither read nor write cached results.",
)
cluster = click.option(
    "--cluster", metavar="ADDRESS", help="Send the source to the workers of this Dask scheduler."
)
since = click.option(
    "--since", metavar="REV", help="Only what has changed since this git revision, committed or not."
)
model = click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Summarize with this model instead of the shipped one.",
)
detector = click.option(
    "--detector",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Find smells with this detector from `learn`.",
)
baseline = click.option(
    "--baseline", type=click.Path(), metavar="FILE", help="Hide the findings recorded in FILE."
)


def sources(command: _Command) -> _Command:
    """`paths`, `encoding`, `jobs` and `cache`: for every command that reads Java files."""
    return paths(encoding(jobs(cache(command))))


def output_format(*names: str) -> Callable[[_Command], _Command]:
    """`--format`, passed as `output_format`. The first name is the default."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(names, case_sensitive=False),
        default=names[0],
        show_default=True,
        help="How to print the results.",
    )
