"""The walk through statements, loops and `try` apart."""

import re
from collections.abc import Callable

from tree_sitter import Node

from cupping.java.behaviour.calls import CallWalk
from cupping.java.behaviour.classes import UNTYPED, Class, Typed
from cupping.java.behaviour.fields import Value, assigned_names
from cupping.java.behaviour.known_types import ERROR, EXCEPTION, PRIMITIVES, RUNTIME, THROWABLE
from cupping.java.behaviour.logic import all_of, any_of, choice, compared, is_null, negated, truth
from cupping.java.behaviour.outcomes import Exit
from cupping.java.behaviour.state import State
from cupping.java.behaviour.terms import (
    ANYTHING,
    CONSTANTS,
    FALSE,
    NEVER_NULL,
    NULL,
    OPAQUE,
    SOMETHING,
    THIS,
    TRUE,
    UNSET,
    Term,
    compound,
)
from cupping.java.behaviour.walk import DEEPEST, Effect, TooDeepError
from cupping.java.flow.steps import child, parts_of, unparenthesized

_THROWER = re.compile(rb"(?:re|sneaky)?[tT]hrow(?!If|On|Unless|ing|able)\w*|fail|propagate")
_HANDLER = re.compile(rb"handle|fatal|abort|process\w*E|translate|convert")


