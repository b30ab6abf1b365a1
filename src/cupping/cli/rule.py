import click

from cupping.cli.shared.output import emit
from cupping.config.settings_file import known_smells
from cupping.smells import SMELLS


@click.command()
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """Explain a smell with an example, or list the smells."""
    if name is None:
        for each, smell in SMELLS.items():
            emit(f"{each}{'' if smell.default else ' (off unless selected)'}\n")
    else:
        (smell_name,) = known_smells([name])
        emit(f"{SMELLS[smell_name].rule.strip()}\n")
