"""The options that choose which methods get a draft comment."""

from collections.abc import Callable
from typing import Any

import click

from cupping.javadoc import MIN_CONFIDENCE
from cupping.javadoc.drafter import MIN_REPLY_CONFIDENCE
from cupping.javadoc.skips import INCLUDABLE


def policy_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """`min_confidence` and `include`."""
    least = click.option(
        "--min-confidence",
        type=click.FloatRange(0, 1),
        metavar="P",
        help="Use no sentence that is less likely to be true.  "
        f"[default: {MIN_CONFIDENCE}, or {MIN_REPLY_CONFIDENCE} for a language model's]",
    )
    include = click.option(
        "--include",
        multiple=True,
        metavar="KIND,...",
        help=f"Also draft what is skipped by default: {', '.join(INCLUDABLE)}, or all.",
    )
    return least(include(command))
