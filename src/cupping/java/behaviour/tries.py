"""The walk through `try`, `catch` and `finally`. With it, the walk is complete."""

import re
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.behaviour.classes import UNTYPED, ancestry
from cupping.java.behaviour.fields import assigned_names
from cupping.java.behaviour.known_types import THROWABLE
from cupping.java.behaviour.logic import all_of, any_of, choice, negated
from cupping.java.behaviour.loops import LoopWalk
from cupping.java.behaviour.outcomes import GENERAL, Reached, Thrown
from cupping.java.behaviour.state import State
from cupping.java.behaviour.terms import (
    FALSE,
    NULL,
    OPAQUE,
    Term,
)
from cupping.java.behaviour.walk import Effect
from cupping.java.flow.steps import child, parts_of

# Code catches these because the compiler demands it, for names that every JDK knows.
_ONLY_IN_THEORY = ("CloneNotSupportedException", "NoSuchAlgorithmException", "UnsupportedEncodingException")
_CAUGHT = re.compile(rb"\bcatch\s*\(([^()]*)\)")


class _Counts(NamedTuple):
    """How many of each the walk had recorded when the `try` began."""

    jumps: int
    reached: int
    effects: int
    steps: int


class MethodWalk(LoopWalk):
    def _run_try_statement(self, node: Node) -> None:
        before, counts = (
            self.state,
            _Counts(len(self.jumps), len(self.reached), len(self.effects), self.steps),
        )
        self.state = before.copy()
        for resource in [
            each for part in node.children_by_field_name("resources") for each in parts_of(part)
        ]:
            if resource.child_by_field_name("value"):
                self._run_local_variable_declaration(resource)
            self.act()
        self.run(child(node, "body"))
        self._leave_scope(set(before.values))
        if clauses := [part for part in node.children if part.type == "catch_clause"]:
            self._catch(node, clauses, before, counts)
        if (last := node.children[-1]).type == "finally_clause":
            self._finally(node, parts_of(last)[0], before, counts)

    _run_try_with_resources_statement = _run_try_statement

    def _catch(self, node: Node, clauses: list[Node], before: State, counts: _Counts) -> None:
        since, first, effects, steps = counts
        body, normal, tried = child(node, "body"), self.state, self.reached[first:]
        everything = tried
        del self.reached[first:]
        done, left_early = self.effects[effects:], self.jumps[since:]
        branches, swallowed = [], []
        passed_on: list[Reached] = []
        for clause in clauses:
            parameter = parts_of(clause)[0]
            listed = next(part for part in parameter.children if part.type == "catch_type")
            types = [self.owner.typed_as(self.text(part)) for part in parts_of(listed)]
            lines = [ancestry(type_.resolved) for type_ in types]
            stopped = [each for each in tried if each.exit.thrown and _may_catch(lines, each.exit.thrown)]
            event = self._event("caught", " ".join(line[0].rpartition(".")[2] for line in lines))
            if event.name in _ONLY_IN_THEORY and not stopped:
                self.is_partial |= b"throw" not in self.masked(clause)
                continue
            is_sole = self._is_sole_handler(node, clauses, event.name.split())
            cause = event if is_sole else self.fresh()
            entered = self.small(any_of((*_causes(stopped, lines, len(before.path)), cause)))
            self.state = before.where(entered)
            self._blur(body, done, normal.acted)
            self._keep_nulls(body, before)
            self.declare(self.text(child(parameter, "name")), event, types[0] if len(types) == 1 else UNTYPED)
            jumps, count, self.rethrown = len(self.jumps), len(self.reached), None
            handled = len(self.effects)
            self.run(child(clause, "body"))
            self._leave_scope(set(before.values))
            branches.append(self.state)
            if self.state.alive or len(self.jumps) > jumps:
                swallowed.append(entered)
                # A call that is handed the exception may throw it after all.
                is_dropped = Effect(event, loses=True) not in self.effects[handled:]
                is_dropped &= self.rethrown is None and len(self.reached) == count
                if is_dropped and is_sole and self._is_much_of_method(node) and not self._is_in_branch(node):
                    self.catches += event.name.split()
            elif self.rethrown == event and len(self.reached) == count:
                passed_on += stopped
            tried = [each for each in tried if each not in stopped]
        tried = [each for each in everything if each in tried or each in passed_on]
        if swallowed:
            # An exception on the way to an exit no longer ends the method.
            nothing_caught, at = self.small(negated(any_of(swallowed))), len(before.path)
            tried = [each if each.steps == steps else _given(nothing_caught, each, at) for each in tried]
            for state in (normal, *(jump.state for jump in left_early)):
                state.path = (*state.path[:at], nothing_caught, *state.path[at:])
        self.reached[first:first] = tried
        self.join(before.copy(), since, [*branches, normal])

    def _is_sole_handler(self, node: Node, clauses: list[Node], names: list[str]) -> bool:
        """Whether "if it occurs" is true of the method, and not only of this `try`."""
        others = _CAUGHT.findall(self.member.method.masked_body)
        for clause in clauses:
            own = _CAUGHT.match(self.masked(clause))
            if own and own[1] in others:
                others.remove(own[1])
        if not GENERAL.isdisjoint(names):
            return not others and self._is_much_of_method(node)
        elsewhere = re.findall(r"\w+", b" ".join(others).decode(errors="replace"))
        return set(names).isdisjoint(elsewhere) and not _CAUGHT.search(self.masked(child(node, "body")))

    def _is_in_branch(self, node: Node) -> bool:
        """Whether there is another branch, which the `try` does not cover."""
        while node.parent and node != self.member.method.node:
            node = node.parent
            if node.type == "switch_block" or node.child_by_field_name("alternative"):
                return True
        return False

    def _is_much_of_method(self, node: Node) -> bool:
        return 2 * node.descendant_count > child(self.member.method.node, "body").descendant_count

    def _keep_nulls(self, body: Node, before: State) -> None:
        """A variable that only the last statement of a `try` assigns is as it was when that fails."""
        *earlier, last = parts_of(body) or [body]
        if last.type == "expression_statement":
            elsewhere = assigned_names(b";".join(map(self.masked, earlier)))
            for name in (assigned_names(self.masked(last)) - elsewhere) & before.values.keys():
                self.state.values[name] = before.values[name]
        for name in sorted(assigned_names(self.masked(body)) & before.values.keys()):
            if before.values[name] is NULL and self.state.values[name] is not NULL:
                self.state.values[name] = choice(self.fresh(), NULL, self.state.values[name])

    def _finally(self, node: Node, block: Node, before: State, counts: _Counts) -> None:
        since, first, effects, _ = counts
        after, jumps, count, own_effects = self.state, len(self.jumps), len(self.reached), len(self.effects)
        self.state = before.where(self.fresh())
        self._blur(node, self.effects[effects:], after.acted)
        had_acted, self.has_acted = self.has_acted, False
        self.run(block)
        if len(self.jumps) > jumps or not self.state.alive:  # It overrules how the `try` ended.
            del self.reached[first:count]
            self.is_partial = True
            after.require(self.fresh())
        for state in (*(jump.state for jump in self.jumps[since:jumps]), after):
            self.state = state
            self._blur(block, self.effects[own_effects:], FALSE)
        self.has_acted |= had_acted


def _may_catch(clause: list[tuple[str, ...]], thrown: Thrown) -> bool:
    """`clause` has the ancestry of each type that it names."""
    is_known = thrown.ancestry[-1] == THROWABLE
    return any(
        line[0] in thrown.ancestry
        or line[0].rpartition(".")[2] == thrown.ancestry[0].rpartition(".")[2]
        or (not is_known and thrown.ancestry[-1] not in line[1:])
        for line in clause
    )


def _causes(stopped: list[Reached], clause: list[tuple[str, ...]], start: int) -> list[Term]:
    """The conditions on which a `try` is seen to throw what a clause catches."""
    certain = (each.exit for each in stopped if each.exit.thrown)
    paths = (
        all_of(exit_.when[start:])
        for exit_ in certain
        if exit_.thrown and any(line[0] in exit_.thrown.ancestry for line in clause)
    )
    return [path for path in paths if not path.flags & OPAQUE]


def _given(condition: Term, reached: Reached, at: int) -> Reached:
    when = reached.exit.when
    return reached._replace(exit=reached.exit._replace(when=(*when[:at], condition, *when[at:])))
