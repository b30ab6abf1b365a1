from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cupping.cli.lab.shared import training
from cupping.cli.shared.output import tell
from cupping.errors import CuppingError
from cupping.files.safe_write import write_atomically

if TYPE_CHECKING:
    from cupping.lab.file_context.study import Study


@click.group()
def command() -> None:
    """Rerun the experiments of the file-context paper (Haque et al. 2020)."""


def _experiment(name: str, purpose: str, run: Callable[["Study"], str]) -> None:
    @command.command(
        name, help=f"{purpose}\n\nExperiments share the models in a folder, and go on where they stopped."
    )
    @training.corpus
    @click.option("-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path))
    @click.option("--preset", type=click.Choice(["small", "paper"]), default="small", show_default=True)
    @click.option(
        "--examples", type=click.IntRange(min=1), help="Training examples, in place of the preset's."
    )
    @click.option(
        "--passes", type=click.FloatRange(min=0, min_open=True), help="Passes, in place of the preset's."
    )
    def experiment(corpus_folder: Path, output: Path, preset: str, **changes: Any) -> None:
        from cupping.lab.corpus.store import Corpus
        from cupping.lab.file_context.study import PRESETS, Study

        budget = replace(PRESETS[preset], **{key: value for key, value in changes.items() if value})
        tables = run(Study(Corpus(corpus_folder), output, budget, training.train))
        write_atomically(output / f"{name}.md", tables.encode())
        click.echo(tables)


def _effect(study: "Study") -> str:
    from cupping.lab.file_context.context_effect import draw_charts, file_word_table
    from cupping.lab.networks.architectures import paper_sizes

    systems = {arch: study.predictions(arch) for arch in ("attendgru", "ast-attendgru", "ast-attendgru+fc")}
    draw_charts(systems, study.references, study.folder / "effect.png")
    tell(f"Wrote {study.folder / 'effect.png'}.")
    return file_word_table(systems, study.tested, paper_sizes("ast-attendgru+fc").input)


_experiment("table", "The main table: nine models, two baselines and ours.", lambda study: study.main_table())
_experiment("seeds", "One pair of models with three seeds.", lambda study: study.seeds())
_experiment("heads", "One pair of models with each head.", lambda study: study.heads())
_experiment("ablation", "One pair of models without the method's own code.", lambda study: study.ablation())
_experiment("effect", "Where file context helps: two charts and a table.", _effect)


@command.command("heat-map")
@click.argument("row", type=click.IntRange(min=0))
@training.corpus
@click.option("--model", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="An image."
)
def heat_map(row: int, corpus_folder: Path, model: Path, output: Path) -> None:
    """Draw a +fc model's attention over the file, for a row of the test split."""
    from cupping.lab.corpus.store import Corpus
    from cupping.lab.file_context.heat_map import draw_heat_map

    if output.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise CuppingError(f"{output} must end in .png, .svg or .pdf")
    tested = Corpus(corpus_folder).split("test", file_code=True)
    if row >= len(tested):
        raise CuppingError(f"the test split's rows go from 0 to {len(tested) - 1}")
    [(context, sentence)] = tested.take([row])
    click.echo(f"model:  {draw_heat_map(model, context, output)}\nauthor: {sentence}.")
