"""The values of expressions, calls apart."""

import re
from collections.abc import Callable

from tree_sitter import Node

from cupping.java.behaviour.classes import UNTYPED, Class, Typed
from cupping.java.behaviour.fields import (
    BOOLEAN,
    INT,
    STRING,
    Value,
    assigned_names,
    class_term,
    declared_field,
    literal,
    minus,
    record_component,
)
from cupping.java.behaviour.known_types import BOXES, FLOATS, IMMUTABLE, PRIMITIVES
from cupping.java.behaviour.logic import all_of, any_of, choice, compared, is_null, negated, truth
from cupping.java.behaviour.terms import (
    CONTAINER,
    ENUM,
    FALSE,
    NULL,
    ON_CONTENT,
    OPAQUE,
    PLAIN,
    SOMETHING,
    THIS,
    TRUE,
    Term,
    compound,
    size_of,
    with_parts,
)
from cupping.java.behaviour.validators import OUT_OF_BOUNDS, outside
from cupping.java.behaviour.walk import DEEPEST, TooDeepError, Walk
from cupping.java.flow.steps import child, parts_of, unparenthesized

_NUMERIC = ("double", "float", "long", "int")
_NAME = re.compile(rb"[A-Za-z_$][\w$]*")
_LONGEST_TEXT = 200
VARIES = "..."
OUTER = Term("unknown", "outer", flags=OPAQUE)  # The instance of an enclosing class.


