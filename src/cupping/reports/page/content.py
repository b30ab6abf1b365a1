"""What the page says, gathered file by file into the tables that its scripts read."""

import os
import zlib
from base64 import b64encode
from collections import Counter, defaultdict
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Any

from cupping.advice import Advice, Extraction, TagFix
from cupping.commands.report import Subject, SurveyedFile
from cupping.findings.improvements import Improvement
from cupping.reports.wording import improvement_lines, short_name
from cupping.runner.results import FileResult
from cupping.smells import Finding
from cupping.terminal import printable

_NO_PACKAGE = "(no package)"
_LINES_PER_COMPLEXITY = 4


@dataclass
class Tally:
    files: int = 0
    lines: int = 0
    methods: int = 0
    documented: int = 0
    public: int = 0
    public_documented: int = 0
    findings: int = 0
    major: int = 0

    def add(self, file: SurveyedFile) -> None:
        self.files += 1
        self.lines += file.lines
        for subject in file.subjects:
            self.findings += len(subject.findings)
            self.major += _majors(subject)
            if subject.kind == "method":
                self.methods += 1
                self.documented += subject.documented
                self.public += subject.public
                self.public_documented += subject.public and subject.documented


class Content:
    """`sources` has each file's text, deflated and in Base64. Paths start from `top`."""

    def __init__(self, top: Path, with_source: bool) -> None:
        self._top, self._with_source = top, with_source
        self._files: list[tuple[str, str]] = []
        self._subjects: list[tuple[int, Subject]] = []
        self.totals = Tally()
        self.packages: dict[str, Tally] = defaultdict(Tally)
        self.sources: list[str] = []
        self.failures: list[str] = []
        self.since: str | None = None
        self.better: list[str] = []
        self.suppressed: list[str] = []

    def add(self, result: FileResult[SurveyedFile]) -> None:
        if failure := result.failure:
            path = self._relative(Path(os.path.realpath(failure.path)))
            self.failures.append(printable(str(failure._replace(path=path))))
        for file in result.rows:
            package = printable(file.package) or _NO_PACKAGE
            self._subjects += ((len(self._files), subject) for subject in file.subjects)
            self._files.append((printable(self._relative(file.path).as_posix()), package))
            self.totals.add(file)
            self.packages[package].add(file)
            if self._with_source:
                text = printable(file.text, keep="\n\t")
                self.sources.append(b64encode(zlib.compress(text.encode())).decode())

    def compare(self, since: str | None, improvements: list[Improvement]) -> None:
        self.since = since and printable(since)
        for each, said in improvement_lines(improvements):
            path = self._relative(Path(os.path.realpath(each.path))).as_posix()
            place = f"{path}:{each.line}" if each.line else path
            lines = self.suppressed if each.outcome == "suppressed" else self.better
            lines.append(printable(f"{short_name(each.signature)} in {place}: {said}"))

    def data(self) -> dict[str, Any]:
        numbers = {name: at for at, name in enumerate(self.packages)}
        smells = Counter(finding.smell for _, subject in self._subjects for finding in subject.findings)
        worst_first = sorted(self._subjects, key=lambda each: _badness(each[1]), reverse=True)
        return {
            "sources": self._with_source,
            "smells": [smell for smell, _ in smells.most_common()],
            "packages": {
                "columns": ["name", *(field.name for field in fields(Tally))],
                "values": [(name, *astuple(tally)) for name, tally in self.packages.items()],
            },
            "files": {
                "columns": ["path", "package"],
                "values": [(path, numbers[package]) for path, package in self._files],
            },
            "rows": {
                "columns": ["file", *Subject._fields],
                "values": [(file, *map(_cell, subject)) for file, subject in worst_first],
            },
        }

    def _relative(self, path: Path) -> Path:
        return path.relative_to(self._top) if path.is_relative_to(self._top) else Path(path.name)


def _majors(subject: Subject) -> int:
    return sum(finding.severity == "major" for finding in subject.findings)


def _badness(subject: Subject) -> tuple[int, bool, bool, int]:
    effort = subject.lines + _LINES_PER_COMPLEXITY * (subject.cognitive or 0)
    return _majors(subject), bool(subject.findings), subject.kind == "method", effort


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, tuple):
        return list(map(_cell, value))
    if isinstance(value, Advice | Finding):
        return _advice(value) if isinstance(value, Advice) else _finding(value)
    return value


def _finding(finding: Finding) -> dict[str, str]:
    return {"smell": finding.smell, "severity": finding.severity, "message": printable(finding.message)}


def _advice(advice: Advice) -> dict[str, str | int]:
    shown: dict[str, str | int] = {"text": printable(advice.text)}
    if isinstance(advice, Extraction | TagFix):
        last = advice.end_line if isinstance(advice, Extraction) else advice.line
        shown |= {"first_line": advice.line, "last_line": last}
    return shown
