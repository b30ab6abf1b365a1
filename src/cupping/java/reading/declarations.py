"""Finds the types of a file and gives each its members."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from tree_sitter import Node

from cupping.errors import SourceError
from cupping.java.lexing import occurrences
from cupping.java.records import COMMENTS, TYPE_KINDS, Method, Span, Type, Unit
from cupping.java.text import Text

MAX_TYPE_DEPTH = 64
_METHODS = frozenset(("method_declaration", "constructor_declaration", "compact_constructor_declaration"))
_FIELDS = frozenset(
    ("field_declaration", "constant_declaration", "local_variable_declaration", "enum_constant")
)
_BLOCKS = ("static_initializer", "block")
_GROUPS = ("enum_body_declarations", "ERROR")

# An anonymous class: after `new`, a brace comes before any semicolon.
_CREATION = re.compile(rb"new\b[^;{]*+")
_TYPE_KEYWORDS = (b"class", b"interface", b"enum", b"record")


def declared_types(root: Node, text: Text, unit: Unit, *, markdown: bool) -> list[Type]:
    """Every type of the file, in source order."""
    finder = _Finder(text, unit, markdown)
    is_compact = any(node.type == "method_declaration" for node in root.children)
    if is_compact:
        finder.declare(root, None, None)
    else:
        for node, doc in finder.members(root):
            if node.type in TYPE_KINDS:
                finder.declare(node, doc, None)
    return finder.types


def _type_hints(code: bytes, start: int, end: int) -> list[int]:
    """Offsets worth searching for types: each expression or statement that declares one has at least one."""
    stops = map(re.Match.end, _CREATION.finditer(code, start, end))
    hints = [stop - 1 for stop in stops if code.startswith(b"{", stop)]
    for keyword in _TYPE_KEYWORDS:
        for at in occurrences(keyword, code, start, end):
            if code[at + len(keyword) : at + len(keyword) + 1].isspace():
                hints.append(at)
    return sorted(hints)


class _Finder:
    """Recurses only for a type within a type, which is limited, so deep code cannot overflow the stack."""

    def __init__(self, text: Text, unit: Unit, markdown: bool) -> None:
        self.text = text
        self.markdown = markdown
        self.unit = unit
        self.types: list[Type] = []
        self.depth = 0

    def declare(
        self,
        node: Node,
        doc: Span | None,
        outer: Type | None,
        host: Method | Node | None = None,
        base: str = "",
    ) -> None:
        if self.depth >= MAX_TYPE_DEPTH:
            message = f"nests types more than {MAX_TYPE_DEPTH} deep, which is the limit"
            raise SourceError(message, self.text.line(node.start_byte))
        type_ = Type(node, self.text, doc, outer, host, base, self.unit)
        self.types.append(type_)
        if type_.name:
            (outer or self.unit).inner.setdefault(type_.name, type_)
        if outer:
            outer.enclosed.append(type_)
        self.depth += 1
        self._fill(type_, node.child_by_field_name("body") or node)
        self.depth -= 1

    def members(self, body: Node) -> Iterator[tuple[Node, Span | None]]:
        """Each member with its doc comment: as for javac, the last one before its first token."""
        data = self.text.data
        doc: Span | None = None
        in_markdown = False
        pending = body.children[::-1]
        while pending:
            node = pending.pop()
            kind = node.type
            if kind in _GROUPS:
                pending += reversed(node.children)
            elif kind not in COMMENTS:
                yield node, doc
                doc, in_markdown = None, False
            elif data.startswith(b"/**", node.start_byte):
                doc, in_markdown = node.byte_range, False
            elif self.markdown and data.startswith(b"///", node.start_byte):
                start, end = node.byte_range
                if doc and in_markdown and data[doc[1] : start].strip(b" \t\f") == b"\n":
                    start = doc[0]
                elif doc and data.startswith(b"////", start):
                    continue  # A row of slashes does not take the place of the comment above it.
                doc, in_markdown = (start, end), True

    def _fill(self, type_: Type, body: Node) -> None:
        methods, fields, blocks = [], [], []
        code = self.text.code
        for node, doc in self.members(body):
            kind = node.type
            host: Method | Node = node
            if kind in _METHODS:
                host = Method(node, self.text, doc, type_)
                methods.append(host)
            elif kind in _FIELDS:
                fields.append((node, doc))
            elif kind in _BLOCKS:
                blocks.append(node)
            elif kind in TYPE_KINDS:
                self.declare(node, doc, type_)
                continue
            # A member can hold a type only if it has a brace, other than the one that opens a method's body.
            start, end = node.byte_range
            if code.rfind(b"{", start, end) > (-1 if host is node else code.find(b"{", start, end)):
                hints = _type_hints(code, start, end)
                if hints or kind == "enum_constant":
                    self._search_code(node, [*hints, end], type_, host)
        # A type and its methods refer to each other, so one side is set after the other exists.
        object.__setattr__(type_, "methods", tuple(methods))
        object.__setattr__(type_, "field_nodes", tuple(fields))
        object.__setattr__(type_, "block_nodes", tuple(blocks))

    def _search_code(self, member: Node, hints: list[int], outer: Type, host: Method | Node) -> None:
        """Declare the local and anonymous types in a member, going only where a hint leads."""
        pending = [(member, member)]
        while pending:
            node, parent = pending.pop()
            kind = node.type
            if kind == "class_body":
                created = parent.child_by_field_name("type")
                self.declare(node, None, outer, host, self.text.of(created) if created else outer.name)
            elif kind in TYPE_KINDS:
                self.declare(node, None, outer, host)
            else:
                for child in reversed(node.named_children):
                    hinted = hints[bisect_left(hints, child.start_byte)] < child.end_byte
                    if hinted or child.type == "class_body":
                        pending.append((child, node))
