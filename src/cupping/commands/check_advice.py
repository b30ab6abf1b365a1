"""`check --advice`. It is apart from `check`, which must start without the summarizer."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from cupping.advice import Advice, Namer, ParameterIndex, ParameterList, advise, parameter_lists
from cupping.commands.check import Findings
from cupping.config.settings import FILE_NAME, Configuration
from cupping.errors import SourceError
from cupping.files.git import repository_of
from cupping.java import SourceFile
from cupping.runner.jobs import Job, Target
from cupping.runner.model_job import ModelJob
from cupping.runner.results import FileResult
from cupping.runner.scan import Scan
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
        projects = Projects(scan.configuration, scan.roots, scan.jobs, self._cache)
        indexes = {real: projects.parameters(Path(real), findings) for real, findings in found.items()}
        job = _Advising(found, indexes, scan.configuration)
        yield from (file for _, file in scan.run(job, [each for each in scan.targets if each.real in found]))


def joint_advice(
    source: SourceFile, findings: list[Finding], parameters: ParameterIndex | None, namer: Namer | None
) -> tuple[Advice, ...]:
    """For all the findings of one declaration. A method that is long and complex gets its ranges once."""
    kinds = {each.smell.replace("complex-method", "long-method"): each for each in findings}
    return tuple(
        advice
        for each in kinds.values()
        for advice in advise(source, each, parameters=parameters, namer=namer)
    )


class Projects:
    """Reads the parameter lists of each project once, if a finding needs them."""

    def __init__(
        self,
        configuration: Configuration,
        named: Iterable[Path] = (),
        jobs: int | None = None,
        cache: bool = False,
    ) -> None:
        self._configuration, self._named, self._jobs, self._cache = configuration, set(named), jobs, cache
        self._indexes: dict[Path, ParameterIndex] = {}

    def parameters(self, path: Path, findings: Iterable[Finding]) -> ParameterIndex | None:
        finding = next((each for each in findings if each.smell == "long-parameter-list"), None)
        if not finding:
            return None
        root = self._root(path, finding.signature.split("."))
        if root not in self._indexes:
            scan = Scan(root, self._configuration, self._jobs)
            files = scan.run(ParameterLists(self._cache), scan.targets)
            self._indexes[root] = ParameterIndex(row for _, file in files for row in file.rows)
        return self._indexes[root]

    def _root(self, path: Path, qualified: list[str]) -> Path:
        """The repository, else the settings' folder, else the source root or a named folder above it."""
        folders = path.parents
        depths = range(1, min(len(qualified), len(folders)))
        depth = max((at for at in depths if list(path.parts[-at - 1 : -1]) == qualified[:at]), default=0)
        return (
            repository_of(path.parent)
            or next((folder for folder in folders if os.path.lexists(folder / FILE_NAME)), None)
            or next((folder for folder in folders[depth:][::-1] if folder in self._named), folders[depth])
        )


class ParameterLists(Job[ParameterList]):
    def rows(self, target: Target, source: SourceFile) -> list[ParameterList]:
        return parameter_lists(source)

    def to_cache(self, target: Target, rows: list[ParameterList]) -> Any:
        return rows

    def from_cache(self, path: Path, stored: Any) -> list[ParameterList]:
        return [ParameterList(method, tuple(parameters)) for method, parameters in stored]


class _Advising(ModelJob[Finding]):
    def __init__(
        self,
        findings: Mapping[str, list[Finding]],
        indexes: Mapping[str, ParameterIndex | None],
        configuration: Configuration,
    ) -> None:
        super().__init__(None, "", None, cache=False)
        self._findings, self._indexes, self._configuration = findings, indexes, configuration

    def work(self, files: list[tuple[Target, bytes]]) -> Iterator[list[Finding] | SourceError]:
        for target, _ in files:
            try:
                source = self._library.source(Path(target.real))
            except SourceError as error:
                yield error
                continue
            index = self._indexes[target.real]
            yield [
                AdvisedFinding(**vars(each), advice=advise(source, each, parameters=index, namer=self._namer))
                for each in self._findings[target.real]
            ]

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self._summarizer, self._library)
