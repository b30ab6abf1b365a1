"""A line for each row, for people. Whoever prints it strips the colours where they do not belong."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from cupping.commands.methods import MeasuredMethod
from cupping.runner.results import FileResult
from cupping.smells import SMELLS, Finding
from cupping.terminal import printable

if TYPE_CHECKING:
    from cupping.summaries import Summary

_BOLD, _DIM, _RED, _YELLOW, _PLAIN = "\x1b[1m", "\x1b[2m", "\x1b[1;31m", "\x1b[1;33m", "\x1b[0m"
_MEASURES = ("lines", "statements", "parameters", "cyclomatic", "cognitive", "nesting")


def render(files: "Iterable[FileResult[Finding | MeasuredMethod | Summary]]") -> Iterator[str]:
    for path, rows, _ in files:
        if rows:
            place = f"{_BOLD}{printable(str(path))}{_PLAIN}"
            if isinstance(rows[0], Finding):
                yield "".join(_entry(place, findings) for findings in _by_remedy(rows))
            else:
                yield "".join(f"{place}:{row.line}:{row.column}: {_describe(row)}\n" for row in rows)


def _by_remedy(findings: list[Any]) -> Iterable[list[Finding]]:
    """A declaration's findings that have one remedy, as a long and complex method's do, make one entry."""
    groups: dict[object, list[Finding]] = {}
    for each in findings:
        adviser = SMELLS[each.smell].adviser if each.smell in SMELLS else None
        groups.setdefault((each.line, each.column, each.lines, adviser or each.smell), []).append(each)
    return groups.values()


def _entry(place: str, findings: list[Finding]) -> str:
    first, *others = findings
    severity = "major" if any(each.severity == "major" for each in findings) else "minor"
    colour = _RED if severity == "major" else _YELLOW
    smells = printable(", ".join(each.smell for each in findings))
    message = first.message
    for each in others:
        said = each.message.removeprefix(f"`{each.name}` ")
        measure = said.partition(": ")[2].partition(" (")[0]
        message = f"{message.replace(f', {measure}', '')}. It {said}"
    advice = dict.fromkeys(each.text for each in chain(*(getattr(each, "advice", ()) for each in findings)))
    heading = (
        f"{place}:{first.line}:{first.column}: {colour}{smells}{_PLAIN} [{severity}] {printable(message)}\n"
    )
    return heading + "".join(f"    {printable(text)}\n" for text in advice)


def _describe(row: Any) -> str:
    if isinstance(row, MeasuredMethod):
        measures = " ".join(f"{name}={getattr(row, name)}" for name in _MEASURES)
        return f"{printable(row.name)} {_DIM}{measures}{_PLAIN}"
    note = row.source if row.source in ("inherited", "name") else f"{row.confidence:.2f}"
    return f"{printable(row.name)}: {printable(row.summary)} {_DIM}({note}){_PLAIN}"
