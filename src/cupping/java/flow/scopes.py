"""The local variables in scope, as a walk through a method declares them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from cupping.java.flow.effects import Local, positions
from cupping.java.lexing import without_comments
from cupping.java.text import Text

_WORD = re.compile(r"[\w$]+")
_CONSTANT_TYPE = re.compile(r"boolean|byte|char|short|int|long|float|double|(?:java\.lang\.)?String|va[rl]")
_OPERATIONS = ("binary", "unary", "ternary", "parenthesized", "cast")
_CONSTANT_PARTS = frozenset(("field_access", *(f"{kind}_expression" for kind in _OPERATIONS)))
_VARYING = frozenset(("this", "super", "array_access", "method_invocation", "null_literal"))
_INFERRED = ("var", "val")  # The second is Lombok's.
_LITERAL_TYPES = {
    "string_literal": "String",
    "character_literal": "char",
    "true": "boolean",
    "false": "boolean",
}


class Scopes:
    """Names are looked up to bits, and to 0 if they are not local. A class goes by its name and a bracket."""

    def __init__(self, text: Text) -> None:
        self.locals: list[Local] = []
        self._text = text
        self._visible: dict[str, int] = {}
        self._hidden: list[tuple[str, int]] = []

    @property
    def declared(self) -> int:
        """Every variable so far, in scope or not."""
        return (1 << len(self.locals)) - 1

    def variable(self, name: str) -> int:
        return self._visible.get(name, 0)

    def local_class(self, name: str) -> int:
        return self._visible.get(f"{name}{{", 0)

    def in_scope(self, variables: int) -> int:
        return sum(1 << at for at in positions(variables) if self.variable(self.locals[at].name) == 1 << at)

    def is_constant(self, variable: int) -> bool:
        return bool(variable) and self.locals[variable.bit_length() - 1].constant

    @contextmanager
    def inner(self, bound: int = 0) -> Iterator[None]:
        depth = len(self._hidden)
        self.show(bound)
        yield
        while len(self._hidden) > depth:
            name, variable = self._hidden.pop()
            self._visible[name] = variable

    def show(self, variables: int) -> int:
        for position in positions(variables):
            name = self.locals[position].name
            self._hidden.append((name, self.variable(name)))
            self._visible[name] = 1 << position
        return variables

    def add(
        self, name: str, written_type: str | None = None, constant: bool = False, final: bool = False
    ) -> int:
        """A new variable, not yet in scope. As a parameter, a constant would no longer be one."""
        kind = " ".join(without_comments(written_type or "").replace("...", "[]").split())
        unnamed = (
            not kind or kind in _INFERRED or "|" in kind or any(map(self.local_class, _WORD.findall(kind)))
        )
        self.locals.append(Local(name, None if constant or unnamed else kind, constant, final))
        return 1 << len(self.locals) - 1

    def declare_class(self, name: str) -> int:
        return self.show(self.add(f"{name}{{"))

    def declare(self, declaration: Node, variable: Node) -> int:
        """One variable of a declaration. A parameter or a resource is both."""
        kind = self._part(declaration, "type") or self._unlabelled_type(declaration)
        value = (
            variable.child_by_field_name("value") if declaration.type != "enhanced_for_statement" else None
        )
        constant = bool(
            value
            and self._is_final(declaration)
            and _CONSTANT_TYPE.fullmatch(kind)
            and self.may_be_constant(value)
        )
        if value and kind in _INFERRED:
            kind = self._evident_type(value)
        name, kind = self._part(variable, "name"), kind + self._part(variable, "dimensions")
        return self.show(self.add(name, kind, constant, self._is_final(declaration)))

    def may_be_constant(self, expression: Node) -> bool:
        """False if it is certainly no constant expression. Any field may be a constant."""
        pending = [expression]
        while pending:
            node = pending.pop()
            kind = node.type
            if kind == "identifier":
                if (variable := self.variable(self._text.of(node))) and not self.is_constant(variable):
                    return False
            elif kind in _CONSTANT_PARTS:
                pending += node.named_children[:1] if kind == "field_access" else node.named_children
            elif kind in _VARYING or kind.endswith(("_expression", "_initializer")):
                return False
        return True

    def _is_final(self, declaration: Node) -> bool:
        first = declaration.children[0]
        return self._part(declaration, "type") == "val" or (
            first.type == "modifiers" and any(each.type == "final" for each in first.children)
        )

    def _unlabelled_type(self, parameter: Node) -> str:
        """That of a `catch` or of variable arguments."""
        parts = [part for part in parameter.named_children if not part.is_extra and part.type != "modifiers"]
        return self._text.of(parts[0]) + ("[]" if parameter.type == "spread_parameter" else "")

    def _evident_type(self, value: Node) -> str:
        """What `var` stands for, where the initializer spells it out."""
        kind, written = value.type, self._part(value, "type")
        if kind == "decimal_integer_literal":
            return "long" if self._text.of(value)[-1] in "lL" else "int"
        if kind == "cast_expression":
            return "" if len(value.children_by_field_name("type")) > 1 else written
        if kind == "object_creation_expression":
            is_plain = value.children[0].type == "new" and value.children[-1].type == "argument_list"
            return written if is_plain and not re.search(r"<\s*>", written) else ""
        return _LITERAL_TYPES.get(kind, "")

    def _part(self, node: Node, name: str) -> str:
        part = node.child_by_field_name(name)
        return self._text.of(part) if part else ""
