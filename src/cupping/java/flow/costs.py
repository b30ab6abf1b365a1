"""Where in a method its cognitive complexity arises."""

from bisect import bisect_left
from itertools import accumulate

from tree_sitter import Node

from cupping.java.measuring.complexity import ComplexityWalk
from cupping.java.records import Method


class Costs:
    def __init__(self, method: Method) -> None:
        body = method.node.child_by_field_name("body")
        ledger = _Ledger(body, method.text.code) if body else None
        costs, structures = (sorted(ledger.costs), sorted(ledger.structures)) if ledger else ([], [])
        self._cost_offsets = [offset for offset, _ in costs]
        self._totals = [0, *accumulate(cost for _, cost in costs)]
        self._structures = structures

    def between(self, start: int, end: int) -> tuple[int, int]:
        """What the code between two offsets costs where it is, and about what it would cost alone."""
        offsets, structures = self._cost_offsets, self._structures
        cost = self._totals[bisect_left(offsets, end)] - self._totals[bisect_left(offsets, start)]
        first, past = bisect_left(structures, (start, 0)), bisect_left(structures, (end, 0))
        return cost, cost - (past - first) * structures[first][1] if past > first else cost


class _Ledger(ComplexityWalk):
    """The measuring walk, noting the offset of each cost, and of each structure with its level."""

    def __init__(self, body: Node, code: bytes) -> None:
        self.costs: list[tuple[int, int]] = []
        self.structures: list[tuple[int, int]] = []
        self._offset = 0
        super().__init__(body, code, b"", lambda _: False)

    def _visit(self, node: Node, level: int, own: int) -> None:
        self._offset, before = node.start_byte, self.cognitive
        super()._visit(node, level, own)
        self.costs.append((self._offset, self.cognitive - before))

    def _structure(self, level: int, paths: int) -> None:
        self.structures.append((self._offset, level))
        super()._structure(level, paths)
