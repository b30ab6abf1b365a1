"""Finds the `catch` clauses that hold neither a statement nor a comment."""

import re
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.lexing import COMMENT, occurrences
from cupping.java.records import COMMENTS, Declaration, Method, Span
from cupping.java.text import Text

# The braces may not hold `\s`, since that also matches the byte that masks a comment.
_EMPTY = re.compile(rb"catch\s*+\([^{};]*+\{[ \t\f\n;]*+\}")
_COMMENT_AT_LINE_END = re.compile(rb"[ \t\f}]*+" + COMMENT)


class EmptyCatch(NamedTuple):
    """`remarked` says that a comment stands in its heading, just before it, or after it on its last line.

    `try_block` has the offsets of the `try` block, and `last_tried` those of the block's last statement.
    """

    line: int
    end_line: int
    types: str
    variable: Declaration
    remarked: bool
    try_block: Span
    last_tried: Span


def may_have_empty_catch(text: Text) -> bool:
    code = text.code
    return any(_EMPTY.match(code, at) for at in occurrences(b"catch", code, 0, len(code)))


@lru_cache(1)  # It is asked again for each finding.
def empty_catches(method: Method) -> list[EmptyCatch]:
    """Those in its own code and its lambdas, but not in the classes that it declares."""
    if not (body := method.body_node):
        return []
    found = []
    for start, end in method.own_spans:
        for match in _EMPTY.finditer(method.text.code, start, end):
            clause = body.descendant_for_byte_range(*match.span())
            if clause and clause.type == "catch_clause" and (catch := _described(clause, method.text)):
                found.append(catch)
    return found


def _described(clause: Node, text: Text) -> EmptyCatch | None:
    """None if it is half typed."""
    parameter = _child(clause, "catch_formal_parameter")
    types = parameter and _child(parameter, "catch_type")
    statement, before = clause.parent, clause.prev_sibling
    try_block = statement and statement.child_by_field_name("body")
    if not (parameter and types and try_block and before):
        return None
    remarked = (
        before.type in COMMENTS
        or COMMENT in text.code[clause.start_byte : clause.end_byte]
        or bool(_COMMENT_AT_LINE_END.match(text.code, clause.end_byte))
    )
    tried = [each for each in try_block.named_children if not each.is_extra]
    return EmptyCatch(
        text.line(clause.start_byte),
        text.line(clause.end_byte),
        " ".join(text.of(types).split()),
        Declaration(parameter, text, None),
        remarked,
        try_block.byte_range,
        tried[-1].byte_range if tried else (0, 0),
    )


def _child(node: Node, kind: str) -> Node | None:
    return next((child for child in node.children if child.type == kind), None)
