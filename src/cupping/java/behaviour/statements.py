"""The walk through statements."""

import re
from collections.abc import Callable

from tree_sitter import Node

from cupping.java.behaviour.calls import CallWalk
from cupping.java.behaviour.classes import UNTYPED, Class, Typed, ancestry
from cupping.java.behaviour.fields import Value, assigned_names
from cupping.java.behaviour.known_types import ERROR, EXCEPTION, PRIMITIVES, RUNTIME, THROWABLE
from cupping.java.behaviour.logic import all_of, any_of, choice, compared, is_null, negated, truth
from cupping.java.behaviour.outcomes import Exit, Reached, Thrown
from cupping.java.behaviour.state import State
from cupping.java.behaviour.terms import (
    ANYTHING,
    CONDITIONS,
    CONSTANTS,
    FALSE,
    NEVER_NULL,
    NULL,
    ON_CONTENT,
    ON_ELEMENT,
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

_LEAVES = re.compile(rb"\b(?:break|return|yield)\b|\bcontinue\s+\w")
_THROWER = re.compile(rb"(?:re|sneaky)?[tT]hrow(?!If|On|Unless|ing|able)\w*|fail|propagate")
_HANDLER = re.compile(rb"handle|fatal|abort|process\w*E|translate|convert")
# Code catches these because the compiler demands it, for names that every JDK knows.
_ONLY_IN_THEORY = ("CloneNotSupportedException", "NoSuchAlgorithmException", "UnsupportedEncodingException")
_TRIES = re.compile(rb"\btry\b")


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
            if only_throws:
                before.learn(negated(condition))
            else:
                before.require(negated(condition))
            self.state, rest = before, rest.child_by_field_name("alternative")
        if rest:
            self.run(rest)
        self.join(start, since, [*branches, self.state])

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
                inside.values[self.nonlocal_name(name)[0]] = self.fresh()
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

    def _run_try_statement(self, node: Node) -> None:
        before, since = self.state, len(self.jumps)
        first, effects, steps = len(self.reached), len(self.effects), self.steps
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
            self._catch(node, clauses, before, (since, first, effects, steps))
        if (last := node.children[-1]).type == "finally_clause":
            self._finally(node, parts_of(last)[0], before, (since, first, effects, steps))

    _run_try_with_resources_statement = _run_try_statement

    def _catch(self, node: Node, clauses: list[Node], before: State, counts: tuple[int, ...]) -> None:
        since, first, effects, steps = counts
        body, normal, tried = child(node, "body"), self.state, self.reached[first:]
        del self.reached[first:]
        done, left_early = self.effects[effects:], self.jumps[since:]
        branches, swallowed = [], []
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
            entered = self.small(any_of((*_causes(stopped, lines, len(before.path)), event)))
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
                if is_dropped and self._is_much_of_method(node):
                    self.catches += event.name.split()
            elif self.rethrown == event and len(self.reached) == count:
                continue
            tried = [each for each in tried if each not in stopped]
        if swallowed:
            # An exception on the way to an exit no longer ends the method.
            nothing_caught, at = self.small(negated(any_of(swallowed))), len(before.path)
            tried = [each if each.steps == steps else _given(nothing_caught, each, at) for each in tried]
            for state in (normal, *(jump.state for jump in left_early)):
                state.path = (*state.path[:at], nothing_caught, *state.path[at:])
        self.reached[first:first] = tried
        self.join(before.copy(), since, [*branches, normal])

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

    def _finally(self, node: Node, block: Node, before: State, counts: tuple[int, ...]) -> None:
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
