"""`hotspots`: the methods and types with findings, ranked by their history."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from cupping.commands.check import Findings
from cupping.files import git
from cupping.files.discovery import Failure
from cupping.history.ranking import LATELY, Trend, badness, heat, trend
from cupping.history.repository import NoHistory, Repository
from cupping.history.timeline import Life
from cupping.runner.jobs import Target
from cupping.runner.results import FileResult, Results
from cupping.runner.scan import Scan
from cupping.smells import Finding


@dataclass(frozen=True)
class Hotspot:
    """A declaration with findings. `changes` counts the commits that have changed its code lately.

    `growth` is the lines of code that they added, less those that they removed. Without history, both are 0
    and the `trend` is `unknown`.
    """

    path: Path
    line: int
    column: int
    name: str
    signature: str
    score: float
    changes: int
    trend: Trend
    growth: int
    findings: tuple[Finding, ...]


class _Smelly(NamedTuple):
    target: Target
    findings: list[Finding]


def ranked(hotspots: Iterable[Hotspot]) -> list[Hotspot]:
    return sorted(hotspots, key=lambda each: (-each.score, -each.changes, each.path.parts, each.line))


class Hotspots(Results[Hotspot]):
    """As a sequence it has the costliest first. After a run, `notes` say where history was lacking."""

    def __init__(self, scan: Scan, findings: Findings, cache: bool) -> None:
        self._scan, self._findings, self._cache = scan, findings, cache
        self.notes: list[str] = []

    @property
    def files(self) -> int:
        return self._findings.files

    def by_file(self) -> Iterator[FileResult[Hotspot]]:
        """The files with findings come last, since their history is read for all of them at once."""
        self.notes = []
        targets = {Path(target.shown): target for target in self._scan.targets}
        repository_of = cache(git.repository_of)
        by_repository: dict[Path | None, list[_Smelly]] = defaultdict(list)
        for path, findings, failure in self._findings.by_file():
            if findings:
                target = targets[path]
                by_repository[repository_of(Path(target.real).parent)].append(_Smelly(target, findings))
            else:
                yield FileResult(path, [], failure)
        for top, files in by_repository.items():
            try:
                yield from self._with_history(top, files)
            except (NoHistory, git.GitError) as error:
                place = f" in {top or 'some folders'}" if len(by_repository) > 1 else ""
                self.notes.append(f"Ranked by smell alone{place}: {error}.")
                for target, findings in files:
                    rows = [_hotspot(own, None, 0) for own in _by_declaration(findings)]
                    yield FileResult(Path(target.shown), rows)

    @cached_property
    def _collected(self) -> tuple[list[Hotspot], list[Failure]]:
        rows, failures = super()._collected
        return ranked(rows), failures

    def _with_history(self, top: Path | None, files: list[_Smelly]) -> Iterator[FileResult[Hotspot]]:
        if not top:
            raise NoHistory("there is no git repository to read history from")
        ((encoding, _),) = Counter(target.settings.encoding for target, _ in files).most_common(1)
        repository = Repository(str(top), encoding, self._scan.jobs, self._cache)
        timeline = repository.timeline([target.real for target, _ in files], LATELY)
        for target, findings in files:
            path = repository.relative(target.real)
            rows = [
                _hotspot(own, timeline.life(path, own[0].signature), repository.last_commit)
                for own in _by_declaration(findings)
            ]
            yield FileResult(Path(target.shown), rows)


def _by_declaration(findings: list[Finding]) -> Iterable[list[Finding]]:
    groups = defaultdict(list)
    for each in findings:
        groups[each.line, each.column].append(each)
    return groups.values()


def _hotspot(findings: list[Finding], life: Life | None, now: int) -> Hotspot:
    first = findings[0]
    return Hotspot(
        path=first.path,
        line=first.line,
        column=first.column,
        name=first.name,
        signature=first.signature,
        score=round(badness(findings) * heat(life or Life(), now), 3),
        changes=len(life.changes) if life else 0,
        trend=trend(life, findings) if life else "unknown",
        growth=life.growth if life else 0,
        findings=tuple(findings),
    )
