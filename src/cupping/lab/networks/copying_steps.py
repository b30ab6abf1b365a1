"""The copying network in the two parts that decoding runs: once for a method, and once for each piece."""

import torch
from torch import Tensor, nn

from cupping.lab.networks.copying import CopyingNetwork
from cupping.lab.networks.layers import DecoderLayer, normalize

_CANDIDATES = 4


class Encoder(nn.Module):
    # The outputs, with their axes that vary.
    memory = {"key": {0: "B", 2: "S"}, "value": {0: "B", 2: "S"}, "mask": {0: "B", 3: "S"}} | {
        name: {0: "B", 1: "S"} for name in ("slots", "sources")
    }

    def __init__(self, network: CopyingNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: Tensor) -> tuple[Tensor, ...]:
        """`slots` says where each input's copy probability is added.

        Inputs that hold the same piece share a slot.
        """
        pieces, written = inputs[..., 0], self.network.sizes.written_pieces
        first = (pieces[:, :, None] == pieces[:, None]).int().argmax(2)
        slots = torch.where(pieces < written, pieces, first + written)
        return *self.network.encode(inputs), slots, pieces


class Step(nn.Module):
    """One step for K hypotheses of each of B methods, which share their method's memory."""

    def __init__(self, network: CopyingNetwork) -> None:
        super().__init__()
        self.network = network
        self.written = nn.Buffer(network.written_table().clone())
        sizes = network.sizes
        self.pasts = [(2 * sizes.heads, sizes.width // sizes.heads)] * sizes.decoder_layers

    def forward(self, last: Tensor, step: Tensor, parents: Tensor, *state: Tensor) -> tuple[Tensor, ...]:
        network, count = self.network, self.network.sizes.written_pieces
        key, value, mask, slots, sources, *pasts = state
        x = network.pieces(last) + network.steps(step)  # B K D
        shape, presents = x.shape, []
        for layer, past in zip(network.decoder, pasts, strict=True):
            assert isinstance(layer, DecoderLayer)
            x, present = layer.attention(x.reshape(-1, 1, network.sizes.width), None, past[parents])
            x = layer.read(x.reshape(shape), key, value, mask)
            presents.append(present)
        x = normalize(x)
        chances = network.choices(x, key, mask, self.written).softmax(2)
        copying = chances[..., count:]
        merged = torch.cat((chances[..., :count], torch.zeros_like(copying)), 2)
        best, slot = merged.scatter_add(2, slots[:, None].expand_as(copying), copying).topk(_CANDIDATES, 2)
        copied = sources.gather(1, (slot - count).clamp(min=0).flatten(1)).reshape(slot.shape)
        pieces = torch.where(slot < count, slot, copied)
        return best, pieces, network.shape(x).argmax(2), copying.argmax(2), *presents
