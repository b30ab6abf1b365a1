"""Muon for the hidden matrices, and AdamW for the tables and the rest."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from cupping.lab.training.recipe import Recipe

_MOMENTUM = 0.95
# Keller Jordan's quintic: five rounds of it bring every singular value near 1.
_QUINTIC, _ROUNDS = (3.4445, -4.7750, 2.0315), 5
_ADAMW_RMS = 0.2


class Muon(Optimizer):
    """PyTorch's Muon always multiplies in bfloat16, which takes 20 times as long on a CPU that lacks it."""

    def __init__(self, matrices: Iterable[Tensor], recipe: Recipe, precision: torch.dtype) -> None:
        super().__init__([{"params": matrices, "peak": recipe.rate}], {"lr": recipe.rate})
        self._decay, self._precision = recipe.weight_decay, precision

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        [group] = self.param_groups
        for matrix in group["params"]:
            state = self.state[matrix]
            if not state:
                state["momentum_buffer"] = torch.zeros_like(matrix)
            momentum = state["momentum_buffer"]
            ahead = matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)
            size = _ADAMW_RMS * max(matrix.shape) ** 0.5
            matrix.mul_(1 - group["lr"] * self._decay)
            matrix.sub_(_orthogonalized(ahead.to(self._precision)), alpha=group["lr"] * size)


def _orthogonalized(matrix: Tensor) -> Tensor:
    if len(matrix) > len(matrix.T):  # For a tall matrix, the transpose gives smaller products.
        return _orthogonalized(matrix.T).T
    first, third, fifth = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=third, alpha=fifth), matrix, beta=first)
    return matrix


def optimizers(network: nn.Module, recipe: Recipe, precision: torch.dtype) -> list[Optimizer]:
    tables = [module.weight for module in network.modules() if isinstance(module, nn.Embedding)]
    hidden = [
        module
        for module in network.modules()
        if isinstance(module, nn.GRU) or (isinstance(module, nn.Linear) and module.bias is None)
    ]
    matrices = [weight for module in hidden for weight in module.parameters() if weight.ndim == 2]
    taken = {id(parameter) for parameter in (*tables, *matrices)}
    rest = [parameter for parameter in network.parameters() if id(parameter) not in taken]
    return [
        Muon(matrices, recipe, precision),
        torch.optim.AdamW(
            [{"params": tables, "peak": recipe.embedding_rate}, {"params": rest, "peak": recipe.rate}],
            betas=(0.9, 0.98),
            weight_decay=recipe.weight_decay / 10,
            fused=True,
        ),
    ]
