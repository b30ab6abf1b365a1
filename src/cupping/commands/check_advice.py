"""`check --advice`. It is apart from `check`, which must start without the summarizer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cupping.advice import Advice, Namer, advise, adviser_of, tables_for_advice
from cupping.commands.check import Findings
from cupping.config.settings import Configuration
from cupping.errors import SourceError
from cupping.index import BuiltTables
from cupping.java import SourceFile
from cupping.runner.jobs import Target
from cupping.runner.model_job import ModelJob
from cupping.runner.results import FileResult
from cupping.smells import Finding


@dataclass(frozen=True)
class AdvisedFinding(Finding):
    advice: tuple[Advice, ...]


class AdvisedFindings(Findings):
    """Its rows are `AdvisedFinding`s. The files with findings come last, since they are read again."""

    def by_file(self) -> Iterator[FileResult[Finding]]:
        scan = self._scan
        targets = {Path(target.shown): target for target in scan.targets}
        found: dict[str, list[Finding]] = {}
        for file in super().by_file():
            if file.rows:
                found[targets[file.path].real] = file.rows
            else:
                yield file
        projects = self._projects
        tables = {real: projects.tables(tables_for_advice(own), Path(real)) for real, own in found.items()}
        job = _Advising(found, tables, scan.configuration)
        yield from (file for _, file in scan.run(job, [each for each in scan.targets if each.real in found]))


class _Advising(ModelJob[Finding]):
    def __init__(
        self,
        findings: Mapping[str, list[Finding]],
        tables: Mapping[str, BuiltTables],
        configuration: Configuration,
    ) -> None:
        super().__init__(None, "", None, cache=False)
        self._findings, self._tables, self._configuration = findings, tables, configuration

    def work(self, files: list[tuple[Target, bytes]]) -> Iterator[list[Finding] | SourceError]:
        for target, _ in files:
            try:
                source = self._library.source(Path(target.real))
            except SourceError as error:
                yield error
                continue
            yield list(self._advised(source, target))

    def _advised(self, source: SourceFile, target: Target) -> Iterator[Finding]:
        tables, rules = self._tables[target.real], target.settings.rules
        given: dict[object, tuple[Advice, ...]] = {}
        for each in self._findings[target.real]:
            # A method that is both long and complex has one plan.
            if (key := (each.line, each.column, each.lines, adviser_of(each))) not in given:
                given[key] = advise(source, each, tables=tables, namer=self._namer, rules=rules)
            yield AdvisedFinding(**vars(each), advice=given[key])

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self._summarizer, self._library)
