"""Whether statements can do without the object whose method they are in."""

from tree_sitter import Node

from cupping.java.behaviour.classes import Class
from cupping.java.flow.dataflow import Dataflow
from cupping.java.flow.steps import child, parts_of
from cupping.java.moving.supertypes import SPECIAL, unseen_methods
from cupping.java.records import Method, Type
from cupping.java.type_names import erased, type_names

_BOUND = ("this", "super", "class_body")
_MEMBER_NAMES = {"method_invocation": "name", "field_access": "field"}


def can_be_static(
    method: Method, flow: Dataflow, owner: Class, span: tuple[int, int], types: list[str]
) -> bool:
    """For the statements between two offsets, in a method with `types` in its heading. In doubt it cannot."""
    if not _is_static(owner.type):
        return False
    scope = _Scope(method, flow, owner)
    types = [*types, *map(method.text.of, method.node.children_by_field_name("type_parameters"))]
    if not all(scope.is_free_type(name) for each in types for name in type_names(each)):
        return False
    start, end = span
    pending = [child(method.node, "body")]
    while pending:
        node = pending.pop()
        if node.start_byte >= start and not scope.is_free(node):
            return False
        parts = [part for part in node.named_children if part.end_byte > start and part.start_byte < end]
        if node.type in ("scoped_type_identifier", "method_reference"):
            parts = [part for part in parts if part == node.children[0]]
        elif node.type in _MEMBER_NAMES:
            parts = [
                part for part in parts if part != child(node, _MEMBER_NAMES[node.type]) or part.type == "this"
            ]
        pending += parts
    return True


def _is_static(type_: Type) -> bool:
    """Before Java 16, only such a class can have static methods."""
    outer = type_.outer
    if type_.local or not type_.name:
        return False
    return not outer or "static" in type_.modifiers or type_.kind != "class" or outer.kind == "interface"


class _Scope:
    def __init__(self, method: Method, flow: Dataflow, owner: Class) -> None:
        self._text, self._owner, self._method = method.text.of, owner, method
        self._locals = {local.name for local in flow.locals} - flow.names
        self._unseen = unseen_methods(owner)
        self._sees_all = self._unseen is not None

    def is_free(self, node: Node) -> bool:
        if node.type == "identifier":
            return self._is_free_name(self._text(node))
        if node.type == "type_identifier":
            name = self._text(node)
            # The grammar can take a field for a type, as in `(a) - b`.
            return self._is_free_name(name) if self._owner.field_named(name) else self.is_free_type(name)
        if node.type == "method_invocation" and not node.child_by_field_name("object"):
            name = self._text(child(node, "name"))
            found = next(filter(None, (each.methods_named(name) for each in self._owner.enclosing())), [])
            count = len(parts_of(child(node, "arguments")))
            fits = any(len(member.method.parameters) == count for member in found)
            is_own = self._unseen is not None and name not in self._unseen and name not in SPECIAL
            return is_own and fits and all(member.is_static for member in found)
        if node.type == "scoped_type_identifier":
            return self.is_free_type(erased(self._text(node)))
        return node.type not in _BOUND

    def is_free_type(self, name: str) -> bool:
        if name in self._method.type_parameters:
            return True
        if name in self._owner.type.type_parameters:
            return False
        found = self._owner.type_named(name)
        if isinstance(found, Class):
            return _is_static(found.type)
        # An inner class of a supertype may be inherited, or imported.
        package, _, _ = found.rpartition(".")
        return self._sees_all or (package.islower() if package else name.islower())

    def _is_free_name(self, name: str) -> bool:
        if name in self._locals:
            return True
        owner = self._owner
        if any(name == each.name for each in owner.type.components):
            return False
        if found := owner.field_named(name):
            field, home = found
            return "static" in field.modifiers or not field.type or home.type.kind == "interface"
        is_type = name[0].isupper() and owner.type_named(name) != name
        return self.is_free_type(name) if is_type else self._sees_all
