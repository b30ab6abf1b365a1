"""What a call may throw, where the source leaves no doubt about whose method it is."""

from collections import defaultdict

from tree_sitter import Node

from cupping.java.behaviour import known_types
from cupping.java.behaviour.classes import Class, Member
from cupping.java.behaviour.known_types import words
from cupping.java.behaviour.overloads import is_variadic
from cupping.java.flow.dataflow import Dataflow
from cupping.java.flow.steps import child, parts_of, unparenthesized
from cupping.java.moving.supertypes import is_known_exception, unseen_methods
from cupping.java.records import Method
from cupping.java.type_names import erased

Resolved = Class | str  # An empty name is a type that is not known.

# The methods and constructors of these types declare no checked exception, but for those below.
_HARMLESS = (
    (known_types.CONTAINERS - {"Properties"})
    | known_types.BOXES.keys()
    | known_types.BUILDERS
    | known_types.ATOMICS
    | words(
        """Arrays BigDecimal BigInteger Calendar CharSequence Collections Collectors Date Entry Enumeration
        IntStream Iterator ListIterator Locale Matcher Math Number Object Objects Optional Pattern Random
        Stream String StringJoiner StringTokenizer System"""
    )
)
_THROWING = words("clone finalize getBytes orElseThrow wait")
_OF_ANY_OBJECT = words("getClass hashCode toString")
_OF_ENUMS = words("name ordinal valueOf values")
_LOGGERS = words(
    """java.util.logging.Logger org.apache.commons.logging.Log org.apache.log4j.Logger
    org.apache.logging.log4j.Logger org.slf4j.Logger"""
)
_STREAMING = words(
    """allMatch anyMatch computeIfAbsent computeIfPresent distinct entrySet filter flatMap forEach ifPresent
    keySet map mapToInt mapToObj noneMatch of parallel parallelStream peek range removeIf sorted stream
    values"""
)
_MOST_DEPTH = 20


