"""`check`: a scan's findings, less those that a baseline or an earlier commit already had."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from cupping.baseline.file import Baseline
from cupping.baseline.hiding import BaselineFilter
from cupping.baseline.matching import Entry, OldFindings
from cupping.errors import CuppingError
from cupping.findings.finder import tables_for_findings
from cupping.findings.job import Checking, GeneratedFile
from cupping.runner.indexing import Projects
from cupping.runner.jobs import Target
from cupping.runner.results import FileResult, Results
from cupping.runner.scan import PathLike, Scan
from cupping.smells import Finding

SEVERITIES = ("minor", "major")


class Findings(Results[Finding]):
    """After a run, `hidden` counts the findings that the baseline hid, and `fixed` its needless entries.

    `generated` counts the files that were skipped as generated.
    """

    def __init__(
        self, scan: Scan, cache: bool, severity: str, baseline: PathLike | None, model: Path | None = None
    ) -> None:
        if severity not in SEVERITIES:
            raise CuppingError(f"unknown severity `{severity}`; give {' or '.join(SEVERITIES)}")
        self._scan, self._cache, self._model = scan, cache, model
        self._severities = SEVERITIES[SEVERITIES.index(severity) :]
        self._baseline = None if baseline is None else Baseline(Path(baseline), scan.roots)
        self._entries = self._baseline.read() if self._baseline else []
        self._still_needed: list[Entry] | None = None
        self.hidden = self.fixed = self.generated = 0

    @property
    def files(self) -> int:
        return len(self._scan.failures) + len(self._scan.targets)

    def by_file(self) -> Iterator[FileResult[Finding]]:
        scan = self._scan
        job = self._job(scan.targets, shaped=bool(self._baseline or scan.commit))
        baseline, earlier = BaselineFilter(self._entries), self._at_commit()
        read = set()
        self.hidden = self.generated = 0
        yield from scan.unreached()
        for target, file in scan.run(job, scan.targets):
            if not file.failure:
                read.add(target.real)
            entries = [row.entry(target.real) for row in file.rows]
            hidden, partners = baseline.hides(target.real, entries), earlier.pair(target.real, entries)
            self.hidden += sum(hidden)
            self.generated += isinstance(file.rows, GeneratedFile)
            new = [
                finding
                for (finding, _), entry, is_hidden, before in zip(
                    file.rows, entries, hidden, partners, strict=True
                )
                if not is_hidden
                and (not before or entry.exceeds(before))
                and finding.severity in self._severities
            ]
            yield FileResult(file.path, new, file.failure)
        self._still_needed = baseline.needed + self._out_of_sight(baseline.recorded, read)
        self.fixed = len(self._entries) - len(self._still_needed)

    def prune_baseline(self) -> int:
        """Drop the baseline's fixed entries, and return their number. The others follow renamed code."""
        if not self._baseline:
            raise CuppingError("there is no baseline to prune: name one with --baseline")
        if self._still_needed is None:
            len(self)
        self._baseline.write(self._still_needed or [])
        return self.fixed

    def write_baseline(
        self, path: PathLike, each_file: Callable[[FileResult[Entry]], None] | None = None
    ) -> int:
        """Record every finding, of any severity, and return their number.

        Entries for files and smells that this run does not check are kept. `each_file` sees each result.
        """
        scan = self._scan
        if scan.commit or self._baseline:
            raise CuppingError("--write-baseline records every finding, so drop --since and --baseline")
        baseline = Baseline(Path(path), scan.roots)
        recorded = OldFindings(baseline.read() if os.path.lexists(path) else ())
        entries, read = [], set()
        report = each_file or (lambda _: None)
        for failure in scan.failures:
            report(FileResult(failure.path, [], failure))
        for target, file in scan.run(self._job(scan.targets, shaped=True), scan.targets):
            if not file.failure:
                read.add(target.real)
            found = [row.entry(target.real) for row in file.rows]
            recorded.pair(target.real, found)
            entries += found
            report(FileResult(file.path, found, file.failure))
        baseline.write(entries + self._out_of_sight(recorded, read))
        return len(entries)

    def _job(self, targets: list[Target], shaped: bool) -> Checking:
        projects = self._projects()
        tables = {
            target.real: projects.tables(needed, Path(target.real))
            for target in targets
            if (needed := tables_for_findings(target.settings))
        }
        return Checking(self._cache, shaped, self._model, tables)

    def _projects(self) -> Projects:
        return Projects(self._scan.configuration, self._scan.roots, self._scan.jobs, self._cache)

    def _at_commit(self) -> OldFindings:
        if not (versions := self._scan.earlier_versions()):
            return OldFindings(())
        results = self._scan.run(self._job(versions, shaped=True), versions)
        return OldFindings(row.entry(target.real) for target, file in results for row in file.rows)

    def _out_of_sight(self, recorded: OldFindings, read: set[str]) -> list[Entry]:
        """The unpaired entries that this run cannot call fixed, since it did not look for them."""
        scan = self._scan
        # A removed file may live on in one that was skipped or could not be read.
        saw_all = not scan.commit and not scan.failures and len(read) == len(scan.targets)

        def looked_for(entry: Entry) -> bool:
            return entry.smell in scan.configuration.at_real_path(entry.path).selected

        def was_searched(entry: Entry) -> bool:
            return saw_all and any(map(Path(entry.path).is_relative_to, scan.roots))

        return [
            *(entry for entry in recorded.unpaired() if not (entry.path in read and looked_for(entry))),
            *(
                entry
                for entry in recorded.unpaired_removed()
                if not (was_searched(entry) and looked_for(entry))
            ),
        ]
