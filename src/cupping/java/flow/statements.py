"""The effects of blocks, branches, loops, `try` and `switch`."""

from collections.abc import Callable
from typing import TypeAlias

from tree_sitter import Node

from cupping.java.flow.effects import (
    BREAK,
    CONTINUE,
    NEVER,
    NOTHING,
    YIELD,
    Branch,
    Condition,
    Effect,
    Statement,
    jumping,
    writing,
)
from cupping.java.flow.expressions import ExpressionWalk
from cupping.java.flow.steps import BLOCKS, WalkStep, child, parts_of, unparenthesized
from cupping.java.records import Method

_JUMPS = {"break_statement": BREAK, "continue_statement": CONTINUE}

Walked: TypeAlias = tuple[Effect, list[Branch]]


class StatementWalk(ExpressionWalk):
    def __init__(self, method: Method) -> None:
        super().__init__(method)
        self._compound: dict[str, Callable[[Node, tuple[str, ...]], WalkStep[Walked]]] = {
            "block": self._block,
            "if_statement": self._if,
            "while_statement": self._for,
            "for_statement": self._for,
            "enhanced_for_statement": self._for_each,
            "do_statement": self._do,
            "labeled_statement": self._labeled,
            "switch_expression": self._switch,
            "synchronized_statement": self._synchronized,
            "try_statement": self._try,
            "try_with_resources_statement": self._try,
        }

    def branch(self, node: Node, bound: int = 0) -> WalkStep[tuple[Effect, Branch]]:
        """A block, or the one statement in its place, with pattern variables in scope."""
        braced = node.type in BLOCKS
        with self.scopes.inner(bound):
            effect, statements = yield self._statements(parts_of(node) if braced else [node])
        return effect, Branch(statements, braced)

    def _statements(
        self, nodes: list[Node], labels: tuple[str, ...] = ()
    ) -> WalkStep[tuple[Effect, list[Statement]]]:
        whole, statements = NOTHING, []
        for node in nodes:
            older = self.scopes.declared
            # The grammar takes a switch statement with a stray semicolon for an expression.
            first = node.children[0] if node.type == "expression_statement" else node
            core = first if first.type == "switch_expression" else node
            if compound := self._compound.get(core.type):
                effect, branches = yield compound(core, labels)
            elif node.type in _JUMPS:
                effect, branches = (
                    jumping(" ".join([_JUMPS[node.type], *map(self._text, parts_of(node))])),
                    [],
                )
            else:
                effect, branches = (yield self._code([node])), []
            statements.append(Statement(node, older, effect, branches))
            whole = whole.then(effect)
        return whole, statements

    def _block(self, node: Node, _: tuple[str, ...]) -> WalkStep[Walked]:
        effect, branch = yield self.branch(node)
        return effect, [branch]

    def _synchronized(self, node: Node, _: tuple[str, ...]) -> WalkStep[Walked]:
        lock = yield self._code(parts_of(node)[:1])
        effect, branch = yield self.branch(child(node, "body"))
        return lock.then(effect), [branch._replace(assigned=lock.sets)]

    def _labeled(self, node: Node, labels: tuple[str, ...]) -> WalkStep[Walked]:
        label, *body = parts_of(node)
        exits = (f"{BREAK} {self._text(label)}",)
        effect, statements = yield self._statements(body, (*labels, f"{CONTINUE} {self._text(label)}"))
        # The statement cannot be extracted without its label, so its branches count as the label's.
        branches = [branch for statement in statements for branch in statement.branches]
        return effect.landing(exits), [branch._replace(exits=branch.exits + exits) for branch in branches]

    def _if(self, node: Node, _: tuple[str, ...]) -> WalkStep[Walked]:
        condition = yield self._condition(child(node, "condition"))
        then, branch = yield self.branch(child(node, "consequence"), condition.bound_if_true)
        otherwise, branches = NOTHING, [branch._replace(assigned=condition.true.sets)]
        if alternative := node.child_by_field_name("alternative"):
            otherwise, branch = yield self.branch(alternative, condition.bound_if_false)
            branches.append(branch._replace(assigned=condition.false.sets))
        if then.completes != otherwise.completes:
            self.scopes.show(condition.bound_if_true if then.completes else condition.bound_if_false)
        return condition.true.then(then).either(condition.false.then(otherwise)), branches

    def _for(self, node: Node, labels: tuple[str, ...]) -> WalkStep[Walked]:
        """Also `while`, which is a `for` with only a condition."""
        repeats = (CONTINUE, *labels)
        with self.scopes.inner():
            start = yield self._code(node.children_by_field_name("init"))
            condition = yield self._loop_condition(node)
            with self.scopes.inner(condition.bound_if_true):
                update = yield self._code(node.children_by_field_name("update"))
                body, branch = yield self.branch(child(node, "body"))
        turn = condition.true.then(body.landing(repeats)).then(update)
        loop = self._loop(turn, condition.false, condition.bound_if_false)
        return start.then(loop), [
            _looped(branch, start.sets | condition.true.sets, update.then(loop), repeats)
        ]

    def _for_each(self, node: Node, labels: tuple[str, ...]) -> WalkStep[Walked]:
        repeats = (CONTINUE, *labels)
        start = yield self._code([child(node, "type"), child(node, "value")])
        with self.scopes.inner():
            element = writing(self.scopes.declare(node, node))
            body, branch = yield self.branch(child(node, "body"))
        loop = self._loop(element.then(body.landing(repeats)), NOTHING, 0)
        return start.then(loop), [_looped(branch, start.sets | element.sets, loop, repeats)]

    def _do(self, node: Node, labels: tuple[str, ...]) -> WalkStep[Walked]:
        repeats = (CONTINUE, *labels)
        body, branch = yield self.branch(child(node, "body"))
        condition = yield self._loop_condition(node)
        body = body.landing(repeats)
        loop = self._loop(body.then(condition.true), body.then(condition.false), condition.bound_if_false)
        return loop, [_looped(branch, 0, condition.true.then(loop).either(condition.false), repeats)]

    def _loop(self, turn: Effect, ending: Effect, bound: int) -> Effect:
        if BREAK not in turn.jumps:
            self.scopes.show(bound)
        return turn.then(NEVER).either(ending).landing((BREAK,))

    def _loop_condition(self, loop: Node) -> WalkStep[Condition]:
        node = loop.child_by_field_name("condition")
        if not node or unparenthesized(node).type == "true":
            return Condition(NOTHING, NEVER)
        condition: Condition = yield self._condition(node)
        doubtful = unparenthesized(node).type != "false" and self.scopes.may_be_constant(node)
        return condition._replace(false=condition.false.then(Effect(doubtful=doubtful)))

    def _try(self, node: Node, _: tuple[str, ...]) -> WalkStep[Walked]:
        with self.scopes.inner():
            resources = yield self._code(node.children_by_field_name("resources"))
            body, tried = yield self.branch(child(node, "body"))
        caught, cleanup = NEVER, NOTHING
        catches, cleaning = [], []
        for clause in parts_of(node):
            if clause.type == "catch_clause":
                parameter, block = parts_of(clause)
                with self.scopes.inner():
                    types = yield self._code(
                        [part for part in parts_of(parameter) if part.type == "catch_type"]
                    )
                    exception = types.then(writing(self.scopes.declare(parameter, parameter)))
                    effect, branch = yield self.branch(block)
                caught = caught.either(exception.then(effect))
                catches.append(branch._replace(assigned=exception.sets))
            elif clause.type == "finally_clause":
                cleanup, branch = yield self.branch(parts_of(clause)[0])
                cleaning.append(branch)
        attempted = resources.then(body).either(caught)
        unwinding = cleanup.then(NEVER)
        jumps = {jump: sets | cleanup.sets for jump, sets in attempted.jumps.items()}
        effect = (
            attempted._replace(jumps=jumps).either(unwinding)._replace(sets=attempted.sets | cleanup.sets)
        )
        resumed = Effect(jumps=dict.fromkeys(jumps, 0))
        return effect, [
            tried._replace(assigned=resources.sets, rest=cleanup, handlers=caught.either(unwinding)),
            *(branch._replace(rest=cleanup, handlers=unwinding) for branch in catches),
            *(branch._replace(rest=resumed, last=False) for branch in cleaning),
        ]

    def _switch(self, node: Node, _: tuple[str, ...], exit_: str = BREAK) -> WalkStep[Walked]:
        selector = yield self._code([child(node, "condition")])
        arms: list[tuple[Effect, Effect, Branch]] = []
        exhaustive = exit_ == YIELD
        with self.scopes.inner():
            for arm in parts_of(child(node, "body")):
                labels = [part for part in parts_of(arm) if part.type == "switch_label"]
                exhaustive = exhaustive or any(map(_makes_exhaustive, labels))
                arms.append((yield self._arm(arm, labels, exit_)))
        whole = NEVER
        rest, branches = NOTHING, []
        for entry, effect, branch in reversed(arms):
            rest = rest if branch.shares_scope else NOTHING
            branches.append(branch._replace(assigned=selector.sets | entry.sets, rest=rest, exits=(exit_,)))
            rest = effect.then(rest)
            whole = whole.either(entry.then(rest))
        whole = whole.landing((exit_,))
        # A switch over a sealed type may still be exhaustive, which cannot be told without the types.
        if not exhaustive:
            whole = whole.either(Effect(doubtful=not whole.completes))
        return selector.then(whole), branches[::-1]

    def _arm(self, arm: Node, labels: list[Node], exit_: str) -> WalkStep[tuple[Effect, Effect, Branch]]:
        """The effects of entering and of running it."""
        entry, bound = NOTHING, 0
        for part in (part for label in labels for part in parts_of(label)):
            if part.type == "pattern":
                entry = entry.then((yield self._pattern(part)))
                bound |= entry.sets
            elif part.type == "guard":
                with self.scopes.inner(bound):
                    guard = yield self._condition(parts_of(part)[0])
                entry, bound = entry.then(guard.true), bound | guard.bound_if_true
            elif part.type != "identifier" or self.scopes.is_constant(self.scopes.variable(self._text(part))):
                entry = entry.then((yield self._code([part])))
        body = parts_of(arm)[len(labels) :]
        if arm.type == "switch_rule":
            if body[0].type == "block":
                effect, branch = yield self.branch(body[0], bound)
            else:
                with self.scopes.inner(bound):
                    effect, branch = (yield self._code(body)), Branch([], braced=False)
            return entry, effect.then(jumping(exit_)), branch
        # A group's variables stay in scope for the later groups, but its pattern's do not.
        declared = 0
        with self.scopes.inner(bound):
            effect, statements = yield self._statements(body)
            for statement in statements:
                if statement.node.type == "local_variable_declaration":
                    declared |= statement.effect.mentions & ~statement.older
            declared = self.scopes.in_scope(declared)
        self.scopes.show(declared)
        return entry, effect, Branch(statements, braced=True, shares_scope=True, last=False)


def _looped(body: Branch, assigned: int, rest: Effect, repeats: tuple[str, ...]) -> Branch:
    return body._replace(assigned=assigned, rest=rest, exits=(BREAK,), repeats=repeats, last=False)


def _makes_exhaustive(label: Node) -> bool:
    return any(part.type in ("default", "pattern", "null_literal") for part in label.children)
