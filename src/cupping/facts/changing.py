"""What a method changes, and when it does nothing."""

from collections.abc import Iterator

from cupping.facts.conditions import worded
from cupping.facts.english import code, listed
from cupping.facts.fact import Fact
from cupping.facts.naming import Namer
from cupping.java.behaviour import Behaviour
from cupping.java.behaviour.logic import is_null, negated
from cupping.java.behaviour.terms import CONSTANTS, FALSE, NULL, ZERO, Term, holders

_MOST_NAMED = 5
_MOST_LEFT = 3
_DEFAULTS = (NULL, FALSE, ZERO)


def changing_facts(behaviour: Behaviour, namer: Namer) -> Iterator[Fact]:
    when, certain, _ = worded(behaviour.idle, namer)
    if certain and when:
        yield Fact("changes", "nothing", f"Does nothing if {when}.", when)
    yield from _targets(behaviour, namer)
    yield from _kept_arguments(behaviour, namer)
    yield from _defaults(behaviour, namer)
    yield from _left_values(behaviour, namer)


def _targets(behaviour: Behaviour, namer: Namer) -> Iterator[Fact]:
    """Each argument or field, and whether it is changed on every way through the method."""
    arguments: dict[str, bool] = {}
    fields: dict[str, bool] = {}
    for target, _, when in behaviour.changes:
        *inner, root = holders(target)
        if root.kind == "parameter":
            arguments[root.shown] = arguments.get(root.shown, False) or when.kind == "true"
        elif inner and inner[-1].kind == "field" and namer.is_own(inner[-1]):
            fields[inner[-1].name] = fields.get(inner[-1].name, False) or when.kind == "true"
    if namer.member.method.is_constructor:
        fields = {}
    for subject, found in (("arguments", arguments), ("fields", fields)):
        for certain in (True, False):
            names = [f"`{name}`" for name, is_always in found.items() if is_always == certain]
            if names:
                shown = names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 1], "more"]
                noun = "" if subject == "arguments" else "the field " if len(names) == 1 else "the fields "
                text = f"{'Modifies' if certain else 'May modify'} {noun}{listed(shown)}."
                yield Fact("changes", subject, text, certain=certain, internal=subject == "fields")


def _kept_arguments(behaviour: Behaviour, namer: Namer) -> Iterator[Fact]:
    """A caller needs to know whether changing its own list later will change this object."""
    values = [value for _, value in behaviour.leaves]
    kept = [each for each in dict.fromkeys(values) if each.kind == "parameter" and namer.container(each)]
    copied = [each.parts[0] for each in values if each.kind in ("copy", "frozen") and each.parts]
    copied = [each for each in dict.fromkeys(copied) if each.kind == "parameter" and each not in kept]
    if kept:
        names = listed([f"`{each.shown}`" for each in kept])
        yield Fact("changes", "keeps", f"Keeps {names} without making a copy.", minor=len(values) == 1)
    if copied:
        yield Fact("changes", "copies", f"Keeps a copy of {listed([f'`{each.shown}`' for each in copied])}.")


def _defaults(behaviour: Behaviour, namer: Namer) -> Iterator[Fact]:
    for _, value in behaviour.leaves:
        if value.kind == "choice":
            condition, *options = value.parts
            for given, default, is_absent in ((*options, negated(condition)), (*options[::-1], condition)):
                is_replaced = given.kind == "parameter" and is_absent == is_null(given)
                if is_replaced and default.kind != "null" and (named := _stored(default, namer)):
                    when = f"`{given.shown}` is `null`"
                    yield Fact("changes", "default", f"Uses {named} if {when}.", when)


def _stored(value: Term, namer: Namer) -> str | None:
    if value.kind == "new" and value.shown.startswith("empty "):
        return f"an {value.shown}"
    return namer.noun(value) if value.kind in CONSTANTS | {"empty", "parameter"} else None


def _left_values(behaviour: Behaviour, namer: Namer) -> Iterator[Fact]:
    """What public getters give afterwards, where that is a constant."""
    is_new = namer.member.method.is_constructor
    left = [
        f"{getter} is {named}"
        for field, value in behaviour.leaves
        if value.kind in CONSTANTS
        and field.shown.endswith("()")
        and not (is_new and value in _DEFAULTS)
        and (getter := code(namer.written(field)))
        and (named := namer.noun(value))
    ]
    if 0 < len(left) <= _MOST_LEFT:
        opening = "At first" if is_new else "Afterwards"
        yield Fact("changes", "leaves", f"{opening}, {listed(left)}.")
