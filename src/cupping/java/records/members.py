"""Methods, fields and types. They share a module because a type and its members refer to each other."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain, pairwise

from tree_sitter import Node

from cupping.java.lazy import lazy
from cupping.java.measuring.gauges import MethodGauge, MethodMeasures, TypeGauge, TypeMeasures
from cupping.java.records.declaration import Declaration, Parameter, Span
from cupping.java.type_names import erased, parameter_types, split_type

TYPE_KINDS = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "annotation",
    "class_body": "anonymous",
    "program": "implicit",
}

_OF_OBJECT = {("equals", ("Object",)), ("hashCode", ()), ("toString", ()), ("clone", ()), ("finalize", ())}
_MOST_ANCESTORS = 64


@dataclass(frozen=True, eq=False, repr=False)
class Method(Declaration):
    """A method or constructor of the type that declares it."""

    owner: "Type"

    @property
    def is_constructor(self) -> bool:
        return self.node.type.endswith("constructor_declaration")

    @property
    def is_compact_constructor(self) -> bool:
        return self.node.type == "compact_constructor_declaration"

    @lazy
    def parameters(self) -> tuple[Parameter, ...]:
        return self.owner.components if self.is_compact_constructor else self._declared_parameters()

    @lazy
    def return_type(self) -> str:
        """Empty for a constructor."""
        return self._part("type") + self._part("dimensions")

    @property
    def throws(self) -> tuple[str, ...]:
        return self._listed_types("throws")

    @property
    def body_node(self) -> Node | None:
        return self.node.child_by_field_name("body")

    @property
    def body_span(self) -> Span | None:
        """The offsets of the body in `text`."""
        body = self.body_node
        return body.byte_range if body else None

    @property
    def body(self) -> str:
        """The body with its braces. Empty for an abstract or native method."""
        body = self.body_node
        return self.text.of(body) if body else ""

    @property
    def masked_body(self) -> bytes:
        """The same, with its comments and literals masked."""
        body = self.body_node
        return self.text.code[body.start_byte : body.end_byte] if body else b""

    @property
    def generated(self) -> bool:
        return self.owner.generated or self.annotated("Generated")

    @lazy
    def overrides(self) -> bool:
        """Whether it has `@Override`, or certainly overrides a method of `Object` or of this file."""
        if self.annotated("Override"):
            return True
        if self.is_constructor or self.modifiers & {"static", "private"}:
            return False
        types = parameter_types(self.parameters, {})
        return (self.name, types) in _OF_OBJECT or self.owner.inherits(self.name, types)

    @property
    def declares_types(self) -> bool:
        """Whether there is a local or anonymous type in its code."""
        return self in self.owner.hosted

    @property
    def class_spans(self) -> list[Span]:
        """The offsets in `text` of the bodies of those types."""
        return self.owner.hosted.get(self, [])

    @property
    def own_spans(self) -> list[Span]:
        """The offsets in `text` of the parts of its body that lie outside those types."""
        if not (body := self.body_span):
            return []
        cuts = [body[0], *chain(*self.class_spans), body[1]]
        return list(zip(cuts[::2], cuts[1::2], strict=True))

    @lazy
    def signature(self) -> str:
        """Such as `org.shop.Cart.add(Item,int[])`. Moving or reformatting the method leaves it as it is."""
        types = ",".join(parameter_types(self.parameters, self._bounds()))
        return f"{self.owner.signature}.{self.name}({types})".removeprefix(".")

    def is_self_call(self, call: Node) -> bool:
        """Whether a call has the method's name, and arguments that can fit no other method of its type."""
        name, target, arguments = map(call.child_by_field_name, ("name", "object", "arguments"))
        if not name or not arguments or self.text.of(name) != self.name:
            return False
        if target and (target.child_count or self.text.of(target) not in ("this", self.owner.name)):
            return False
        count = sum(not argument.is_extra for argument in arguments.named_children)
        return count == len(self.parameters) and len(self.owner.overloads[self.name, count]) == 1

    def _bounds(self) -> dict[str, str]:
        """The first bound of each type variable that has one. Overloads may differ in nothing else."""
        declared = self.node.child_by_field_name("type_parameters")
        return {
            self.text.of(name): erased(self.text.of(bound).removeprefix("extends").partition("&")[0])
            for parameter in (declared.named_children if declared else ())
            for name, bound in pairwise(part for part in parameter.named_children if not part.is_extra)
            if bound.type == "type_bound"
        }

    @lazy
    def gauge(self) -> MethodGauge:
        """What smells are judged by. It leaves out the types in the code, so that nothing is judged twice."""
        return MethodGauge(self)

    @property
    def whole_gauge(self) -> MethodGauge:
        return MethodGauge(self, with_classes=True) if self.declares_types else self.gauge

    @lazy
    def measures(self) -> MethodMeasures:
        return MethodMeasures(*map(self.whole_gauge.value, MethodMeasures._fields))


