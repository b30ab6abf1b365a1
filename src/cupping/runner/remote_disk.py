"""Lets work that may run on another machine use the disk of the one where the run began."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from cupping.errors import CuppingError

_Result = TypeVar("_Result")

# Set on a cluster's worker, for the length of a task.
way_home: ContextVar[Callable[[Callable[[], Any]], Any] | None] = ContextVar("way_home", default=None)


def at_home(function: Callable[..., _Result], *arguments: object) -> _Result:
    """`function(*arguments)`, called on the machine where the run began. All three must be picklable."""
    ask = way_home.get()
    result: _Result = ask(partial(function, *arguments)) if ask else function(*arguments)
    return result


def load_model(load: Callable[[Path], _Result], folder: Path) -> _Result:
    """`load(folder)`. On a cluster's worker, it gets a temporary copy, which is deleted after the call."""
    if not way_home.get():
        return load(folder)
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="cupping-model-") as copy:
        for name, content in at_home(_model_files, folder).items():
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
