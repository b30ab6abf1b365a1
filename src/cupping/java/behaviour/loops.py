"""The walk through loops, of which it takes any one round."""

import re
from collections.abc import Callable

from tree_sitter import Node

from cupping.java.behaviour.classes import UNTYPED
from cupping.java.behaviour.fields import assigned_names
from cupping.java.behaviour.logic import any_of, choice, negated
from cupping.java.behaviour.statements import StatementWalk
from cupping.java.behaviour.terms import (
    CONDITIONS,
    FALSE,
    NULL,
    ON_CONTENT,
    ON_ELEMENT,
    OPAQUE,
    TRUE,
    Term,
    compound,
)
from cupping.java.flow.steps import child, unparenthesized

_LEAVES = re.compile(rb"\b(?:break|return|yield)\b|\bcontinue\s+\w")
_TRIES = re.compile(rb"\btry\b")


class LoopWalk(StatementWalk):
    def _run_while_statement(self, node: Node) -> None:
        outer = set(self.state.values)
        for part in node.children_by_field_name("init"):
            self.run(part)
        test, body = node.child_by_field_name("condition"), child(node, "body")
        is_endless = not test or unparenthesized(test).type == "true"
        repeated = b";".join(map(self.masked, [*node.children_by_field_name("update"), test or body, body]))
        may_skip = node.type != "do_statement" and test is not None and self.condition(test).kind != "true"

        def iterate() -> None:
            self.state.require(self.fresh())
            if test and node.type != "do_statement":
                self.state.learn(self.condition(test))
            self.run(body)
            self.state.alive = True  # A `continue` leads here too.
            for part in [*node.children_by_field_name("update"), *([test] if test else [])]:
                self.value(part)

        has_break = self._loop(repeated, iterate, may_skip)
        if not has_break and is_endless:
            self.state.alive = False
        elif not has_break and test:
            count = len(self.reached)
            self.state.learn(negated(self.condition(test)))
            del self.reached[count:]
        self._leave_scope(outer)

    _run_for_statement = _run_do_statement = _run_while_statement

    def _run_enhanced_for_statement(self, node: Node) -> None:
        values = self.value(child(node, "value"))[0]
        self.dereference(values)
        body = child(node, "body")
        code = self.masked(body)
        # Without a way out of the loop, every element is reached.
        is_whole = not _LEAVES.search(code) and not values.flags & OPAQUE and not self.loops
        is_whole &= self.state.is_untouched(values)

        def iterate() -> None:
            element = compound("element", "", (values,), flags=ON_ELEMENT) if is_whole else self.fresh()
            self.state.require(self.fresh("iterates"))
            name, written = self.text(child(node, "name")), self.text(child(node, "type"))
            self.declare(name, element, UNTYPED if written == "var" else self.owner.typed_as(written))
            self.run(body)

        self._loop(code, iterate, may_skip=True)

    def _loop(self, code: bytes, iterate: Callable[[], None], may_skip: bool) -> bool:
        """Walk any one round of a loop, and go on after it. True if it has a `break`."""
        before, since, effects = self.state, len(self.jumps), len(self.effects)
        assigned = sorted(assigned_names(code))
        inside = self.state = before.copy()
        inside.known = frozenset(each for each in inside.known if not each.flags & ON_CONTENT)
        for key in inside.values:
            if isinstance(key, Term) or key in assigned:
                inside.values[key] = self.fresh()
        for name in assigned:
            if name not in inside.values and name in self.owner.fields:
                # A variable of the loop's own may share its name with a constant.
                field = self.nonlocal_name(name)[0]
                if field.kind == "field":
                    inside.values[field] = self.fresh()
        had_acted, self.has_acted = self.has_acted, False
        self.loops += 1
        iterate()
        self.loops -= 1
        self.land(since, "continue")
        has_break = bool(self.land(since, "break"))
        self.state = before
        # One condition stands for a loop that assigns nothing, so that a flag and a result stay in step.
        is_idle = self.fresh() if may_skip else FALSE
        for name in assigned:
            if name in before.values:
                first = before.values[name]
                is_telling = first is NULL or first.kind in CONDITIONS or first.kind == "number"
                before.values[name] = choice(is_idle if is_telling else FALSE, first, self.fresh())
        self.replay(self.effects[effects:])
        if self.has_acted and before.acted is not TRUE:
            before.acted = self.small(any_of((before.acted, self.fresh())))
        self.has_acted |= had_acted
        if left := self.jumps[since:]:
            is_search = not has_break and not _TRIES.search(code) and not self.loops
            is_search &= all(jump.target == "return" and jump.value.flags & OPAQUE for jump in left)
            before.require(self._event("exhausted", "") if is_search else self.fresh())
            for jump in left:
                self.state = jump.state
                self.replay(self.effects[effects:])
                jump.state.acted = self.small(any_of((jump.state.acted, before.acted)))
            self.state = before
        return has_break
