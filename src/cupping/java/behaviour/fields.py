"""Literals, constants and fields as terms."""

import re

from tree_sitter import Node

from cupping.java.behaviour.classes import Class, Typed
from cupping.java.behaviour.known_types import PRIMITIVES, noun_of
from cupping.java.behaviour.terms import (
    CONTAINER,
    ENUM,
    FALSE,
    FINAL,
    NULL,
    ON_CONTENT,
    ON_STATE,
    SOMETHING,
    THIS,
    TRUE,
    UNSET,
    Term,
    compound,
    number,
)
from cupping.java.records import Field

Value = tuple[Term, Typed]

BOOLEAN, INT, STRING = Typed("boolean"), Typed("int"), Typed("String")
_KEYWORDS = {"null_literal": (NULL, Typed("null")), "true": (TRUE, BOOLEAN), "false": (FALSE, BOOLEAN)}
_ASSIGNED = re.compile(
    rb"(?<![\w$])([\w$]++)\s*+(?:(?:[-+*/%&|^]|<<|>>>?)?=(?!=)|\+\+|--)|(?:\+\+|--)\s*(?:this\.)?([\w$]+)"
)
_CALLED = re.compile(rb"(?<![\w$])([\w$]++)\s*+\(")
_EMPTY_ARRAY = re.compile(r"new \w+\[0\]|(?:new \w+\[\] ?)?\{ ?\}")


def literal(node: Node, written: str) -> Value | None:
    kind = node.type
    if kind in _KEYWORDS:
        return _KEYWORDS[kind]
    if kind == "string_literal":
        is_block = written.startswith('"""')
        return (SOMETHING if is_block else Term("string", written[1:-1], shown=written)), STRING
    if kind == "character_literal":
        is_plain = len(written) == 3
        return number(ord(written[1]), written) if is_plain else Term(
            "constant", written, (), written
        ), Typed("char")
    digits = written.replace("_", "").lower()
    if kind.endswith("integer_literal"):
        is_long = digits.endswith("l")
        bits = 64 if is_long else 32
        if len(digits) > bits + 3 or not re.fullmatch(r"0[0-7]*l?|[1-9]\d*l?|0x[\da-f]+l?|0b[01]+l?", digits):
            return None
        value = int(digits.rstrip("l"), 8 if re.match(r"0\d", digits) else 0)
        # In a hexadecimal, octal or binary literal the top bit is the sign: `0xFFFFFFFF` is -1.
        if not kind.startswith("decimal"):
            sign_bit = value >> (bits - 1)
            value -= sign_bit << bits
        return number(value, written.rstrip("lL")), Typed("long") if is_long else INT
    if kind == "decimal_floating_point_literal":
        real = float(digits.rstrip("fd"))
        term = number(int(real) if real.is_integer() and real < 2**53 else real, written.rstrip("fFdD"))
        return term, Typed("float" if digits.endswith("f") else "double")
    return None


def assigned_names(code: bytes) -> set[str]:
    """The variables and fields that masked code may assign."""
    return {(before or after).decode() for before, after in _ASSIGNED.findall(code)}


def class_term(owner: Class | str) -> Term:
    """The receiver of a static member."""
    if isinstance(owner, str):
        return Term("class", owner, shown=owner.rpartition(".")[2])
    return Term("class", owner.type.signature, shown=owner.type.name if owner.is_public else "")


def declared_field(field: Field, owner: Class) -> Value:
    """A field of `this`, a static one, or a constant's value."""
    if field not in owner.memo:
        is_enum = field.node.type == "enum_constant"
        dimensions = field.variable.child_by_field_name("dimensions")
        type_ = owner.typed if is_enum else owner.typed_as(field.type + ("[]" if dimensions else ""))
        owner.memo[field] = _field_term(field, owner, type_, is_enum), type_
    value: Value = owner.memo[field]
    return value


def record_component(owner: Class, name: str) -> Value | None:
    for type_name, component in owner.type.components:
        if component == name:
            return compound("field", name, (THIS,), f"{name}()", ON_CONTENT | FINAL), owner.typed_as(
                type_name
            )
    return None


def _field_term(field: Field, owner: Class, type_: Typed, is_enum: bool) -> Term:
    name, modifiers = field.name, field.modifiers
    is_visible, noun = owner.shows(field), noun_of(type_.name)
    if is_enum or owner.type.kind == "interface" or {"static", "final"} <= modifiers:
        shown = f"{owner.type.name}.{name}" if is_visible and "private" not in owner.type.modifiers else ""
        if value := _constant_value(field):
            return value._replace(shown=shown) if shown and value.kind in ("number", "string") else value
        if not noun:
            return Term("constant", name, shown=shown, flags=ENUM if is_enum else 0)
    flags = ON_CONTENT | ON_STATE | (CONTAINER if noun else 0)
    if "final" in modifiers:
        flags |= FINAL
    elif type_.name not in PRIMITIVES and _starts_null(field, owner):
        flags |= UNSET
    shown = name if is_visible else f"{owner.getters[name]}()" if name in owner.getters else ""
    return compound("field", name, (class_term(owner) if "static" in modifiers else THIS,), shown, flags)


def _constant_value(field: Field) -> Term | None:
    if not (node := field.variable.child_by_field_name("value")):
        return None
    written = field.text.of(node)
    if _EMPTY_ARRAY.fullmatch(written):
        return Term("empty", "array")
    if written.startswith("-") and (operand := node.child_by_field_name("operand")):
        value = literal(operand, field.text.of(operand))
        return minus(value[0]) if value and value[0].kind == "number" else None
    value = literal(node, written)
    return value[0] if value and value[0] is not SOMETHING else None


def minus(term: Term) -> Term:
    name = term.name[1:] if term.name.startswith("-") else term.name if term.name == "0" else f"-{term.name}"
    return Term("number", name, shown=f"-{term.shown}")


def _starts_null(field: Field, owner: Class) -> bool:
    """Whether a new object leaves the field null. With an annotation, a framework may fill it."""
    value = field.variable.child_by_field_name("value")
    if (value and value.type != "null_literal") or field.annotations or owner.type.annotations:
        return False
    constructors = owner.type.constructors
    if constructors and all("private" in each.modifiers for each in constructors):
        return False  # The builder or factory that makes the object may fill it too.
    if "constructed" not in owner.memo:
        owner.memo["constructed"] = _set_by_construction(owner)
    return field.name not in owner.memo["constructed"]


def _set_by_construction(owner: Class) -> set[str]:
    """The fields that every constructor may set, itself or through the methods that it calls."""
    type_ = owner.type
    body = type_.node.child_by_field_name("body")
    members = body.named_children if body else []
    members += [each for part in members if part.type == "enum_body_declarations" for each in part.children]
    blocks = [
        type_.text.code[each.start_byte : each.end_byte]
        for each in members
        if each.type in ("block", "static_initializer")
    ]
    bodies = [each.masked_body for each in type_.constructors]
    # A constructor that calls `this(...)` is left out, since it sets what the other one does.
    starts = [body for body in bodies if b"this" not in _CALLED.findall(body)] or [b""]
    return set.intersection(*(_set_by([start, *blocks], owner) for start in starts))


def _set_by(bodies: list[bytes], owner: Class) -> set[str]:
    seen: set[bytes] = set()
    for body in bodies:
        for name in set(_CALLED.findall(body)) - seen:
            seen.add(name)
            bodies += [method.masked_body for method in owner.methods.get(name.decode(), ())]
    return assigned_names(b";".join(bodies))
