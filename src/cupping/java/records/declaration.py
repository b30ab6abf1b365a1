"""What every declaration has: a name, a place, modifiers and a doc comment."""

from dataclasses import dataclass
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.doc_comment import is_decoration
from cupping.java.lazy import lazy
from cupping.java.text import Position, Text

COMMENTS = ("line_comment", "block_comment")
ANNOTATIONS = ("annotation", "marker_annotation")

Span = tuple[int, int]


class Parameter(NamedTuple):
    type: str
    name: str


class Annotation(NamedTuple):
    """`name` is unqualified. `arguments` is their text with the brackets, or empty."""

    name: str
    arguments: str


@dataclass(frozen=True, eq=False, repr=False)
class Declaration:
    """What types, methods and fields have in common."""

    node: Node
    text: Text
    doc_span: Span | None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r}, line={self.line})"

    @property
    def name_node(self) -> Node | None:
        return self.node.child_by_field_name("name")

    @lazy
    def name(self) -> str:
        name = self.name_node
        return self.text.of(name) if name else ""

    @lazy
    def doc(self) -> str | None:
        """The doc comment as written, but for the indentation of `///` lines.

        None also for a banner or an empty comment. Like javac, `doc_span` takes those for doc comments.
        """
        if not self.doc_span:
            return None
        doc = self.text.between(*self.doc_span)
        if is_decoration(doc):
            return None
        return "\n".join(line.lstrip() for line in doc.split("\n")) if doc.startswith("///") else doc

    @property
    def line(self) -> int:
        """The line of the name."""
        return self.text.line((self.name_node or self.node).start_byte)

    @property
    def column(self) -> int:
        """The column of the name."""
        return self.text.position((self.name_node or self.node).start_byte).column

    @property
    def start(self) -> Position:
        """Where the first annotation, modifier or other token begins."""
        return self.text.position(self.node.start_byte)

    @property
    def end(self) -> Position:
        """Just past the last token."""
        return self.text.position(self.node.end_byte)

    @property
    def before_name(self) -> Span:
        """The offsets in `text` of its annotations, modifiers and type."""
        return self.node.start_byte, (self.name_node or self.node).start_byte

    @property
    def code(self) -> str:
        """The whole declaration, without its doc comment."""
        return self.text.of(self.node)

    @property
    def masked(self) -> bytes:
        """The same, with its comments and literals masked."""
        start, end = self.node.byte_range
        return self.text.code[start:end]

    @lazy
    def modifiers(self) -> frozenset[str]:
        """The modifier keywords as written: an interface's implied `public` is not among them."""
        return frozenset(node.type for node in self._modifier_nodes() if not node.is_named)

    @property
    def is_private(self) -> bool:
        """Quicker than `modifiers`, for asking of every member."""
        code, start = self.text.code, self.node.start_byte
        if code.startswith((b"private ", b"public ", b"protected "), start):
            return code.startswith(b"private", start)
        return code.find(b"private", *self.before_name) >= 0 and "private" in self.modifiers

    @lazy
    def annotations(self) -> tuple[Annotation, ...]:
        return tuple(
            Annotation(self._part("name", node).rpartition(".")[2].strip(), self._part("arguments", node))
            for node in self._modifier_nodes()
            if node.type in ANNOTATIONS
        )

    @property
    def type_parameters(self) -> tuple[str, ...]:
        declared = self.node.child_by_field_name("type_parameters")
        return tuple(
            self.text.of(part)
            for parameter in (declared.named_children if declared else ())
            for part in parameter.named_children
            if part.type == "type_identifier"
        )

    def annotated(self, *names: str) -> bool:
        return any(annotation.name in names for annotation in self.annotations)

    def _modifier_nodes(self) -> list[Node]:
        first = self.node.child(0) if self.node.child_count else None
        return first.children if first and first.type == "modifiers" else []

    def _part(self, name: str, of: Node | None = None) -> str:
        part = (of or self.node).child_by_field_name(name)
        return self.text.of(part) if part else ""

    def _declared_parameters(self) -> tuple[Parameter, ...]:
        declared = self.node.child_by_field_name("parameters")
        found = []
        for node in declared.named_children if declared else ():
            if node.type == "formal_parameter":
                kind = self._part("type", node) + self._part("dimensions", node)
                found.append(Parameter(kind, self._part("name", node)))
            elif node.type == "spread_parameter":
                parts = [part for part in node.named_children if part.type not in ("modifiers", *COMMENTS)]
                found.append(Parameter(f"{self.text.of(parts[0])}...", self._part("name", parts[-1])))
        # The grammar takes an annotated receiver for a parameter.
        return tuple(parameter for parameter in found if parameter.name != "this")

    def _listed_types(self, *clauses: str) -> tuple[str, ...]:
        return tuple(
            self.text.of(listed)
            for clause in self.node.children
            if clause.type in clauses
            for part in clause.named_children
            for listed in (part.named_children if part.type == "type_list" else (part,))
            if listed.type not in COMMENTS
        )
