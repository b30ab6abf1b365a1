"""One array, with a row on each line."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cupping.runner.results import FileResult

_ENCODER = json.JSONEncoder(default=Path.as_posix)


def render(files: Iterable[FileResult[Any]]) -> Iterator[str]:
    return array([{**_fields(row), "path": path} for row in rows] for path, rows, _ in files)


def array(groups: Iterable[list[Any]], opening: str = "[", closing: str = "]") -> Iterator[str]:
    """A JSON array of the groups' items, written as they come. It is ASCII, which suits every console."""
    held = None
    for group in filter(None, groups):
        yield f"{opening}\n" if held is None else f"{held},\n"
        held = ",\n".join(map(_ENCODER.encode, group))
    yield f"{opening}{closing}\n" if held is None else f"{held}\n{closing}\n"


def _fields(row: Any) -> dict[str, Any]:
    return dict(zip(row._fields, row, strict=True)) if isinstance(row, tuple) else asdict(row)  # type: ignore[attr-defined]