class ExpressionWalk(Walk):
    def value(self, node: Node) -> Value:
        kind = node.type
        if kind == "identifier":
            return self._name(self.text(node))
        self.depth += 1
        if self.depth > DEEPEST:
            raise TooDeepError
        handler: Callable[[Node], Value] = getattr(self, f"_{kind}", self._other)
        value = handler(node)
        self.depth -= 1
        return value

    def condition(self, node: Node) -> Term:
        return self.state.decide(self.small(truth(self.value(node)[0])))

    def _other(self, node: Node) -> Value:
        if found := literal(node, self.text(node)):
            return (self.fresh("some"), found[1]) if found[0] is SOMETHING else found
        for part in parts_of(node):
            self.value(part)
        return self.fresh(), UNTYPED

    def _parenthesized_expression(self, node: Node) -> Value:
        return self.value(unparenthesized(node))

    def _this(self, _: Node) -> Value:
        return THIS, self.owner.typed

    def _class_literal(self, node: Node) -> Value:
        written = "".join(self.text(node).split())
        return Term("constant", written, shown=written), Typed("Class")

    def _name(self, name: str) -> Value:
        if name in self.state.values:
            return self.state.values[name], self.types[name]
        term, type_ = self.nonlocal_name(name)
        return self.field(term) if term.kind == "field" else term, type_

    def nonlocal_name(self, name: str) -> Value:
        """A field, not yet read, or else a constant or a class."""
        return self.owner.recall(("name", name), lambda: self._find_name(name))

    def _find_name(self, name: str) -> Value:
        owner = self.owner
        for scope in owner.enclosing():
            if found := scope.field_named(name):
                term, type_ = declared_field(*found)
                is_outer = scope is not owner and term.parts == (THIS,)
                return with_parts(term, (OUTER,)) if is_outer else term, type_
            if scope is owner and (component := record_component(owner, name)):
                return component
            if scope.type.local:  # The name may be a variable of the code around the class.
                return compound("field", name, (OUTER,), flags=ON_CONTENT), UNTYPED
        for holder, member in owner.file.static_imports:
            imported = owner.file.qualified(holder) if member in (name, "*") else ""
            if isinstance(imported, Class) and (found := imported.field_named(name)):
                return declared_field(*found)
        if name[0].isupper():
            named = owner.type_named(name)
            if not name.isupper() or named != name:
                return class_term(named), Typed(name, owner)
            return Term("constant", name, shown=name), UNTYPED
        return compound("field", name, (THIS,), flags=ON_CONTENT), UNTYPED

    def _field_access(self, node: Node) -> Value:
        term, type_ = self._member(node)
        return self.field(term) if term.kind == "field" else term, type_

    def _member(self, node: Node) -> Value:
        """What `a.b` names. A field is not yet read."""
        target, name = child(node, "object"), self.text(child(node, "field"))
        if name == "this":
            return (THIS, self.owner.typed) if self.text(target) == self.owner.type.name else (OUTER, UNTYPED)
        if name[0].isupper() and re.fullmatch(r"(?:java|javax|org|com)(?:\.[a-z]\w*)+", self.text(target)):
            qualified = Typed(self.text(node), self.owner)
            return class_term(qualified.resolved), qualified
        holder, type_ = self._this(target) if target.type == "super" else self.value(target)
        self.dereference(holder)
        if name == "length" and (type_.name.endswith("]") or not type_.name):
            return size_of(holder), INT
        owner = type_.resolved
        if isinstance(owner, Class):
            if found := owner.field_named(name):
                term, type_ = declared_field(*found)
                return with_parts(term, (holder,)) if term.parts == (THIS,) else term, type_
            if holder.kind == "class" and (nested := owner.nested(name)):
                return class_term(nested), nested.typed
        if holder.kind != "class":
            return compound("field", name, (holder,), "" if holder == THIS else name, ON_CONTENT), UNTYPED
        if holder.shown == "Boolean" and name in ("TRUE", "FALSE"):
            return TRUE if name == "TRUE" else FALSE, Typed("Boolean")
        if name[0].isupper() and not name.isupper():
            return class_term(f"{holder.name}.{name}"), UNTYPED
        is_limit = holder.shown in BOXES and name.endswith(("_VALUE", "_INFINITY"))
        constant = Term("constant", name, shown=f"{holder.shown}.{name}" if holder.shown else "")
        return constant, Typed(BOXES[holder.shown]) if is_limit else UNTYPED

    def enum_constant(self, name: str, type_: Typed) -> Term:
        """The label of a `case`, which needs no qualifier."""
        owner = type_.resolved
        if isinstance(owner, Class) and owner.type.kind == "enum" and name in owner.fields:
            return declared_field(owner.fields[name], owner)[0]
        if type_.name in IMMUTABLE or not type_.name:
            term = self._name(name)[0]
            return term if term.kind != "class" else self.fresh()
        return Term("constant", name, shown=name, flags=ENUM)

    def _array_access(self, node: Node) -> Value:
        type_ = self._indexed(node)[1]
        return self.fresh(), Typed(type_.name[:-2], type_.written_in) if type_.name.endswith("]") else UNTYPED

    def _indexed(self, node: Node) -> Value:
        array, type_ = self.value(child(node, "array"))
        index = self.value(child(node, "index"))[0]
        self.dereference(array)
        if index.kind == "parameter" and array.kind == "field":
            self.fail(outside(index, size_of(array)), OUT_OF_BOUNDS, implicit=True)
        self.steps += 1
        return array, type_

    def _array_creation_expression(self, node: Node) -> Value:
        sizes = [
            self.value(parts_of(each)[-1])[0] for each in node.children if each.type == "dimensions_expr"
        ]
        rank = sum(self.masked(each).count(b"[") for each in node.children if each.type == "dimensions")
        type_ = self.owner.typed_as(self.text(child(node, "type")) + "[]" * (rank + len(sizes)))
        if initializer := node.child_by_field_name("value"):
            return self.value(initializer)[0], type_
        if sizes and sizes[0][:2] == ("number", "0"):
            return Term("empty", "array"), type_
        return self.fresh("new", "array", PLAIN | CONTAINER), type_

    def _array_initializer(self, node: Node) -> Value:
        elements = [self.value(part) for part in parts_of(node)]
        return self.fresh("new", "array", PLAIN | CONTAINER) if elements else Term("empty", "array"), UNTYPED

    def _cast_expression(self, node: Node) -> Value:
        term, before = self.value(child(node, "value"))
        after = self.owner.typed_as(self.text(node.children_by_field_name("type")[0]))
        self.steps += 1
        is_exact = after.name not in PRIMITIVES or before.name == after.name or term[:2] == ("number", "0")
        return term if is_exact else self.fresh("some"), after

    def _instanceof_expression(self, node: Node) -> Value:
        subject = self.value(child(node, "left"))[0]
        tested = node.child_by_field_name("right")
        if not tested:
            self.bind_all(node.named_children[-1])
            return self.fresh(), BOOLEAN
        type_ = self.owner.typed_as(self.text(tested))
        if bound := node.child_by_field_name("name"):
            # The variable outlives its scope here, so it must not pass for a field of the same name.
            name = self.text(bound)
            self.declare(name, self.fresh() if self.owner.field_named(name) else subject, type_)
        return self.instance_of(subject, type_.name), BOOLEAN

    def instance_of(self, subject: Term, type_name: str) -> Term:
        is_parameter = subject.kind == "parameter"
        declared = (
            self.owner.parameter_types(self.member.method)[int(subject.name)].name if is_parameter else ""
        )
        if subject.kind == "null" or declared == type_name:
            return negated(is_null(subject))
        if declared in IMMUTABLE and type_name in IMMUTABLE:
            return FALSE
        return compound("instanceof", type_name, (subject,))

    def bind_all(self, pattern: Node) -> None:
        for name in _NAME.findall(self.masked(pattern)):
            if name[:1].islower() and name.decode() not in self.state.values:
                self.declare(name.decode(), self.fresh(), UNTYPED)

    def declare(self, name: str, value: Term, type_: Typed) -> None:
        self.state.values[name] = value
        self.types[name] = type_

    def _unary_expression(self, node: Node) -> Value:
        sign = node.children[0].type
        term, type_ = self.value(child(node, "operand"))
        if sign == "!":
            return negated(truth(term)), BOOLEAN
        if sign == "-" and term.kind == "number":
            return minus(term), type_
        return self.small(compound("operation", sign, (term,))), type_

    def _binary_expression(self, node: Node) -> Value:
        # A long sum nests to the left, and needs no recursion.
        chain = [node]
        while (left := child(chain[-1], "left")).type == "binary_expression":
            chain.append(left)
        value = self.value(left)
        for each in reversed(chain):
            sign, right = child(each, "operator").type, child(each, "right")
            if sign in ("&&", "||"):
                value = self._short_circuit(sign, value[0], right), BOOLEAN
            else:
                value = self._operation(sign, value, self.value(right))
        return value

    def _short_circuit(self, sign: str, left: Term, right: Node) -> Term:
        before, since = self.state, len(self.jumps)
        first = before.decide(self.small(truth(left)))
        goes_on = first if sign == "&&" else negated(first)
        self.state = before.where(goes_on)
        second = self.condition(right) if self.state.alive else FALSE
        self.join(before, since, [self.state, before.where(negated(goes_on))])
        return self.small((all_of if sign == "&&" else any_of)((first, second)))

    def _operation(self, sign: str, left: Value, right: Value) -> Value:
        terms, types = (left[0], right[0]), {left[1].name, right[1].name}
        if sign in ("==", "!=", "<", ">", "<=", ">="):
            return self.small(compared(sign, *terms, floating=not FLOATS.isdisjoint(types))), BOOLEAN
        if sign == "+" and "String" in types:
            return joined_text(*terms), STRING
        if "boolean" in types and sign in "&|":
            return self.small((all_of if sign == "&" else any_of)(map(truth, terms))), BOOLEAN
        unboxed = {BOXES.get(name, name) for name in types}
        widest = next((name for name in _NUMERIC if name in unboxed), "int")
        is_typed = unboxed <= PRIMITIVES - {"boolean"} or widest == "double"
        return self.small(compound("operation", sign, terms)), Typed(widest) if is_typed else UNTYPED

    def _ternary_expression(self, node: Node) -> Value:
        condition = self.condition(child(node, "condition"))
        before, since = self.state, len(self.jumps)
        values, branches = [], []
        for taken, part in ((condition, "consequence"), (negated(condition), "alternative")):
            self.state = before.where(taken)
            values.append(self.value(child(node, part)) if self.state.alive else (NULL, Typed("null")))
            branches.append(self.state)
        self.join(before, since, branches)
        types = {type_.name: type_ for _, type_ in values if type_.name != "null"}
        type_ = next(iter(types.values())) if len(types) == 1 else UNTYPED
        return self.small(choice(condition, values[0][0], values[1][0])), type_

    def _assignment_expression(self, node: Node) -> Value:
        term, type_ = self.value(child(node, "right"))
        if child(node, "operator").type != "=":
            term, type_ = self.fresh("some"), UNTYPED
        self._store(child(node, "left"), term)
        return term, type_

    def _update_expression(self, node: Node) -> Value:
        self._store(parts_of(node)[0], self.fresh("some"))
        return self.fresh("some"), UNTYPED

    def _store(self, target: Node, value: Term) -> None:
        target = unparenthesized(target)
        if target.type == "array_access":
            while (inner := unparenthesized(child(target, "array"))).type == "array_access":
                self.value(child(target, "index"))
                target = inner
            self.mutate(self._indexed(target)[0])
            return
        if target.type == "identifier" and (name := self.text(target)) in self.state.values:
            self.state.values[name] = value
            return
        is_name = target.type == "identifier"
        field = (self.nonlocal_name(self.text(target)) if is_name else self._member(target))[0]
        self.act()
        if field.kind == "field":
            self.assign(field, value)
            if value != field:
                self.note_change(field, "assigned")

    def _lambda_expression(self, node: Node) -> Value:
        """Its code may run at any time or never, so it gives no facts, but may change what it can reach."""
        code = self.masked(node)
        if node.type == "method_reference" and node.children[0].type == "method_invocation":
            self.value(node.children[0])
        if b"(" in code.partition(b"->")[2] or b"->" not in code or assigned_names(code):
            for name in dict.fromkeys(map(bytes.decode, _NAME.findall(code))):
                if name in self.state.values and self.types[name].name not in IMMUTABLE:
                    self.lose(self.state.values[name])
            self.lose(THIS)
            self.lose(class_term(self.owner))
        return self.fresh("some"), UNTYPED

    _method_reference = _class_body = _lambda_expression


def joined_text(*terms: Term) -> Term:
    """Enough of a joined string to quote it as a message."""
    text = "".join(term.name if term.kind in ("string", "text") else VARIES for term in terms)
    return Term("text", text[:_LONGEST_TEXT], flags=OPAQUE)
