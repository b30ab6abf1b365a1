"""A network as the two ONNX graphs that `cupping.summaries.search` runs."""

import tempfile
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from cupping.lab.networks import copying_steps, paper_steps
from cupping.lab.networks.copying import CopyingNetwork
from cupping.lab.networks.paper import PaperNetwork
from cupping.lab.onnx_export import Feed, export_float, quantize
from cupping.summaries.encoding import pad
from cupping.summaries.graphs import DECODER_FILE, ENCODER_FILE, Graph
from cupping.summaries.search import search


class _ByteTable(nn.Module):
    """An embedding table in one byte for each number."""

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.scales = nn.Buffer(weight.abs().amax(1, keepdim=True) / 127 + 1e-12)
        self.bytes = nn.Buffer((weight / self.scales).round().to(torch.int8))

    def forward(self, pieces: Tensor) -> Tensor:
        return self.bytes[pieces].float() * self.scales[pieces]


class _Recorder(Graph):
    """A graph that records its inputs, from which quantization works out its scales."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.feeds: list[Feed] = []

    def run(self, feed: dict[str, NDArray[Any]]) -> list[NDArray[Any]]:
        self.feeds.append(dict(feed))
        return super().run(feed)


def export(
    trained: CopyingNetwork | PaperNetwork, folder: Path, calibration: Sequence[NDArray[np.int32]]
) -> None:
    """Write both graphs in int8, with scales taken from summarizing the encoded `calibration` inputs."""
    network = deepcopy(trained).cpu().requires_grad_(False).eval()
    encoder, decoder = (
        (copying_steps.Encoder(network), copying_steps.Step(network))
        if isinstance(network, CopyingNetwork)
        else (paper_steps.Encoder(network), paper_steps.Step(network))
    )
    network.add_module("pieces", _ByteTable(network.pieces.weight))
    inputs = torch.from_numpy(pad([calibration[0]] * 2, len(calibration[0])))
    pasts = {f"past{at}": torch.zeros(2, rows, 1, width) for at, (rows, width) in enumerate(decoder.pasts)}
    step = {"last": torch.ones(2, 1).long(), "step": torch.ones(1).long(), "parents": torch.arange(2)}
    step |= dict(zip(encoder.memory, encoder(inputs), strict=True)) | pasts
    step_axes = encoder.memory | {"last": {0: "B", 1: "K"}, "parents": {0: "BK"}}
    step_axes |= {name: {0: "before", 2: "T"} for name in pasts}
    outputs = ["chances", "pieces", "shapes", "focus", *(f"next_{name}" for name in pasts)]
    with tempfile.TemporaryDirectory() as name:
        paths = Path(name, ENCODER_FILE), Path(name, DECODER_FILE)
        encoder_axes = {"inputs": {0: "B", 1: "S"}} | encoder.memory
        export_float(encoder, {"inputs": inputs}, list(encoder.memory), encoder_axes, paths[0])
        export_float(decoder, step, outputs, step_axes, paths[1])
        recorders = _Recorder(paths[0]), _Recorder(paths[1])
        search(*recorders, calibration)
        for path, recorder in zip(paths, recorders, strict=True):
            quantize(path, folder / path.name, recorder.feeds)
