"""For `--since`: finds out which of today's findings an earlier commit already had."""

from collections.abc import Callable

from cupping.baseline.entry import Entry
from cupping.baseline.matching import Comparison, Origin
from cupping.baseline.unparsed import UnparsedCode
from cupping.files import git
from cupping.files.changes import Commit
from cupping.findings.earlier import EntriesByFile, Reader
from cupping.findings.job import Checking
from cupping.runner.jobs import Target
from cupping.runner.scan import Scan


def origins_at(
    commit: Commit, new: EntriesByFile, scan: Scan, job: Callable[[list[Target]], Checking], read: Reader
) -> dict[str, list[Origin | None]]:
    """For each of today's entries, the entry that it comes from in the commit, or None if it is new."""
    old: list[Entry] = []
    unparsed: list[UnparsedCode] = []

    def add(versions: list[Target]) -> None:
        for target, file in scan.run(job(versions), versions) if versions else ():
            old.extend(row.entry(target.real) for row in file.rows)
            if file.failure and target.blob:
                unparsed.extend(map(UnparsedCode, git.blobs(target.blob.repository, [target.blob.name])))

    add(scan.earlier_versions(commit))
    comparison = Comparison(old, new)
    # Code that looks new may have moved out of a changed file that was not named.
    if any(None in comparison.origins(path) for path in new) and (others := scan.changed_elsewhere(commit)):
        add(scan.versions_at(commit, others))
        comparison = Comparison(old, {**new, **read(others)})

    def in_unparsed(entry: Entry) -> Origin | None:
        """Its earlier measure is not known, so it counts as unchanged."""
        return Origin(entry) if any(code.holds(entry) for code in unparsed) else None

    return {
        path: [
            origin or in_unparsed(entry)
            for entry, origin in zip(entries, comparison.origins(path), strict=True)
        ]
        for path, entries in new.items()
    }
