"""`hotspots`: the methods and types with findings, ranked by their history."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from cupping.commands.check import Findings
from cupping.commands.hotspot_fixes import Spot, cleared_smells
from cupping.files import git
from cupping.files.discovery import Failure
from cupping.history.ranking import LATELY, Trend, badness, heat, trend
from cupping.history.repository import NoHistory, Repository
from cupping.history.timeline import Life
from cupping.runner.jobs import Target
from cupping.runner.results import FileResult, Results
from cupping.runner.scan import Scan
from cupping.smells import Finding
from cupping.smells.registry import REPAIRED

TOP = 20


@dataclass(frozen=True)
class Hotspot:
    """A declaration with findings. `changes` counts the commits that have changed its code lately.

    `growth` is the lines of code that they added, less those that they removed. Without history, both are 0
    and the `trend` is `unknown`. It is `fixable` if `fix` can clear any of its smells, which `fixable_smells`
    names. That is tried only for the first rows, and is None for a later one that may be.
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
    fixable: bool | None
    fixable_smells: tuple[str, ...] = ()


class _Smelly(NamedTuple):
    target: Target
    findings: list[Finding]


def ranked(hotspots: Iterable[Hotspot]) -> list[Hotspot]:
    return sorted(hotspots, key=lambda each: (-each.score, -each.changes, each.path.parts, each.line))


class Hotspots(Results[Hotspot]):
    """As a sequence it has the costliest first. After a run, `notes` say where history was lacking."""

    def __init__(self, scan: Scan, findings: Findings, encoding: str | None, cache: bool) -> None:
        self._scan, self._findings, self._encoding, self._cache = scan, findings, encoding, cache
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
        rows: list[Hotspot] = []
        for top, files in by_repository.items():
            try:
                rows += self._with_history(top, files)
            except (NoHistory, git.GitError) as error:
                place = f" in {top or 'some folders'}" if len(by_repository) > 1 else ""
                self.notes.append(f"Ranked by smell alone{place}: {error}.")
                rows += (_hotspot(own, None, 0) for file in files for own in _by_declaration(file.findings))
        by_path = defaultdict(list)
        for row in self._with_fixes(ranked(rows), targets):
            by_path[row.path].append(row)
        yield from (FileResult(path, own) for path, own in by_path.items())

    @cached_property
    def _collected(self) -> tuple[list[Hotspot], list[Failure]]:
        rows, failures = super()._collected
        return ranked(rows), failures

    def _with_history(self, top: Path | None, files: list[_Smelly]) -> Iterator[Hotspot]:
        if not top:
            raise NoHistory("there is no git repository to read history from")
        ((encoding, _),) = Counter(target.settings.encoding for target, _ in files).most_common(1)
        repository = Repository(str(top), encoding, self._scan.jobs, self._cache)
        timeline = repository.timeline([target.real for target, _ in files], LATELY)
        for target, findings in files:
            path = repository.relative(target.real)
            for own in _by_declaration(findings):
                yield _hotspot(own, timeline.life(path, own[0].signature), repository.last_commit)

    def _with_fixes(self, rows: list[Hotspot], targets: dict[Path, Target]) -> list[Hotspot]:
        spots = {
            at: Spot(targets[row.path].real, row.line, row.column)
            for at, row in enumerate(rows[:TOP])
            if row.fixable is None
        }
        cleared = cleared_smells(list(spots.values()), self._scan, self._encoding, self._cache)
        for at, spot in spots.items():
            rows[at] = replace(rows[at], fixable=bool(cleared[spot]), fixable_smells=tuple(cleared[spot]))
        return rows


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
        fixable=None if any(each.smell in REPAIRED and not each.hint for each in findings) else False,
    )
