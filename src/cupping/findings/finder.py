"""The one path from a parsed file to its findings: rules, a learned detector, suppressions and a baseline."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cupping.baseline.entry import Entry
from cupping.baseline.file import Recorded
from cupping.baseline.shape import Shape, shape, shape_of_code
from cupping.config.settings import Settings
from cupping.errors import SourceError
from cupping.findings.earlier import EntriesByFile, compared, if_worse
from cupping.findings.other_files import OtherFiles
from cupping.index import BuiltTables, Table
from cupping.java import SourceFile, read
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
    """A parsed file's findings, before any baseline is applied."""
    if settings.excluded:
        return []
    by_rule = set(settings.selected).difference(detector.smells if detector else ())
    findings = find(source, by_rule, settings.limits, tables)
    if detector:
        findings += detector.findings(source, settings.selected)
        findings.sort(key=lambda finding: (finding.line, finding.column))
    return unsuppressed(findings, source, (others or OtherFiles(source, settings)).find)


def outside_baseline(
    findings: list[Finding], source: SourceFile, baseline: Recorded, settings: Settings
) -> list[Finding]:
    """The findings that the baseline does not hide, for a file checked alone. Its path must be real."""
    if not findings or baseline == Recorded():
        return findings

    def read_also(paths: list[str]) -> EntriesByFile:
        found = {}
        for path in paths:
            with suppress(SourceError):
                other = read(Path(path), settings.encoding, settings.java)
                found[path] = _entries(file_findings(other, settings), other)
        return found

    path, entries = str(source.path), _entries(findings, source)
    origins = compared(baseline.entries, {path: entries}, read_also).origins(path)
    return [
        reported
        for finding, entry, origin in zip(findings, entries, origins, strict=True)
        if (origin or baseline.covers(entry, finding.hint))
        and (reported := if_worse(finding, entry, [origin]))
    ]


def worse_than(
    earlier: SourceFile, findings: list[Finding], source: SourceFile, settings: Settings
) -> list[Finding]:
    """Those of a file's findings that are new or worse since an earlier version of it."""
    if not findings:
        return []
    path, entries = str(source.path), _entries(findings, source)
    old = _entries(file_findings(earlier, settings), earlier)
    pairs = zip(findings, entries, compared(old, {path: entries}, lambda _: {}).origins(path), strict=True)
    return [finding for finding, entry, origin in pairs if if_worse(finding, entry, [origin])]


def _entries(findings: list[Finding], source: SourceFile) -> list[Entry]:
    return [Sighting.of(finding, source).entry(str(source.path)) for finding in findings]


class Sighting(NamedTuple):
    """A finding, with the shape of its code if it is to be compared with older ones."""

    finding: Finding
    shape: Shape = Shape()

    @classmethod
    def of(cls, finding: Finding, source: SourceFile) -> "Sighting":
        declaration = source.named_at(finding.line, finding.column)
        if declaration and finding.lines:
            return cls(
                finding, shape_of_code(SMELLS[finding.smell].check.code_at(declaration, finding.lines))
            )
        return cls(finding, shape(declaration) if declaration else Shape())

    def entry(self, real_path: str) -> Entry:
        finding = self.finding
        identity = real_path, finding.signature, finding.smell, finding.name
        return Entry(*identity, finding.measure, *self.shape, finding.severity)
