"""Shows a run as it goes: results, a progress bar and the files that could not be read."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from cupping import reports
from cupping.cli.shared.llm_options import Authorship
from cupping.cli.shared.output import complain, emit, tell
from cupping.runner.results import FileResult, Results, Row
from cupping.terminal import Progress, counted


class Run:
    """`files` and `failed` count the files that were read, and those that could not be."""

    def __init__(self, label: str, results: Results[Any], authorship: Authorship | None = None) -> None:
        self._authorship = authorship
        self.progress = Progress(label, results.files)
        self.files = self.failed = 0

    def note(self, file: FileResult[Any]) -> None:
        if file.failure:
            self.failed += 1
            self.progress.clear()
            complain(str(file.failure))
        else:
            self.files += 1
        self.progress.advance()

    def follow(self, results: Results[Row]) -> Iterator[FileResult[Row]]:
        with self.progress:
            for file in results.by_file():
                yield file
                if self._authorship:
                    self._authorship.count(file.rows)
                self.note(file)

    def print(self, output_format: str, files: Iterator[FileResult[Any]], **context: Any) -> None:
        shares_terminal = sys.stdout.isatty()
        with self.progress:
            for piece in reports.render(output_format, files, **context):
                if shares_terminal:
                    self.progress.clear()
                if output_format == "text":
                    emit(piece)
                else:  # Programs expect UTF-8, and on Windows a pipe has the local code page.
                    click.echo(piece.encode(), nl=False)

    def finish(self, status: int = 0) -> None:
        """Exit with `status`, or with 2 if a file could not be read."""
        if self._authorship:
            tell(self._authorship.closing_line())
        if self.failed:
            tell(f"{counted(self.failed, 'path')} could not be read.")
        click.get_current_context().exit(2 if self.failed else status)


def nothing_to_read(since: str | None) -> str:
    return f"No Java file has changed since {since}." if since else "No Java files to read."


def print_rows(
    label: str,
    results: Results[Any],
    output_format: str,
    since: str | None = None,
    authorship: Authorship | None = None,
) -> None:
    """All that a command has to do if its rows are no reason to fail."""
    run = Run(label, results, authorship)
    run.print(output_format, run.follow(results))
    if not results.files:
        tell(nothing_to_read(since))
    run.finish()
