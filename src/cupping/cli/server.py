from pathlib import Path

import click

from cupping.cli.shared import options
from cupping.cli.shared.llm_options import llm_options


@click.command()
@options.model
@llm_options
@options.detector
@options.baseline
@click.option("--stdio", is_flag=True, expose_value=False, help="The default, which some editors ask for.")
def command(
    model: Path | None, detector: Path | None, baseline: str | None, llm: str | None, llm_model: str | None
) -> None:
    """Serve an editor: findings as you type, summaries on hover, and code actions.

    It speaks the Language Server Protocol on standard input and output.
    """
    from cupping.server import serve
    from cupping.summaries.llm.address import language_model

    ended_well = serve(model, detector, Path(baseline) if baseline else None, language_model(llm, llm_model))
    click.get_current_context().exit(0 if ended_well else 1)
