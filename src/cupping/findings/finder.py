"""The one path from a parsed file to its findings: rules, a learned detector, suppressions and a baseline."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cupping.baseline.hiding import BaselineFilter
from cupping.baseline.matching import Entry, Shape, shape
from cupping.config.settings import Settings
from cupping.findings.other_files import OtherFiles
from cupping.index import BuiltTables, Table
from cupping.java import SourceFile
from cupping.runner.remote_disk import load_model
from cupping.smells import SMELLS, Finding, find
from cupping.smells.suppression import unsuppressed

if TYPE_CHECKING:
    from cupping.learned.detector import Detector


def load_detector(folder: Path | None) -> "Detector | None":
    if not folder:
        return None
    from cupping.learned.detector import Detector  # ONNX Runtime is slow to import.

    return load_model(Detector, folder)


def tables_for_findings(settings: Settings) -> list[Table[Any, Any]]:
    """Those that the selected smells need. There are none unless a smell spans files."""
    return [table for name in settings.selected if name in SMELLS for table in SMELLS[name].check.needs]


def file_findings(
    source: SourceFile,
    settings: Settings,
    detector: "Detector | None" = None,
    tables: BuiltTables | None = None,
    others: OtherFiles | None = None,
) -> list[Finding]:
    """What is reported for a parsed file, short of a baseline."""
    if settings.excluded:
        return []
    by_rule = set(settings.selected).difference(detector.smells if detector else ())
    findings = find(source, by_rule, settings.limits, tables)
    if detector:
        findings += detector.findings(source, settings.selected)
        findings.sort(key=lambda finding: (finding.line, finding.column))
    return unsuppressed(findings, source, (others or OtherFiles(source, settings)).find)


def outside_baseline(findings: list[Finding], source: SourceFile, baseline: list[Entry]) -> list[Finding]:
    """For a file that is checked alone, and whose path is real. A run of many keeps one `BaselineFilter`."""
    if not findings or not baseline:
        return findings
    path = str(source.path)
    entries = [Sighting.of(finding, source).entry(path) for finding in findings]
    hidden = BaselineFilter(baseline).hides(path, entries)
    return [finding for finding, is_hidden in zip(findings, hidden, strict=True) if not is_hidden]


class Sighting(NamedTuple):
    """A finding, with the shape of its code if it is to be compared with older ones."""

    finding: Finding
    shape: Shape = Shape()

    @classmethod
    def of(cls, finding: Finding, source: SourceFile) -> "Sighting":
        declaration = source.named_at(finding.line, finding.column)
        return cls(finding, shape(declaration.code) if declaration else Shape())

    def entry(self, real_path: str) -> Entry:
        finding = self.finding
        return Entry(real_path, finding.signature, finding.smell, finding.name, finding.measure, *self.shape)
