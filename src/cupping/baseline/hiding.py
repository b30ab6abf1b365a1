"""Which of today's findings a baseline hides."""

from collections.abc import Iterable

from cupping.baseline.matching import Entry, OldFindings

_GROWTH_THAT_RETURNS = 0.25


class BaselineFilter:
    """Takes one run's findings, a file at a time.

    `recorded` has the entries that no finding has matched yet. `needed` has the others, under today's names.
    """

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.recorded = OldFindings(entries)
        self.needed: list[Entry] = []

    def hides(self, real_path: str, entries: list[Entry]) -> list[bool]:
        """For each of a file's findings, whether it is recorded and has not clearly grown since."""
        hidden = []
        for entry, record in zip(entries, self.recorded.pair(real_path, entries), strict=True):
            if record:
                self.needed.append(
                    record._replace(path=entry.path, signature=entry.signature, name=entry.name)
                )
            hidden.append(record is not None and not entry.exceeds(record, _GROWTH_THAT_RETURNS))
        return hidden