class Callees:
    """`method` may be a copy that stands in another file than `owner`, the class whose names it uses."""

    def __init__(self, method: Method, flow: Dataflow, owner: Class) -> None:
        self._method, self._owner, self._text = method, owner, method.text.of
        self._locals: dict[str, set[str | None]] = defaultdict(set)
        for local in flow.locals:
            self._locals[local.name].add(None if local.name in flow.names else local.type)

    def named(self, written: str) -> Resolved:
        """A type that the method names."""
        if f"{erased(written)}{{" in self._locals:
            return ""
        return _resolved(written, self._method, self._owner)

    def thrown_by(self, node: Node) -> list[Resolved] | None:
        """What a call or a `new` declares. None if that is not known."""
        if node.type == "method_invocation":
            members = self._callees(node, 0)
        elif node.children[0].type == "new" and node.children[-1].type == "argument_list":
            members = self._constructors(self.named(self._text(child(node, "type"))), node)
        else:
            return None
        if members is None:
            return None
        return [_resolved(name, *member) for member in members for name in member.method.throws]

    def takes_plain_lambdas(self, call: Node) -> bool:
        """Whether it is an operation of the JDK's collections or streams, whose lambdas throw nothing."""
        node: Node | None = call
        while node and node.type == "method_invocation" and self._text(child(node, "name")) in _STREAMING:
            node = node.child_by_field_name("object")
        return bool(node and node != call and self._is_harmless(self._type_of(node, 0)))

    def _constructors(self, made: Resolved, node: Node) -> list[Member] | None:
        if isinstance(made, Class):
            return [Member(each, made) for each in made.type.constructors]
        decodes = made == "java.lang.String" and len(parts_of(child(node, "arguments"))) > 1
        return [] if is_known_exception(made) or (self._is_harmless(made) and not decodes) else None

    def _callees(self, call: Node, depth: int) -> list[Member] | None:
        """Empty for a method from outside that declares nothing."""
        name, count = self._text(child(call, "name")), len(parts_of(child(call, "arguments")))
        if name in _OF_ANY_OBJECT and not count:
            return []
        if not (target := call.child_by_field_name("object")):
            scopes = self._owner.enclosing()
            holders = (each for each in scopes if each.methods_named(name) or unseen_methods(each) is None)
            holder: Resolved = next(holders, "")
            inherited = unseen_methods(self._owner) or ()
            return None if name in inherited or name in _THROWING else self._members(holder, name, count)
        if any(part.type == "super" for part in call.children):
            return None
        holder = self._type_of(target, depth + 1)
        if isinstance(holder, str):
            is_quiet = self._is_harmless(holder) or is_known_exception(holder) or holder in _LOGGERS
            return [] if is_quiet and name not in _THROWING else None
        return self._members(holder, name, count)

    def _members(self, holder: Resolved, name: str, count: int) -> list[Member] | None:
        if isinstance(holder, str) or (unseen := unseen_methods(holder)) is None or name in unseen:
            return None
        named = holder.methods_named(name)
        fitting = [each for each in named if len(each.method.parameters) == count or is_variadic(each)]
        is_implied = name == "equals" or (holder.type.kind == "enum" and name in _OF_ENUMS)
        return fitting if (fitting or is_implied) and name not in _THROWING else None

    def _is_harmless(self, type_: Resolved) -> bool:
        if isinstance(type_, Class):
            return False
        is_starred = "java.util" in self._owner.file.starred and type_.partition(".")[0] in _HARMLESS
        return (type_.startswith("java.") or is_starred) and type_.rpartition(".")[2] in _HARMLESS

    def _type_of(self, node: Node, depth: int) -> Resolved:
        node = unparenthesized(node)
        kind = node.type
        if depth > _MOST_DEPTH:
            return ""
        if kind == "identifier":
            return self._type_of_name(self._text(node))
        if kind in ("this", "string_literal"):
            return self._owner if kind == "this" else "java.lang.String"
        if kind in ("cast_expression", "object_creation_expression"):
            types = node.children_by_field_name("type")
            is_plain = len(types) == 1 and node.children[-1].type != "class_body"
            return self.named(self._text(types[0])) if is_plain else ""
        if kind == "field_access":
            holder = self._type_of(child(node, "object"), depth + 1)
            return _field_type(holder, self._text(child(node, "field"))) if isinstance(holder, Class) else ""
        return self._result(node, depth) if kind == "method_invocation" else ""

    def _result(self, call: Node, depth: int) -> Resolved:
        name, target = self._text(child(call, "name")), call.child_by_field_name("object")
        if name == "append" and target:
            holder = self._type_of(target, depth + 1)
            return holder if holder in ("java.lang.StringBuilder", "java.lang.StringBuffer") else ""
        members = self._callees(call, depth)
        if members == [] and known_types.ANSWERS.get(name) == "String":
            return "java.lang.String"
        types = {_resolved(each.method.return_type, *each) for each in members or ()}
        return types.pop() if len(types) == 1 else ""

    def _type_of_name(self, name: str) -> Resolved:
        if name in self._locals:
            written, *others = self._locals[name]
            return self.named(written) if written and not others else ""
        for scope in self._owner.enclosing():
            if scope.field_named(name):
                return _field_type(scope, name)
            # It may be an inherited field, or a variable of the method around the class.
            if (scope.type.local or unseen_methods(scope) is None) and not _is_type_like(name):
                return ""
        return self.named(name) if _is_type_like(name) else ""


def _is_type_like(name: str) -> bool:
    return name[0].isupper() and not name.isupper()


def _field_type(holder: Class, name: str) -> Resolved:
    if not (found := holder.field_named(name)):
        return ""
    field, home = found
    if home is not holder and "private" in field.modifiers:
        return ""
    return _resolved(field.type, None, home) if field.type else home


def _resolved(written: str, method: Method | None, home: Class) -> Resolved:
    """A type variable or an array is not known, and nor is a type that a local class may hide."""
    name = erased(written)
    variables = [each for scope in home.enclosing() for each in scope.type.type_parameters]
    if name in variables or (method and name in method.type_parameters) or name.endswith("]"):
        return ""
    return home.type_named(name)
