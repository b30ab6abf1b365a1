"""The groups of a class's methods and fields that belong together."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from cupping.java import Field, Method, Type
from cupping.java.flow.dataflow import dataflow
from cupping.refactoring.communities import Graph, communities
from cupping.refactoring.records import Member, MemberGroup

_MOST_GROUPS = 3
_FEWEST_METHODS = 3
_FEWEST_LINES = 30
_LARGEST_SHARE = 0.7
_LEAST_COHESION = 0.7
# What more than this share of the methods use belongs to the whole class.
_SHARED_BY = 0.4
_SHARED_BY_AT_LEAST = 6
_CONSTANT_WEIGHT = 0.3
_OF_THE_WHOLE = ("equals", "hashCode", "toString", "clone", "readObject", "writeObject", "finalize")
_LOGGERS = ("Logger", "Log")

# Overloads move together, so they are one node. Fields are told from methods by the bracket.
_Node: TypeAlias = str


def member_groups(type_: Type) -> list[MemberGroup]:
    """The largest groups that could be classes of their own."""
    methods: dict[_Node, list[Method]] = defaultdict(list)
    for method in type_.methods:
        # A supertype requires an overriding method here, and subtypes an abstract one.
        is_bound = method.is_constructor or method.overrides or "abstract" in method.modifiers
        if not is_bound and method.name not in _OF_THE_WHOLE:
            methods[f"{method.name}("].append(method)
    fields = {field.name: field for field in type_.fields if field.type and not field.type.endswith(_LOGGERS)}
    graph = _graph(methods, fields)
    total = sum(method.gauge.lines for method in type_.methods)
    groups = []
    for nodes in communities(graph):
        # Its most connected members say best what a group is about.
        inside = {node: sum(tie for other, tie in graph[node].items() if other in nodes) for node in nodes}
        central = sorted(nodes, key=lambda node: (-inside[node], node))
        own = [method for node in central for method in methods.get(node, ())]
        lines = sum(method.gauge.lines for method in own)
        cohesion = sum(inside.values()) / sum(sum(graph[node].values()) for node in nodes)
        is_sizable = sum(node in methods for node in nodes) >= _FEWEST_METHODS and lines >= _FEWEST_LINES
        if is_sizable and lines <= _LARGEST_SHARE * total and cohesion >= _LEAST_COHESION:
            state = [fields[node] for node in central if node in fields]
            state.sort(key=_is_constant)
            groups.append((lines * cohesion**3, MemberGroup(_members(own), _members(state), lines)))
    return [group for _, group in sorted(groups, key=lambda pair: -pair[0])[:_MOST_GROUPS]]


def _graph(methods: dict[_Node, list[Method]], fields: dict[_Node, Field]) -> Graph:
    uses = {
        node: {used for method in overloads for used in _used_by(method) if used in methods or used in fields}
        - {node}
        for node, overloads in methods.items()
    }
    users = Counter(used for each in uses.values() for used in each)
    most = max(_SHARED_BY * len(methods), _SHARED_BY_AT_LEAST)
    graph: Graph = defaultdict(dict)
    for node, each in uses.items():
        for used in sorted(each):
            if users[used] <= most and users[node] <= most:
                tie = _CONSTANT_WEIGHT if used in fields and _is_constant(fields[used]) else 1
                graph[node][used] = graph[used][node] = tie
    return graph


def _used_by(method: Method) -> Iterator[_Node]:
    if flow := dataflow(method):
        yield from flow.names
        overloads = method.owner.overloads
        yield from (f"{name}(" for name, count in flow.calls if count is None or (name, count) in overloads)


def _is_constant(field: Field) -> bool:
    return field.modifiers >= {"static", "final"}


def _members(declarations: list[Method] | list[Field]) -> tuple[Member, ...]:
    return tuple(Member(each.name, each.line) for each in declarations)
