"""A released model's weights, read back from its two ONNX graphs so that training can go on from them."""

import re
from collections import defaultdict
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from cupping.lab.networks.copying import CopyingNetwork
from cupping.summaries.graphs import DECODER_FILE, ENCODER_FILE

# The exporter names a matrix product after its module, but may leave out which layer that is in, as in
# `/attention/qkv_1/MatMul`. So names are compared without the layer.
_LAYER_IN_NAME = re.compile(r"(?:en|de)coder\.\d+[./]|feed_forward[./]|_\d+(?=/)")


def restore_weights(network: CopyingNetwork, folder: Path) -> None:
    """The graphs hold most weights in 8 bits, so they come back slightly rounded."""
    weights: dict[str, Tensor] = {}
    products: dict[str, list[Tensor]] = defaultdict(list)
    for name in (ENCODER_FILE, DECODER_FILE):
        graph = onnx.load_from_string((folder / name).read_bytes()).graph
        initializers = {tensor.name: torch.tensor(to_array(tensor)) for tensor in graph.initializer}
        matrices = {
            node.output[0]: initializers[node.input[0]] * initializers[node.input[1]]
            for node in graph.node
            if node.op_type == "DequantizeLinear" and node.input[0] in initializers
        }
        for node in graph.node:
            if node.op_type == "MatMul" and node.input[1] in matrices:
                products[_role(node.name)].append(matrices[node.input[1]])
        weights |= {name.removeprefix("network."): tensor for name, tensor in initializers.items()}
    weights["pieces.weight"] = weights["pieces.bytes"] * weights["pieces.scales"]
    weights["features.weight"] = weights["features.weight_quantized"] * weights["features.weight_scale"]
    for name, module in network.named_modules():
        if isinstance(module, nn.Linear):  # Modules of one role stand in the same order in both.
            weights[f"{name}.weight"] = products[_role(name)].pop(0).T
    network.load_state_dict({name: weights[name] for name in network.state_dict()})


def _role(name: str) -> str:
    """A name without its layer, such as `attention.qkv`. A module and its node in a graph get the same."""
    return _LAYER_IN_NAME.sub("", name).removesuffix("/MatMul").strip("/").replace("/", ".")
