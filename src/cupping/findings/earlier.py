"""Holds a run's findings against those of a baseline or of an earlier commit, by one rule."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from cupping.baseline.entry import Entry
from cupping.baseline.matching import Comparison, Origin
from cupping.smells import Finding

EntriesByFile = Mapping[str, list[Entry]]
# Checks more files, given their real paths. One that cannot be read is left out of the answer.
Reader = Callable[[list[str]], EntriesByFile]


def compared(old: Iterable[Entry], new: EntriesByFile, read: Reader) -> Comparison:
    """Only the file that code has come from can tell a move from a copy, so such files are read too."""
    old = list(old)
    comparison = Comparison(old, new)
    sources = comparison.possible_sources()
    return Comparison(old, {**new, **read(sources)}) if sources else comparison


def if_worse(finding: Finding, entry: Entry, origins: Iterable[Origin | None]) -> Finding | None:
    """A new finding as it is, or one that is worse than all its origins with its earlier value."""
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
