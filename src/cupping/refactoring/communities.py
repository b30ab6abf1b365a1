"""Splits a graph into parts with many ties inside and few between, by the Louvain method."""

from collections import defaultdict
from typing import TypeAlias

Graph: TypeAlias = dict[str, dict[str, float]]

# Nearly all the gain comes in the first few, and a bound keeps the time in step with the graph.
_SWEEPS = 8
_LEVELS = 8


def communities(graph: Graph) -> list[set[str]]:
    """The graph gives each tie under both its ends. The same graph always gives the same parts."""
    parts = {node: {node} for node in graph}
    for _ in range(_LEVELS):
        homes = _settled(graph)
        if len(set(homes.values())) == len(graph):
            break
        merged: dict[str, set[str]] = defaultdict(set)
        coarser: Graph = defaultdict(lambda: defaultdict(float))
        for node, ties in graph.items():
            merged[homes[node]] |= parts[node]
            for other, tie in ties.items():
                coarser[homes[node]][homes[other]] += tie
        parts, graph = merged, coarser
    return list(parts.values())


def _settled(graph: Graph) -> dict[str, str]:
    """Each node's part, after moving nodes to where their ties most exceed those that chance would give."""
    homes = {node: node for node in graph}
    degrees = {node: sum(ties.values()) for node, ties in graph.items()}
    sizes, total = dict(degrees), sum(degrees.values())
    for _ in range(_SWEEPS):
        moved = False
        for node, ties in graph.items():
            home = homes[node]
            sizes[home] -= degrees[node]
            pulls = defaultdict(float, {home: 0.0})
            for other, tie in ties.items():
                if other != node:
                    pulls[homes[other]] += tie
            gains = {part: pull - sizes[part] * degrees[node] / total for part, pull in pulls.items()}
            homes[node] = max(gains, key=gains.__getitem__)
            sizes[homes[node]] += degrees[node]
            moved = moved or homes[node] != home
        if not moved:
            break
    return homes
