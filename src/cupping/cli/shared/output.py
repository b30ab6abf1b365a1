"""Results go to standard output, and everything else to standard error."""

import os
import sys

import click

from cupping.terminal import printable

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def tell(message: str) -> None:
    click.echo(printable(message), err=True)


def complain(message: str) -> None:
    click.echo(f"{click.style('error:', fg='red', bold=True)} {printable(message)}", err=True)


def emit(text: str) -> None:
    """Print results. Colours stay only on a terminal, and only without NO_COLOR."""
    click.echo(text, nl=False, color=colour())


def emit_diff(diff: bytes, encoding: str) -> None:
    """A program gets the file's own bytes, and a person text."""
    if sys.stdout.isatty():
        emit(coloured_diff(diff, encoding))
    else:
        click.echo(diff, nl=False)


def coloured_diff(diff: bytes, encoding: str) -> str:
    lines = (printable(line.decode(encoding, "replace"), "\t") for line in diff.splitlines())
    return "".join(click.style(line, fg=_DIFF_COLOURS.get(line[:1])) + "\n" for line in lines)


def colour() -> bool | None:
    """The `color` for `click.echo`: False under NO_COLOR, else None, which means only on a terminal."""
    return False if os.environ.get("NO_COLOR") else None
