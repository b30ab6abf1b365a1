"""One module per output format. Each has `render`, which turns results into pieces of whole lines."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

from cupping.runner.results import FileResult

FINDING_FORMATS = ("text", "json", "markdown", "sarif", "github", "gitlab", "checkstyle")


def render(output_format: str, files: Iterable[FileResult[Any]], **context: Any) -> Iterator[str]:
    """`context` is what a format shows besides the rows."""
    pieces: Iterator[str] = import_module(f"{__name__}.{output_format}").render(files, **context)
    return pieces
