from typing import Any

import click

import cupping
from cupping.cli.shared import options
from cupping.cli.shared.llm_options import Authorship, llm_options
from cupping.cli.shared.running import print_rows


@click.command()
@click.option("--all", "include_documented", is_flag=True, help="Also the methods that have a doc comment.")
@options.model
@llm_options
@options.since
@options.output_format("text", "json")
@options.sources
@options.cluster
def command(paths: tuple[str, ...], output_format: str, **reading: Any) -> None:
    """Say in a sentence what each undocumented method does.

    The number after a sentence is the chance that it is true, put cautiously. `inherited` marks a sentence
    from the overridden method's comment, and `name` one that only spells out the name. `llm` marks a
    language model's.
    """
    summaries = cupping.summarize(paths or ".", facts=output_format == "json", **reading)
    print_rows(
        "Summarizing", summaries, output_format, reading["since"], Authorship() if reading["llm"] else None
    )
