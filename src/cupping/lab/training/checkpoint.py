"""The state of an unfinished or finished run, and its best weights, in safetensors files."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.optim import Optimizer

from cupping.errors import CuppingError

FORMAT = 1
CHECKPOINT_FILE = "checkpoint.safetensors"
BEST_FILE = "best.safetensors"


@dataclass
class Clock:
    """How far a run has come, and the step at which its validation loss was lowest."""

    step: int = 0
    seconds: float = 0.0
    best_step: int = 0
    best_loss: float | None = None


def save(folder: Path, network: nn.Module, optimizers: Sequence[Optimizer], clock: Clock, run: str) -> None:
    """`run` identifies the corpus and the network, so that no other run resumes from this one."""
    tensors = _weights(network)
    for number, optimizer in enumerate(optimizers):
        for parameter, state in optimizer.state_dict()["state"].items():
            tensors |= {f"{number}/{parameter}/{name}": tensor for name, tensor in state.items()}
    notes = {"format": str(FORMAT), "run": run, "clock": json.dumps(vars(clock))}
    _write(folder / CHECKPOINT_FILE, tensors, notes)


def save_best(folder: Path, network: nn.Module) -> None:
    _write(folder / BEST_FILE, _weights(network), {"format": str(FORMAT)})


def restore(folder: Path, network: nn.Module, optimizers: Sequence[Optimizer], run: str) -> Clock:
    """Load the folder's checkpoint, if it has one."""
    path = folder / CHECKPOINT_FILE
    if not path.exists():
        return Clock()
    notes, tensors = _read(path)
    if (notes.get("format"), notes.get("run")) != (str(FORMAT), run):
        raise CuppingError(f"{path} is from a run with another corpus, network or seed; name another folder")
    _load(network, tensors)
    for number, optimizer in enumerate(optimizers):
        state = optimizer.state_dict()
        for key, tensor in tensors.items():
            if key.startswith(f"{number}/"):
                _, parameter, name = key.split("/")
                state["state"].setdefault(int(parameter), {})[name] = tensor.clone()
        optimizer.load_state_dict(state)
    return Clock(**json.loads(notes["clock"]))


def load_weights(folder: Path, network: nn.Module) -> None:
    """Load the run's best weights, or its last ones if it kept no others."""
    best = folder / BEST_FILE
    _load(network, _read(best if best.exists() else folder / CHECKPOINT_FILE)[1])


def _weights(network: nn.Module) -> dict[str, Tensor]:
    return {f"network/{name}": tensor for name, tensor in network.state_dict().items()}


def _load(network: nn.Module, tensors: dict[str, Tensor]) -> None:
    network.load_state_dict({name: tensors[f"network/{name}"] for name in network.state_dict()})


def _write(path: Path, tensors: dict[str, Tensor], notes: dict[str, str]) -> None:
    partial = path.with_name(f"{path.name}.partial")
    try:
        save_file(tensors, partial, notes)
    except SafetensorError as error:
        partial.unlink(missing_ok=True)
        raise CuppingError(f"cannot write {path}: {error}") from error
    partial.replace(path)


def _read(path: Path) -> tuple[dict[str, str], dict[str, Tensor]]:
    try:
        with safe_open(path, "pt") as stored:
            return stored.metadata() or {}, load_file(path)
    except SafetensorError as error:
        raise CuppingError(f"{path} is damaged; remove it to train from the start") from error
