"""Counts the statements and branches of a method's body. docs/measures.md gives the rules."""

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.lexing import occurrences

_LOOPS = frozenset(("for_statement", "enhanced_for_statement", "while_statement", "do_statement"))
_BLOCKS = frozenset(
    ("block", "constructor_body", "labeled_statement", "switch_block_statement_group", "switch_rule")
)
_JUMPS = frozenset(("break_statement", "continue_statement"))
_UNSCORED = frozenset(
    (
        "expression_statement",
        "local_variable_declaration",
        "return_statement",
        "throw_statement",
        "assert_statement",
        "yield_statement",
        "explicit_constructor_invocation",
        "try_statement",
        "try_with_resources_statement",
        "synchronized_statement",
    )
)
_CLASS_BODIES = frozenset(("class_body", "interface_body", "enum_body"))
_OPERATIONS = ("binary_expression", "parenthesized_expression")
_LOGICAL = ("&&", "||")
# Code with none of these in it holds no branch and no block.
_MARK = re.compile(rb"&&|\|\||\?|\{")
# What can add to cognitive complexity. The pattern looks for the last character and then back, because that
# character is far rarer than a keyword's first letter.
_SCORED = re.compile(rb"[(?&|>](?:(?<=if\()|(?<=tch\()|(?<=while\()|(?<=for\()|(?<=[^<]\?)|(?<=&&|\|\||->))")
# A small tree cannot score much. An empty method has at least 5 nodes, a branch or loop adds 5, a lambda 3,
# and any other point 2. So the most that 30 nodes can score is five nested structures: 1 + 2 + 3 + 4 + 5.
FEW_NODES = 30
MOST_FOR_FEW_NODES = 15


class Complexity(NamedTuple):
    statements: int
    cyclomatic: int
    cognitive: int
    nesting: int


def complexity(
    body: Node, code: bytes, name: bytes, is_self_call: Callable[[Node], bool], with_classes: bool
) -> Complexity:
    """The counts for the body of the method with this name, given its file's masked code."""
    walk = ComplexityWalk(body, code, name, is_self_call, with_classes)
    return Complexity(walk.statements, walk.cyclomatic, walk.cognitive + walk.recursive, walk.nesting)


def cognitive_ceiling(dense: bytes) -> int:
    """An upper bound on a method's cognitive complexity, from its masked code without white space.

    It supposes that each structure stands inside all the others, and that the method calls itself. The code
    must hold no class.
    """
    flat = 1 + (dense.count(b"break") + dense.count(b"continue") if b":" in dense else 0)
    marks = _SCORED.findall(dense)
    if not marks:
        return flat
    lambdas = marks.count(b">")
    operators = marks.count(b"&") + marks.count(b"|")
    structures = len(marks) - lambdas - operators
    if elses := dense.count(b"else"):
        structures -= dense.count(b";elseif(") + dense.count(b"}elseif(")
    nested = structures * (structures + 1) // 2 + structures * lambdas
    return nested + operators + elses + flat


