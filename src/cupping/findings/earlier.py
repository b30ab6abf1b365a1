"""Compares a run's findings with those of a baseline or of an earlier commit, the same way for both."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from cupping.baseline.entry import Entry
from cupping.baseline.matching import Comparison, Origin
from cupping.smells import Finding

EntriesByFile = Mapping[str, list[Entry]]
# Checks more files, given their real paths. One that cannot be read is left out of the answer.
Reader = Callable[[list[str]], EntriesByFile]


def compared(old: Iterable[Entry], new: EntriesByFile, read: Reader) -> Comparison:
    """Compares old entries with new ones, and reads any other file that code may have come from.

    If the code is still in that file, it was copied and its finding is new. If not, it was moved.
    """
    old = list(old)
    comparison = Comparison(old, new)
    sources = comparison.possible_sources()
    return Comparison(old, {**new, **read(sources)}) if sources else comparison


def if_worse(finding: Finding, entry: Entry, origins: Iterable[Origin | None]) -> Finding | None:
    """The finding to report, or None if it is old and no worse than before.

    A new finding is returned as it is. One that is worse than all its `origins` also says by how much.
    """
    earlier = [origin.entry for origin in origins if origin]
    if not earlier:
        return finding
    if not all(map(entry.is_worse_than, earlier)):
        return None
    old = earlier[0]
    verb = "grown" if entry.measure > old.measure else "gone"
    change = f"{verb} from {old.measure} to {entry.measure}{' lines' if entry.counts_lines else ''}"
    if entry.has_become_major(old):
        change += " and become major"
    return replace(finding, before=old.measure, message=f"{finding.message}; it has {change}")
