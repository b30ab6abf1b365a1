"""Whether anything uses a private member. Only its top-level type can, so one file has the answer.

Types are not resolved. Whatever may be a use counts as one.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal

from tree_sitter import Node

from cupping.java.lazy import lazy
from cupping.java.records import Field, Method, Span
from cupping.java.text import Text

FieldUse = Literal["read", "written", "none"]

_WORD = re.compile(rb"[\w$\x80-\xff]+")
_IN_WORD = frozenset(byte for byte in range(256) if _WORD.match(bytes([byte])))
_TYPE_NAME = re.compile(r"[A-Z]\w*[a-z]\w*")
_SEARCHES_BEFORE_INDEX = 256
# A name with more mentions is taken to be used, so that many namesakes do not take quadratic time.
_MOST_MENTIONS = 256
_HOLDS_PARAMETERS = ("formal_parameter", "spread_parameter", "formal_parameters", "inferred_parameters")


def is_called(method: Method) -> bool:
    """Whether code outside the method itself may call it or refer to it."""
    for count, (mention, parent) in enumerate(_mentions(method, method.node.byte_range)):
        if count > _MOST_MENTIONS or parent.type in ("method_reference", "ERROR"):
            return True
        if parent.type != "method_invocation" or parent.child_by_field_name("name") != mention:
            continue
        if _may_reach(method, parent) and _may_take(method, parent.child_by_field_name("arguments")):
            return True
    return False


def field_use(field: Field) -> FieldUse:
    """How a field is used. Its initializer does not count as a write, nor `count++;` as a read."""
    use: FieldUse = "none"
    home = field.owner.node.byte_range
    hidden: list[Span] = []
    for count, (mention, parent) in enumerate(_mentions(field, (field.name_node or field.node).byte_range)):
        if count > _MOST_MENTIONS:
            return "read"
        if parent.type == "field_access" and parent.child_by_field_name("field") == mention:
            target = parent.child_by_field_name("object")
            if target and target.type == "this" and not _is_within(mention, home):
                continue
            mention, parent = parent, parent.parent or parent
        elif not _is_within(mention, home):
            continue
        elif _is_no_variable(mention, parent):
            hidden += _scope(mention, parent)
            continue
        elif any(_is_within(mention, scope) for scope in hidden):
            continue
        if not _only_writes(mention, parent):
            return "read"
        use = "written"
    return use


def _mentions(member: Method | Field, skipped: Span) -> Iterator[tuple[Node, Node]]:
    """Each token of its top-level type that spells a member's name, with the token's parent."""
    top = member.owner
    while top.outer:
        top = top.outer
    code, name = member.text.code, member.name.encode()
    at, end = top.node.byte_range
    find = _searcher(member.text).next_search()
    while name and (at := find(name, at, end)) >= 0:
        start, at = at, at + len(name)
        if skipped[0] <= start < skipped[1] or code[start - 1] in _IN_WORD or _WORD.match(code, at):
            continue
        token = top.node.descendant_for_byte_range(start, at)
        if token and (parent := token.parent):
            yield token, parent


class _Searcher:
    """Finds names in a file: by scanning it for the first few, and then through an index."""

    def __init__(self, code: bytes) -> None:
        self._code, self._searches = code, 0

    def next_search(self) -> Callable[[bytes, int, int], int]:
        """A function like `bytes.find`, which may pass over a word within a longer one."""
        self._searches += 1
        return self._code.find if self._searches < _SEARCHES_BEFORE_INDEX else self._look_up

    def _look_up(self, word: bytes, start: int, end: int) -> int:
        offsets = self._index[word]
        at = bisect_left(offsets, start)
        return offsets[at] if at < len(offsets) and offsets[at] < end else -1

    @lazy
    def _index(self) -> dict[bytes, list[int]]:
        index = defaultdict(list)
        for found in _WORD.finditer(self._code):
            index[found[0]].append(found.start())
        return index


@lru_cache(1)
def _searcher(text: Text) -> _Searcher:
    return _Searcher(text.code)


def _is_within(node: Node, span: Span) -> bool:
    return span[0] <= node.start_byte < span[1]


def _may_reach(method: Method, call: Node) -> bool:
    """Whether a call may be on the method's own type. A private member is not inherited."""
    target, is_at_home = call.child_by_field_name("object"), _is_within(call, method.owner.node.byte_range)
    if not target or target.type == "this":
        return is_at_home
    written = method.text.of(target) if target.type == "identifier" else ""
    return not _TYPE_NAME.fullmatch(written) or written == method.owner.name


def _may_take(method: Method, arguments: Node | None) -> bool:
    declared = method.node.child_by_field_name("parameters")
    if not arguments or not declared or arguments.named_child_count == declared.named_child_count:
        return True
    given = sum(not each.is_extra for each in arguments.named_children)
    taken = method.parameters
    return given >= len(taken) - 1 if taken and taken[-1].type.endswith("...") else given == len(taken)


def _is_no_variable(mention: Node, parent: Node) -> bool:
    """Whether a name is being declared, or is that of a method or of an annotation's element."""
    if parent.type == "method_reference":
        return parent.child(0) != mention
    return parent.type == "inferred_parameters" or mention in map(
        parent.child_by_field_name, ("name", "key", "parameters")
    )


def _scope(name: Node, declaration: Node) -> list[Span]:
    """Where a local variable or parameter that is declared here hides a field. It may reach further."""
    around: Node | None = declaration
    if declaration.type == "variable_declarator":
        around = declaration.parent
    if not around:
        return []
    if around.type == "local_variable_declaration" and around.parent:
        return [(name.start_byte, around.parent.end_byte)]
    if around.type in ("catch_formal_parameter", "resource"):
        around = around.parent.parent if around.type == "resource" and around.parent else around.parent
    elif around.type not in ("enhanced_for_statement", "lambda_expression", *_HOLDS_PARAMETERS):
        return []
    while around and around.type in _HOLDS_PARAMETERS:
        around = around.parent
    body = around and around.child_by_field_name("body")
    return [body.byte_range] if body else []


def _only_writes(variable: Node, parent: Node) -> bool:
    if parent.type == "assignment_expression" and parent.child_by_field_name("left") == variable:
        operator = parent.child_by_field_name("operator")
        if operator and operator.type == "=":
            return True
    elif parent.type != "update_expression":
        return False
    # The new value is read unless the statement ends there. After `case A ->` it may be the switch's value.
    statement = parent.parent
    around = statement.parent if statement and statement.type == "expression_statement" else None
    return around is not None and around.type != "switch_rule"
