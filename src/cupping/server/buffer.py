"""A file as an editor holds it: unsaved, and perhaps half typed."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cupping import java
from cupping.baseline.file import Recorded
from cupping.config.settings import Settings
from cupping.findings.finder import file_findings, outside_baseline
from cupping.index import BuiltTables
from cupping.java import Declared, Method
from cupping.java.text import Position
from cupping.smells import Finding

if TYPE_CHECKING:
    from cupping.learned.detector import Detector


class Buffer:
    """One state of a file's text. `path` is real. Text past a limit raises `SourceError`."""

    def __init__(
        self,
        path: Path,
        text: str,
        settings: Settings,
        baseline: Recorded,
        tables: BuiltTables,
        detector: "Detector | None",
    ) -> None:
        self.text, self.settings = text, settings
        self._baseline, self._tables, self._detector = baseline, tables, detector
        self.source = java.parse(text, path, settings.java, tolerant=True)

    @cached_property
    def findings(self) -> list[Finding]:
        findings = file_findings(self.source, self.settings, self._detector, self._tables)
        return outside_baseline(findings, self.source, self._baseline, self.settings)

    def findings_of(self, declaration: Declared) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_on(declaration)]

    def declaration_at(self, place: Position) -> Declared | None:
        """The innermost declaration around a place, or else the first that starts on its line."""
        near = [each for each in self._declared if each.start.line <= place.line <= each.end.line]
        starting = [each for each in near if each.start.line == place.line]
        around = [each for each in near if each.start <= place <= each.end]
        innermost = max(around, key=lambda each: each.start, default=None)
        if starting and innermost not in starting:
            return min(starting, key=lambda each: each.start)
        return innermost

    def declarations_within(self, start: Position, end: Position) -> list[Declared]:
        """Those whose names begin in a selection."""
        return [each for each in self._declared if start <= (each.line, each.column) < end]

    @cached_property
    def _declared(self) -> list[Declared]:
        """Methods, named types, and the fields that have a finding."""
        declared: list[Declared] = [
            *self.source.types,
            *self.source.methods,
            *filter(self.findings_of, self.source.fields),
        ]
        return [each for each in declared if each.name]


def in_heading(declared: Declared, place: Position) -> bool:
    """Whether a place in a declaration is on a line of its annotations, name or parameters."""
    body = declared.body if isinstance(declared, Method) else None
    return place.line <= (declared.line if body is None else declared.end.line - body.count("\n"))
