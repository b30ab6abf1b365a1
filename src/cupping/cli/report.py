from typing import Any

import click

import cupping
from cupping.cli.shared import options
from cupping.cli.shared.llm_options import Authorship, llm_options
from cupping.cli.shared.output import tell
from cupping.cli.shared.running import Run, nothing_to_read
from cupping.commands.report import SurveyedFile
from cupping.runner.results import FileResult
from cupping.terminal import counted


@click.command()
@click.option("-o", "--output", type=click.Path(), required=True, metavar="FILE", help="The page to write.")
@click.option("--title", help="The page's heading.  [default: the folder's name]")
@click.option("--no-source", is_flag=True, help="Leave the source code out of the page.")
@options.model
@llm_options
@options.detector
@options.since
@options.baseline
@options.output_format("html")
@options.sources
def command(
    paths: tuple[str, ...],
    output: str,
    title: str | None,
    no_source: bool,
    output_format: str,
    **reading: Any,
) -> None:
    """Write one HTML page about a code base.

    It has a map of the packages, and each method with its summary, findings, advice and source.
    """
    report = cupping.report(paths or ".", **reading)
    authorship = Authorship()
    run = Run("Reading", report, authorship if reading["llm"] else None)

    def note(file: FileResult[SurveyedFile]) -> None:
        authorship.count(subject for row in file.rows for subject in row.subjects)
        run.note(file)

    with run.progress:
        report.write(output, title=title, source=not no_source, each_file=note)
    if not report.files:
        tell(nothing_to_read(reading["since"]))
    tell(f"Wrote {output}, on {counted(run.files, 'file')}.")
    run.finish()
