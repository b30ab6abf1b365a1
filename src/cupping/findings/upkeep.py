"""Prunes and rewrites a baseline, without losing an entry whose code the run did not see."""

from pathlib import Path

from cupping.baseline.entry import Entry, kinds_of
from cupping.baseline.file import Baseline, Recorded
from cupping.baseline.matching import Comparison, Origin
from cupping.files.discovery import find_files
from cupping.findings.earlier import EntriesByFile, Reader
from cupping.runner.scan import Scan


class Upkeep:
    """`found` has the entries of each file that the scan read.

    `comparison` matches the recorded entries with them.
    """

    def __init__(
        self,
        baseline: Baseline,
        recorded: Recorded,
        scan: Scan,
        found: EntriesByFile,
        comparison: Comparison,
        read: Reader,
    ) -> None:
        self._baseline, self._recorded, self._scan = baseline, recorded, scan
        self._found, self._comparison, self._read = found, comparison, read
        self._saw_all = not scan.commits and not scan.failures and len(found) == len(scan.targets)
        self._saw_project = self._saw_all and self._is_within_scan(baseline.base)

    def surely_fixed(self) -> int:
        """How many entries are fixed. One whose file may have moved outside the scan is not counted."""
        fixed = filter(self._is_fixed, self._comparison.unclaimed())
        return sum(self._saw_project or entry.path in self._found for entry in fixed)

    def prune(self) -> int:
        """Returns the number of entries dropped."""
        kept = self._kept_elsewhere() + self._followed(self._found)
        self._baseline.write(self._recorded._replace(entries=kept))
        return sum(map(self._is_fixed, self._comparison.unclaimed()))

    def rewrite(self) -> None:
        kept, covered = self._kept_elsewhere(), self._recorded.covered
        if all(self._is_within_scan(Path(entry.path)) for entry in kept):
            covered |= kinds_of(
                {smell for target in self._scan.targets for smell in target.settings.selected}
            )
        self._baseline.write(Recorded(kept + [each for own in self._found.values() for each in own], covered))

    def _kept_elsewhere(self) -> list[Entry]:
        """Before an entry is called fixed, the rest of the project is searched for its code."""
        others: EntriesByFile = {}
        if not self._saw_project and any(map(self._is_fixed, self._comparison.unclaimed())):
            files, _ = find_files([self._baseline.base], submodules=True)
            others = self._read([file.real for file in files if file.real not in self._found])
        self._comparison = Comparison(self._recorded.entries, {**self._found, **others})
        unseen = [entry for entry in self._comparison.unclaimed() if not self._is_fixed(entry)]
        return unseen + self._followed(others)

    def _followed(self, files: EntriesByFile) -> list[Entry]:
        """The recorded entries whose code is now in these files."""
        return [
            _brought_up_to_date(origin, entry)
            for path, entries in files.items()
            for entry, origin in zip(entries, self._comparison.origins(path), strict=True)
            if origin
        ]

    def _is_fixed(self, unclaimed: Entry) -> bool:
        """An entry that was not found again is fixed only if the run looked for its smell in its file."""
        path = unclaimed.path
        # A removed file may live on in one that was skipped or could not be read.
        searched = path in self._found or (
            self._saw_all and self._is_within_scan(Path(path)) and self._comparison.is_gone(path)
        )
        return searched and unclaimed.smell in self._scan.configuration.at_real_path(path).selected

    def _is_within_scan(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self._scan.roots))


def _brought_up_to_date(origin: Origin, today: Entry) -> Entry:
    """An improvement is recorded, so that undoing it is reported.

    Growth is not recorded, so that small steps add up until they are reported.
    """
    old = origin.entry
    if origin.is_part or today.is_better_than(old):
        return today
    return old._replace(path=today.path, signature=today.signature, name=today.name)
