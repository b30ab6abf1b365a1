"""The `cupping` architecture: a small transformer that writes each word or copies it from its input.

Shapes: B methods, S input pieces, T output pieces, K hypotheses, D width, H heads.
"""

from dataclasses import dataclass
from itertools import accumulate

import torch
from torch import Tensor, nn
from torch.nn import functional

from cupping.lab.networks.layers import (
    MASKED,
    DecoderLayer,
    EncoderLayer,
    causal_mask,
    linear,
    normalize,
    split_heads,
)
from cupping.summaries.encoding import FEATURE_SIZES
from cupping.summaries.search import LONGEST_OUTPUT
from cupping.summaries.vocabulary import PAD, UNKNOWN
from cupping.summaries.words import SHAPES


@dataclass(frozen=True)
class Sizes:
    """Only the first `written_pieces` of the vocabulary can be written; the rest can only be copied."""

    pieces: int = 12_000
    written_pieces: int = 3_072
    width: int = 256
    heads: int = 4
    encoder_layers: int = 4
    encoder_hidden: int = 512
    decoder_layers: int = 3
    decoder_hidden: int = 1024


class CopyingNetwork(nn.Module):
    """All decoder layers and the pointer share one projection of the input, which keeps decoding cheap."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        width = sizes.width
        self.pieces = nn.Embedding(sizes.pieces, width)
        self.features = nn.Embedding(sum(FEATURE_SIZES.values()), width)
        self.steps = nn.Embedding(LONGEST_OUTPUT, width)
        for table, spread in ((self.pieces, 0.5), (self.features, 0.25), (self.steps, 0.25)):
            nn.init.normal_(table.weight, std=spread)
        self.feature_starts = list(accumulate(FEATURE_SIZES.values(), initial=0))[:-1]
        self.previous = linear(width, width)
        self.encoder = nn.ModuleList(
            EncoderLayer(width, sizes.heads, sizes.encoder_hidden) for _ in range(sizes.encoder_layers)
        )
        self.memory = linear(width, 2 * width)
        self.decoder = nn.ModuleList(
            DecoderLayer(width, sizes.heads, sizes.decoder_hidden) for _ in range(sizes.decoder_layers)
        )
        self.pointer = linear(width, width)
        self.writer = linear(width, width)
        self.written_bias = nn.Parameter(torch.zeros(sizes.written_pieces))
        self.shape = nn.Linear(width, SHAPES)

    def encode(self, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """From B S columns to keys and values (B H S D/H) and the padding mask (B 1 1 S)."""
        pieces = inputs[..., 0]
        embedded = self.pieces(pieces)
        # Each piece also sees the one before it, so that the network can copy a run of pieces in order.
        before = functional.pad(embedded[:, :-1], (0, 0, 1, 0))
        x = self.previous(before)
        x = x + (embedded + self.describe(inputs[..., 1:])).to(x.dtype)
        mask = (pieces == PAD).to(x.dtype)[:, None, None] * MASKED
        for layer in self.encoder:
            x = layer(x, mask)
        key, value = split_heads(self.memory(normalize(x)), 2 * self.sizes.heads).split_with_sizes(
            [self.sizes.heads] * 2, 1
        )
        return key, value, mask

    def describe(self, features: Tensor) -> Tensor:
        """The sum of a piece's feature vectors, as one product: far quicker to train than many look-ups."""
        rows = features + features.new_tensor(self.feature_starts)
        chosen = torch.zeros(*rows.shape[:2], self.features.num_embeddings, device=rows.device)
        return chosen.scatter(2, rows, 1.0) @ self.features.weight

    def choices(self, x: Tensor, key: Tensor, mask: Tensor, written: Tensor) -> Tensor:
        """Scores for writing each piece of the table `written` (D by pieces), then for copying each input."""
        scale = self.sizes.width**-0.5
        writing = (self.writer(x) * (2 * scale)) @ written + self.written_bias
        pointing = split_heads(self.pointer(x) * scale, self.sizes.heads) @ key.transpose(-1, -2)
        return torch.cat((writing.float(), (pointing.sum(1) + mask[:, 0]).float()), -1)

    def written_table(self) -> Tensor:
        return self.pieces.weight[: self.sizes.written_pieces].T

    def forward(self, inputs: Tensor, outputs: Tensor, shapes: Tensor) -> tuple[Tensor, Tensor]:
        """The summed losses for the pieces after the first of `outputs` (B T), and for their shapes.

        A piece's shape is predicted one step late, once the piece itself is known.
        """
        key, value, mask = self.encode(inputs)
        given, wanted = outputs[:, :-1], outputs[:, 1:]
        length = given.shape[1]
        x = (self.pieces(given) + self.steps.weight[:length]).to(key.dtype)
        causal = causal_mask(x)
        for layer in self.decoder:
            assert isinstance(layer, DecoderLayer)
            x = layer.read(layer.attention(x, causal)[0], key, value, mask)
        x = normalize(x)
        scores = self.choices(x, key, mask, self.written_table())
        count = self.sizes.written_pieces
        copies = inputs[:, None, :, 0] == wanted[..., None]
        # A piece that can be neither written nor copied counts as unknown.
        written = scores.gather(2, torch.where(wanted < count, wanted, UNKNOWN)[..., None])
        written = written.masked_fill(((wanted >= count) & copies.any(2))[..., None], MASKED)
        right = torch.cat((written, scores[..., count:].masked_fill(~copies, MASKED)), 2).logsumexp(2)
        piece_loss = ((scores.logsumexp(2) - right) * (wanted != PAD)).sum()
        shape_scores = self.shape(x).float().flatten(0, 1)
        return piece_loss, functional.cross_entropy(shape_scores, shapes[:, :-1].flatten(), reduction="sum")
