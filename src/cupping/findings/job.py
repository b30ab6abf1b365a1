"""Finds the smells of one file, and of a batch."""

from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cupping.baseline.matching import Entry, Shape, shape
from cupping.config.settings import Settings
from cupping.java import Method, SourceFile, Type
from cupping.runner.jobs import Job, Target
from cupping.runner.remote_disk import load_model
from cupping.smells import Finding, find
from cupping.smells.suppression import unsuppressed

if TYPE_CHECKING:
    from cupping.learned.detector import Detector

_STORED = [field.name for field in fields(Finding) if field.name != "path"]


def file_findings(
    source: SourceFile, settings: Settings, detector: "Detector | None" = None
) -> list[Finding]:
    """What `check` reports for a parsed file, short of a baseline. See `Configuration.settings`."""
    if settings.excluded:
        return []
    by_rule = set(settings.selected).difference(detector.smells if detector else ())
    findings = find(source, by_rule, settings.limits)
    if detector:
        findings += detector.findings(source, settings.selected)
        findings.sort(key=lambda finding: (finding.line, finding.column))
    return unsuppressed(findings, source)


class Sighting(NamedTuple):
    """A finding, with the shape of its code if it is to be compared with older ones."""

    finding: Finding
    shape: Shape = Shape()

    def entry(self, real_path: str) -> Entry:
        finding = self.finding
        return Entry(real_path, finding.signature, finding.smell, finding.name, finding.measure, *self.shape)


class Checking(Job[Sighting]):
    def __init__(self, cache: bool, shaped: bool, model: Path | None = None) -> None:
        self._shaped, self._model = shaped, model
        self.skips_generated = not model  # Only a detector finds anything in such a file.
        if model:
            self.batch_bytes, self.batches_per_process = 32 << 10, 2  # A detector is far slower than a rule.
        super().__init__(cache)

    @cached_property
    def _detector(self) -> "Detector | None":
        if not self._model:
            return None
        from cupping.learned.detector import Detector

        return load_model(Detector, self._model)

    def rows(self, target: Target, source: SourceFile) -> list[Sighting]:
        findings = file_findings(source, target.settings, self._detector)
        shapes = shapes_of(findings, source) if self._shaped and findings else {}
        source.release()
        return [
            Sighting(finding, shapes.get((finding.line, finding.column), Shape())) for finding in findings
        ]

    def variant(self) -> str:
        from cupping.runner.cache import folder_version

        return f"shaped={self._shaped} model={self._model and folder_version(self._model, '.json').hex()}"

    def to_cache(self, target: Target, rows: list[Sighting]) -> Any:
        return [({name: getattr(finding, name) for name in _STORED}, code) for finding, code in rows]

    def from_cache(self, path: Path, stored: Any) -> list[Sighting]:
        return [Sighting(Finding(path=path, **values), Shape(*code)) for values, code in stored]


def shapes_of(findings: list[Finding], source: SourceFile) -> dict[tuple[int, int], Shape]:
    """The shape of the code of each finding, by its line and column."""
    places = {(finding.line, finding.column) for finding in findings}
    names = {finding.name for finding in findings}
    declarations: list[Type | Method] = [*source.types, *source.methods]
    return {
        place: shape(each.code)
        for each in declarations
        if each.name in names and (place := (each.line, each.column)) in places
    }
