"""A line for each row, for people. Whoever prints it strips the colours where they do not belong."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from cupping.commands.methods import MeasuredMethod
from cupping.runner.results import FileResult
from cupping.smells import Finding
from cupping.terminal import printable

if TYPE_CHECKING:
    from cupping.summaries import Summary

_BOLD, _DIM, _RED, _YELLOW, _PLAIN = "\x1b[1m", "\x1b[2m", "\x1b[1;31m", "\x1b[1;33m", "\x1b[0m"
_MEASURES = ("lines", "statements", "parameters", "cyclomatic", "cognitive", "nesting")


def render(files: "Iterable[FileResult[Finding | MeasuredMethod | Summary]]") -> Iterator[str]:
    for path, rows, _ in files:
        if rows:
            place = f"{_BOLD}{printable(str(path))}{_PLAIN}"
            lines = [f"{place}:{row.line}:{row.column}: {_describe(row)}\n" for row in rows]
            yield "".join(map(str.__add__, lines, _advice(rows)) if hasattr(rows[0], "advice") else lines)


def _advice(rows: list[Any]) -> Iterator[str]:
    """A method that is both long and complex has its ranges once, below the second finding."""
    for row, following in zip_longest(rows, rows[1:]):
        repeated = following.advice if following and following.line == row.line else ()
        yield "".join(f"    {printable(each.text)}\n" for each in row.advice if each not in repeated)


def _describe(row: "Finding | MeasuredMethod | Summary") -> str:
    if isinstance(row, Finding):
        colour = _RED if row.severity == "major" else _YELLOW
        return f"{colour}{printable(row.smell)}{_PLAIN} [{row.severity}] {printable(row.message)}"
    if isinstance(row, MeasuredMethod):
        measures = " ".join(f"{name}={getattr(row, name)}" for name in _MEASURES)
        return f"{printable(row.name)} {_DIM}{measures}{_PLAIN}"
    note = row.source if row.source in ("inherited", "name") else f"{row.confidence:.2f}"
    return f"{printable(row.name)}: {printable(row.summary)} {_DIM}({note}){_PLAIN}"
