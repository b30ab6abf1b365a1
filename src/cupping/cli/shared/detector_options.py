"""The options that choose how a smell detector is trained."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from cupping.lab.promptsmell.recipe import PRESETS, Recipe

_Command = Callable[..., Any]


def recipe_options(preset: str) -> Callable[[_Command], _Command]:
    """`preset`, and changes to it. Pass them all to `chosen_recipe`."""
    options = [
        click.option("--preset", type=click.Choice(list(PRESETS)), default=preset, show_default=True),
        click.option("--plm", metavar="NAME|DIR", help="The masked language model: a hub name or a folder."),
        click.option("--template", type=click.Choice(["P1", "P2", "P3"]), help="Hard, soft or mixed."),
        click.option("--verbalizer", type=click.Choice(["V1", "V2"]), help="One answer a class, or several."),
        click.option("--tokens", type=click.IntRange(48, 512), help="The length of a prompt."),
        click.option("--epochs", type=click.IntRange(min=1)),
        click.option("--seed", type=click.IntRange(0, 2**32)),
    ]

    def decorate(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def chosen_recipe(preset: str, **changes: Any) -> Recipe:
    return replace(PRESETS[preset], **{name: value for name, value in changes.items() if value is not None})
