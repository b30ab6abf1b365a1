"""`check`: a scan's findings, less those that a baseline or an earlier commit already had."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from cupping.baseline.entry import Entry
from cupping.baseline.file import Baseline, Recorded
from cupping.baseline.matching import Comparison
from cupping.errors import CuppingError
from cupping.files.changes import Commit
from cupping.findings.copies import Copies
from cupping.findings.earlier import EntriesByFile, compared, if_worse
from cupping.findings.finder import Sighting, tables_for_findings
from cupping.findings.job import Checking, GeneratedFile
from cupping.findings.since import origins_at
from cupping.findings.upkeep import Upkeep
from cupping.runner.indexing import Projects
from cupping.runner.jobs import Target
from cupping.runner.results import FileResult, Results
from cupping.runner.scan import PathLike, Scan
from cupping.smells import Finding

if TYPE_CHECKING:
    from cupping.findings.improvements import Improvement

SEVERITIES = ("minor", "major")


class Findings(Results[Finding]):
    """The findings of a run. With no `severity`, they are all but the hints. Of duplicated code, the first
    copy that is reported stands for its group, unless `every_copy` is wanted.

    After a run, `hints` counts the hints that were left out, `hidden` the findings that the baseline hid, and
    `fixed` the baseline's entries that are no longer needed. `uncovered` counts, by kind, the findings that
    were hidden because the baseline is older than their kind. `generated` counts the files that were skipped
    as generated.
    """

    def __init__(
        self,
        scan: Scan,
        cache: bool,
        severity: str | None,
        baseline: PathLike | None,
        model: Path | None = None,
        every_copy: bool = False,
    ) -> None:
        if severity is not None and severity not in SEVERITIES:
            raise CuppingError(f"unknown severity `{severity}`; give {' or '.join(SEVERITIES)}")
        self._scan, self._cache, self._model, self._severity = scan, cache, model, severity
        self._baseline = None if baseline is None else Baseline(Path(baseline), scan.roots)
        self._recorded = self._baseline.read() if self._baseline else Recorded()
        self._every_copy = every_copy
        self._projects = self._projects_at(None)
        self._upkeep: Upkeep | None = None
        self.hints = self.hidden = self.fixed = self.generated = 0
        self.uncovered: Counter[str] = Counter()

    @property
    def files(self) -> int:
        return len(self._scan.failures) + len(self._scan.targets)

    def by_file(self) -> Iterator[FileResult[Finding]]:
        """With a baseline or a commit, the files with findings come last, since code moves between files."""
        scan = self._scan
        compares = bool(self._baseline or scan.commits)
        self.hints = self.hidden = self.generated = 0
        self.uncovered = Counter()
        self._projects = self._projects_at(None)
        copies = Copies(self._projects, self._every_copy)
        yield from scan.unreached()
        read: dict[str, FileResult[Sighting]] = {}
        for target, file in scan.run(self._job(scan.targets, shaped=compares), scan.targets):
            if isinstance(file.rows, GeneratedFile):
                self.generated += 1
            if compares and not file.failure:
                read[target.real] = file
            if not (compares and file.rows):
                shown = self._shown(row.finding for row in file.rows)
                yield FileResult(file.path, list(copies.joined(shown, target.real)), file.failure)
        for path, findings in self._worsened(read).items():
            yield FileResult(read[path].path, list(copies.joined(self._shown(findings), path)))

    def improvements(self) -> "list[Improvement]":
        """The findings at `since` that have ended or clearly shrunk. During a merge, on both of its sides."""
        from cupping.findings.improvements import improvements_at

        scan = self._scan
        found = [
            improvements_at(commit, scan, self._job, self._job_at(commit), self._counts)
            for commit in scan.commits
        ]
        keys = [{(each.path, each.signature, each.smell) for each in own} for own in found]
        first = found[0] if found else []
        return [each for each in first if all((each.path, each.signature, each.smell) in own for own in keys)]

    def prune_baseline(self) -> int:
        """Drop the baseline's fixed entries, and return their number. The others follow renamed code."""
        if not self._baseline:
            raise CuppingError("there is no baseline to prune: name one with --baseline")
        if self._upkeep is None:
            list(self.by_file())  # Only a run can tell which entries are fixed.
        assert self._upkeep
        self.fixed = self._upkeep.prune()
        return self.fixed

    def write_baseline(
        self, path: PathLike, each_file: Callable[[FileResult[Entry]], None] | None = None
    ) -> int:
        """Record every finding, of any severity, and return their number.

        Entries for files and smells that this run does not check are kept. `each_file` sees each result.
        """
        scan = self._scan
        if scan.commits or self._baseline:
            raise CuppingError("--write-baseline records every finding, so drop --since and --baseline")
        baseline = Baseline(Path(path), scan.roots)
        recorded = baseline.read() if os.path.lexists(path) else Recorded()
        self._projects = self._projects_at(None)
        entries = {}
        report = each_file or (lambda _: None)
        for failure in scan.failures:
            report(FileResult(failure.path, [], failure))
        for target, file in scan.run(self._job(scan.targets, shaped=True), scan.targets):
            found = [row.entry(target.real) for row in file.rows]
            if not file.failure:
                entries[target.real] = found
            report(FileResult(file.path, found, file.failure))
        comparison = Comparison(recorded.entries, entries)
        Upkeep(baseline, recorded, scan, entries, comparison, self._read_also).rewrite()
        return sum(map(len, entries.values()))

    def _shown(self, findings: Iterable[Finding]) -> list[Finding]:
        findings = list(findings)
        if not self._severity:
            self.hints += sum(each.hint for each in findings)
        return list(filter(self._counts, findings))

    def _counts(self, finding: Finding) -> bool:
        return self._severity in ("minor", finding.severity) if self._severity else not finding.hint

    def _worsened(self, read: dict[str, FileResult[Sighting]]) -> dict[str, list[Finding]]:
        """For each file with findings, those that are new or worse by every commit and by the baseline."""
        scan = self._scan
        entries = {path: [row.entry(path) for row in file.rows] for path, file in read.items()}
        at_commits = [
            origins_at(each, entries, scan, self._job_at(each), self._read_also) for each in scan.commits
        ]
        comparison = compared(self._recorded.entries, entries, self._read_also)
        if self._baseline:
            self._upkeep = Upkeep(self._baseline, self._recorded, scan, entries, comparison, self._read_also)
            self.fixed = self._upkeep.surely_fixed()
        worse: dict[str, list[Finding]] = {path: [] for path, own in entries.items() if own}
        for path, kept in worse.items():
            for at, recorded in enumerate(comparison.origins(path)):
                finding, entry = read[path].rows[at].finding, entries[path][at]
                origins = [*(each[path][at] for each in at_commits), recorded]
                if recorded and not entry.is_worse_than(recorded.entry):
                    self.hidden += 1
                elif not scan.commits and not recorded and not self._recorded.covers(entry, finding.hint):
                    self.uncovered[entry.kind(finding.hint)] += 1
                elif reported := if_worse(finding, entry, origins):
                    kept.append(reported)
        return worse

    def _read_also(self, real_paths: list[str]) -> EntriesByFile:
        targets = self._scan.targets_at(real_paths)
        results = self._scan.run(self._job(targets), targets) if targets else ()
        return {
            target.real: [row.entry(target.real) for row in file.rows]
            for target, file in results
            if not file.failure
        }

    def _job(self, targets: list[Target], shaped: bool = True, projects: Projects | None = None) -> Checking:
        projects = projects or self._projects
        tables = {
            target.real: projects.tables(needed, Path(target.real))
            for target in targets
            if (needed := tables_for_findings(target.settings))
        }
        return Checking(self._cache, shaped, self._model, tables)

    def _job_at(self, commit: Commit) -> Callable[[list[Target]], Checking]:
        """Makes jobs for old versions, which are held against the project as it was."""
        return partial(self._job, projects=self._projects_at(commit))

    def _projects_at(self, commit: Commit | None) -> Projects:
        return Projects(self._scan.configuration, self._scan.roots, self._scan.jobs, self._cache, commit)
