"""Lets work that may run on another machine use the disk of the client, where the run began."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from cupping.errors import CuppingError

_Result = TypeVar("_Result")

# Set on a cluster's worker, for the length of a task.
ask_client: ContextVar[Callable[[Callable[[], Any]], Any] | None] = ContextVar("ask_client", default=None)


def on_client(function: Callable[..., _Result], *arguments: object) -> _Result:
    """`function(*arguments)`, called on the client. All three must be picklable."""
    ask = ask_client.get()
    result: _Result = ask(partial(function, *arguments)) if ask else function(*arguments)
    return result


def load_model(load: Callable[[Path], _Result], folder: Path) -> _Result:
    """`load(folder)`. On a cluster's worker, it gets a temporary copy, which is deleted after the call."""
    if not ask_client.get():
        return load(folder)
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="cupping-model-") as copy:
        for name, content in on_client(_model_files, folder).items():
            Path(copy, name).write_bytes(content)
        try:
            return load(Path(copy))
        except CuppingError as error:
            raise CuppingError(str(error).replace(copy, str(folder))) from error


def _model_files(folder: Path) -> dict[str, bytes]:
    try:
        paths = [path for path in folder.iterdir() if path.suffix in (".json", ".onnx") and path.is_file()]
        return {path.name: path.read_bytes() for path in paths}
    except OSError as error:
        raise CuppingError(f"cannot read the model in {folder}: {error.strerror}") from error
