"""A whole file."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tree_sitter import Node

from cupping.java.lazy import lazy
from cupping.java.lexing import without_comments
from cupping.java.records.initializers import Initializer, initializers
from cupping.java.records.members import Declared, Field, Method, Type
from cupping.java.text import Text


@dataclass(frozen=True, eq=False)
class SourceFile:
    """A file's types and methods in source order, nested, local and anonymous ones included.

    `java` is the language's version, if that is known.
    """

    path: Path
    text: Text = field(repr=False)
    root: Node = field(repr=False)
    package: str
    generated: bool
    types: tuple[Type, ...]
    methods: tuple[Method, ...]
    java: int | None

    @lazy
    def imports(self) -> tuple[str, ...]:
        """The names of the imported types and packages, such as `java.util.List` or `java.io.*`."""
        return self._imported(static=False)

    @lazy
    def static_imports(self) -> tuple[str, ...]:
        return self._imported(static=True)

    @lazy
    def types_by_name(self) -> dict[str, Type]:
        """The first type of each simple name, however deeply it is nested."""
        return {type_.name: type_ for type_ in reversed(self.types) if type_.name}

    @lazy
    def initializers(self) -> tuple[Initializer, ...]:
        """The initializer blocks and the lambdas in fields. They are not among `methods`."""
        has_lambda = b"->" in self.text.code
        holders = (type_ for type_ in self.types if type_.block_nodes or (has_lambda and type_.field_nodes))
        found = (each for type_ in holders for each in initializers(type_))
        return tuple(sorted(found, key=lambda each: each.name_node.start_byte))

    @lazy
    def fields(self) -> tuple[Field, ...]:
        found = [each for type_ in self.types for each in type_.fields]
        if len(self.types) > 1:
            found.sort(key=lambda each: each.variable.start_byte)
        return tuple(found)

    def named_at(self, line: int, column: int) -> Declared | None:
        """The declaration whose name starts at a place, such as that of a finding or a draft."""
        kinds: tuple[Sequence[Declared], ...] = self.methods, self.types, self.initializers, self.fields
        for declarations in kinds:
            at = bisect_left(declarations, (line, column), key=lambda each: (each.line, each.column))
            if at < len(declarations) and (declarations[at].line, declarations[at].column) == (line, column):
                return declarations[at]
        return None

    def release(self) -> None:
        """Frees the records now, after which they cannot be used.

        They refer to each other, so their tree would otherwise stay until a garbage collection.
        """
        for declaration in (*self.types, *self.methods, *vars(self).get("initializers", ())):
            vars(declaration).clear()

    def _imported(self, static: bool) -> tuple[str, ...]:
        return tuple(
            declared_name(node, self.text)
            for node in self.root.children
            if node.type == "import_declaration"
            and static == any(part.type == "static" for part in node.children)
        )


def declared_name(node: Node, text: Text) -> str:
    """The name in a package or import declaration."""
    parts = (part for part in node.children if part.type in ("identifier", "scoped_identifier", "asterisk"))
    return "".join(without_comments(".".join(map(text.of, parts))).split())
