"""The `throws` clause for a method that is made from some of another's statements.

The code compiles, so whatever the statements throw is caught or declared around them. Declaring all of that
is always right. Less is declared where every call's own clause can be read.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.behaviour.classes import Class, ancestry
from cupping.java.behaviour.known_types import ERROR, RUNTIME, THROWABLE
from cupping.java.flow.dataflow import Dataflow
from cupping.java.flow.jumps import TRIES, surely_completes
from cupping.java.flow.steps import child, parts_of, unparenthesized
from cupping.java.lazy import lazy
from cupping.java.moving.callees import Callees, Resolved
from cupping.java.records import Method

_SHIELDS = (*TRIES, "lambda_expression", "class_body")
_CALLS = ("method_invocation", "object_creation_expression")


class _Exception(NamedTuple):
    """`ancestry` starts with its own name, and is empty for a type variable."""

    written: str
    ancestry: tuple[str, ...]

    @property
    def is_unchecked(self) -> bool:
        return RUNTIME in self.ancestry or ERROR in self.ancestry

    def covers(self, other: "_Exception") -> bool:
        if self.written == other.written != "" or self.ancestry[:1] == (THROWABLE,):
            return True
        return bool(self.ancestry) and self.ancestry[0] in other.ancestry


class _Site(NamedTuple):
    """A place that throws `thrown`, or with None anything. `caught` has the start of each `try`."""

    offset: int
    thrown: list[_Exception] | None
    caught: tuple[tuple[int, _Exception], ...]


class Exceptions:
    def __init__(self, method: Method, flow: Dataflow, owner: Class) -> None:
        self._method, self._text, self._callees = method, method.text.of, Callees(method, flow, owner)
        self._handled = cache(self._handled_at)

    def has_clause(self, start: int, end: int) -> bool:
        return self._handled(start)[1] or self.clause(start, end) is not None

    def clause(self, start: int, end: int) -> tuple[str, ...] | None:
        """For the statements between two offsets. None if no clause is sure to compile."""
        handled, is_complete = self._handled(start)
        if is_complete and not handled:
            return ()
        sites = self._sites
        needed: list[_Exception] = []
        first, past = (bisect_left(sites, each, key=lambda site: site.offset) for each in (start, end))
        for site in sites[first:past]:
            inner = [each for offset, each in site.caught if offset >= start]
            escaping = [each for each in site.thrown or () if not _is_covered(each, inner)]
            if site.thrown is not None and all(_is_covered(each, handled) for each in escaping):
                needed += (_nameable(each, handled) for each in escaping)
            elif is_complete:
                needed += (each for each in handled if not _is_covered(each, inner))
            else:
                return None
        widest: list[_Exception] = []
        for each in needed:
            if not _is_covered(each, widest):
                widest = [*(other for other in widest if not each.covers(other)), each]
        return tuple(each.written for each in widest)

    def _handled_at(self, offset: int) -> tuple[list[_Exception], bool]:
        """The checked exceptions that may be thrown at a place, and whether there can be no others."""
        names: list[str] = []
        node = self._method.node.descendant_for_byte_range(offset, offset + 1)
        is_complete = True
        while node and (parent := node.parent) and node != self._method.node:
            if parent.type == "lambda_expression":
                call = (
                    parent.parent.parent if parent.parent and parent.parent.type == "argument_list" else None
                )
                is_complete &= bool(call and self._callees.takes_plain_lambdas(call))
                break
            if parent.type in TRIES:
                for clause in parts_of(parent):
                    if clause.type == "finally_clause" and clause != node:
                        # One that always jumps drops any exception.
                        is_complete &= surely_completes(parts_of(clause)[0])
                    elif clause.type == "catch_clause" and node == child(parent, "body"):
                        rethrows = list(self._rethrows(clause))
                        names += () if rethrows else self._caught_by(clause)
                        is_complete &= not any(rethrows)
            node = parent
        else:
            names += self._method.throws
        written = map(self._written, names)
        return [each for each in written if not each.is_unchecked], is_complete

    def _rethrows(self, clause: Node) -> Iterator[bool]:
        """For each `throw` of the caught exception, whether it is in a further `try`, a lambda or a class.

        Such a statement throws only what the tried code does, so the clause handles nothing.
        """
        parameter, block = parts_of(clause)
        name, pending = self._text(child(parameter, "name")), [(block, False)]
        while pending:
            node, is_tried = pending.pop()
            if node.type == "throw_statement" and self._text(unparenthesized(parts_of(node)[0])) == name:
                yield is_tried
            pending += ((part, is_tried or node.type in _SHIELDS) for part in node.named_children)

    def _caught_by(self, clause: Node) -> list[str]:
        listed = (part for part in parts_of(parts_of(clause)[0]) if part.type == "catch_type")
        return [self._text(each) for part in listed for each in parts_of(part)]

    def _written(self, name: str) -> _Exception:
        return _Exception(" ".join(name.split()), ancestry(self._callees.named(name)))

    @lazy
    def _sites(self) -> list[_Site]:
        """In source order. The statements of a lambda count for the code around it too, which is harmless."""
        sites = []
        pending: list[tuple[Node, tuple[tuple[int, _Exception], ...]]] = [
            (child(self._method.node, "body"), ())
        ]
        while pending:
            node, caught = pending.pop()
            kind, parts = node.type, node.named_children
            if (thrown := self._thrown_at(node)) != []:
                sites.append(_Site(node.start_byte, thrown, caught))
            tried = caught
            if kind in TRIES:
                clauses = [part for part in parts if part.type == "catch_clause"]
                names = (
                    name
                    for each in clauses
                    if not list(self._rethrows(each))
                    for name in self._caught_by(each)
                )
                tried += tuple((node.start_byte, self._written(name)) for name in names)
            if kind != "class_body":
                pending += (
                    (part, caught if part.type.endswith("_clause") else tried) for part in parts[::-1]
                )
        return sites

    def _thrown_at(self, node: Node) -> list[_Exception] | None:
        types: list[Resolved] | None = []
        if node.type in _CALLS:
            types = self._callees.thrown_by(node)
        elif node.type == "resource":
            types = None
        elif node.type == "throw_statement":
            made = unparenthesized(parts_of(node)[0])
            is_new = made.type == "object_creation_expression"
            types = [self._callees.named(self._text(child(made, "type")))] if is_new else None
        if types is None:
            return None
        return [each for each in map(self._spelled, types) if not each.is_unchecked]

    def _spelled(self, type_: Resolved) -> _Exception:
        """With the simple name that the method can use for it, if there is one."""
        name = type_.type.name if isinstance(type_, Class) else type_.rpartition(".")[2]
        is_visible = not isinstance(type_, Class) or type_.is_public
        is_named = name and is_visible and self._callees.named(name) == type_
        return _Exception(name if is_named else "", ancestry(type_))


def _is_covered(exception: _Exception, others: list[_Exception]) -> bool:
    return any(other.covers(exception) for other in others)


def _nameable(exception: _Exception, handled: list[_Exception]) -> _Exception:
    return exception if exception.written else next(each for each in handled if each.covers(exception))
