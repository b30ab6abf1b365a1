"""What the commands that change files share."""

import os
from collections.abc import Iterable
from pathlib import Path

from cupping import java
from cupping.errors import CuppingError, SourceError
from cupping.files import git
from cupping.runner.cache import digest
from cupping.runner.jobs import Target


def version_of(content: bytes) -> str:
    return digest(content).hex()


def unchanged_content(target: Target, version: str) -> bytes:
    """Raises `CuppingError` unless the file is still of that version."""
    path = Path(target.shown)
    try:
        content = java.load(Path(target.real))
    except SourceError as error:
        raise CuppingError(f"{path}: {error}") from error
    if version_of(content) != version:
        raise CuppingError(f"{path}: has changed since it was read, and is left as it is; run again")
    return content


def name_in_diff(target: Target, roots: Iterable[Path]) -> str:
    """`git apply` follows neither links nor `..`, so a file elsewhere goes by its own project's top."""
    real = Path(target.real)
    homes = [Path(os.path.realpath(os.curdir)), git.repository_of(real), *roots, real.parent]
    return real.relative_to(next(home for home in homes if home in real.parents and home)).as_posix()
