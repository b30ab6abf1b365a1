"""A walk without recursion, and the helpers that it uses on nodes.

Each step is a generator that yields the steps for its parts and is sent their results, so deeply nested code
cannot overflow the stack.
"""

from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar

from tree_sitter import Node

BLOCKS = ("block", "constructor_body")

_Result = TypeVar("_Result")
WalkStep: TypeAlias = Generator[Any, Any, _Result]


def run(step: WalkStep[_Result]) -> _Result:
    steps: list[WalkStep[Any]] = [step]
    result: Any = None
    while steps:
        try:
            steps.append(steps[-1].send(result))
            result = None
        except StopIteration as finished:
            steps.pop()
            result = finished.value
    return result  # type: ignore[no-any-return]


def parts_of(node: Node) -> list[Node]:
    return [part for part in node.named_children if not part.is_extra]


def child(node: Node, name: str) -> Node:
    part = node.child_by_field_name(name)
    assert part, f"a {node.type} has no {name}"
    return part


def unparenthesized(node: Node) -> Node:
    while node.type == "parenthesized_expression":
        node = parts_of(node)[0]
    return node
