"""Finds the smells of a batch of files, and keeps them in the cache."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cupping.baseline.shape import Shape
from cupping.errors import SourceError
from cupping.findings.finder import Sighting, file_findings, load_detector, tables_for_findings
from cupping.findings.other_files import OtherFiles
from cupping.index import BuiltTables
from cupping.java import SourceFile
from cupping.runner.jobs import Job, Target
from cupping.smells import SMELLS, Finding, Place

if TYPE_CHECKING:
    from cupping.learned.detector import Detector

_STORED = [field.name for field in fields(Finding) if field.name not in ("path", "places")]
_GENERATED = "generated"


class GeneratedFile(list[Sighting]):
    """An empty list of rows, which marks a file as skipped because a tool wrote it."""


class Checking(Job[Sighting]):
    """With `shaped`, each finding comes with the shape of its code, to compare it with older findings.

    `tables` has the tables for each file, by its real path.
    """

    skips_generated = True

    def __init__(
        self, cache: bool, shaped: bool, model: Path | None, tables: Mapping[str, BuiltTables]
    ) -> None:
        self._shaped, self._model, self._tables = shaped, model, tables
        self._not_to_cache: set[str] = set()
        if model:
            self.batch_bytes, self.batches_per_process = 32 << 10, 2  # A detector is far slower than a rule.
        super().__init__(cache)

    @cached_property
    def _detector(self) -> "Detector | None":
        return load_detector(self._model)

    def work(self, files: list[tuple[Target, bytes]]) -> Iterator[list[Sighting] | SourceError]:
        for target, content in files:
            yield from [[]] if self._is_ruled_out(target) else super().work([(target, content)])

    def _is_ruled_out(self, target: Target) -> bool:
        """A file that was parsed for its tables is not parsed again if they have cleared it."""
        if self._model or not (built := self._tables.get(target.real)):
            return False
        return all(SMELLS[name].check.rules_out(built) for name in target.settings.selected)

    def rows(self, target: Target, source: SourceFile) -> list[Sighting]:
        if source.generated or (source.types and all(type_.generated for type_ in source.types)):
            return GeneratedFile()
        others = OtherFiles(source, target.settings)
        findings = file_findings(
            source, target.settings, self._detector, self._tables.get(target.real), others
        )
        # With a whole table, a finding depends on every other file. Only the table's rows are cached then.
        if others.asked or not all(table.part for table in tables_for_findings(target.settings)):
            self._not_to_cache.add(target.real)
        rows = [Sighting.of(each, source) if self._shaped else Sighting(each) for each in findings]
        source.release()
        return rows

    def variant(self) -> str:
        from cupping.runner.cache import folder_version

        return f"shaped={self._shaped} model={self._model and folder_version(self._model, '.json').hex()}"

    def file_variant(self, target: Target) -> str:
        if not (built := self._tables.get(target.real)):
            return ""
        return repr([built[table.name] for table in tables_for_findings(target.settings) if table.part])

    def to_cache(self, target: Target, rows: list[Sighting]) -> Any:
        if target.real in self._not_to_cache:
            return None
        if isinstance(rows, GeneratedFile):
            return _GENERATED
        return [({name: getattr(each, name) for name in _STORED}, each.lines, code) for each, code in rows]

    def from_cache(self, path: Path, cached: Any) -> list[Sighting]:
        if cached == _GENERATED:
            return GeneratedFile()
        return [
            Sighting(
                Finding(path=path, places=(Place(path, *lines),) if lines else (), **values), Shape(*code)
            )
            for values, lines, code in cached
        ]
