"""Code outside any method: initializer blocks, and the lambdas in fields."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from cupping.java.lazy import lazy
from cupping.java.records.declaration import Span
from cupping.java.records.members import Method, Type


@dataclass(frozen=True, eq=False, repr=False)
class Initializer(Method):
    """An initializer block or a lambda in a field, measured like a method without parameters.

    `node` is the whole block or field, and a lambda has its field's name. `place` is where a finding points,
    and `label` ends the signature.
    """

    held: Node
    place: Node
    title: str
    label: str

    @property
    def name_node(self) -> Node:
        return self.place

    @lazy
    def name(self) -> str:
        return self.title

    @property
    def body_node(self) -> Node:
        return self.held

    @property
    def class_spans(self) -> list[Span]:
        spans = self.owner.hosted.get(self.node, [])
        start, end = self.held.byte_range
        return spans[bisect_left(spans, (start, 0)) : bisect_left(spans, (end, 0))]

    @property
    def declares_types(self) -> bool:
        return bool(self.class_spans)

    @lazy
    def signature(self) -> str:
        """Such as `org.shop.Cart.<static>` or `org.shop.Cart.<lambda BY_PRICE>`."""
        return f"{self.owner.signature}.<{self.label}>".removeprefix(".")

    def is_self_call(self, call: Node) -> bool:
        return False


def initializers(type_: Type) -> Iterator[Initializer]:
    seen: Counter[str] = Counter()

    def initializer(member: Node, held: Node, place: Node, title: str, label: str) -> Initializer:
        seen[label] += 1
        numbered = label if seen[label] == 1 else f"{label}#{seen[label]}"
        return Initializer(member, type_.text, None, type_, held, place, title, numbered)

    for block in type_.block_nodes:
        if block.type == "block":
            yield initializer(block, block, block, "initializer", "instance")
        else:
            yield initializer(block, block.children[-1], block, "static initializer", "static")
    for field, _ in type_.field_nodes:
        if type_.text.code.find(b"->", *field.byte_range) < 0:
            continue
        for variable in field.children_by_field_name("declarator") or [field]:
            name, lambdas = variable.child_by_field_name("name"), _outermost_lambdas(variable)
            for each in lambdas:
                if name and (body := each.child_by_field_name("body")):
                    title = type_.text.of(name)
                    yield initializer(field, body, each if lambdas[1:] else name, title, f"lambda {title}")


def _outermost_lambdas(variable: Node) -> list[Node]:
    """The lambdas in a field's value, except those in an anonymous class, which belong to that class."""
    found, pending = [], [variable]
    while pending:
        node = pending.pop()
        if node.type == "lambda_expression":
            found.append(node)
        elif node.type != "class_body":
            pending += reversed(node.named_children)
    return found
