"""Small facts about a method's code, such as `within: loop has new` or `words2: return null`.

No pattern is designed for a particular smell. Every construct is described in the same few ways, and training
picks the patterns that predict the labels. A name is `family: detail`. Saved detectors hold these names, so a
change to them needs a new `card.FORMAT`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from cupping.java.syntax import Syntax

Pattern = tuple[str, int]
"""A pattern's name, and the index of the node that shows it."""

_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_CONSTRUCTS = dict.fromkeys(_LOOPS, "loop") | {
    "if_statement": "if",
    "ternary_expression": "ternary",
    "switch_expression": "switch",
    "switch_block_statement_group": "case",
    "try_statement": "try",
    "try_with_resources_statement": "try",
    "catch_clause": "catch",
    "finally_clause": "finally",
    "synchronized_statement": "synchronized",
    "lambda_expression": "lambda",
    "class_body": "class",
    "return_statement": "return",
    "throw_statement": "throw",
    "formal_parameters": "parameters",
    "throws": "throws",
}
_VARIABLES = {
    "formal_parameter": "parameter",
    "catch_formal_parameter": "caught",
    "variable_declarator": "local",
    "enhanced_for_statement": "local",
    "resource": "local",
}
# What a construct can be said to lack.
_PARTS = frozenset(
    "return throw break continue else default finally catch if new call comment statement caught".split()
)
_PARTS_IN_PLACE = ("call", "caught", "statement")
_KINDS = {"line_comment": "comment", "block_comment": "comment", "method_invocation": "call"}
_COUNTS = (2, 3, 4, 5, 6, 8, 12)
_LONGEST_NODE = 8
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def patterns(nodes: list[Syntax]) -> dict[str, int]:
    """Each pattern of a method, with the offset of the first place that shows it."""
    tree = _Tree(nodes)
    found: dict[str, int] = {}
    for family in (_tokens, _structure, _surroundings, _uses, _omissions, _repeats, _names):
        for name, index in family(tree):
            if name not in found:
                found[name] = nodes[index].offset
    return found


class _Tree:
    """A method's nodes, each with its `shape`: what it is, with names and values left out."""

    def __init__(self, nodes: list[Syntax]) -> None:
        self.nodes = nodes
        self.children: list[list[int]] = [[] for _ in nodes]
        self.variables: dict[str, str] = {}
        self.types: dict[str, str] = {}
        self.declarations: list[int] = []
        self.name = last_type = ""
        for index, node in enumerate(nodes[1:], 1):
            if not node.kind.endswith("comment"):
                self.children[node.parent].append(index)
            if node.role == "type":
                last_type = next((part.text for part in nodes[index : index + 4] if part.text), "")
            elif node.role == "name" and node.parent == 0:
                self.name = node.text
            elif node.role == "name" and nodes[node.parent].kind in _VARIABLES:
                self.variables[node.text] = _VARIABLES[nodes[node.parent].kind]
                self.types[node.text] = last_type
                self.declarations.append(index)
        self.shapes = [self._shape(node) for node in nodes]
        self.tokens = [i for i, node in enumerate(nodes) if node.text and self.shapes[i] != "comment"]
        self.words = [
            shape if shape in ("string", "comment") else node.text or shape
            for node, shape in zip(nodes, self.shapes, strict=True)
        ]
        self.around: list[frozenset[str]] = [frozenset()]
        for node in nodes[1:]:
            constructs = self.around[node.parent]
            if construct := _CONSTRUCTS.get(nodes[node.parent].kind):
                constructs |= {f"{construct} condition" if node.role == "condition" else construct}
            self.around.append(constructs)

    def _shape(self, node: Syntax) -> str:
        if node.kind == "identifier":
            if self.nodes[node.parent].kind == "method_invocation" and node.role == "name":
                return "itself" if node.text == self.name else "method"
            if node.role != "field" and node.text in self.variables:
                return self.variables[node.text]
            return "CONSTANT" if node.text.isupper() else "Type" if node.text[:1].isupper() else "name"
        if node.kind.endswith(("integer_literal", "point_literal")):
            return "0|1" if node.text in ("0", "1") else "number"
        if node.kind in ("true", "false"):
            return "true|false"
        if node.kind == "string_literal":
            return "string"
        return "Type" if node.kind == "type_identifier" else _KINDS.get(node.kind, node.kind)


def _tokens(tree: _Tree) -> Iterator[Pattern]:
    """Runs of up to three tokens as written, and of up to four by their shapes."""
    for family, labels, longest in (("words", tree.words, 3), ("shapes", tree.shapes, 4)):
        runs = stream = [labels[index] for index in tree.tokens]
        for length in range(1, longest + 1):
            yield from zip((f"{family}{length}: {run}" for run in runs), tree.tokens, strict=False)
            runs = [f"{run} {label}" for run, label in zip(runs, stream[length:], strict=False)]


