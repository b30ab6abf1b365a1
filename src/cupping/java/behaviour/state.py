"""What is known at one point of a method."""

from dataclasses import dataclass

from cupping.java.behaviour.logic import decided
from cupping.java.behaviour.terms import FALSE, FINAL, Term, holders


@dataclass(slots=True)
class State:
    """`values` has the local variables by name, and the fields that have been assigned.

    Whenever all of `path` holds, the method gets here unless it throws first. `known` also has what only
    holds because it did not throw. `acted` is the condition on which it has had any effect so far.

    Some part of each `changed` object is no longer as it was, and any part of a `lost` one may not be.
    """

    values: dict[str | Term, Term]
    path: tuple[Term, ...] = ()
    known: frozenset[Term] = frozenset()
    changed: frozenset[Term] = frozenset()
    lost: frozenset[Term] = frozenset()
    acted: Term = FALSE
    alive: bool = True

    def copy(self) -> "State":
        return State(
            self.values.copy(), self.path, self.known, self.changed, self.lost, self.acted, self.alive
        )

    def where(self, condition: Term) -> "State":
        """A copy for the branch that is taken on this condition."""
        branch = self.copy()
        branch.require(condition)
        return branch

    def require(self, condition: Term) -> None:
        if condition.kind != "true":
            self.path += (condition,)
            self.learn(condition)

    def learn(self, condition: Term) -> None:
        if condition.kind == "false":
            self.alive = False
        elif condition.kind != "true" and condition not in self.known:
            self.known = self.known.union(condition.parts if condition.kind == "and" else (condition,))

    def decide(self, condition: Term) -> Term:
        return decided(condition, self.known)

    def is_lost(self, value: Term) -> bool:
        return bool(self.lost) and not self.lost.isdisjoint(holders(value))

    def is_untouched(self, value: Term) -> bool:
        """Whether a query about the object still has the answer that it had at the start."""
        return value not in self.changed and not self.is_lost(value)

    def change(self, value: Term) -> None:
        self.changed = self.changed.union(holders(value))

    def lose(self, value: Term) -> None:
        if value not in self.lost:
            self.change(value)
            self.lost |= {value}
        for key in [key for key in self.values if isinstance(key, Term) and not key.flags & FINAL]:
            if value in holders(key.parts[0]):
                del self.values[key]
