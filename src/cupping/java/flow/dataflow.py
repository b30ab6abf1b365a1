"""Works out the effect of each statement of a method."""

from collections.abc import Iterable
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.flow.effects import (
    YIELD,
    Branch,
    Effect,
    Local,
    reading,
    writing,
)
from cupping.java.flow.statements import StatementWalk, Walked
from cupping.java.flow.steps import BLOCKS, WalkStep, parts_of, run
from cupping.java.records import TYPE_KINDS, Initializer, Method

MAX_NODES = 50_000
_FIELDS = ("field_declaration", "constant_declaration")
_FUNCTIONS = (
    "lambda_expression",
    "method_declaration",
    "constructor_declaration",
    "compact_constructor_declaration",
)


class Dataflow(NamedTuple):
    """`parameters` are the method's own. `inner` has the bodies of lambdas and the arms of switch
    expressions, each with the variables declared around it.

    `names` are read or assigned without being local, or through `this`. `calls` are to methods of the same
    object, by name and number of arguments, which is None for a method reference.
    """

    locals: list[Local]
    parameters: int
    body: Branch
    inner: list[tuple[Branch, int]]
    names: set[str]
    calls: set[tuple[str, int | None]]


def dataflow(method: Method) -> Dataflow | None:
    """None for an initializer, or a method with no body, with a syntax error, or past the limit of size."""
    body = None if isinstance(method, Initializer) else method.body_node
    if not body or method.node.has_error or body.descendant_count > MAX_NODES:
        return None
    if not method.text.code.startswith(b"}", body.end_byte - 1):  # Closed only by a tolerant parse.
        return None
    walk = _Walk(method)
    for kind, name in method.parameters:
        walk.scopes.show(walk.scopes.add(name, kind))
    parameters = walk.scopes.declared
    _, branch = run(walk.branch(body))
    return Dataflow(walk.scopes.locals, parameters, branch, walk.inner, walk.names, walk.calls)


class _Walk(StatementWalk):
    """Adds the statements that stand within expressions: in lambdas, switch expressions and classes."""

    def __init__(self, method: Method) -> None:
        super().__init__(method)
        self.inner: list[tuple[Branch, int]] = []
        self._classes_entered = 0
        self._operations |= {
            "switch_expression": self._switch_value,
            **dict.fromkeys(_FUNCTIONS, self._function),
            **dict.fromkeys(TYPE_KINDS, self._class),
        }

    def _switch_value(self, node: Node) -> WalkStep[Effect]:
        around = self.scopes.declared
        switch: Walked = yield self._switch(node, (), YIELD)
        effect, branches = switch
        self._keep(branches, around)
        return effect

    def _function(self, node: Node) -> WalkStep[Effect]:
        """A lambda, or a method of a class within the method."""
        around = self.scopes.declared
        with self.scopes.inner():
            types = [part for part in parts_of(node) if part.type == "throws"] + node.children_by_field_name(
                "type"
            )
            for listed in node.children_by_field_name("parameters"):
                types += self._declare_parameters(listed)
            effect = yield self._code(types)
            body = node.child_by_field_name("body")
            if body and body.type in BLOCKS:
                declared = self.scopes.declared
                inside, branch = yield self.branch(body)
                self._keep([branch._replace(assigned=declared)], around)
            else:
                inside = yield self._code([body] if body else [])
        return reading((effect.mentions | inside.mentions) & around)

    def _declare_parameters(self, listed: Node) -> list[Node]:
        """Returns their types."""
        types: list[Node] = []
        for node in [listed] if listed.type == "identifier" else parts_of(listed):
            if node.type == "identifier":
                self.scopes.show(self.scopes.add(self._text(node)))
            elif node.type != "receiver_parameter":
                self.scopes.declare(node, parts_of(node)[-1] if node.type == "spread_parameter" else node)
                types += (part for part in parts_of(node) if "type" in part.type)
        return types

    def _class(self, node: Node) -> WalkStep[Effect]:
        name = node.child_by_field_name("name")
        itself = self.scopes.declare_class(self._text(name)) if name else 0
        around, body = self.scopes.declared, node.child_by_field_name("body") or node
        members = [each for part in parts_of(body) for each in _grouped(part)]
        heading = [part for part in parts_of(node) if part not in (name, body)] if name else []
        self._classes_entered += 1
        with self.scopes.inner():
            for field in (member for member in members if member.type in _FIELDS):
                for declarator in field.children_by_field_name("declarator"):
                    self.scopes.declare(field, declarator)
            mentions = 0
            for member in (*heading, *members):
                step = self.branch(member) if member.type == "block" else self._code([member])
                found = yield step
                mentions |= (found[0] if member.type == "block" else found).mentions
        self._classes_entered -= 1
        return writing(itself).then(reading(mentions & around))

    def _keep(self, branches: Iterable[Branch], around: int) -> None:
        if not self._classes_entered:
            self.inner += ((branch, around) for branch in branches)


def _grouped(member: Node) -> list[Node]:
    return parts_of(member) if member.type in ("enum_body_declarations", "static_initializer") else [member]
