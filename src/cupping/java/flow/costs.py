"""Where in a method its cognitive complexity arises."""

from bisect import bisect_left
from itertools import accumulate
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.measuring.complexity import ComplexityWalk
from cupping.java.records import Method


class Cost(NamedTuple):
    """What statements cost where they are: at `level`, with this many `structures` that pay for nesting."""

    total: int
    structures: int
    level: int

    def within(self, level: int) -> int:
        """What they cost once the statements at `level` are a method's body."""
        return self.total - self.structures * level


class Costs:
    def __init__(self, method: Method) -> None:
        body = method.node.child_by_field_name("body")
        ledger = _Ledger(body, method.text.code) if body else None
        costs = sorted(ledger.costs) if ledger else []
        self._cost_offsets = [offset for offset, _ in costs]
        self._totals = [0, *accumulate(cost for _, cost in costs)]
        self._structures = sorted(ledger.structures) if ledger else []
        self._levels = ledger.levels if ledger else {}

    def between(self, start: int, end: int) -> Cost:
        """For the statements between two offsets."""
        offsets, structures = self._cost_offsets, self._structures
        total = self._totals[bisect_left(offsets, end)] - self._totals[bisect_left(offsets, start)]
        count = bisect_left(structures, end) - bisect_left(structures, start)
        return Cost(total, count, self._levels.get(start, 0))


class _Ledger(ComplexityWalk):
    """The measuring walk, noting the offset of each cost and structure, and the level of each statement."""

    def __init__(self, body: Node, code: bytes) -> None:
        self.costs: list[tuple[int, int]] = []
        self.structures: list[int] = []
        self.levels: dict[int, int] = {}
        self._offset = self._noted = 0
        super().__init__(body, code, b"", lambda _: False)

    def _visit(self, node: Node, level: int, own: int) -> None:
        self._offset = node.start_byte
        super()._visit(node, level, own)
        self._note(self._offset, self.cognitive - self._noted)

    def _statements(self, nodes: list[Node], level: int, own: int) -> None:
        super()._statements(nodes, level, own)
        for node in nodes:
            self.levels[node.start_byte] = level
            if node.type in ("break_statement", "continue_statement"):
                self._note(node.start_byte, any(part.type == "identifier" for part in node.children))

    def _structure(self, level: int, paths: int) -> None:
        self.structures.append(self._offset)
        super()._structure(level, paths)

    def _note(self, offset: int, cost: int) -> None:
        if cost:
            self.costs.append((offset, cost))
            self._noted += cost
