"""The measures of methods and types. docs/measures.md defines each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cupping.java.lazy import lazy
from cupping.java.lexing import COMMENT, LITERAL, without_annotations, without_spans
from cupping.java.measuring.causes import CauseWalk
from cupping.java.measuring.complexity import (
    FEW_NODES,
    MOST_FOR_FEW_NODES,
    Complexity,
    cognitive_ceiling,
    complexity,
)
from cupping.java.measuring.measurable import MeasurableField, MeasurableMethod, MeasurableType

_SPACE = b" \t\f" + COMMENT
_SPACE_AND_LINE_ENDS = _SPACE + b"\n"
_AS_X = b"x" * 10 + b"\n" + b"x" * 245
_WORDS_ONLY = bytes(byte if chr(byte).isalnum() or byte in b"_$" or byte > 127 else 32 for byte in range(256))
_PLAIN_ACCESSOR = re.compile(
    rb"\{(?:return\(?(?:this\.)?(?!(?:this|null|true|false)\b|\d)%(name)b\)?;"
    rb"|(?:this\.)?(%(name)b)=%(name)b;(?:returnthis;)?)\}" % {b"name": rb"[\w$\x80-\xff]++"}
)
_ACCESSOR_NAME = re.compile(r"(?:get|is|has|(set|with))[A-Z_]")
_BRANCH = re.compile(rb"\b(?:if|for|while|switch|try)\b")
_ONE_PLAIN_CALL = re.compile(rb'\{[\w$.()]+\([\w$.,"]*\);(?:returnthis;)?\}')
_MOST_STATEMENTS_TO_DELEGATE = 4
_CALL = re.compile(rb"\.(\w++)\s*\(")
_OBJECT_METHODS = ("equals", "hashCode", "toString", "compareTo", "clone")


class MethodMeasures(NamedTuple):
    lines: int
    statements: int
    parameters: int
    cyclomatic: int
    cognitive: int
    nesting: int


class TypeMeasures(NamedTuple):
    lines: int
    methods: int
    fields: int
    types_used: int
    logic_lines: int
    accessors: int
    exposed_fields: int
    methods_called: int
    longest_method: int
    data_percent: int


class Gauge:
    """Takes a declaration's measures one at a time, since a verdict needs few of them."""

    NAMES: tuple[str, ...]

    def value(self, measure: str) -> int:
        value: int = getattr(self, measure)
        return value

    def ceiling(self, measure: str) -> int:
        """An upper bound on a measure, which for the slow measures is far quicker to find than the value."""
        return self.value(measure)


class MethodGauge(Gauge):
    """Measures a method's body, without its comments and annotations.

    The classes declared in the body have methods of their own to measure, and count only `with_classes`.
    """

    NAMES = (*MethodMeasures._fields, "characters")

    def __init__(self, method: MeasurableMethod, with_classes: bool = False) -> None:
        self.method, self._with_classes = method, with_classes
        self._body = body = method.body_node
        self._start, self._end = body.byte_range if body else (0, 0)
        self.span = method.text.code.count(b"\n", self._start, self._end) + 1

    @lazy
    def code(self) -> bytes:
        """The masked body."""
        code = self.method.text.code[self._start : self._end]
        if not self._with_classes and (spans := self.method.class_spans):
            code = without_spans(code, [(start - self._start, end - self._start) for start, end in spans])
        return without_annotations(code)

    @lazy
    def dense(self) -> bytes:
        return self.code.translate(None, _SPACE_AND_LINE_ENDS)

    @lazy
    def lines(self) -> int:
        """However it is laid out, the heading counts as the line of the opening brace."""
        return code_lines(self.code) or 1

    @lazy
    def characters(self) -> int:
        """The size of the code without white space and literals."""
        return len(self.dense) - self.dense.count(LITERAL)

    @property
    def parameters(self) -> int:
        return len(self.method.parameters)

    @property
    def statements(self) -> int:
        return self._complexity.statements

    @property
    def cyclomatic(self) -> int:
        return self._complexity.cyclomatic

    @property
    def cognitive(self) -> int:
        return self._complexity.cognitive

    @property
    def nesting(self) -> int:
        return self._complexity.nesting

    def ceiling(self, measure: str) -> int:
        if measure == "lines":
            return self.span
        if measure == "cognitive":
            return self._cognitive_ceiling
        if measure == "parameters" and (declared := self.method.node.child_by_field_name("parameters")):
            return declared.named_child_count
        return self.value(measure)

    @lazy
    def _cognitive_ceiling(self) -> int:
        if self.method.node.descendant_count <= FEW_NODES:
            return MOST_FOR_FEW_NODES
        return self.cognitive if self._with_classes else cognitive_ceiling(self.dense)

    def complexity_by_offset(self) -> dict[int, int]:
        """The points of cognitive complexity, by the offset of the construct that scores them."""
        method = self.method
        if not self._body:
            return {}
        name = method.name.encode()
        return CauseWalk(self._body, method.text.code, name, method.is_self_call, self._with_classes).points

    @lazy
    def _complexity(self) -> Complexity:
        method = self.method
        if not self._body:
            return Complexity(0, 1, 0, 0)
        name = method.name.encode()
        return complexity(self._body, method.text.code, name, method.is_self_call, self._with_classes)