def _structure(tree: _Tree) -> Iterator[Pattern]:
    """Each node with its children, with its parent, and with both."""
    for index, node in enumerate(tree.nodes[1:], 1):
        parent = tree.nodes[node.parent]
        place = f"{tree.shapes[node.parent]}.{node.role}"
        yield f"child: {place} is {tree.shapes[index]}", index
        if parent.parent >= 0:
            yield (
                f"grandchild: {tree.shapes[parent.parent]}.{parent.role} {place} is {tree.words[index]}",
                index,
            )
        if not node.text:
            yield f"kind: {tree.shapes[index]}", index
        if 0 < len(tree.children[index]) <= _LONGEST_NODE:
            parts = f"{tree.shapes[index]}({' '.join(tree.shapes[child] for child in tree.children[index])})"
            yield f"node: {parts}", index
            yield f"placed: {place} is {parts}", index


def _surroundings(tree: _Tree) -> Iterator[Pattern]:
    """What stands anywhere within each construct."""
    for index, node in enumerate(tree.nodes):
        for construct in tree.around[index]:
            yield f"within: {construct} has {tree.shapes[index]}", index
            if node.text and tree.words[index] != tree.shapes[index]:
                yield f"word within: {construct} has {tree.words[index]}", index
            if node.kind in _CONSTRUCTS:
                yield f"nested: {construct} has {_CONSTRUCTS[node.kind]}", index


def _uses(tree: _Tree) -> Iterator[Pattern]:
    """What is done to a variable of each declared type: the token that follows it."""
    for index, following in pairwise(tree.tokens):
        if tree.shapes[index] in ("parameter", "local") and tree.nodes[index].role != "name":
            use = f"{tree.types[tree.nodes[index].text]} {tree.words[following]}"
            yield f"use: {use}", index
            for construct in tree.around[index]:
                yield f"use within: {construct} has {use}", index


def _omissions(tree: _Tree) -> Iterator[Pattern]:
    """The parts that a construct lacks, such as a `catch` with no `throw`, and unused variables."""
    parts: list[set[str]] = [set() for _ in tree.nodes]
    declarations = set(tree.declarations)
    for index in range(len(tree.nodes) - 1, 0, -1):
        node, shape = tree.nodes[index], tree.shapes[index]
        if node.kind in _CONSTRUCTS:
            for part in _PARTS - parts[index]:
                yield f"lacks: {_CONSTRUCTS[node.kind]} has no {part}", index
                if part in _PARTS_IN_PLACE:
                    for construct in tree.around[index]:
                        yield f"lacks within: {_CONSTRUCTS[node.kind]} in {construct} has no {part}", index
        part = "statement" if shape.endswith(("_statement", "_declaration")) else shape
        if part in _PARTS and index not in declarations:
            parts[index].add(part)
        parts[node.parent] |= parts[index]
    # A declaration counts as used if its name comes again before the next declaration of that name.
    following: dict[str, int] = {}
    for index in reversed(tree.tokens):
        name = tree.nodes[index].text
        if index in declarations and (name not in following or following[name] in declarations):
            yield f"unused: {tree.shapes[index]}", index
        following[name] = index


def _repeats(tree: _Tree) -> Iterator[Pattern]:
    """How often a shape or a literal occurs, and how deeply nodes of one shape are nested."""
    seen: Counter[str] = Counter()
    chains = [1] * len(tree.nodes)
    for index, node in enumerate(tree.nodes[1:], 1):
        shape = tree.shapes[index]
        seen[shape] += 1
        if seen[shape] in _COUNTS:
            yield f"count: {seen[shape]} times {shape}", index
        if shape in ("string", "number"):
            seen[node.text] += 1
            if seen[node.text] in _COUNTS:
                yield f"repeat: {seen[node.text]} times one {shape}", index
        if not node.text and shape == tree.shapes[node.parent]:
            chains[index] = chains[node.parent] + 1
            if chains[index] in _COUNTS:
                yield f"chain: {chains[index]} times {shape}", index


def _names(tree: _Tree) -> Iterator[Pattern]:
    """The words of names, strings and comments, and the length of variables' names."""
    for index in tree.declarations:
        for length in (1, 2, 3):
            if len(tree.nodes[index].text) <= length:
                yield f"length: {tree.shapes[index]} of {length} or fewer letters", index
    for word in _WORD.findall(tree.name):
        yield f"title: {word.lower()}", 0
    for index, node in enumerate(tree.nodes):
        if tree.shapes[index] == "comment":
            words = re.findall(r"\w+|[;{}=]", node.text.lower())
            for said in (*words, *map(" ".join, pairwise(words))):
                yield f"comment: {said}", index
        elif node.kind in ("identifier", "type_identifier", "string_literal"):
            for word in _WORD.findall(node.text):
                yield f"{'string' if node.kind == 'string_literal' else 'name'}: {word.lower()}", index
