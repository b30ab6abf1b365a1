"""What code does to a method's local variables, and how the effects of its parts combine.

A set of variables is an integer with a bit for each. The rules are those of definite assignment (JLS 16).
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tree_sitter import Node

EVERY = -1
BREAK, CONTINUE, YIELD, RETURN = "break", "continue", "yield", "return"


class Local(NamedTuple):
    """A parameter, variable or local class. It has no `type` if another method could not declare it."""

    name: str
    type: str | None
    constant: bool = False
    final: bool = False


class Effect(NamedTuple):
    """`needs` may be read before they are assigned. `sets` are assigned whenever the code completes
    normally, so they are `EVERY` if it cannot. `jumps` has the same for each way of jumping out of it.

    `rooted` code has to stay where it is. `doubtful` code may be unable to complete, whatever `sets` says.
    """

    needs: int = 0
    sets: int = 0
    jumps: Mapping[str, int] = {}
    mentions: int = 0
    writes: int = 0
    throws: int = 0
    rooted: bool = False
    doubtful: bool = False

    @property
    def completes(self) -> bool:
        return self.sets != EVERY

    def then(self, following: "Effect") -> "Effect":
        sets = self.sets
        return self._joined(following, following.needs & ~sets, sets | following.sets, sets)

    def either(self, other: "Effect") -> "Effect":
        return self._joined(other, other.needs, self.sets & other.sets, 0)

    def landing(self, jumps: Iterable[str]) -> "Effect":
        """The effect once these jumps lead to the end of the code."""
        left, sets = dict(self.jumps), self.sets
        for jump in jumps:
            sets &= left.pop(jump, EVERY)
        return self._replace(sets=sets, jumps=left)

    def live_before(self, live_after: int, live_at: Mapping[str, int]) -> int:
        """The variables whose values may yet be read, given those at the end and where each jump leads."""
        live = self.needs | live_after & ~self.sets
        for jump, sets in self.jumps.items():
            live |= live_at.get(jump, 0) & ~sets
        return live

    def _joined(self, other: "Effect", needs: int, sets: int, before_other: int) -> "Effect":
        jumps = self.jumps
        if other.jumps:
            added = {jump: jumps.get(jump, EVERY) & (own | before_other) for jump, own in other.jumps.items()}
            jumps = {**jumps, **added}
        return Effect(
            self.needs | needs,
            sets,
            jumps,
            self.mentions | other.mentions,
            self.writes | other.writes,
            self.throws | other.throws,
            self.rooted or other.rooted,
            self.doubtful or other.doubtful,
        )


NOTHING = Effect()
NEVER = Effect(sets=EVERY)


def reading(variables: int) -> Effect:
    return Effect(needs=variables, mentions=variables)


def writing(variables: int) -> Effect:
    return Effect(sets=variables, mentions=variables, writes=variables)


def jumping(jump: str) -> Effect:
    return Effect(sets=EVERY, jumps={jump: 0})


def positions(variables: int) -> list[int]:
    found = []
    while variables:
        found.append(variables.bit_length() - 1)
        variables ^= 1 << found[-1]
    return found[::-1]


class Condition(NamedTuple):
    """A condition's effect for each outcome, and the pattern variables that each brings into scope."""

    true: Effect
    false: Effect
    bound_if_true: int = 0
    bound_if_false: int = 0

    @property
    def negated(self) -> "Condition":
        return Condition(self.false, self.true, self.bound_if_false, self.bound_if_true)


class Statement(NamedTuple):
    """`older` are the variables declared before it."""

    node: Node
    older: int
    effect: Effect
    branches: list["Branch"]


class Branch(NamedTuple):
    """A run of statements directly within another.

    `assigned` is what that one has assigned by then, `rest` what it goes on to do, and `handlers` what it
    does after an exception. The jumps in `exits` lead to its end, and those in `repeats` to the run's.
    `shares_scope` says that `rest` can see the run's variables. `last` says that no more than a `finally`
    follows the run.
    """

    statements: list[Statement]
    braced: bool
    assigned: int = 0
    rest: Effect = NOTHING
    handlers: Effect = NEVER
    exits: tuple[str, ...] = ()
    repeats: tuple[str, ...] = ()
    shares_scope: bool = False
    last: bool = True
