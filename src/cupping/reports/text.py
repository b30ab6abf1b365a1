"""A line for each row, for people. Whoever prints it strips the colours where they do not belong."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from cupping.commands.methods import MeasuredMethod
from cupping.reports.wording import by_remedy, joint_message, severity_of, short_name
from cupping.runner.results import FileResult
from cupping.smells import Finding
from cupping.terminal import counted, printable

if TYPE_CHECKING:
    from cupping.commands.hotspots import Hotspot
    from cupping.summaries import Summary

_BOLD, _DIM, _RED, _YELLOW, _PLAIN = "\x1b[1m", "\x1b[2m", "\x1b[1;31m", "\x1b[1;33m", "\x1b[0m"
_MEASURES = ("lines", "statements", "parameters", "cyclomatic", "cognitive", "nesting")


def render(files: "Iterable[FileResult[Finding | MeasuredMethod | Summary]]") -> Iterator[str]:
    for path, rows, _ in files:
        if rows:
            place = f"{_BOLD}{printable(str(path))}{_PLAIN}"
            if findings := [row for row in rows if isinstance(row, Finding)]:
                yield "".join(_entry(place, entry) for entry in by_remedy(findings))
            else:
                yield "".join(f"{place}:{row.line}:{row.column}: {_describe(row)}\n" for row in rows)


def hotspot(rank: int, row: "Hotspot") -> str:
    history = ""
    if row.trend != "unknown":
        by = f" by {counted(abs(row.growth), 'line')}" if row.trend in ("growing", "shrinking") else ""
        history = f": {counted(row.changes, 'change')}, {row.trend}{by}"
    lines = [
        f"{rank:>2}. {_BOLD}{printable(short_name(row.signature))}{_PLAIN}{history}",
        f"{_DIM}{printable(str(row.path))}:{row.line}:{row.column}{_PLAIN}",
    ]
    worst = {each.smell: each for each in sorted(row.findings, key=lambda each: each.measure)}
    for findings in by_remedy(each for each in row.findings if each is worst[each.smell]):
        lines.append(f"{_label(findings)} {printable(joint_message(findings))}")
    if left_out := len(row.findings) - len(worst):
        lines.append(f"and {counted(left_out, 'more finding')}")
    if row.fixable:
        lines.append(f"`cupping fix FILE:LINE` clears {', '.join(row.fixable_smells)}")
    return "\n    ".join(lines) + "\n"


def _label(findings: list[Finding]) -> str:
    severity = severity_of(findings)
    colour = _RED if severity == "major" else _YELLOW
    smells = printable(", ".join(dict.fromkeys(each.smell for each in findings)))
    return f"{colour}{smells}{_PLAIN} [{severity}]"


def _entry(place: str, findings: list[Finding]) -> str:
    first = findings[0]
    message = joint_message(findings)
    advice = dict.fromkeys(each.text for each in chain(*(getattr(each, "advice", ()) for each in findings)))
    heading = f"{place}:{first.line}:{first.column}: {_label(findings)} {printable(message)}\n"
    return heading + "".join(f"    {printable(text)}\n" for text in advice)


def _describe(row: Any) -> str:
    if isinstance(row, MeasuredMethod):
        measures = " ".join(f"{name}={getattr(row, name)}" for name in _MEASURES)
        return f"{printable(row.name)} {_DIM}{measures}{_PLAIN}"
    note = row.source if row.source in ("inherited", "name") else f"{row.confidence:.2f}"
    if row.source == "llm":
        note = f"llm {note}"
    elif row.llm_fault:
        note += f"; not the llm's, since {row.llm_fault}"
    return f"{printable(row.name)}: {printable(row.summary)} {_DIM}({note}){_PLAIN}"
