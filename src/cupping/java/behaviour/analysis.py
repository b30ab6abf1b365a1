"""Works out the behaviour of methods, and keeps it for their callers."""

import os
from collections.abc import Callable
from itertools import dropwhile
from pathlib import Path

from tree_sitter import Node

from cupping.java.behaviour.classes import File, Listing, Member, Project, Read
from cupping.java.behaviour.logic import all_of, choice, is_null, negated
from cupping.java.behaviour.outcomes import Behaviour, Exit, bounded, cases, finished
from cupping.java.behaviour.terms import (
    ANYTHING,
    MAYBE,
    ON_ELEMENT,
    ON_PARAMETER,
    OPAQUE,
    THIS,
    TRUE,
    Term,
    holders,
    subterms,
)
from cupping.java.behaviour.tries import MethodWalk
from cupping.java.behaviour.validators import NULL_POINTER
from cupping.java.behaviour.walk import Jump, TooDeepError
from cupping.java.flow.steps import parts_of, unparenthesized
from cupping.java.records import Method, SourceFile

MOST_CALLS_DEEP = 4
MOST_NODES = 10_000
_MOST_FILES = 500
_MOST_ENSURED = 8
_MOST_EFFECTS = 24
_CUT_OFF = Behaviour(height=MOST_CALLS_DEEP + 1)


class Analysis:
    """Without `read` and `listing`, it sees nothing beyond a method's own file.

    A result depends on the files alone, and not on what was asked before.
    """

    def __init__(self, read: Read | None = None, listing: Listing | None = None) -> None:
        self._read, self._listing = read, listing
        self.other_root: Path | None = None  # A source root to search besides a file's own.
        self.project = Project(read, listing)

    def forget(self) -> None:
        self.project = Project(self._read, self._listing, self.other_root)

    def member(self, source: SourceFile, method: Method) -> Member:
        """The method within the project. `source` is used in place of the file saved at its path."""
        path = Path(os.path.abspath(source.path))  # noqa: PTH100 - as a listing gives it
        file = self.project.files.get(path)
        is_other = file and file.source is not source and file.source.text.data != source.text.data
        if is_other or len(self.project.files) > _MOST_FILES:
            self.forget()
            file = None
        if not file:
            file = self.project.files[path] = File(source, self.project)
        if file.source is not source:
            method = file.method_at[method.node.start_byte]
        return Member(method, file.classes[method.owner])

    def behaviour(self, member: Member, depth: int = MOST_CALLS_DEEP) -> Behaviour:
        """`depth` is how many calls deep to follow.

        A result that was complete at a smaller depth is reused for any greater one.
        """
        owner, method = member.owner, member.method
        height = owner.memo.get(("height", method), depth + 1)
        found = owner.recall((method, min(height, depth)), lambda: self._walked(member, depth))
        if found.height <= depth < height:
            owner.memo["height", method] = found.height
            owner.memo[method, found.height] = owner.memo[method, depth]
        return found

    def _walked(self, member: Member, depth: int) -> Behaviour:
        body = member.method.node.child_by_field_name("body")
        if not body or body.descendant_count > MOST_NODES or member.method.node.has_error:
            return Behaviour()
        height = 0

        def follow(callee: Member) -> Behaviour:
            nonlocal height
            found = self.behaviour(callee, depth - 1) if depth else _CUT_OFF
            height = max(height, found.height + 1)
            return found

        try:
            found = _behaviour(member, body, follow)
        except (TooDeepError, RecursionError):
            found = Behaviour()
        return found._replace(height=height)


def _behaviour(member: Member, body: Node, follow: Callable[[Member], Behaviour]) -> Behaviour:
    walk = MethodWalk(member, follow)
    walk.sole = _sole_expression(body)
    _check_lombok_parameters(walk)
    walk.run(body)
    walk.jump("return")
    ends = [jump for jump in walk.jumps if jump.target == "return"]
    exits = finished(walk.reached)
    returns = [each for each in exits if not each.thrown]
    if walk.is_partial:
        returns.append(Exit((MAYBE,)))
    is_whole = bool(ends) and not walk.is_partial
    assigns = _reachable([target for target, loses in walk.effects if not loses])
    loses = _reachable([target for target, loses in walk.effects if loses])
    if len(assigns) + len(loses) > _MOST_EFFECTS:
        assigns, loses = (), tuple(dict.fromkeys([*holders(each)][-1] for each in (*assigns, *loses)))
    return Behaviour(
        throws=bounded([each for each in exits if each.thrown]),
        returns=bounded(returns),
        idle=tuple(
            case
            for end in (ends if member.method.return_type == "void" and walk.has_acted else ())
            if end.state.acted is not TRUE
            for case in cases((*end.state.path, negated(end.state.acted)), end.state.known)
        ),
        changes=tuple(each for each in dict.fromkeys(walk.changes) if _reachable([each.target]))[
            :_MOST_EFFECTS
        ],
        leaves=_left(ends, assigns) if is_whole else (),
        ensures=_ensured(ends) if is_whole else (),
        result=_result(ends) if is_whole and not walk.has_acted and not _throws_late(exits) else None,
        assigns=assigns,
        loses=loses,
        is_pure=not walk.has_acted and not walk.is_partial,
        completes=bool(ends) or walk.is_partial,
        catches=tuple(dict.fromkeys(walk.catches)),
        delegation=walk.delegation,
    )


def _sole_expression(body: Node) -> Node | None:
    statements = parts_of(body)
    if len(statements) != 1:
        return None
    if statements[0].type not in ("return_statement", "expression_statement"):
        return statements[0]
    return next(map(unparenthesized, parts_of(statements[0])), None)


def _check_lombok_parameters(walk: MethodWalk) -> None:
    declared = walk.member.method.node.child_by_field_name("parameters")
    if declared and walk.owner.file.imported.get("NonNull") == "lombok.NonNull":
        for node, parameter in zip(parts_of(declared), walk.parameters, strict=False):
            if b"@NonNull" in walk.masked(node).partition(b"<")[0]:
                walk.fail(is_null(parameter), NULL_POINTER)


def _reachable(targets: list[Term]) -> tuple[Term, ...]:
    """Those that a caller can see."""
    return tuple(each for each in dict.fromkeys(targets) if not each.flags & OPAQUE)


def _left(ends: list[Jump], assigned: tuple[Term, ...]) -> tuple[tuple[Term, Term], ...]:
    left = []
    for field in assigned:
        values = {end.state.values.get(field, ANYTHING) for end in ends}
        value = values.pop()
        if not values and field.parts == (THIS,) and value.kind != "unknown":
            is_plain = not any(each.kind in ("unknown", "element") for each in subterms(value))
            if is_plain:
                left.append((field, value))
    return tuple(left)


def _ensured(ends: list[Jump]) -> tuple[Term, ...]:
    known = frozenset.intersection(*(end.state.known for end in ends))
    useful = [each for each in known if each.flags & (ON_PARAMETER | OPAQUE | ON_ELEMENT) == ON_PARAMETER]
    return tuple(sorted(useful, key=lambda each: (each.size, each))[:_MOST_ENSURED])


def _throws_late(exits: list[Exit]) -> bool:
    """Whether it can throw after a first `return`, so that its last value is not for all other cases."""
    later = dropwhile(lambda each: each.thrown, exits)
    return any(each.thrown and not each.implicit for each in later)


def _result(ends: list[Jump]) -> Term | None:
    result = ends[-1].value
    for end in ends[-2::-1]:
        result = choice(all_of(end.state.path), end.value, result)
    return None if result.flags & (OPAQUE | ON_ELEMENT) or result.size > 32 else result