class TypeGauge(Gauge):
    NAMES = TypeMeasures._fields

    def __init__(self, type_: MeasurableType, methods: Sequence[MethodGauge]) -> None:
        self.type, self._methods = type_, methods

    @lazy
    def code(self) -> bytes:
        return without_annotations(self.type.masked).translate(None, COMMENT)

    @lazy
    def lines(self) -> int:
        return code_lines(self.code)

    @property
    def methods(self) -> int:
        return sum(not gauge.method.is_constructor for gauge in self._methods)

    @property
    def fields(self) -> int:
        return len(self._state)

    @lazy
    def types_used(self) -> int:
        """Different names in the style of a type: a capital, with a small letter somewhere after it."""
        words = set(self.code.translate(_WORDS_ONLY).split())
        return sum(word[:1].isupper() and not word.isupper() for word in words)

    @lazy
    def logic_lines(self) -> int:
        return sum(gauge.lines for gauge in self._logic if not _delegates(gauge))

    @property
    def entry_points(self) -> int:
        """Different names among the logic methods that are not private."""
        return len({gauge.method.name for gauge in self._logic if "private" not in gauge.method.modifiers})

    @lazy
    def methods_called(self) -> int:
        return len(set(_CALL.findall(self.code)))

    @lazy
    def longest_method(self) -> int:
        return max((gauge.lines for gauge in self._logic), default=0)

    @lazy
    def accessors(self) -> int:
        return sum(map(_is_plain_accessor, self._methods)) + self._lombok_accessors

    @lazy
    def exposed_fields(self) -> int:
        """Instance fields that are not private, or that an accessor hands out or sets."""
        accessed = {
            word.decode()
            for gauge in self._methods
            if _is_accessor(gauge)
            for word in gauge.code.translate(_WORDS_ONLY).split()
        }
        return sum(
            "private" not in field.modifiers or field.name in accessed or self._lombok(field) > 0
            for field in self._state
        )

    @property
    def data_percent(self) -> int:
        data = self.fields + sum(map(_is_accessor, self._methods)) + self._lombok_accessors
        return 100 * data // (data + len(self._logic) or 1)

    def ceiling(self, measure: str) -> int:
        if measure == "logic_lines":
            return sum(gauge.span for gauge in self._methods)
        return self.value(measure)

    @lazy
    def _state(self) -> list[MeasurableField]:
        if self.type.kind in ("interface", "annotation"):
            return []
        return [field for field in self.type.fields if field.type and "static" not in field.modifiers]

    @lazy
    def _logic(self) -> list[MethodGauge]:
        return [
            gauge
            for gauge in self._methods
            if not (
                gauge.method.is_constructor or gauge.method.name in _OBJECT_METHODS or _is_accessor(gauge)
            )
        ]

    @property
    def _lombok_accessors(self) -> int:
        return sum(map(self._lombok, self._state))

    def _lombok(self, field: MeasurableField) -> int:
        """How many accessors Lombok writes for a field. On a field, `@Value` is Spring's."""
        names = {annotation.name for annotation in self.type.annotations}
        names |= {annotation.name for annotation in field.annotations} - {"Value"}
        getters = 1 if names & {"Data", "Value", "Getter"} else 0
        setters = 1 if names & {"Data", "Setter"} else 0
        return getters + setters


def code_lines(code: bytes) -> int:
    """The lines that hold code. Spaces and comments are dropped, and other bytes but line ends become `x`."""
    shape = code.translate(_AS_X, _SPACE)
    return (shape + b"\n").count(b"x\n")


def _delegates(gauge: MethodGauge) -> bool:
    """Whether a method is one call with plain arguments, or is short and calls a method of the same name on
    another object.
    """
    return gauge.code.count(b";") <= _MOST_STATEMENTS_TO_DELEGATE and (
        b".%b(" % gauge.method.name.encode() in gauge.dense or bool(_ONE_PLAIN_CALL.fullmatch(gauge.dense))
    )


def _is_plain_accessor(gauge: MethodGauge) -> bool:
    """Whether a method only returns a variable, or only stores its parameter in one."""
    dense = gauge.dense
    found = _PLAIN_ACCESSOR.fullmatch(dense) if dense.count(b";") <= 2 else None
    return (
        found is not None
        and not gauge.method.is_constructor
        and len(gauge.method.parameters) == (1 if found[1] else 0)
        and "static" not in gauge.method.modifiers
    )


def _is_accessor(gauge: MethodGauge) -> bool:
    """Plain, or else named as an accessor, with no branch and at most two statements."""
    if not 0 < gauge.code.count(b";") <= 2:
        return False
    if not (named := _ACCESSOR_NAME.match(gauge.method.name)):
        return _is_plain_accessor(gauge)
    return (
        not _BRANCH.search(gauge.code)
        and len(gauge.method.parameters) == (1 if named[1] else 0)
        and "static" not in gauge.method.modifiers
    ) or _is_plain_accessor(gauge)
