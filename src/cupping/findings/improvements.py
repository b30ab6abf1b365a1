"""What has got better since a commit. A finding must shrink as clearly as it must grow to be reported."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from cupping.baseline.entry import Entry
from cupping.baseline.matching import Comparison
from cupping.config.settings import Settings
from cupping.errors import SourceError
from cupping.files import git
from cupping.files.changes import Commit
from cupping.files.discovery import find_files
from cupping.findings.finder import file_findings
from cupping.findings.job import Checking
from cupping.java import Declared, Field, SourceFile, read
from cupping.java.text import Position
from cupping.runner.jobs import Target
from cupping.runner.scan import Scan
from cupping.smells import SMELLS, Finding, find
from cupping.smells.checks import Fitted, Limit
from cupping.smells.suppression import silence_in

Outcome = Literal["fixed", "smaller", "removed", "suppressed"]
_MakeJob = Callable[[list[Target]], Checking]
_Findings = dict[str, list[tuple[Entry, Finding]]]


@dataclass(frozen=True)
class Improvement:
    """An old finding that is no longer reported, or has clearly shrunk. Its place and name are today's.

    `before` and `after` are its measure. `after` is None where there is nothing left to measure, and `line`
    where the declaration is `removed`, which includes one that was both mended and renamed.
    """

    path: Path
    line: int | None
    name: str
    signature: str
    smell: str
    outcome: Outcome
    before: int
    after: int | None = None


def improvements_at(
    commit: Commit, scan: Scan, job: _MakeJob, old_job: _MakeJob, counts: Callable[[Finding], bool]
) -> list[Improvement]:
    """Of the old findings within the scan's paths that `counts` accepts. `old_job` checks old versions."""

    def findings_in(targets: list[Target], job: _MakeJob = job) -> _Findings:
        return {
            target.real: [(row.entry(target.real), row.finding) for row in file.rows]
            for target, file in (scan.run(job(targets), targets) if targets else ())
            if not file.failure
        }

    removed = [path for path in commit.removed if any(map(Path(path).is_relative_to, scan.roots))]
    new = findings_in(scan.targets)
    old_paths = [*(path for path in new if path in commit.files), *removed]
    old = findings_in(scan.versions_at(commit, old_paths), old_job)
    judged = [(entry, finding) for own in old.values() for entry, finding in own if counts(finding)]
    heirs = _heirs(old, new)
    # Code that seems to be gone may have moved to a file that was not named.
    if any(id(entry) not in heirs for entry, _ in judged):
        everywhere, _ = find_files({git.repository_of(root) or root for root in scan.roots}, submodules=True)
        changed = commit.changed(file.real for file in everywhere if file.real not in new)
        others = findings_in(scan.targets_at(changed))
        old_paths = [path for path in others if path in commit.files]
        old |= findings_in(scan.versions_at(commit, old_paths), old_job)
        heirs = _heirs(old, new | others)
    shown = {target.real: Path(target.shown) for target in scan.targets}
    # A removed file may live on in one that cannot be read.
    saw_all = len(new) == len(scan.targets)
    today = cache(
        lambda path: _Today(path, shown.get(path, Path(path)), scan.configuration.at_real_path(path))
    )
    found: list[Improvement] = []
    for entry, _ in judged:
        own = heirs.get(id(entry), [])
        # A part that was split off and is a mere hint does not speak for the declaration that it left.
        if own and today(entry.path).declares(entry):
            own = [each for each in own if counts(each[1]) or each[0].signature == entry.signature]
        if own:
            found += _shrunk(entry, own, counts)
        elif entry.path in new or saw_all:
            found.append(today(entry.path).ended(entry))
    return found


def _heirs(old: _Findings, new: _Findings) -> dict[int, list[tuple[Entry, Finding]]]:
    """Today's findings, by the `id` of the old entry that they come from. Two entries can be equal."""
    entries = {path: [entry for entry, _ in own] for path, own in new.items()}
    comparison = Comparison((entry for own in old.values() for entry, _ in own), entries)
    heirs = defaultdict(list)
    for path, own in new.items():
        for heir, origin in zip(own, comparison.origins(path), strict=True):
            if origin:
                heirs[id(origin.entry)].append(heir)
    return heirs


def _shrunk(
    old: Entry, heirs: list[tuple[Entry, Finding]], counts: Callable[[Finding], bool]
) -> Iterator[Improvement]:
    """Code that was split is judged by its worst part."""
    entry, worst = max(heirs, key=lambda heir: heir[0].measure)
    if old.is_worse_than(entry):
        outcome: Outcome = "smaller" if counts(worst) else "fixed"
        place = worst.path, worst.line, worst.name, worst.signature
        yield Improvement(*place, old.smell, outcome, old.measure, worst.measure)


class _Today:
    """A file as it is now, which tells why a finding has ended."""

    def __init__(self, real: str, shown: Path, settings: Settings) -> None:
        self._shown, self._settings = shown, settings
        self._source: SourceFile | None = None
        declarations: list[Declared] = []
        with suppress(SourceError):
            self._source = source = read(Path(real), settings.encoding, settings.java)
            declarations = [*source.types, *source.methods, *source.initializers, *source.fields]
        self._declarations = {each.signature: each for each in declarations}

    def declares(self, old: Entry) -> bool:
        return old.signature in self._declarations

    def ended(self, old: Entry) -> Improvement:
        declaration = self._declarations.get(old.signature)
        if not declaration:  # It may have other parameters now.
            opening = old.signature.rpartition(f"{old.name}(")[0] + f"{old.name}("
            namesakes = [each for key, each in self._declarations.items() if key.startswith(opening)]
            declaration = namesakes[0] if len(namesakes) == 1 else None
        if not declaration:
            return Improvement(self._shown, None, old.name, old.signature, old.smell, "removed", old.measure)
        check = SMELLS[old.smell].check if old.smell in SMELLS else None
        after = None
        if isinstance(check, Limit | Fitted) and not isinstance(declaration, Field):
            after = check.measure(declaration)
        is_silenced = declaration.generated or self._is_suppressed(declaration, old.smell)
        place = self._shown, declaration.line, declaration.name, declaration.signature
        return Improvement(*place, old.smell, "suppressed" if is_silenced else "fixed", old.measure, after)

    def _is_suppressed(self, declaration: Declared, smell: str) -> bool:
        if not self._source or smell not in SMELLS:
            return False
        if SMELLS[smell].check.needs:  # One file cannot show whether it still has a smell that spans files.
            return silence_in(self._source).covers(smell, Position(declaration.line, declaration.column))
        found = find(self._source, [smell], self._settings.limits)
        reported = file_findings(self._source, self._settings._replace(selected=(smell,)))
        return any(each.signature == declaration.signature and each not in reported for each in found)
