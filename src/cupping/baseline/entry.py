"""A finding as a baseline or an earlier commit has it, and the rule by which an old finding returns."""

from collections.abc import Collection
from typing import NamedTuple

from cupping.java import Initializer
from cupping.smells import SMELLS
from cupping.smells.checks import Fitted

_IN_INITIALIZERS, _HINTS = " in initializers", " hints"
_CLEAR_GROWTH = 0.25
# Added lines may be shorter than the old ones, so the code need not grow as much as they do.
_CLEAR_GROWTH_OF_CODE = 0.1


class Entry(NamedTuple):
    """A finding without its line, and the `Shape` of its code. `path` is real.

    The first format of baselines had no `phrases` and no `severity`.
    """

    path: str
    signature: str
    smell: str
    name: str
    measure: int
    statements: int
    words: int
    sketch: str
    phrases: str = ""
    severity: str = ""

    @property
    def is_of_initializer(self) -> bool:
        return self.signature.endswith(">")  # As in `Cart.<static>`.

    def kind(self, is_hint: bool) -> str:
        """Its smell, with initializers and hints as kinds of their own, since older baselines lack them."""
        if self.is_of_initializer:
            return self.smell + _IN_INITIALIZERS
        return self.smell + _HINTS if is_hint else self.smell

    @property
    def counts_lines(self) -> bool:
        return self.smell in SMELLS and SMELLS[self.smell].check.counted == "lines"

    def has_become_major(self, old: "Entry") -> bool:
        return (old.severity, self.severity) == ("minor", "major")

    def is_worse_than(self, old: "Entry") -> bool:
        """Whether it has clearly grown, or has grown into a major finding."""
        if self.has_become_major(old):
            return self._has_more_code(old, 0) if self.counts_lines else self.measure > old.measure
        return _has_grown(self.measure, old.measure, _CLEAR_GROWTH) and (
            not self.counts_lines or self._has_more_code(old, _CLEAR_GROWTH_OF_CODE)
        )

    def is_better_than(self, old: "Entry") -> bool:
        """Whether it has shrunk. Putting more code in fewer lines does not count."""
        return self.measure < old.measure and not (self.counts_lines and self._has_more_code(old, 0))

    def _has_more_code(self, old: "Entry", growth: float) -> bool:
        """New line breaks in the same code do not count."""
        sizes = (self.statements, old.statements), (self.words, old.words)
        return any(_has_grown(now, then, growth) for now, then in sizes)


def kinds_of(smells: Collection[str]) -> frozenset[str]:
    """Each `Entry.kind` that the built-in ones among these smells can have."""
    built_in = [smell for name, smell in SMELLS.items() if name in smells]
    return frozenset(smell.name for smell in built_in).union(
        (smell.name + _IN_INITIALIZERS for smell in built_in if Initializer in smell.subjects),
        (smell.name + _HINTS for smell in built_in if isinstance(smell.check, Fitted)),
    )


def _has_grown(now: int, then: int, growth: float) -> bool:
    return now > then and now >= then * (1 + growth)
