"""Splits a graph into parts with many ties inside and few between, by the Louvain method."""

from collections import defaultdict
from typing import TypeAlias

Graph: TypeAlias = dict[str, dict[str, float]]

# The first few sweeps and levels give nearly all the gain, and a limit keeps the time linear.
_SWEEPS = 8
_LEVELS = 8


def communities(graph: Graph) -> list[set[str]]:
    """The graph gives each tie under both its ends. The same graph always gives the same parts."""
    parts = {node: {node} for node in graph}
    for _ in range(_LEVELS):
        part_of = _settled(graph)
        if len(set(part_of.values())) == len(graph):
            break
        merged: dict[str, set[str]] = defaultdict(set)
        coarser: Graph = defaultdict(lambda: defaultdict(float))
        for node, ties in graph.items():
            merged[part_of[node]] |= parts[node]
            for other, tie in ties.items():
                coarser[part_of[node]][part_of[other]] += tie
        parts, graph = merged, coarser
    return list(parts.values())


def _settled(graph: Graph) -> dict[str, str]:
    """Each node's part, after moving nodes to where their ties most exceed those that chance would give."""
    part_of = {node: node for node in graph}
    degrees = {node: sum(ties.values()) for node, ties in graph.items()}
    sizes, total = dict(degrees), sum(degrees.values())
    for _ in range(_SWEEPS):
        moved = False
        for node, ties in graph.items():
            old_part = part_of[node]
            sizes[old_part] -= degrees[node]
            pulls = defaultdict(float, {old_part: 0.0})
            for other, tie in ties.items():
                if other != node:
                    pulls[part_of[other]] += tie
            gains = {part: pull - sizes[part] * degrees[node] / total for part, pull in pulls.items()}
            part_of[node] = max(gains, key=gains.__getitem__)
            sizes[part_of[node]] += degrees[node]
            moved = moved or part_of[node] != old_part
        if not moved:
            break
    return part_of
