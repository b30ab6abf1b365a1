import re
from typing import Any

import click

import cupping
from cupping.cli.shared import options
from cupping.cli.shared.doc_options import policy_options
from cupping.cli.shared.llm_options import llm_options
from cupping.cli.shared.output import emit
from cupping.reports.explanation import as_json, as_text

# As `check` prints it, with or without the column and the last colon.
_PLACE = re.compile(r"(?P<path>.+?):(?P<line>[0-9]{1,9})(?::(?P<column>[0-9]{1,9}))?:?", re.DOTALL)


@click.command()
@click.argument("place", metavar="FILE:LINE")
@click.option("--wording", is_flag=True, help="Also show how the model chose the summary's words.")
@policy_options
@options.model
@llm_options
@options.detector
@options.baseline
@options.output_format("text", "json")
@options.encoding
@options.cache
# Taken so that one set of options serves every command. One method needs no workers.
@click.option("-j", "--jobs", type=click.IntRange(min=1), hidden=True, expose_value=False)
def command(place: str, wording: bool, output_format: str, **reading: Any) -> None:
    """Say what a method does, whom it calls, who calls it, and why it smells.

    LINE is any line of the method or its doc comment. The line of a type's name gives that type's smells.
    """
    if not (found := _PLACE.fullmatch(place)):
        raise click.UsageError("Give a file and a line, such as src/Cart.java:42.")
    column = int(found["column"]) if found["column"] else None
    explanation = cupping.explain(found["path"], int(found["line"]), column, **reading)
    emit(as_json(explanation) if output_format == "json" else as_text(explanation, wording))
