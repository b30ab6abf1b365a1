"""What measuring reads of a declaration. The records import this package, so it cannot import them."""

from collections.abc import Sequence, Sized
from typing import Protocol

from tree_sitter import Node

from cupping.java.text import Text


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Measurable(Named, Protocol):
    @property
    def node(self) -> Node: ...
    @property
    def text(self) -> Text: ...
    @property
    def masked(self) -> bytes: ...
    @property
    def modifiers(self) -> frozenset[str]: ...
    @property
    def annotations(self) -> Sequence[Named]: ...


class MeasurableField(Measurable, Protocol):
    @property
    def type(self) -> str: ...


class MeasurableMethod(Measurable, Protocol):
    @property
    def parameters(self) -> Sized: ...
    @property
    def is_constructor(self) -> bool: ...
    @property
    def body_node(self) -> Node | None: ...
    @property
    def class_spans(self) -> list[tuple[int, int]]: ...
    def is_self_call(self, call: Node) -> bool: ...


class MeasurableType(Measurable, Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def fields(self) -> Sequence[MeasurableField]: ...