class ComplexityWalk:
    """One pass over a body. It uses a stack and not recursion, so deep nesting cannot overflow."""

    def __init__(
        self,
        body: Node,
        code: bytes,
        name: bytes,
        is_self_call: Callable[[Node], bool],
        with_classes: bool = False,
    ) -> None:
        start, end = body.byte_range
        marks = map(re.Match.start, _MARK.finditer(code, start, end))
        self.marks = sorted((*marks, *occurrences(name, code, start, end), end))
        self.is_self_call, self.with_classes = is_self_call, with_classes
        self.recursive = False
        self.statements = self.cognitive = self.nesting = 0
        self.cyclomatic = 1
        # Each entry is (node, nesting level, own). `own` is what a branch adds to cyclomatic complexity: 1,
        # or 0 inside a class that the method declares.
        self.pending = [(body, 0, 1)]
        while self.pending:
            self._visit(*self.pending.pop())

    def _visit(self, node: Node, level: int, own: int) -> None:
        kind = node.type
        if kind in _BLOCKS or kind == "switch_block":
            self._statements(node.named_children, level, own)
        elif kind == "if_statement":
            self._if(node, level, own)
        elif kind in _OPERATIONS:
            self._operators(node, level, own)
        elif kind in _LOOPS:
            self._structure(level, own)
            body = node.child_by_field_name("body")
            self._expressions([part for part in node.named_children if part != body], level, own)
            self._statements([body] if body else [], level + 1, own)
        elif kind in ("catch_clause", "ternary_expression", "switch_expression"):
            self._structure(level, own if kind != "switch_expression" else 0)
            parts = _parts(node)
            self._expressions(parts[:1], level, own)
            self._expressions(parts[1:], level + 1, own)
        elif kind == "switch_label":
            self._label(node, level, own)
        elif kind == "lambda_expression":
            self._expressions(node.named_children, level + 1, own)
        elif kind in _CLASS_BODIES:
            if self.with_classes:
                self._expressions(node.named_children, level + 1, 0)
        elif kind != "annotation":
            if kind == "method_invocation" and own and not self.recursive:
                self.recursive = self.is_self_call(node)
            self._expressions(node.named_children, level, own)

    def _statements(self, nodes: list[Node], level: int, own: int) -> None:
        """Counts statements. A block's content is appended to `nodes`, so the same loop reaches it."""
        unscored = []
        for node in nodes:
            kind = node.type
            if kind in _UNSCORED:
                unscored.append(node)
            elif kind in _BLOCKS:
                nodes += node.named_children
            elif kind in _JUMPS:
                self.statements += 1
                if any(child.type == "identifier" for child in node.children):  # It has a label.
                    self.cognitive += 1
            elif not node.is_extra or node.is_error:
                if kind in _LOOPS or kind in ("if_statement", "switch_expression"):
                    self.statements += 1
                self.pending.append((node, level, own))
        self.statements += len(unscored)
        self._expressions(unscored, level, own)

    def _expressions(self, nodes: list[Node], level: int, own: int) -> None:
        marks = self.marks
        for node in nodes:
            if marks[bisect_left(marks, node.start_byte)] < node.end_byte:
                self.pending.append((node, level, own))

    def _structure(self, level: int, paths: int) -> None:
        self.cyclomatic += paths
        self.cognitive += 1 + level
        self.nesting = max(self.nesting, level + 1)

    def _if(self, node: Node, level: int, own: int) -> None:
        """An `else if` costs what its `else` does, and stays at the level of the first `if`."""
        self._structure(level, own)
        conditions, branches = [], []
        while True:
            conditions += node.children_by_field_name("condition")
            branches += node.children_by_field_name("consequence")
            if not (otherwise := node.child_by_field_name("alternative")):
                break
            self.cognitive += 1
            node = otherwise
            if node.type != "if_statement":
                branches.append(node)
                break
            self.statements += 1
            self.cyclomatic += own
        self._expressions(conditions, level, own)
        self._statements(branches, level + 1, own)

    def _label(self, node: Node, level: int, own: int) -> None:
        parts = _parts(node)
        # The grammar takes the last word of `case null, default` for a constant.
        if not (len(parts) == 2 and parts[1].text == b"default"):
            self.cyclomatic += len(parts) * own
        self._expressions(parts, level, own)

    def _operators(self, node: Node, level: int, own: int) -> None:
        """Each run of one logical operator, read left to right through parentheses, costs 1."""
        previous = ""
        operands = []
        pending = [node]
        while pending:
            part = pending.pop()
            kind = part.type
            if kind in _LOGICAL:
                self.cyclomatic += own
                if kind != previous:
                    self.cognitive += 1
                previous = kind
            elif kind == "parenthesized_expression":
                pending += part.named_children
            elif kind != "binary_expression":
                operands.append(part)
            elif (operator := part.child_by_field_name("operator")) and operator.type in _LOGICAL:
                pending += reversed(part.children)
            else:
                operands += part.named_children
        self._expressions(operands, level, own)


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra]
