"""What a detector knows of a method: its code, measures and patterns."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cupping.java import Method
from cupping.java.syntax import Syntax, syntax
from cupping.learned.patterns import patterns

MEASURES = (
    "lines",
    "statements",
    "parameters",
    "cyclomatic",
    "cognitive",
    "nesting",
    "branches",
    "variables",
)
_BRANCHES = ("if", "for", "while", "case")


class Facts(NamedTuple):
    """`patterns` gives each pattern's offset in the UTF-8 bytes of `code`."""

    code: str
    measures: dict[str, int]
    patterns: dict[str, int]


def facts(method: Method) -> Facts:
    nodes = syntax(method)
    return Facts(method.code, measures(method, nodes), patterns(nodes))


def measures(method: Method, nodes: Sequence[Syntax]) -> dict[str, int]:
    """The reader's measures, with the number of branching statements and of variables accessed."""
    kinds = Counter(node.kind for node in nodes)
    variables = {
        node.text
        for node in nodes
        if node.kind == "identifier"
        and (node.text[:1].islower() or node.text.isupper() or node.text[:1] == "_")
        and node.parent > 0
        and not (node.role == "name" and nodes[node.parent].kind.startswith("method"))
    }
    own = {"branches": sum(kinds[keyword] for keyword in _BRANCHES), "variables": len(variables)}
    return {name: own[name] if name in own else getattr(method.measures, name) for name in MEASURES}


def joint_facts(methods: Sequence[Method]) -> Facts:
    """The facts of several methods taken as one, with the largest of each measure and all patterns.

    PromptSmell's data gives one label to a group of overloads, which has a smell if any of them has.
    """
    code, largest, found = "", dict.fromkeys(MEASURES, 0), dict[str, int]()
    for each in map(facts, methods):
        if code:
            code += "\n"
        start = len(code.encode())
        code += each.code
        largest = {name: max(value, each.measures[name]) for name, value in largest.items()}
        found = {name: start + offset for name, offset in each.patterns.items()} | found
    return Facts(code, largest, found)
