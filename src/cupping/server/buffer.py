"""A file as an editor holds it: unsaved, and perhaps half typed."""

from functools import cached_property
from pathlib import Path

from cupping import java
from cupping.baseline.matching import Entry, OldFindings, Shape
from cupping.commands.check import GROWTH_THAT_RETURNS
from cupping.config.settings import Settings
from cupping.findings.job import Sighting, file_findings, shapes_of
from cupping.java import Method, Type
from cupping.java.text import Position
from cupping.smells import Finding


class Buffer:
    """One state of a file's text. `path` is real. Text past a limit raises `SourceError`."""

    def __init__(self, path: Path, text: str, settings: Settings, baseline: list[Entry]) -> None:
        self.text, self.settings, self.baseline = text, settings, baseline
        self.source = java.parse(text, path, settings.java, tolerant=True)

    @cached_property
    def findings(self) -> list[Finding]:
        findings = file_findings(self.source, self.settings)
        if not findings or not self.baseline:
            return findings
        path, shapes = str(self.source.path), shapes_of(findings, self.source)
        entries = [Sighting(f, shapes.get((f.line, f.column), Shape())).entry(path) for f in findings]
        records = OldFindings(self.baseline).pair(path, entries)
        return [
            finding
            for finding, entry, record in zip(findings, entries, records, strict=True)
            if not record or entry.exceeds(record, GROWTH_THAT_RETURNS)
        ]

    def findings_of(self, declaration: Method | Type) -> list[Finding]:
        place = declaration.line, declaration.column
        return [finding for finding in self.findings if (finding.line, finding.column) == place]

    def declaration_at(self, place: Position) -> Method | Type | None:
        """The innermost method or named type around a place, or else the first that starts on its line."""
        near = [each for each in self._declared if each.start.line <= place.line <= each.end.line]
        starting = [each for each in near if each.start.line == place.line]
        around = [each for each in near if each.start <= place <= each.end]
        innermost = max(around, key=lambda each: each.start, default=None)
        if starting and innermost not in starting:
            return min(starting, key=lambda each: each.start)
        return innermost

    def declarations_within(self, start: Position, end: Position) -> list[Method | Type]:
        """Those whose names begin in a selection."""
        return [each for each in self._declared if start <= (each.line, each.column) < end]

    @cached_property
    def _declared(self) -> list[Method | Type]:
        declared: list[Method | Type] = [*self.source.types, *self.source.methods]
        return [each for each in declared if each.name]


def in_heading(declared: Method | Type, place: Position) -> bool:
    """Whether a place in a declaration is on a line of its annotations, name or parameters."""
    body = declared.body if isinstance(declared, Method) else None
    return place.line <= (declared.line if body is None else declared.end.line - body.count("\n"))
