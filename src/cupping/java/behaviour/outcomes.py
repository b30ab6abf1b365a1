"""The ways in which a method ends, as the walk records them and as callers get them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cupping.java.behaviour.logic import Case, cases_of, covers, decided, negated
from cupping.java.behaviour.terms import ANYTHING, MAYBE, ON_ELEMENT, OPAQUE, Term

_MOST_EXITS = 24
_LONGEST_PATH = 12
# Conditions that the walk cannot follow, but that can be put in words when they hold.
EVENTS = ("caught", "exhausted")
# To catch one of these is to catch the failure of any call.
GENERAL = frozenset(("Exception", "Throwable", "RuntimeException"))


class Thrown(NamedTuple):
    """`ancestry` has qualified names, its own first. `package` is given if only that one can name it."""

    ancestry: tuple[str, ...]
    package: str | None = None


class Exit(NamedTuple):
    """A method throws `thrown`, or else returns `value`, whenever all of `when` holds and nothing was
    thrown before. With `MAYBE` among them, more has to hold. The last is the test nearest to the exit.

    An exception's `value` is its message. `distance` counts the calls that it has come through. It is
    `implicit` if no code asks for it, as with an index out of bounds.
    """

    when: Case
    value: Term = ANYTHING
    thrown: Thrown | None = None
    distance: int = 0
    implicit: bool = False


class Change(NamedTuple):
    """`target` is `assigned`, `mutated` or `closed`. It is a class where the method `prints` to standard
    output, `sleeps` or `exits`.
    """

    target: Term
    how: str
    when: Term


class Delegation(NamedTuple):
    """The one call that is a method's whole body: the callee, and what is passed for each parameter."""

    name: str
    arguments: tuple[tuple[str, Term], ...]
    is_overload: bool
    is_visible: bool


class Behaviour(NamedTuple):
    """All that a caller can know of a method. The defaults claim nothing.

    `returns` has every value that it can return. `idle` are the cases in which it has no effect, and
    `leaves` the values that fields have whenever it returns. `ensures` held at the start if it returns.
    `result` is its value as one term, if it is pure and that can be told. `assigns` and `loses` are all
    the fields and objects that it may change, and `changes` those that it is seen to. `height` is the
    length of the longest chain of calls that was followed, or would have been.
    """

    throws: tuple[Exit, ...] = ()
    returns: tuple[Exit, ...] = (Exit((MAYBE,)),)
    idle: tuple[Case, ...] = ()
    changes: tuple[Change, ...] = ()
    leaves: tuple[tuple[Term, Term], ...] = ()
    ensures: tuple[Term, ...] = ()
    result: Term | None = None
    assigns: tuple[Term, ...] = ()
    loses: tuple[Term, ...] | None = None
    is_pure: bool = False
    completes: bool = True
    catches: tuple[str, ...] = ()
    delegation: Delegation | None = None
    height: int = 0


class Reached(NamedTuple):
    """An exit during the walk: its `when` is still the path. `steps` counts what could throw before it."""

    exit: Exit
    known: frozenset[Term]
    steps: int


def finished(reached: Iterable[Reached]) -> list[Exit]:
    """An exit for each case, in the order of the code."""
    exits: dict[Exit, None] = {}
    thrown: list[Exit] = []
    for exit_, known, _ in reached:
        for case in cases(exit_.when, known):
            earlier = [each.when for each in thrown if each.thrown != exit_.thrown]
            if (narrowed := _after(earlier, case)) is not None:
                exits[done := exit_._replace(when=narrowed)] = None
                if exit_.thrown and MAYBE not in narrowed and len(thrown) < _MOST_EXITS:
                    thrown.append(done)
    return list(exits)


def cases(path: Case, known: frozenset[Term]) -> Iterator[Case]:
    found = cases_of(path) if len(path) <= _LONGEST_PATH else None
    if found is None:
        found = [(MAYBE, *case) for case in cases_of(path[-1:]) or [(MAYBE,)]]
    for case in found:
        # One way of meeting an `or` may have been ruled out since.
        if len(found) == 1 or all(decided(literal, known).kind != "false" for literal in case):
            yield _without_unknowns(case)


def _without_unknowns(case: Case) -> Case:
    """`iterates` says that a loop's body runs, which a test of the loop's element takes for granted."""
    kept: list[Term] = []
    for at, literal in enumerate(case):
        if literal.kind in EVENTS:
            kept.append(Term(literal.kind, literal.name))
        elif literal.kind == "iterates":
            rest = case[at + 1 :]
            kept += [] if rest and all(each.flags & ON_ELEMENT for each in rest) else [MAYBE]
        else:
            kept.append(MAYBE if literal.flags & OPAQUE else literal)
    if MAYBE not in kept:
        return tuple(kept)
    clear = [literal for literal in kept if literal is not MAYBE]
    return (*clear, MAYBE) if kept[-1] is MAYBE else (MAYBE, *clear)


def _after(earlier: list[Case], case: Case) -> Case | None:
    """A case without the part of it in which an earlier exception is thrown, or None if that is all."""
    for thrown in earlier:
        if covers(thrown, case):
            return None
        rest = [literal for literal in thrown if literal not in case]
        is_special = len(rest) == 1 and len(thrown) == len(case) + 1 > 1
        if is_special and rest[0].kind not in EVENTS and not rest[0].flags & ON_ELEMENT:
            case = (negated(rest[0]), *case)
    return case


def bounded(exits: list[Exit]) -> tuple[Exit, ...]:
    """Past the limit, exits lose their conditions, so that a caller's work stays small."""
    vague = (each._replace(when=(MAYBE,)) for each in exits[_MOST_EXITS:])
    return (*exits[:_MOST_EXITS], *{each.thrown or each.value: each for each in vague}.values())
