"""A comment for a pull request: what got worse, what to do about it, and what got better."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cupping.files.discovery import Failure
from cupping.findings.improvements import Improvement
from cupping.reports.identity import repository_path
from cupping.reports.wording import (
    by_remedy,
    improvement_lines,
    joint_message,
    severity_of,
    short_name,
    worst_first,
)
from cupping.runner.results import FileResult
from cupping.smells import SMELLS, Finding
from cupping.terminal import counted, printable

_MOST_ENTRIES = 10
_MOST_ADVICE = 3
_MOST_CHARACTERS = 400
_WORD = re.compile(r"(?:`[^`]+`|\S)+")
# A word that is plain text in every Markdown dialect: no link, mention, issue number, emoji or tag.
_INERT = re.compile(r"\(?(?:`[^`]+`|[A-Za-z]+(?:-[A-Za-z]+)*|\d{1,6}(?:[-,.]\d{1,6})?%?)(?:'s)?[).,:;]*")


def render(
    files: Iterable[FileResult[Finding]], since: str | None = None, improvements: Sequence[Improvement] = ()
) -> Iterator[str]:
    findings: list[Finding] = []
    failures: list[Failure] = []
    for _, rows, failure in files:
        findings += rows
        failures += [failure] if failure else []
    worse = by_remedy(worst_first(findings))
    better = improvement_lines(each for each in improvements if each.outcome != "suppressed")
    silenced = improvement_lines(each for each in improvements if each.outcome == "suppressed")
    if since is None:
        headline = f"{counted(len(worse), 'place')} to mend" if worse else "nothing to report"
    else:
        headline = f"{len(worse) or 'nothing'} worse, {len(better) or 'nothing'} better since {_code(since)}"
    unread = f", {counted(len(failures), 'path')} not read" if failures else ""
    yield f"### cupping: {headline}{unread}\n"
    yield from _section(
        "Not read", [f"{_place(each.path, each.line)}: {_text(each.message)}" for each in failures]
    )
    yield from _section("To mend" if since is None else "Worse", list(map(_to_mend, worse)))
    for title, lines in (("Better", better), ("Suppressed", silenced)):
        entries = [f"{_heading(each.signature, each.path, each.line)}: {_text(said)}" for each, said in lines]
        yield from _section(title, entries)


def _section(title: str, entries: list[str]) -> Iterator[str]:
    if entries:
        yield f"\n**{title}**\n\n"
        yield from (f"- {entry}\n" for entry in entries[:_MOST_ENTRIES])
        if left_out := len(entries[_MOST_ENTRIES:]):
            yield f"- And {left_out:,} more.\n"


def _to_mend(findings: list[Finding]) -> str:
    first = findings[0]
    severity = severity_of(findings).capitalize()
    said = joint_message(findings).removeprefix(f"`{first.name}` ")
    advice = dict.fromkeys(advice.text for each in findings for advice in getattr(each, "advice", ()))
    remedies = dict.fromkeys(SMELLS[each.smell].remedy for each in findings if each.smell in SMELLS)
    steps = list(filter(None, advice or remedies))[:_MOST_ADVICE]
    heading = f"{severity}: {_heading(first.signature, first.path, first.line)} {_text(said)}"
    return "\n  - ".join([heading, *map(_text, steps)])


def _heading(signature: str, path: Path, line: int | None) -> str:
    return f"**{_code(short_name(signature))}** in {_place(path, line)}"


def _place(path: Path, line: int | None) -> str:
    return _code(repository_path(path).as_posix() + (f":{line}" if line else ""))


def _text(text: str) -> str:
    """Names and comments from the code may be in it, so each word that could be markup becomes code."""
    words = _WORD.findall(_clipped(text))
    return " ".join(word if _INERT.fullmatch(word) else _code(word) for word in words)


def _code(text: str) -> str:
    text = _clipped(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text or not text else f"`{text}`"


def _clipped(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}…"
