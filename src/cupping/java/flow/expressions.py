"""The effects of expressions, and of statements that hold no other statement."""

from collections.abc import Callable, Sequence

from tree_sitter import Node

from cupping.java.flow.effects import (
    EVERY,
    NOTHING,
    RETURN,
    YIELD,
    Condition,
    Effect,
    jumping,
    reading,
    writing,
)
from cupping.java.flow.scopes import Scopes
from cupping.java.flow.steps import WalkStep, child, parts_of, unparenthesized
from cupping.java.records import Method

_NOT_READ = {"method_invocation": "name", "field_access": "field"}
_BOUND_BY = ("type_pattern", "record_pattern_component")


class ExpressionWalk:
    def __init__(self, method: Method) -> None:
        self.scopes = Scopes(method.text)
        self.names: set[str] = set()
        self.calls: set[tuple[str, int | None]] = set()
        self._text = method.text.of
        self._final_fields = final_fields(method) if method.is_constructor else set()
        self._operations: dict[str, Callable[[Node], WalkStep[Effect]]] = {
            "assignment_expression": self._assignment,
            "update_expression": self._assignment,
            "ternary_expression": self._decision,
            "instanceof_expression": self._decision,
            "local_variable_declaration": self._declaration,
            "resource": self._resource,
            "return_statement": self._leave,
            "yield_statement": self._leave,
            "throw_statement": self._leave,
            "assert_statement": self._assert,
        }

    def _code(self, nodes: Sequence[Node]) -> WalkStep[Effect]:
        """Nodes that run one after the other."""
        effect, read = NOTHING, 0
        pending = list(reversed(nodes))
        while pending:
            node = pending.pop()
            kind = node.type
            if kind == "identifier":
                read |= self._name(node)
            elif kind == "type_identifier":
                # The grammar can take a variable for a type, as in `(a) - b`.
                read |= self.scopes.local_class(word := self._text(node)) or self.scopes.variable(word)
            elif operation := self._decision if _is_logical(node) else self._operations.get(kind):
                effect, read = effect.then(reading(read)).then((yield operation(node))), 0
            elif kind in _NOT_READ or kind == "method_reference":
                name = node.children[-1] if kind == "method_reference" else child(node, _NOT_READ[kind])
                pending += (part for part in reversed(node.named_children) if part != name)
                self._note_member(node, self._text(name))
                if self._text(name) in ("this", "super") and kind == "method_invocation":
                    effect = effect._replace(rooted=True)
            elif kind == "scoped_type_identifier":
                pending += node.named_children[:1]
            elif kind != "string_literal":
                if kind == "explicit_constructor_invocation":
                    effect = effect._replace(rooted=True)
                pending += reversed(node.named_children)
        return effect.then(reading(read))

    def _name(self, identifier: Node) -> int:
        name = self._text(identifier)
        if not (local := self.scopes.variable(name) or self.scopes.local_class(name)):
            self.names.add(name)
        return local

    def _note_member(self, node: Node, name: str) -> None:
        first = node.children[0]
        if node.type == "method_invocation":
            if first.type == "this" or not node.child_by_field_name("object"):
                self.calls.add((name, len(parts_of(child(node, "arguments")))))
        elif first.type == "this" and node.type == "field_access":
            self.names.add(name)
        elif first.type == "this":
            self.calls.add((name, None))

    def _assignment(self, node: Node) -> WalkStep[Effect]:
        target, *value = parts_of(node)
        target = unparenthesized(target)
        variable = self.scopes.variable(self._text(target)) if target.type == "identifier" else 0
        replaces = variable and value and child(node, "operator").type == "="
        effect: Effect = yield self._code(value if replaces else [target, *value])
        if not variable and self._final_fields:
            member = target.child_by_field_name("field") or target
            if member.type == "identifier" and self._text(member) in self._final_fields:
                effect = effect._replace(rooted=True)
        return effect.then(writing(variable))

    def _declaration(self, node: Node) -> WalkStep[Effect]:
        effect: Effect = yield self._code(
            [part for part in parts_of(node) if part.type != "variable_declarator"]
        )
        for declarator in node.children_by_field_name("declarator"):
            variable = self.scopes.declare(node, declarator)
            if value := declarator.children_by_field_name("value"):
                effect = effect.then((yield self._code(value))).then(writing(variable))
            else:
                effect = effect.then(Effect(mentions=variable))
        return effect

    def _resource(self, node: Node) -> WalkStep[Effect]:
        value = node.child_by_field_name("value")
        effect: Effect = yield self._code([child(node, "type"), value] if value else parts_of(node))
        return effect.then(writing(self.scopes.declare(node, node))) if value else effect

    def _leave(self, node: Node) -> WalkStep[Effect]:
        effect: Effect = yield self._code(parts := parts_of(node))
        if node.type != "throw_statement":
            return effect.then(jumping(RETURN if node.type == "return_statement" else YIELD))
        thrown = unparenthesized(parts[0])
        return effect.then(
            Effect(sets=EVERY, throws=self._name(thrown) if thrown.type == "identifier" else 0)
        )

    def _assert(self, node: Node) -> WalkStep[Effect]:
        effect: Effect = yield self._code(parts_of(node))
        return effect.either(NOTHING)

    def _decision(self, node: Node) -> WalkStep[Effect]:
        condition: Condition = yield self._condition(node)
        return condition.true.either(condition.false)

    def _condition(self, node: Node) -> WalkStep[Condition]:
        node = unparenthesized(node)
        kind, parts = node.type, parts_of(node)
        first: Condition
        if kind == "unary_expression" and node.children[0].type == "!":
            inner: Condition = yield self._condition(parts[0])
            return inner.negated
        if _is_logical(node):
            # `a || b` is `!(!a && !b)`.
            is_or = child(node, "operator").type == "||"
            first = yield self._condition(parts[0])
            first = first.negated if is_or else first
            with self.scopes.inner(first.bound_if_true):
                second = yield self._condition(parts[1])
            second = second.negated if is_or else second
            false = first.false.either(first.true.then(second.false))
            both = Condition(first.true.then(second.true), false, first.bound_if_true | second.bound_if_true)
            return both.negated if is_or else both
        if kind == "ternary_expression":
            first = yield self._condition(parts[0])
            with self.scopes.inner(first.bound_if_true):
                then = yield self._condition(parts[1])
            with self.scopes.inner(first.bound_if_false):
                otherwise = yield self._condition(parts[2])
            return Condition(
                first.true.then(then.true).either(first.false.then(otherwise.true)),
                first.true.then(then.false).either(first.false.then(otherwise.false)),
            )
        if kind == "instanceof_expression":
            subject = yield self._code(parts[:1])
            matched = yield self._pattern(node.child_by_field_name("pattern") or node)
            return Condition(subject.then(matched), subject.then(matched._replace(sets=0)), matched.sets)
        effect = yield self._code([node])
        return Condition(effect, effect)

    def _pattern(self, pattern: Node) -> WalkStep[Effect]:
        """Its variables are not yet in scope. `instanceof` has no node for a plain pattern."""
        bound, types = 0, []
        pending = [pattern]
        while pending:
            node = pending.pop()
            parts = parts_of(node)
            if node.type == "instanceof_expression":
                parts = parts[1:]  # The first is the value that is tested.
            if node.type in _BOUND_BY or node.type == "instanceof_expression":
                types.append(parts[0])
                if len(parts) > 1:
                    bound |= self.scopes.add(self._text(parts[-1]), self._text(parts[0]))
            elif "pattern" in node.type:
                pending += reversed(parts)
            else:
                types.append(node)
        effect: Effect = yield self._code(types)
        return effect.then(writing(bound))


def _is_logical(node: Node) -> bool:
    return node.type == "binary_expression" and child(node, "operator").type in ("&&", "||")


def final_fields(constructor: Method) -> set[str]:
    owner = constructor.owner
    all_final = owner.annotated("Value", "FieldDefaults")  # Lombok's.
    final = {field.name for field in owner.fields if all_final or "final" in field.modifiers}
    return final | {component.name for component in owner.components}
