"""A method's `return`, `break` and `continue` statements, and where each leads."""

import re
from bisect import bisect_left
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.flow.effects import BREAK, CONTINUE, RETURN
from cupping.java.flow.steps import child, parts_of, unparenthesized
from cupping.java.records import Method

LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
TRIES = ("try_statement", "try_with_resources_statement")
_COMPLETING = ("expression_statement", "local_variable_declaration", "enhanced_for_statement")
_KEYWORDS = {"break_statement": BREAK, "continue_statement": CONTINUE, "return_statement": RETURN}
_NEVER_NULL = ("object_creation_expression", "array_creation_expression", "string_literal", "this")


class Jump(NamedTuple):
    """`kind` is as in `Effect.jumps`. `target` is where the statement or lambda that it leaves begins.

    A returned `value` is `steady` if it is a literal or a bare name, and `present` if it cannot be null.
    If it is a `name`, that holds only for a local variable.
    """

    start: int
    end: int
    kind: str
    target: int
    value: str = ""
    steady: bool = False
    present: bool = False
    name: str = ""


class Jumps:
    def __init__(self, method: Method, body: Node) -> None:
        self._text = method.text.of
        self._all: list[Jump] = []
        self._code = method.text.code
        pending: list[tuple[Node, dict[str, int]]] = [(body, {RETURN: body.start_byte})]
        while pending:
            node, targets = pending.pop()
            if node.type in _KEYWORDS:
                self._all.append(self._jump(node, targets))
            elif node.type != "class_body" and method.text.code.find(b";", *node.byte_range) >= 0:
                inside = targets | dict.fromkeys(self._ended_by(node), node.start_byte)
                pending += ((part, inside) for part in reversed(node.named_children))

    def leaving(self, start: int, end: int) -> list[Jump]:
        """Those that lead out of the code between two offsets."""
        inside = self._all[bisect_left(self._all, (start,)) : bisect_left(self._all, (end,))]
        return [jump for jump in inside if jump.target < start]

    def _ended_by(self, node: Node) -> tuple[str, ...]:
        if node.type == "labeled_statement":
            label = self._text(node.children[0])
            return f"{BREAK} {label}", f"{CONTINUE} {label}"
        if node.type in LOOPS:
            return BREAK, CONTINUE
        return {"switch_expression": (BREAK,), "lambda_expression": (RETURN,)}.get(node.type, ())

    def _jump(self, node: Node, targets: dict[str, int]) -> Jump:
        keyword, parts = _KEYWORDS[node.type], parts_of(node)
        if keyword != RETURN or not parts:
            kind = " ".join([keyword, *map(self._text, parts)])
            return Jump(*node.byte_range, kind, targets.get(kind, 0))
        value = core = unparenthesized(parts[0])
        while core.type == "cast_expression":
            core = unparenthesized(parts_of(core)[-1])
        if value.type == "unary_expression" and value.children[0].type == "-":
            is_steady = parts_of(value)[0].type.endswith("integer_literal")
        else:
            is_steady = value.type in ("identifier", "true", "false") or value.type.endswith("_literal")
        is_present = core.type in _NEVER_NULL or (core.type == "identifier" and self._is_set(core, node))
        name = self._text(core) if core.type == "identifier" else ""
        return Jump(
            *node.byte_range, RETURN, targets[RETURN], self._text(parts[0]), is_steady, is_present, name
        )

    def _is_set(self, name: Node, statement: Node) -> bool:
        """Whether the statement's block makes the variable with `new`, or runs only if it is not null."""
        block, word = statement.parent, re.escape(self._code[name.start_byte : name.end_byte])
        if not block:
            return False
        assignment = re.compile(rb"(?<![\w$])%b[\s\v)]*[-+*/%%&|^]?=(?!=)" % word)
        earlier = [each for each in parts_of(block) if each.end_byte <= statement.start_byte]
        for each in reversed(earlier if block.type != "if_statement" else []):
            if assignment.search(self._code, *each.byte_range):
                return self._makes(each, name) and len(assignment.findall(self._code, *each.byte_range)) == 1
        holder, branch = (block, statement) if block.type == "if_statement" else (block.parent, block)
        if not holder or holder.type != "if_statement" or branch != child(holder, "consequence"):
            return False
        return self._text(child(holder, "condition"))[1:-1].split() == [self._text(name), "!=", "null"]

    def _makes(self, statement: Node, name: Node) -> bool:
        variables = statement.children_by_field_name("declarator")
        return any(
            self._text(child(each, "name")) == self._text(name) and value.type in _NEVER_NULL
            for each in variables
            for value in each.children_by_field_name("value")
        )


def bare_jump(node: Node, method: Method) -> str | None:
    """The kind of a statement that only jumps, and gives no value."""
    keyword, parts = _KEYWORDS.get(node.type), parts_of(node)
    if not keyword or (keyword == RETURN and parts):
        return None
    return " ".join([keyword, *map(method.text.of, parts)])


def surely_completes(block: Node) -> bool:
    """Whether the compiler is sure to take a block's end for reachable."""
    pending = [block]
    while pending:
        node = pending.pop()
        parts = parts_of(node)
        if node.type in _COMPLETING or (node.type == "block" and not parts):
            return True
        if node.type == "if_statement":
            if len(parts) == 2:
                return True
            pending += parts[1:]
        elif node.type == "switch_expression":
            groups = parts_of(child(node, "body"))
            last = parts_of(groups[-1])[-1] if groups else node
            if groups and groups[-1].type != "switch_rule" and last.text == b"break;":
                return True
        elif node.type in ("block", "synchronized_statement"):
            pending.append(parts[-1])
        elif node.type in TRIES and parts[-1].type != "finally_clause":
            pending.append(child(node, "body"))
    return False
