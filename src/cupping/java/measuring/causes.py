"""The lines from which a method's cognitive complexity comes."""

from collections import Counter
from collections.abc import Callable

from tree_sitter import Node

from cupping.java.measuring.complexity import ComplexityWalk


class CauseWalk(ComplexityWalk):
    """`points` has what each construct scores, by its offset. An `if` scores for its `else` branches too."""

    def __init__(
        self, body: Node, code: bytes, name: bytes, is_self_call: Callable[[Node], bool], with_classes: bool
    ) -> None:
        self.points: Counter[int] = Counter()
        super().__init__(body, code, name, is_self_call, with_classes)

    def _visit(self, node: Node, level: int, own: int) -> None:
        before = self.cognitive + self.recursive
        super()._visit(node, level, own)
        if gained := self.cognitive + self.recursive - before:
            self.points[node.start_byte] += gained
