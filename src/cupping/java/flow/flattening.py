"""The `if` statements that can lose a level of nesting, as a guard clause or by being merged."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tree_sitter import Node

from cupping.java.flow.costs import Costs
from cupping.java.flow.jumps import LOOPS, surely_completes
from cupping.java.flow.steps import BLOCKS, child, parts_of, unparenthesized
from cupping.java.lexing import COMMENT
from cupping.java.records import Method

_LEAVING = ("return_statement", "throw_statement", "break_statement", "continue_statement")
_OPPOSITES = {"==": "!=", "!=": "=="}  # With a NaN, `a >= b` is not the opposite of `a < b`.
_SIMPLE = ("identifier", "method_invocation", "field_access", "array_access")
_LOOSER_THAN_AND = ("ternary_expression", "assignment_expression")
_LONGEST_CONDITION = 80
_LONGEST_GUARD = 3
_LONGEST_REPEATED = 40
_WORD = re.compile(r"[\w$]+")
_PLAIN_TYPE = re.compile(rb" [\w$.]+ ?[)&|]")  # After `instanceof`, with no pattern.


class Flattening(NamedTuple):
    """The statements on `lines` become an `if` with `condition` around the lines `inside`, and then `after`.

    A guard that has no lines of its own has a `jump`. `gain` is about the complexity that is saved.
    """

    kind: Literal["guard", "merge"]
    lines: range
    condition: str
    inside: range
    jump: str
    after: range
    gain: int


def flattenings(method: Method) -> list[Flattening]:
    """The most gainful first."""
    return sorted(_Search(method).found(), key=lambda each: (-each.gain, each.lines.start))


class _Search:
    def __init__(self, method: Method) -> None:
        self._method, self._text, self._costs = method, method.text, Costs(method)

    def found(self) -> Iterator[Flattening]:
        body = self._method.body_node
        pending = [(body, self._method.node)] if body else []
        while pending:
            node, parent = pending.pop()
            parts = parts_of(node)
            pending += ((part, node) for part in parts if part.type != "class_body" and self._has_if(part))
            for at, part in enumerate(parts if node.type in BLOCKS else ()):
                if part.type == "if_statement" and self._is_plain(part):
                    yield from filter(None, (self._merge(part), self._guard(part, parts[at + 1 :], parent)))

    def _merge(self, outer: Node) -> Flattening | None:
        inside = child(outer, "consequence").named_children
        if len(inside) != 1 or inside[0].type != "if_statement" or not self._is_plain(inner := inside[0]):
            return None
        if outer.child_by_field_name("alternative") or inner.child_by_field_name("alternative"):
            return None
        operands = [unparenthesized(child(each, "condition")) for each in (outer, inner)]
        condition = " && ".join(map(self._operand, operands))
        if len(condition) > _LONGEST_CONDITION or any(each.type in _LOOSER_THAN_AND for each in operands):
            return None
        cost = self._costs.between(*inner.byte_range)
        body = self._between_braces(child(inner, "consequence"))
        gain = cost.level + cost.structures - 1
        return Flattening("merge", self._lines(outer, outer), condition, body, "", range(0), gain)

    def _guard(self, node: Node, following: list[Node], parent: Node) -> Flattening | None:
        """Nothing follows the statements that come out of their block, so their variables clash with none."""
        then, otherwise = child(node, "consequence"), node.child_by_field_name("alternative")
        condition, last = unparenthesized(child(node, "condition")), node
        written, kept, inside, jump = self._negated(condition), then, range(0), ""
        if otherwise and not following and _leaves(then) and _size(then) <= _size(otherwise):
            written, kept, inside = self._text.of(condition), otherwise, self._between_braces(then)
        elif self._has_heading(node):  # It may speak of the condition, which is about to be negated.
            return None
        elif otherwise:
            if following or not _leaves(otherwise) or len(parts_of(otherwise)) > _LONGEST_GUARD:
                return None
            inside = self._between_braces(otherwise)
        elif following:
            if following[1:] or following[0].type not in _LEAVING or not self._is_next(node, following[0]):
                return None
            jump = self._text.of(following[0])
            if _leaves(then):
                last = following[0]
            elif not self._can_repeat(jump, node):
                return None
        elif parent.type in LOOPS:
            jump = "continue;"
        elif parent == self._method.node and self._method.return_type == "void":
            jump = "return;"
        else:
            return None
        gain = self._costs.between(*kept.byte_range).structures + bool(otherwise)
        if not written or not parts_of(kept):
            return None
        after = self._between_braces(kept)
        return Flattening("guard", self._lines(node, last), written, inside, jump, after, gain)

    def _can_repeat(self, jump: str, node: Node) -> bool:
        """Whether a jump can be both the guard's and, as before, follow the code of an `if`."""
        then = child(node, "consequence")
        # These may declare a variable that would come to hide one of the jump's names.
        exposed = [child(node, "condition"), *parts_of(then)]
        declaring = (self._text.of(each) for each in exposed if _may_declare(each))
        names = set(_WORD.findall(jump)) - {"return", "null", "true", "false"}
        is_hidden = any(names.intersection(_WORD.findall(each)) for each in declaring)
        return len(jump) <= _LONGEST_REPEATED and not is_hidden and surely_completes(then)

    def _negated(self, condition: Node) -> str | None:
        """None where the opposite would be harder to read."""
        text, kind = self._text.of, condition.type
        if kind == "unary_expression" and condition.children[0].type == "!":
            return text(unparenthesized(parts_of(condition)[0]))
        if kind in _SIMPLE:
            return f"!{text(condition)}"
        if kind == "instanceof_expression":
            return f"!({text(condition)})"
        if kind != "binary_expression":
            return None
        left, right = parts_of(condition)
        operator = child(condition, "operator").type
        if operator == "&&":
            if any(each.type == "binary_expression" and _operator(each) == "&&" for each in (left, right)):
                return None
            opposites = [self._negated(unparenthesized(each)) for each in (left, right)]
            is_plain = all(each and not re.search(r"[?&|]|[^=!<>]=[^=]", each) for each in opposites)
            return " || ".join(map(str, opposites)) if is_plain else None
        opposite = _OPPOSITES.get(operator)
        return f"{text(left)} {opposite} {text(right)}" if opposite else None

    def _operand(self, node: Node) -> str:
        is_or = node.type == "binary_expression" and _operator(node) == "||"
        return f"({self._text.of(node)})" if is_or else self._text.of(node)

    def _is_plain(self, node: Node) -> bool:
        """Whether it has braces, its own lines, a one-line condition, and no comment outside its blocks."""
        text = self._text
        blocks = [child(node, "consequence"), *node.children_by_field_name("alternative")]
        condition = text.code[slice(*child(node, "condition").byte_range)]
        if b"\n" in condition or COMMENT in condition or any(part.is_extra for part in node.children):
            return False
        return (
            self._starts_line(node.start_byte)
            and self._ends_line(node.end_byte)
            and all(
                block.type == "block"
                and self._ends_line(block.start_byte + 1)
                and self._starts_line(block.end_byte - 1)
                for block in blocks
            )
        )

    def _is_next(self, node: Node, last: Node) -> bool:
        code = self._text.code
        is_alone = self._ends_line(last.end_byte) and b"\n" not in code[slice(*last.byte_range)]
        return is_alone and COMMENT not in code[node.end_byte : last.start_byte]

    def _has_if(self, node: Node) -> bool:
        return self._text.code.find(b"if", *node.byte_range) >= 0

    def _has_heading(self, node: Node) -> bool:
        return bool(node.prev_sibling and node.prev_sibling.is_extra)

    def _starts_line(self, offset: int) -> bool:
        data = self._text.data
        return not data[data.rfind(b"\n", 0, offset) + 1 : offset].strip()

    def _ends_line(self, offset: int) -> bool:
        data = self._text.data
        return not data[offset : data.find(b"\n", offset)].strip()

    def _between_braces(self, block: Node) -> range:
        return range(self._text.line(block.start_byte) + 1, self._text.line(block.end_byte - 1))

    def _lines(self, first: Node, last: Node) -> range:
        return range(self._text.line(first.start_byte), self._text.line(last.end_byte - 1) + 1)


def _operator(node: Node) -> str:
    return child(node, "operator").type


def _may_declare(node: Node) -> bool:
    return node.type.endswith("_declaration") or any(
        not _PLAIN_TYPE.match(rest) for rest in (node.text or b"").split(b"instanceof")[1:]
    )


def _leaves(block: Node) -> bool:
    return any(last.type in _LEAVING for last in parts_of(block)[-1:])


def _size(block: Node) -> int:
    return block.descendant_count
