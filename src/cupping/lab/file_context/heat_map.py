"""A picture of a `+fc` model's attention over the other methods of a file."""

from dataclasses import replace
from pathlib import Path

import torch
from matplotlib.figure import Figure

from cupping.cards import stored_card
from cupping.errors import CuppingError
from cupping.lab.networks.paper import PaperNetwork, PaperSizes, Recurrent
from cupping.lab.training import checkpoint
from cupping.summaries.context import Context
from cupping.summaries.encoding import pad
from cupping.summaries.model import Model
from cupping.summaries.vocabulary import START

_LABEL_CHARACTERS = 44


def draw_heat_map(folder: Path, context: Context, path: Path) -> str:
    """Draw what the model attends to as it writes each word, and return its sentence."""
    model = Model(folder)
    if not (model.paper and model.paper.methods):
        raise CuppingError(f"{folder} has no file-context encoder; name a +fc model")
    sizes = PaperSizes(**stored_card(folder)["recipe"]["sizes"])
    network = PaperNetwork(replace(sizes, input=model.paper)).eval().requires_grad_(False)
    checkpoint.load_weights(folder, network)
    [prediction] = model.predict([context])
    assert prediction.hypothesis
    assert isinstance(network.body, Recurrent)
    pieces = prediction.hypothesis.pieces
    inputs = torch.from_numpy(pad([model.paper.encode(context, model.vocabulary)], sum(model.paper.rows)))
    _, attention = network.body.attend(
        network.summary(torch.tensor([[START, *pieces]])), network.encode(inputs)
    )
    weights = attention[-1][0, : len(pieces)].T
    labels = [method[:_LABEL_CHARACTERS] for method in context.file_methods[: model.paper.methods]]
    if len(labels) < len(weights):
        weights = torch.cat((weights[: len(labels)], weights[len(labels) :].sum(0, keepdim=True)))
        labels.append("(padding)")
    figure = Figure((9, 2 + 0.28 * len(labels)), layout="constrained")
    axes = figure.subplots()
    figure.colorbar(axes.imshow(weights.numpy(), vmin=0, vmax=1, aspect="auto"), label="Attention")
    axes.set_xticks(range(len(pieces)), list(map(model.vocabulary.text, pieces)), rotation=45, ha="right")
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set_title(context.name, parse_math=False)
    figure.savefig(path, dpi=110)
    return prediction.sentence
