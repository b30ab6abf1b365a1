"""A paper's network in the two parts that decoding runs. It offers one candidate a step, so it is greedy."""

import torch
from torch import Tensor, nn

from cupping.lab.networks.layers import MASKED
from cupping.lab.networks.paper import SUMMARY_POSITIONS, PaperNetwork
from cupping.summaries.vocabulary import END


class Encoder(nn.Module):
    def __init__(self, network: PaperNetwork) -> None:
        super().__init__()
        self.network = network
        self.memory = {f"memory{at}": {0: "B"} for at in range(network.body.memories)}

    def forward(self, inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.network.encode(inputs))


class Step(nn.Module):
    """One decoding step. It keeps only the words so far, since the flattened head reads them all again."""

    def __init__(self, network: PaperNetwork) -> None:
        super().__init__()
        self.network = network
        self.pasts = [(1, 1)]

    def forward(self, last: Tensor, step: Tensor, parents: Tensor, *state: Tensor) -> tuple[Tensor, ...]:
        *memory, past = state
        present = torch.cat((past[parents], last.float()[..., None, None]), 2)
        scores = self.network.next_scores(self.network.summary(present.flatten(1).long()), memory, step)
        words = torch.arange(self.network.sizes.written_pieces)
        allowed = ((words > END) & (step < SUMMARY_POSITIONS - 1)) | ((words == END) & (step > 0))
        word = torch.where(allowed, scores, MASKED).argmax(1, keepdim=True)
        chance = scores.softmax(1).gather(1, word)
        return chance[:, None], word[:, None], word * 0, word * 0, present