@dataclass(frozen=True, eq=False, repr=False)
class Field(Declaration):
    """One variable of a field declaration, or an enum constant, whose `type` is empty."""

    variable: Node
    owner: "Type"

    @property
    def name_node(self) -> Node | None:
        return self.variable.child_by_field_name("name")

    @property
    def type(self) -> str:
        return self._part("type")

    @property
    def value(self) -> str:
        """The code that initializes it, if any."""
        return self._part("value", self.variable)

    @property
    def generated(self) -> bool:
        return self.owner.generated or self.annotated("Generated")

    @property
    def signature(self) -> str:
        """Such as `org.shop.Cart.total`."""
        return f"{self.owner.signature}.{self.name}".removeprefix(".")


@dataclass(frozen=True, eq=False, repr=False)
class Type(Declaration):
    """A class, interface, enum, record or annotation; also an anonymous class or a compact source file.

    The last two have an empty name. `host` is the member whose code holds the type, if any. `enclosed` lists
    the types directly within this one, and `inner` has the named ones among them.
    """

    outer: "Type | None"
    host: Method | Node | None
    instantiates: str
    unit: "Unit"
    methods: tuple[Method, ...] = field(init=False)
    field_nodes: tuple[tuple[Node, Span | None], ...] = field(init=False)
    block_nodes: tuple[Node, ...] = field(init=False)
    enclosed: list["Type"] = field(init=False, default_factory=list)
    inner: dict[str, "Type"] = field(init=False, default_factory=dict)
    _inheritable: dict[tuple[str, ...], set[tuple[str, ...]]] = field(init=False, default_factory=dict)

    @lazy
    def kind(self) -> str:
        kind = TYPE_KINDS.get(self.node.type, "implicit")  # The root of half-typed text may be an error.
        if kind == "interface":  # An annotation type that holds a record is repaired into an interface.
            keyword = next(part for part in self.node.children if part.type == "interface")
            return "annotation" if self.text.data.startswith(b"@", keyword.start_byte) else kind
        return kind

    @property
    def local(self) -> bool:
        """Whether the type stands inside code."""
        return self.host is not None

    @lazy
    def fields(self) -> tuple[Field, ...]:
        return tuple(
            Field(node, self.text, doc, variable, self)
            for node, doc in self.field_nodes
            for variable in node.children_by_field_name("declarator") or [node]
        )

    @lazy
    def generated(self) -> bool:
        around = self.host if isinstance(self.host, Method) else self.outer or self.unit
        return around.generated or self.annotated("Generated") or self._in_generated_field()

    @lazy
    def supertypes(self) -> tuple[str, ...]:
        """The types extended or implemented, as written."""
        if self.kind == "anonymous":
            return (self.instantiates,)
        return self._listed_types("superclass", "super_interfaces", "extends_interfaces")

    @lazy
    def components(self) -> tuple[Parameter, ...]:
        """A record's components."""
        return self._declared_parameters()

    @lazy
    def signature(self) -> str:
        """The qualified name. A type inside code goes by its member, as in `Cart.clear().new Runnable`."""
        around = (
            self.host.signature
            if isinstance(self.host, Method)
            else self.outer.signature
            if self.outer
            else self.unit.package
        )
        label = self.outer._labels[self] if self.outer else self.name
        return ".".join(filter(None, (around, label)))

    @lazy
    def constructors(self) -> tuple[Method, ...]:
        return tuple(method for method in self.methods if method.is_constructor)

    @lazy
    def overloads(self) -> dict[tuple[str, int], list[Method]]:
        """Its methods by name and number of parameters."""
        found = defaultdict(list)
        for method in self.methods:
            found[method.name, len(method.parameters)].append(method)
        return dict(found)

    @lazy
    def hosted(self) -> dict[Method | Node | None, list[Span]]:
        """The bodies of the enclosed types, by their `host`."""
        spans = defaultdict(list)
        for type_ in self.enclosed:
            spans[type_.host].append((type_.node.child_by_field_name("body") or type_.node).byte_range)
        return dict(spans)

    @lazy
    def gauge(self) -> TypeGauge:
        return TypeGauge(self, [method.whole_gauge for method in self.methods])

    @lazy
    def measures(self) -> TypeMeasures:
        return TypeMeasures(*map(self.gauge.value, TypeMeasures._fields))

    def inherits(self, name: str, types: tuple[str, ...]) -> bool:
        """Whether a supertype in the same file has such a method, with these erased parameter types."""
        # Each ancestor goes with what its type variables stand for.
        ancestors: list[tuple[Type, dict[str, str]]] = [(self, {})]
        for type_, variables in ancestors:
            for written in type_.supertypes:
                parent_name, arguments = split_type(written)
                parent = type_._resolve(parent_name)
                if not parent or parent is self or len(ancestors) > _MOST_ANCESTORS:
                    continue
                arguments = [variables.get(argument, argument) for argument in arguments]
                bound = dict(zip(parent.type_parameters, arguments, strict=False))
                ancestors.append((parent, bound))
                if types in parent._overridable(name, len(types), bound):
                    return True
        return False

    def _overridable(self, name: str, count: int, bound: dict[str, str]) -> set[tuple[str, ...]]:
        """The parameter types of the methods that a subtype could override, kept for the next overload."""
        key = (name, str(count), *bound.values())
        if key not in self._inheritable:
            self._inheritable[key] = {
                parameter_types(method.parameters, bound)
                for method in self.overloads.get((name, count), ())
                if not method.modifiers & {"static", "private"}
            }
        return self._inheritable[key]

    def _resolve(self, name: str) -> "Type | None":
        """The type of this file that a name in this type's heading means."""
        first, *rest = name.removeprefix(f"{self.unit.package}.").split(".")
        scope = self.outer
        while scope and first not in scope.inner:
            scope = scope.outer
        found = (scope or self.unit).inner.get(first)
        for part in rest:
            found = found and found.inner.get(part)
        return found if found is not self else None

    @lazy
    def _labels(self) -> dict["Type", str]:
        """What tells each enclosed type from the others of its member."""
        seen: Counter[tuple[object, str]] = Counter()
        labels = {}
        for type_ in self.enclosed:
            label = type_.name or f"new {erased(type_.instantiates)}"
            if isinstance(type_.host, Node):
                variable = type_.host.child_by_field_name("declarator") or type_.host
                label = f"{self._part('name', variable) or '<init>'}.{label}"
            key = (type_.host if isinstance(type_.host, Method) else None, label)
            seen[key] += 1
            labels[type_] = label if seen[key] == 1 else f"{label}#{seen[key]}"
        return labels

    def _in_generated_field(self) -> bool:
        return isinstance(self.host, Node) and Declaration(self.host, self.text, None).annotated("Generated")


Declared = Method | Type | Field  # What a finding can be on.


@dataclass(frozen=True, eq=False)
class Unit:
    """What the types of one file share. `inner` has the top-level ones by name."""

    package: str
    generated: bool
    inner: dict[str, Type] = field(default_factory=dict)
