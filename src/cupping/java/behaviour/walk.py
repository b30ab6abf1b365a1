"""The bookkeeping of a walk through one method: its state, its effects, and where branches meet."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.behaviour.classes import Class, Member, Typed, ancestry
from cupping.java.behaviour.logic import all_of, any_of, choice, either_way, is_null, negated
from cupping.java.behaviour.outcomes import Behaviour, Change, Exit, Reached, Thrown
from cupping.java.behaviour.state import State
from cupping.java.behaviour.terms import (
    ANYTHING,
    CONSTANTS,
    FINAL,
    MAYBE,
    NEVER_NULL,
    ON_PARAMETER,
    OPAQUE,
    PLAIN,
    THIS,
    TRUE,
    Term,
    holders,
)

_LARGEST_TERM = 48
DEEPEST = 50


class TooDeepError(Exception):
    """The method nests further than the walk follows."""


class Jump(NamedTuple):
    """`target` is `return`, `yield`, or `break` or `continue` with any label."""

    target: str
    state: State
    value: Term = ANYTHING


class Effect(NamedTuple):
    """A field that is assigned, or with `loses` an object that may have changed in any way."""

    target: Term
    loses: bool


class Walk:
    """`follow` gives a callee's behaviour."""

    def __init__(self, member: Member, follow: Callable[[Member], Behaviour]) -> None:
        self.member, self.owner, self.follow = member, member.owner, follow
        self.text = member.method.text.of
        parameters = member.method.parameters
        self.parameters = [
            Term("parameter", str(at), shown=each.name, flags=ON_PARAMETER)
            for at, each in enumerate(parameters)
        ]
        self.state = State({term.shown: term for term in self.parameters})
        self.types: dict[str, Typed] = dict(
            zip((each.name for each in parameters), self.owner.parameter_types(member.method), strict=True)
        )
        self.reached: list[Reached] = []
        self.jumps: list[Jump] = []
        self.effects: list[Effect] = []
        self.changes: list[Change] = []
        self.catches: list[str] = []
        # For a call's result, the values that it can have, each with its condition.
        self.results: dict[Term, list[tuple[Term, Term]]] = {}
        self.has_acted = self.is_partial = False
        self.steps = self.depth = self.loops = 0
        self._serial = 0
        self._not_null: dict[Term, Term] = {}

    def masked(self, node: Node) -> bytes:
        return self.member.method.text.code[node.start_byte : node.end_byte]

    def fresh(self, kind: str = "unknown", shown: str = "", flags: int = 0) -> Term:
        self._serial += 1
        return tuple.__new__(Term, (kind, str(self._serial), (), shown, flags | OPAQUE, 1))

    def small(self, term: Term) -> Term:
        return term if term.size <= _LARGEST_TERM else self.fresh()

    def field(self, field: Term, state: State | None = None) -> Term:
        """A field's present value."""
        state = state or self.state
        if field in state.values:
            return state.values[field]
        holder = field.parts[0]
        is_unfinished = holder == THIS and self.member.method.is_constructor
        if is_unfinished or (not field.flags & FINAL and state.is_lost(holder)):
            state.values[field] = self.fresh()
            return state.values[field]
        return field

    def query(self, term: Term) -> Term:
        """The term for a query, or an unknown value if the objects in it may have changed since the start."""
        is_unfinished = self.member.method.is_constructor and THIS in term.parts
        if is_unfinished or not all(map(self.state.is_untouched, term.parts)):
            return self.fresh()
        return self.small(term)

    def dereference(self, value: Term) -> None:
        if value.kind not in NEVER_NULL and value.kind != "class":
            if value not in self._not_null:
                self._not_null[value] = negated(is_null(value))
            self.state.learn(self._not_null[value])

    def act(self) -> None:
        self.state.acted, self.has_acted = TRUE, True

    def assign(self, field: Term, value: Term) -> None:
        self.state.values[field] = value
        self.state.change(field.parts[0])
        self.effects.append(Effect(field, loses=False))
        self.act()

    def lose(self, value: Term) -> None:
        """Something may have changed the object."""
        if value.kind == "choice":
            self.lose(value.parts[1])
            self.lose(value.parts[2])
        elif value.kind not in CONSTANTS or value.kind == "constant":
            self.state.lose(value)
            self.effects.append(Effect(value, loses=True))

    def mutate(self, value: Term) -> None:
        """The object's content is changed."""
        self.lose(value)
        self.note_change(value, "mutated")
        if not value.flags & PLAIN:
            self.act()

    def note_change(self, target: Term, how: str, when: Term = TRUE) -> None:
        *_, root = holders(target)
        if root.kind in ("this", "parameter", "class") and self.state.alive:
            # Only a test of the arguments can tell one caller from another.
            path = (*self.state.path, when)
            tests = [each for each in path if each.flags & (ON_PARAMETER | OPAQUE) == ON_PARAMETER]
            conditions = self.state.path if when is TRUE else path
            if len(tests) < len(conditions):
                tests.append(MAYBE)  # It stands for the conditions that were left out.
            self.changes.append(Change(target, how, self.small(all_of(tests))))

    def replay(self, effects: Sequence[Effect]) -> None:
        """Allow for effects that may or may not have happened."""
        for target, loses in dict.fromkeys(effects):
            if loses:
                self.state.lose(target)
            else:
                self.state.values[target] = self.fresh()
                self.state.change(target.parts[0])

    def reach(self, exit_: Exit) -> None:
        """Record an exit. Its own condition comes on top of the path."""
        state = self.state
        when = [state.decide(each) for each in exit_.when]
        if state.alive and all(each.kind != "false" for each in when):
            path = (*state.path, *(each for each in when if each.kind != "true"))
            self.reached.append(Reached(exit_._replace(when=path), state.known, self.steps))

    def fail(self, condition: Term, exception: str, message: Term = ANYTHING, implicit: bool = False) -> None:
        """An exception of the JDK is thrown on this condition."""
        self.reach(Exit((condition,), message, Thrown(ancestry(exception)), implicit=implicit))
        self.state.learn(self.state.decide(negated(condition)))
        self.steps += 1

    def thrown(self, type_: Typed) -> Thrown:
        found = type_.resolved
        is_hidden = isinstance(found, Class) and not found.is_public
        return Thrown(ancestry(found), self.owner.file.source.package if is_hidden else None)

    def jump(self, target: str, value: Term = ANYTHING) -> None:
        if self.state.alive:
            self.jumps.append(Jump(target, self.state.copy(), value))
        self.state.alive = False

    def give_up(self) -> None:
        """Leave this way through the method, on which nothing more can be said for sure."""
        self.is_partial |= self.state.alive
        self.jump("nowhere")

    def land(self, since: int, *targets: str) -> list[Jump]:
        """Take the jumps to these targets off the list."""
        landed = [jump for jump in self.jumps[since:] if jump.target in targets]
        self.jumps[since:] = [jump for jump in self.jumps[since:] if jump.target not in targets]
        return landed

    def join(self, before: State, since: int, branches: Sequence[State]) -> None:
        """Go on from where branches of `before` meet. `since` is how many jumps there were at its time."""
        living = [branch for branch in branches if branch.alive]
        if not living:
            self.state = before
            before.alive = False
            return
        taken = [all_of(branch.path[len(before.path) :]) for branch in living]
        state = living[-1]
        for condition, branch in zip(taken[-2::-1], living[-2::-1], strict=True):
            self._merge(self.small(condition), branch, state)
        state.path = before.path
        if len(self.jumps) > since:
            state.require(self.small(any_of(taken)))
        self.state = state

    def _merge(self, condition: Term, branch: State, into: State) -> None:
        ours, theirs = into.values, branch.values
        for key in [*ours, *(key for key in theirs if key not in ours)] if ours != theirs else ():
            if isinstance(key, Term):
                ours[key] = self.small(choice(condition, self.field(key, branch), self.field(key, into)))
            elif key not in ours or key not in theirs:
                ours.pop(key, None)
            elif ours[key] is not theirs[key]:
                ours[key] = self.small(choice(condition, theirs[key], ours[key]))
        into.known &= branch.known
        into.changed |= branch.changed
        into.lost |= branch.lost
        into.acted = self.small(either_way(condition, branch.acted, into.acted))
