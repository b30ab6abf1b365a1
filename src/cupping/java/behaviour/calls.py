"""The walk through calls and `new`: it finds out what is called."""

from tree_sitter import Node

from cupping.java.behaviour.callees import CalleeWalk
from cupping.java.behaviour.classes import UNTYPED, Class, Member, Typed
from cupping.java.behaviour.expressions import OUTER
from cupping.java.behaviour.fields import Value, class_term, record_component
from cupping.java.behaviour.library_calls import only_looks
from cupping.java.behaviour.outcomes import Exit
from cupping.java.behaviour.overloads import chosen
from cupping.java.behaviour.terms import (
    ANYTHING,
    ON_PARAMETER,
    THIS,
    Term,
    with_parts,
)
from cupping.java.behaviour.validators import CHECKS, TESTS
from cupping.java.flow.steps import child, parts_of

_OF_OBJECT = ("equals", "getClass", "hashCode", "toString")
_OUTWARD = {
    **{("System.out", name): "prints" for name in ("print", "println", "printf", "format")},
    ("Thread", "sleep"): "sleeps",
    ("System", "exit"): "exits",
}


class CallWalk(CalleeWalk):
    message = ANYTHING  # The first text given to the latest constructor or call.

    def _method_invocation(self, node: Node) -> Value:
        name, target = self.text(child(node, "name")), node.child_by_field_name("object")
        if name in ("this", "super"):  # The grammar's repair for statements before `super(...)`.
            return self._other_constructor(node, name)
        is_super = target is not None and self.masked(target).endswith(b"super")
        is_super |= target is not None and node.children[2].type == "super"
        receiver = self.value(target) if target and not is_super else None
        arguments = self._arguments(node)
        self.steps += 1
        if name == "orElseThrow":
            self._thrown_by_supplier(node)
        if receiver:
            self._note_outward_effect(receiver[0], name)
            self.dereference(receiver[0])
            owner = receiver[1].resolved
            candidates = owner.methods_named(name) if isinstance(owner, Class) else []
            if isinstance(owner, Class) and not candidates and (component := record_component(owner, name)):
                return self.field(with_parts(component[0], (receiver[0],))), component[1]
        elif is_super:
            receiver = THIS, UNTYPED
            parent = next(iter(self.owner.parents()), "")
            is_plain = target is not None and target.type == "super" and isinstance(parent, Class)
            candidates = parent.methods_named(name) if is_plain and isinstance(parent, Class) else []
        else:
            receiver, candidates = self._unqualified(name)
        if candidates and not self._is_modelled(receiver[0], name):
            if callee := chosen(candidates, [type_ for _, type_ in arguments]):
                return self._call(node, callee, receiver, arguments, is_super)
            return self.unknown_call(receiver, name, arguments, all(each.is_visible for each in candidates))
        if receiver[0].kind == "class":
            return self.static_call(receiver[0], name, arguments)
        if is_super:
            return self.unknown_call(receiver, name, arguments, shown=False)
        return self.instance_call(receiver, name, arguments)

    def _note_outward_effect(self, receiver: Term, name: str) -> None:
        if name == "close" and receiver.kind == "parameter":
            self.note_change(receiver, "closed")
        elif how := _OUTWARD.get((receiver.shown, name)):
            self.note_change(class_term("java.lang.System"), how)

    def _is_modelled(self, receiver: Term, name: str) -> bool:
        return name in CHECKS.get(receiver.name, ()) or name in TESTS.get(receiver.name, ())

    def _arguments(self, node: Node) -> list[Value]:
        arguments = [self.value(part) for part in parts_of(child(node, "arguments"))]
        self.message = next((term for term, type_ in arguments if type_.name == "String"), ANYTHING)
        return arguments

    def _unqualified(self, name: str) -> tuple[Value, list[Member]]:
        owner = self.owner
        for scope in owner.enclosing():
            if found := scope.methods_named(name):
                return (THIS if scope is owner else OUTER, scope.typed), found
        imports = sorted(owner.file.static_imports, key=lambda each: each[1] == "*")
        for holder, member in imports:
            imported = owner.file.qualified(holder) if member in (name, "*") else ""
            found = imported.methods_named(name) if isinstance(imported, Class) else []
            term = class_term(imported)
            if found or member == name or self._is_modelled(term, name):
                return (term, UNTYPED), found
        if self._is_imported_unseen(name):
            return (Term("class"), UNTYPED), []
        return (THIS, UNTYPED), []

    def _is_imported_unseen(self, name: str) -> bool:
        """Whether a query that the class does not inherit comes from a static `*` import out of sight."""
        file, node = self.owner.file, self.owner.type.node
        is_unseen = any(
            member == "*" and isinstance(file.qualified(holder), str)
            for holder, member in file.static_imports
        )
        if not is_unseen or name in _OF_OBJECT or not only_looks(name, UNTYPED):
            return False
        is_whole = node.type == "class_declaration" and "abstract" not in self.owner.type.modifiers
        return is_whole and not node.child_by_field_name("superclass")

    def _thrown_by_supplier(self, node: Node) -> None:
        for supplier in parts_of(child(node, "arguments")):
            made = supplier.child_by_field_name("body")
            if made and made.type == "object_creation_expression":
                texts = [each for each in parts_of(child(made, "arguments"))[:1] if b'"' in self.masked(each)]
                message = self.value(texts[0])[0] if texts and b"(" not in self.masked(texts[0]) else ANYTHING
                type_ = child(made, "type")
            elif supplier.type == "method_reference" and supplier.children[-1].type == "new":
                message, type_ = ANYTHING, supplier.children[0]
            else:
                continue
            self.reach(Exit((self.fresh(),), message, self.thrown(self.owner.typed_as(self.text(type_)))))

    def _object_creation_expression(self, node: Node) -> Value:
        type_ = self.owner.typed_as(self.text(child(node, "type")))
        if node.children[0].type != "new":
            self.value(node.children[0])
        arguments = self._arguments(node)
        message = self.message
        self.steps += 1
        owner = type_.resolved
        if node.children[-1].type == "class_body":
            self.hand_over(arguments)
            self.act()
            return self.value(node.children[-1])[0], type_
        if not isinstance(owner, Class) or type_.name.endswith(("Exception", "Error")):
            made = self.outside_object(type_ if isinstance(owner, str) else Typed("Exception"), arguments)
        else:
            given = ON_PARAMETER if any(term.flags & ON_PARAMETER for term, _ in arguments) else 0
            made = self.fresh("new", owner.type.name if owner.is_public else "", given)
            self._construct(node, owner, made, arguments)
        self.message = message
        return made, type_

    def _explicit_constructor_invocation(self, node: Node) -> Value:
        return self._other_constructor(node, child(node, "constructor").type)

    def _other_constructor(self, node: Node, keyword: str) -> Value:
        arguments = self._arguments(node)
        owner = self.owner if keyword == "this" else next(iter(self.owner.parents()), "")
        if isinstance(owner, Class) and owner.type.kind != "interface":
            self._construct(node, owner, THIS, arguments)
        else:
            self.hand_over(arguments)
        return ANYTHING, UNTYPED

    def _construct(self, node: Node, owner: Class, made: Term, arguments: list[Value]) -> None:
        candidates = [Member(method, owner) for method in owner.type.constructors]
        # A record has its canonical constructor whether or not it is written.
        is_implied = owner.type.kind == "record" and len(arguments) == len(owner.type.components)
        is_implied &= not any(each.is_compact_constructor for each in owner.type.constructors)
        if not is_implied and (callee := chosen(candidates, [type_ for _, type_ in arguments])):
            self._call(node, callee, (made, owner.typed), arguments, is_exact=True)
        elif arguments:
            self.act()
            self.hand_over(arguments)
