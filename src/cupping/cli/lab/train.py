from pathlib import Path
from typing import Any

import click

from cupping.cli.lab.shared import training
from cupping.terminal import counted

_COUNT = click.IntRange(min=1)
_AMOUNT = click.FloatRange(min=0, min_open=True)
_TABLES_FASTER = 10
_PAPER_ONLY = ("head", "context_methods", "context_words", "shared_embedding", "code", "small")


@click.command(context_settings={"show_default": True})
@click.option(
    "--arch",
    default="cupping",
    help="cupping, transformer, or attendgru, ast-attendgru, code2seq or graph2seq with or without +fc.",
)
@training.corpus
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The model's folder.",
)
@click.option(
    "--from",
    "start",
    metavar="MODEL",
    help="Start from the weights in this model's folder, or with `shipped` from the shipped model.",
)
@click.option("--max-steps", type=_COUNT, help="Stop after this many steps in all.")
@click.option("--minutes", type=_AMOUNT, help="Stop after this much training in all.")
@click.option(
    "--passes", type=_AMOUNT, default=4.0, help="Passes over the corpus, if no other limit is given."
)
@click.option("--examples", type=_COUNT, help="Train on only this many examples.")
@click.option("--batch-size", type=_COUNT, default=48)
@click.option("--batches-per-step", type=_COUNT, default=8)
@click.option("--rate", type=_AMOUNT, default=0.002, help="The peak learning rate.")
@click.option(
    "--naming-share",
    type=click.FloatRange(0, 0.9),
    default=0.25,
    help="The share of examples that ask for a method's name.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0)
@click.option(
    "--head", type=click.Choice(["causal", "flatten"]), help="The paper's is flatten.  [default: causal]"
)
@click.option(
    "--context-methods", type=click.IntRange(1, 24), help="Methods in a +fc context.  [default: 20]"
)
@click.option("--context-words", type=click.IntRange(1, 50), help="Words of each of them.  [default: 25]")
@click.option(
    "--separate-embedding",
    "shared_embedding",
    flag_value=False,
    default=None,
    help="Give a +fc context its own words.",
)
@click.option(
    "--no-code",
    "code",
    flag_value=False,
    default=None,
    help="The paper's ablation: hide the method's own words.",
)
@click.option("--small", flag_value=True, default=None, help="Narrower paper's models, for a CPU.")
def command(corpus_folder: Path, output: Path, start: str | None, **settings: Any) -> None:
    """Train a summarizer, on a GPU if there is one.

    Run the same command again to go on after an interruption. The result serves `cupping summarize --model`.
    """
    from cupping.lab.corpus.store import Corpus
    from cupping.lab.networks.architectures import paper_sizes
    from cupping.lab.training.recipe import Recipe
    from cupping.summaries.model import SHIPPED

    given = {name: value for name in _PAPER_ONLY if (value := settings.pop(name)) is not None}
    if settings["arch"] != "cupping":
        if start:
            raise click.UsageError("--from is for the cupping architecture")
        settings["sizes"] = paper_sizes(settings["arch"], **given)
    elif given:
        raise click.UsageError("the options from --head on are for the paper's architectures")
    origin = SHIPPED if start == "shipped" else Path(start) if start else None
    recipe = Recipe(**settings, embedding_rate=_TABLES_FASTER * settings["rate"])
    if card := training.train(Corpus(corpus_folder), recipe, output, origin):
        warm, cold = (card["validation"][setting]["bleu"] for setting in ("warm", "cold"))
        steps = counted(card["trained"]["steps"], "step")
        click.echo(f"{output}: {steps}; validation BLEU {warm} warm and {cold} cold")
