from pathlib import Path

import click

from cupping.cli.shared import options


@click.command()
@options.model
@options.detector
@options.baseline
@click.option("--stdio", is_flag=True, expose_value=False, help="The default, which some editors ask for.")
def command(model: Path | None, detector: Path | None, baseline: str | None) -> None:
    """Serve an editor: findings as you type, summaries on hover, and code actions.

    It speaks the Language Server Protocol on standard input and output.
    """
    from cupping.server import serve

    click.get_current_context().exit(0 if serve(model, detector, Path(baseline) if baseline else None) else 1)
