"""Chooses the overload that a call runs, or none if the known types leave any doubt."""

from collections.abc import Sequence

from cupping.java.behaviour.classes import Class, Member, Typed
from cupping.java.behaviour.known_types import BOXES, CONTAINERS, MAPS, PRIMITIVES

_WIDENING = ("byte", "short", "int", "long", "float", "double")
_CLOSED = BOXES.keys() | {"String", "Class", "StringBuilder", "File"}
_ABOVE_CLOSED = ("Object", "Comparable", "Serializable", "CharSequence", "Number", "Appendable", "Type")


def is_variadic(member: Member) -> bool:
    parameters = member.method.parameters
    return bool(parameters) and parameters[-1].type.endswith("...")


def chosen(candidates: Sequence[Member], arguments: Sequence[Typed]) -> Member | None:
    """As the compiler does, it tries without boxing, then with it, and only then with variable arguments."""
    count = len(arguments)
    fixed = [each for each in candidates if len(each.method.parameters) == count]
    for boxing in (False, True):
        if fitting := [each for each in fixed if _accepts(_types(each), arguments, boxing)]:
            return _most_specific(fitting, arguments)
    spread = [
        each
        for each in candidates
        if is_variadic(each) and _accepts(_spread(_types(each), count), arguments, boxing=True)
    ]
    return spread[0] if len(spread) == 1 else None


def _types(member: Member) -> list[Typed]:
    return member.owner.parameter_types(member.method)


def _spread(types: list[Typed], count: int) -> list[Typed]:
    *first, last = types
    return first + [Typed(last.name[:-2], last.written_in)] * (count - len(first))


def _accepts(types: list[Typed], arguments: Sequence[Typed], boxing: bool) -> bool:
    return len(types) == len(arguments) and all(
        _may_fit(argument, type_, boxing) for argument, type_ in zip(arguments, types, strict=True)
    )


def _most_specific(fitting: list[Member], arguments: Sequence[Typed]) -> Member | None:
    """The one that has the argument's very type wherever it differs from another."""
    for candidate in fitting:
        if all(
            own.name in (theirs.name, argument.name)
            for other in fitting
            for own, theirs, argument in zip(_types(candidate), _types(other), arguments, strict=True)
        ):
            return candidate
    return None


def is_variable(type_: Typed) -> bool:
    """Whether it is a type variable, by the convention for their names."""
    return len(type_.name) <= 2 and type_.name.isupper()


def _may_fit(argument: Typed, parameter: Typed, boxing: bool) -> bool:
    given, wanted = argument.name, parameter.name
    if not given or given == wanted:
        return True
    if given == "null":
        return wanted not in PRIMITIVES
    if wanted in PRIMITIVES:
        return _widens(BOXES.get(given, given) if boxing else given, wanted) or (
            boxing and is_variable(argument)
        )
    if given in PRIMITIVES:
        return boxing and (BOXES.get(wanted) == given or wanted in _ABOVE_CLOSED or is_variable(parameter))
    if given.endswith("]") and wanted.endswith("]"):
        elements = Typed(given[:-2], argument.written_in), Typed(wanted[:-2], parameter.written_in)
        return PRIMITIVES.isdisjoint(each.name for each in elements) and _may_fit(*elements, False)
    if wanted.endswith("]"):
        return False
    if wanted == "Object" or is_variable(parameter):
        return True
    if given.endswith("]") or given == "Object":
        return False
    return _may_extend(argument, parameter)


def _widens(given: str, wanted: str) -> bool:
    if given == "char":
        return wanted in ("char", *_WIDENING[2:])
    return given == wanted or (given in _WIDENING and wanted in _WIDENING[_WIDENING.index(given) :])


def _may_extend(argument: Typed, parameter: Typed) -> bool:
    below, above = argument.resolved, parameter.resolved
    if isinstance(above, Class):
        if isinstance(below, Class):
            return any(each.type.signature == above.type.signature for each in below.lineage())
        return "." not in below  # Without a package, it may be a type variable.
    wanted = parameter.outside_name
    if isinstance(below, Class):
        return wanted not in _CLOSED and (bool(below.outside_parents()) or below.type.kind == "enum")
    given = argument.outside_name
    if given in _CLOSED:
        return wanted in (given, *_ABOVE_CLOSED)
    if given in CONTAINERS and wanted in CONTAINERS:
        return (given in MAPS) == (wanted in MAPS)
    return wanted not in _CLOSED
