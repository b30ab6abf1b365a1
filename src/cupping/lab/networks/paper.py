"""The networks of Haque et al. (2020), as one configurable network.

Shapes: B methods, T summary positions, D width. As in the paper, the recurrent models mask no padding.
"""

from dataclasses import dataclass, field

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
from cupping.summaries.paper_encoding import CODE_WORDS, PATH_NODES, TREE_SIZE, PaperInput
from cupping.summaries.vocabulary import PAD, UNKNOWN

SUMMARY_POSITIONS = 13
_TREE_EMBEDDING = 10
_HOPS = 2
_HEAD_WIDTH = 64


@dataclass(frozen=True)
class PaperSizes:
    """`layers` above 0 makes a transformer. `flatten` chooses the paper's head over the causal one."""

    input: PaperInput = field(default_factory=PaperInput)
    pieces: int = 75_000
    written_pieces: int = 10_908
    embedding: int = 100
    width: int = 256
    layers: int = 0
    flatten: bool = False
    shared_embedding: bool = True


class _LastState(nn.Module):
    """One vector for each short sequence: a tree path, or a method of the file."""

    def __init__(self, sizes: PaperSizes) -> None:
        super().__init__()
        self.gru = nn.GRU(sizes.embedding, sizes.width, batch_first=True)

    def forward(self, words: Tensor, table: nn.Module) -> Tensor:
        rows = words.flatten(0, 1)
        states = self._by_prefixes(rows, table) if self.training else self.gru(table(rows))[1][0]
        return states.reshape(-1, words.shape[1], self.gru.hidden_size)

    def _by_prefixes(self, rows: Tensor, table: nn.Module) -> Tensor:
        """The same states, but each distinct word is projected once and each distinct prefix read once."""
        words, rows = torch.unique(rows, return_inverse=True)
        steps, places = [], rows.new_zeros(len(rows))
        for column in rows.T:
            prefixes, places = torch.unique(places * len(words) + column, return_inverse=True)
            steps.append(prefixes)
        input_weights, state_weights, input_bias, state_bias = self.gru.parameters()
        projected = functional.linear(table(words), input_weights, input_bias)
        inputs = projected.index_select(0, torch.cat(steps) % len(words)).split_with_sizes([*map(len, steps)])
        sizes = [2 * self.gru.hidden_size, self.gru.hidden_size]
        states = projected.new_zeros(1, self.gru.hidden_size)
        for prefixes, given in zip(steps, inputs, strict=True):
            before = states.index_select(0, prefixes // len(words))
            gates, fresh = given.split_with_sizes(sizes, 1)
            old_gates, old = functional.linear(before, state_weights, state_bias).split_with_sizes(sizes, 1)
            reset, update = (gates + old_gates).sigmoid_().chunk(2, 1)
            states = torch.lerp(fresh.addcmul(reset, old).tanh_(), before, update)
        return states.index_select(0, places)


class _Graph(nn.Module):
    """Each hop joins a node's vector to the mean over itself and its neighbours."""

    def __init__(self, sizes: PaperSizes) -> None:
        super().__init__()
        widths = [sizes.embedding] + [sizes.width] * (_HOPS - 1)
        self.hops = nn.ModuleList(nn.Linear(2 * width, sizes.width) for width in widths)

    def forward(self, nodes: Tensor, parents: Tensor) -> Tensor:
        places = torch.arange(1, TREE_SIZE + 1, device=nodes.device)
        to_parent = (parents[..., None] == places).float()
        edges = to_parent + to_parent.transpose(1, 2) + (places[:, None] == places).float()
        means = edges / edges.sum(2, keepdim=True)
        for hop in self.hops:
            nodes = hop(torch.cat((nodes, means @ nodes), 2))
        return nodes


class Recurrent(nn.Module):
    """A GRU decoder that attends to each encoder's states. The memory is the code, the tree, the file."""

    def __init__(self, sizes: PaperSizes) -> None:
        super().__init__()
        self.input = sizes.input
        self.memories = 1 + (1 if sizes.input.tree else 0) + (1 if sizes.input.methods else 0)
        self.code = nn.GRU(sizes.embedding, sizes.width, batch_first=True)
        if sizes.input.tree == "flat":
            self.kinds = nn.Embedding(sizes.pieces, _TREE_EMBEDDING)
            self.flat = nn.GRU(_TREE_EMBEDDING, sizes.width, batch_first=True)
        elif sizes.input.tree:
            self.tree = _LastState(sizes) if sizes.input.tree == "paths" else _Graph(sizes)
        if sizes.input.methods:
            self.file = _LastState(sizes)
            self.file_words = None if sizes.shared_embedding else nn.Embedding(sizes.pieces, sizes.embedding)
        self.summary_words = nn.Embedding(sizes.written_pieces, sizes.embedding)
        self.summary = nn.GRU(sizes.embedding, sizes.width, batch_first=True)
        self.squash = nn.Linear((self.memories + 1) * sizes.width, sizes.width)

    def encode(self, inputs: Tensor, words: nn.Module) -> list[Tensor]:
        code, tree, file = inputs[:, : sum(self.input.rows)].split_with_sizes(list(self.input.rows), 1)
        memory = [self.code(words(code[..., 0]))[0]]
        if self.input.tree == "flat":
            memory.append(self.flat(self.kinds(tree[..., 0]))[0])
        elif self.input.tree == "paths":
            memory.append(self.tree(tree[..., 0].reshape(-1, TREE_SIZE, PATH_NODES), words))
        elif self.input.tree == "graph":
            memory.append(self.tree(words(tree[..., 0]), tree[..., 1]))
        if self.input.methods:
            methods = file[..., 0].reshape(-1, self.input.methods, self.input.method_words)
            memory.append(self.file(methods, self.file_words or words))
        return memory

    def attend(self, summary: Tensor, memory: list[Tensor]) -> tuple[Tensor, list[Tensor]]:
        """The decoder's states, and their attention over each memory."""
        states = self.summary(self.summary_words(summary), memory[0][None, :, -1].contiguous())[0]
        return states, [(states @ each.transpose(1, 2)).softmax(2) for each in memory]

    def decode(self, summary: Tensor, memory: list[Tensor]) -> Tensor:
        states, attention = self.attend(summary, memory)
        contexts = [weights @ each for weights, each in zip(attention, memory, strict=True)]
        return functional.relu(self.squash(torch.cat((*contexts, states), 2)))


class Transformer(nn.Module):
    """Reads only the code. The memory is its states and its padding mask."""

    memories = 2

    def __init__(self, sizes: PaperSizes) -> None:
        super().__init__()
        self.heads = sizes.width // _HEAD_WIDTH
        shape, layers = (sizes.width, self.heads, 4 * sizes.width), range(sizes.layers)
        self.places = nn.Embedding(CODE_WORDS + SUMMARY_POSITIONS, sizes.width)
        self.summary_words = nn.Embedding(sizes.written_pieces, sizes.width)
        self.encoder = nn.ModuleList(EncoderLayer(*shape) for _ in layers)
        self.decoder = nn.ModuleList(DecoderLayer(*shape) for _ in layers)
        self.keys_values = nn.ModuleList(linear(sizes.width, 2 * sizes.width) for _ in layers)

    def encode(self, inputs: Tensor, words: nn.Module) -> list[Tensor]:
        code = inputs[:, :CODE_WORDS, 0]
        x = words(code) + self.places.weight[:CODE_WORDS]
        mask = (code == PAD).float()[:, None, None] * MASKED
        for layer in self.encoder:
            x = layer(x, mask)
        return [normalize(x), mask]

    def decode(self, summary: Tensor, memory: list[Tensor]) -> Tensor:
        code, mask = memory
        x = self.summary_words(summary) + self.places.weight[CODE_WORDS:]
        for layer, keys_values in zip(self.decoder, self.keys_values, strict=True):
            assert isinstance(layer, DecoderLayer)
            key, value = split_heads(keys_values(code), 2 * self.heads).split_with_sizes([self.heads] * 2, 1)
            x = layer.read(layer.attention(x, causal_mask(x))[0], key, value, mask)
        return normalize(x)


class PaperNetwork(nn.Module):
    def __init__(self, sizes: PaperSizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.pieces = nn.Embedding(sizes.pieces, sizes.width if sizes.layers else sizes.embedding)
        self.body = Transformer(sizes) if sizes.layers else Recurrent(sizes)
        self.head = nn.Linear(sizes.width * (SUMMARY_POSITIONS if sizes.flatten else 1), sizes.written_pieces)

    def encode(self, inputs: Tensor) -> list[Tensor]:
        return self.body.encode(inputs, self.pieces)

    def summary(self, outputs: Tensor) -> Tensor:
        """Outputs as the decoder takes them: padded, and with no word that it cannot write."""
        writable = torch.where(outputs < self.sizes.written_pieces, outputs, UNKNOWN)
        return functional.pad(writable, (0, SUMMARY_POSITIONS))[:, :SUMMARY_POSITIONS]

    def next_scores(self, prefix: Tensor, memory: list[Tensor], last: Tensor) -> Tensor:
        """Scores for the word after position `last`, the end of each padded prefix."""
        states = self.body.decode(prefix, memory)
        scores: Tensor = self.head(states.flatten(1) if self.sizes.flatten else states[:, last][:, 0])
        return scores

    def forward(self, inputs: Tensor, outputs: Tensor, shapes: Tensor) -> tuple[Tensor, Tensor]:
        """The summed loss for the words after the first of `outputs`. These models predict no shapes."""
        memory, summary = self.encode(inputs), self.summary(outputs)
        rows, ends = (summary[:, 1:] != PAD).nonzero().unbind(1)
        if self.sizes.flatten:  # This head sees all positions, so each prefix needs a pass of its own.
            prefixes = summary[rows] * (torch.arange(SUMMARY_POSITIONS, device=ends.device) <= ends[:, None])
            scores = self.next_scores(prefixes, [each[rows] for each in memory], ends)
        else:
            scores = self.head(self.body.decode(summary, memory)[rows, ends])
        loss = functional.cross_entropy(scores.float(), summary[rows, ends + 1], reduction="sum")
        return loss, loss.new_zeros(())
