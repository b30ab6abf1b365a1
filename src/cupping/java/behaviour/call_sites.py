"""The calls in a method that lead to the project's own methods."""

import re
from contextlib import suppress

from tree_sitter import Node

from cupping.java.behaviour.classes import UNTYPED, Class, Member
from cupping.java.behaviour.fields import Value
from cupping.java.behaviour.outcomes import Behaviour
from cupping.java.behaviour.tries import MethodWalk
from cupping.java.behaviour.walk import TooDeepError
from cupping.java.flow.steps import child, parts_of


def call_sites(member: Member) -> list[tuple[int, Member]]:
    """Each callee with the line of its call. A call whose receiver's type cannot be told is left out."""
    walk = _CallFinder(member)
    body = member.method.node.child_by_field_name("body")
    if body and not member.method.node.has_error:
        with suppress(TooDeepError):
            walk.run(body)
    return sorted(walk.found, key=lambda site: site[0])


class _CallFinder(MethodWalk):
    """Unlike a walk for facts, it enters lambdas and follows no call."""

    def __init__(self, member: Member) -> None:
        super().__init__(member, lambda _: Behaviour())
        self.found: dict[tuple[int, Member], None] = {}

    def _note(self, node: Node, callee: Member) -> None:
        at = node.child_by_field_name("name") or node
        self.found[self.member.method.text.line(at.start_byte), callee] = None

    def _call(
        self, node: Node, callee: Member, receiver: Value, arguments: list[Value], is_exact: bool
    ) -> Value:
        self._note(node, callee)
        return super()._call(node, callee, receiver, arguments, is_exact)

    def _lambda_expression(self, node: Node) -> Value:
        outside, self.state = self.state, self.state.copy()
        for name in re.findall(r"[\w$]+(?=\s*(?:[,)]|$))", self.text(child(node, "parameters"))):
            self.declare(name, self.fresh(), UNTYPED)
        self.run(child(node, "body"))
        self.state = outside
        return self.fresh("some"), UNTYPED

    def _method_reference(self, node: Node) -> Value:
        owner = self.value(parts_of(node)[0])[1].resolved
        named = owner.methods_named(self.text(node.children[-1])) if isinstance(owner, Class) else []
        if len(named) == 1:
            self._note(node, named[0])
        return self.fresh("some"), UNTYPED