class StatementWalk(CallWalk):
    rethrown: Term | None = None  # The caught exception that the latest `throw` threw again.

    def run(self, node: Node) -> None:
        if not self.state.alive:
            return
        self.depth += 1
        if self.depth > DEEPEST:
            raise TooDeepError
        kind = node.type
        handler: Callable[[Node], object] | None = getattr(self, f"_run_{kind}", None)
        if handler or not kind.endswith(("_declaration", ";")):
            (handler or self.value)(node)
        self.depth -= 1

    def _run_block(self, node: Node) -> None:
        outer = set(self.state.values)
        for part in parts_of(node):
            self.run(part)
        self._leave_scope(outer)

    _run_constructor_body = _run_synchronized_statement = _run_block

    def _leave_scope(self, outer: set[str | Term]) -> None:
        values = self.state.values
        for name in [name for name in values if isinstance(name, str) and name not in outer]:
            del values[name]

    def _run_expression_statement(self, node: Node) -> None:
        expression = parts_of(node)[0]
        self.value(expression)
        if expression.type == "method_invocation" and self._looks_fatal(expression):
            self.give_up()

    def _looks_fatal(self, call: Node) -> bool:
        """After such a call, a `return null` is mostly there for the compiler."""
        name = self.masked(child(call, "name"))
        if not _HANDLER.match(name):
            return bool(_THROWER.fullmatch(name))
        given = (self.state.values.get(self.text(each)) for each in parts_of(child(call, "arguments")))
        return any(each and each.kind == "caught" for each in given)

    def _run_local_variable_declaration(self, node: Node) -> None:
        written = self.text(child(node, "type"))
        for variable in node.children_by_field_name("declarator") or [node]:
            initializer = variable.child_by_field_name("value")
            term, type_ = self.value(initializer) if initializer else (self.fresh(), UNTYPED)
            if written not in ("var", "val"):
                brackets = "[]" if variable.child_by_field_name("dimensions") else ""
                type_ = self.owner.typed_as(written + brackets)
            self.declare(self.text(child(variable, "name")), term, type_)

    def _run_assert_statement(self, node: Node) -> None:
        """Assertions may be off, so one is not recorded as throwing. Its condition may still be assumed."""
        count = len(self.reached)
        condition = self.condition(parts_of(node)[0])
        del self.reached[count:]
        if condition.kind == "false":
            self.give_up()
        elif condition.flags & OPAQUE:
            self.state.learn(condition)

    def _run_if_statement(self, node: Node) -> None:
        start, since = self.state.copy(), len(self.jumps)
        branches = []
        rest: Node | None = node
        while rest and rest.type == "if_statement" and self.state.alive:
            condition = self.condition(child(rest, "condition"))
            before, jumps = self.state, len(self.jumps)
            self.state = before.where(condition)
            self.run(child(rest, "consequence"))
            branches.append(self.state)
            # If the branch only throws, later facts need not repeat that its condition was false.
            only_throws = not self.state.alive and len(self.jumps) == jumps
            # A handler that sorts what it caught is different: its last `throw` is only for the rest.
            if only_throws and condition.flags & OPAQUE and self._is_in_handler():
                only_throws, since = False, -1  # With -1, `join` keeps the condition.
            if only_throws:
                before.learn(negated(condition))
            else:
                before.require(negated(condition))
            self.state, rest = before, rest.child_by_field_name("alternative")
        if rest:
            self.run(rest)
        self.join(start, since, [*branches, self.state])

    def _is_in_handler(self) -> bool:
        return any(each.kind == "caught" for each in self.state.values.values())

    def _run_labeled_statement(self, node: Node) -> None:
        label, body = parts_of(node)[0], node.children[-1]
        before, since = self.state.copy(), len(self.jumps)
        self.run(body)
        name = self.text(label)
        if self.land(since, f"continue {name}", f"break {name}") or len(self.jumps) > since:
            after = self.state
            self.state = before
            self._blur(node, list(self.effects), after.acted)
            if len(self.jumps) > since:
                self.state.require(self.fresh())

    def _run_break_statement(self, node: Node) -> None:
        self.jump(" ".join([node.children[0].type, *map(self.text, parts_of(node))]))

    _run_continue_statement = _run_break_statement

    def _run_yield_statement(self, node: Node) -> None:
        self.jump("yield", self.value(parts_of(node)[0])[0])

    def _run_throw_statement(self, node: Node) -> None:
        thrown = unparenthesized(parts_of(node)[0])
        term, type_ = self.value(thrown)
        if term.kind == "caught":
            self.rethrown = term
        elif type_.name and (term.kind == "new" or thrown.type == "method_invocation"):
            exception = self.thrown(type_)
            # A helper that is declared to give any exception may well throw another itself.
            if term.kind == "new" or exception.ancestry[0] not in (RUNTIME, EXCEPTION, THROWABLE, ERROR):
                is_quoted = thrown.type == "object_creation_expression"
                self.reach(Exit((), self.message if is_quoted else ANYTHING, exception))
        self.steps += 1
        self.state.alive = False

    def _run_return_statement(self, node: Node) -> None:
        value = ANYTHING
        for part in parts_of(node):
            self.returned = unparenthesized(part)
            while self.returned.type == "cast_expression":
                self.returned = unparenthesized(child(self.returned, "value"))
            value = self.value(part)[0]
            if self.member.method.return_type == "boolean" and value not in self.results:
                value = self.small(truth(value))
            self._give(value, ())
        self.jump("return", value)

    def _give(self, value: Term, when: tuple[Term, ...]) -> None:
        """Record an exit for each value that a returned term can have."""
        state = self.state
        if value.kind == "choice":
            condition, then, otherwise = value.parts
            self._give(then, (*when, condition))
            self._give(otherwise, (*when, negated(condition)))
        elif self.member.method.return_type == "boolean" and value.kind not in ("true", "false"):
            self._give(TRUE, (*when, value))
            self._give(FALSE, (*when, negated(value)))
        else:
            nullness = is_null(value)
            is_absent = FALSE if negated(nullness) in when else state.decide(nullness)
            if is_absent.kind == "true" or nullness in when:
                self.reach(Exit(when, NULL))
            elif value in self.results:
                for condition, each in self.results[value]:
                    if each is not NULL or is_absent.kind != "false":
                        self.reach(Exit((*when, condition), self._described(each, is_absent)))
            else:
                if value.flags & UNSET and value.parts == (THIS,) and is_absent.kind != "false":
                    self.reach(Exit((*when, compound("unset", "", (value,))), NULL))
                self.reach(Exit(when, self._described(value, is_absent)))

    def _described(self, value: Term, is_absent: Term) -> Term:
        """A returned value, with no more to it than a caller can use."""
        is_intact = self.state.is_untouched(value) and not self.loops
        if value.kind == "new":
            noun = value.shown.removeprefix("empty ")
            return (
                Term("empty", noun)
                if is_intact and noun != value.shown
                else Term("new", "", (), noun, OPAQUE)
            )
        if value.kind in ("copy", "frozen", "view"):
            inner = [part for part in value.parts if not part.flags & OPAQUE]
            if value.kind == "copy" and not (is_intact and inner):
                return Term("new", "", (), value.name, OPAQUE)
            return compound(value.kind, value.name, tuple(inner))
        if value.kind in CONSTANTS or value.kind in ("this", "parameter", "empty"):
            return value
        if value.kind == "field" and not value.flags & OPAQUE:
            return value
        return SOMETHING if is_absent.kind == "false" or value.kind in NEVER_NULL else ANYTHING

    def _run_switch_expression(self, node: Node) -> None:
        self._switch(node, is_value=False)

    def _switch_expression(self, node: Node) -> Value:
        return self._switch(node, is_value=True), UNTYPED

    def _switch(self, node: Node, is_value: bool) -> Term:
        subject, type_ = self.value(child(node, "condition"))
        groups = parts_of(child(node, "body"))
        labels = [[each for each in group.children if each.type == "switch_label"] for group in groups]
        if type_.name not in PRIMITIVES and not any(
            b"null" in self.masked(x) for each in labels for x in each
        ):
            self.dereference(subject)
        before, since = self.state, len(self.jumps)
        tests = [[self._label(label, subject, type_) for label in each] for each in labels]
        named = [test for each in tests for test in each if test]
        unmatched = before.decide(self.small(all_of(map(negated, named))))
        if self._covers_enum(named, type_):
            unmatched = FALSE
        self.state = before.where(FALSE)
        for group, own in zip(groups, tests, strict=True):
            entered = before.decide(self.small(any_of(test or unmatched for test in own)))
            self._fall_into(before, entered)
            for part in parts_of(group)[len(own) :]:
                if is_value and group.type == "switch_rule" and part.type == "expression_statement":
                    self._run_yield_statement(part)
                else:
                    self.run(part)
            if group.type == "switch_rule":
                self.jump("break")
        has_default = is_value or any(None in each for each in tests)
        landed = self.land(since, "break", "yield") if is_value else self.land(since, "break")
        value = landed[-1].value if landed else self.fresh()
        for jump in landed[-2::-1]:
            value = self.small(choice(all_of(jump.state.path[len(before.path) :]), jump.value, value))
        ends = [self.state, before.where(FALSE if has_default else unmatched)]
        outer = set(before.values)
        self.join(before, since, [*(jump.state for jump in landed), *ends])
        self._leave_scope(outer)
        return value

    def _fall_into(self, before: State, entered: Term) -> None:
        falling = self.state
        self.state = before.where(entered)
        if falling.alive:
            # Passing -1 for the number of jumps keeps the condition on which either branch is taken.
            self.join(before.copy(), -1, [falling, self.state])

    def _label(self, label: Node, subject: Term, type_: Typed) -> Term | None:
        """The condition on which a label matches, or None for `default`."""
        parts = parts_of(label)
        if not parts or self.text(parts[-1]) == "default":
            return None
        if any(part.type in ("pattern", "guard") for part in parts):
            self.bind_all(parts[0])
            return self.fresh()
        values = [
            self.enum_constant(self.text(part), type_) if part.type == "identifier" else self.value(part)[0]
            for part in parts
        ]
        return any_of(compared("==", subject, value) for value in values)

    def _covers_enum(self, tests: list[Term], type_: Typed) -> bool:
        owner = type_.resolved
        if not isinstance(owner, Class) or owner.type.kind != "enum":
            return False
        matched = (each for test in tests for each in (test.parts if test.kind == "or" else (test,)))
        names = {each.parts[1].name for each in matched if each.kind == "=="}
        return all(name in names for name, field in owner.fields.items() if not field.type)

    def _event(self, kind: str, name: str) -> Term:
        return Term(kind, name, (), self.fresh().name, OPAQUE)

    def _blur(self, node: Node, effects: list[Effect], acted: Term) -> None:
        """Forgets what some code may have changed, where it is unknown how much of that code ran."""
        values = self.state.values
        for name in sorted(assigned_names(self.masked(node)) & values.keys()):
            values[name] = self.fresh()
        self.replay(effects)
        if self.has_acted or acted is not FALSE:
            self.state.acted = self.small(any_of((self.state.acted, self.fresh())))
