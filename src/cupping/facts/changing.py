"""What a method changes, and when it does nothing."""

from collections.abc import Iterator

from cupping.facts.conditions import worded
from cupping.facts.english import code, in_words, listed
from cupping.facts.fact import Fact
from cupping.facts.naming import Namer
from cupping.java.behaviour import Behaviour
from cupping.java.behaviour.logic import is_null, negated
from cupping.java.behaviour.terms import CONSTANTS, CONTAINER, FALSE, NULL, ZERO, Term, holders

# For a change that always happens, and for one that may.
_SENTENCES = {
    "arguments": ("Modifies {}.", "May modify {}."),
    "closed": ("Closes {}.", "May close {}."),
    "fields": ("Modifies the field{s} {}.", "May modify the field{s} {}."),
    "getters": ("Changes what {} {returns}.", "May change what {} {returns}."),
    "prints": ("Prints to standard output.", "May print to standard output."),
    "sleeps": ("Sleeps for a time.", "May sleep for a time."),
    "exits": ("Ends the JVM.", "May end the JVM."),
}
_MOST_NAMED = 4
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
    method = namer.member.method
    # For each subject, its names, and whether each is changed on every way through the method.
    found: dict[str, dict[str, bool]] = {subject: {} for subject in _SENTENCES}
    for target, how, when in behaviour.changes:
        *inner, root = holders(target)
        names = []
        if how in _SENTENCES and (how != "closed" or target.kind == "parameter"):
            names = [(how, f"`{target.shown}`")]
        elif sum(each.kind in ("field", "call") for each in inner) > 1:
            continue  # The state of a held object is its own affair, and often only a cache.
        elif root.kind == "parameter":
            names = [("arguments", f"`{root.shown}`")]
        elif inner and inner[-1].kind == "field" and namer.is_own(inner[-1]) and not method.is_constructor:
            field = inner[-1]
            names = [("fields", f"`{field.name}`")]
            is_whole = len(inner) == 1 and (how == "assigned" or field.flags & CONTAINER)
            if is_whole and _is_side_effect(field, behaviour, namer):
                names.append(("getters", f"`{field.shown}`"))
        for subject, name in names:
            found[subject][name] = found[subject].get(name, False) or when.kind == "true"
    for subject, sentences in _SENTENCES.items():
        for certain, sentence in zip((True, False), sentences, strict=True):
            if named := [name for name, is_always in found[subject].items() if is_always == certain]:
                shown = named if len(named) <= _MOST_NAMED else [*named[: _MOST_NAMED - 1], "more"]
                is_one = len(named) == 1
                text = sentence.format(
                    listed(shown), s="" if is_one else "s", returns="returns" if is_one else "return"
                )
                # Printing that only may happen is mostly for debugging.
                is_inner = subject == "fields" or (subject == "prints" and not certain)
                minor = subject in ("prints", "getters") and not certain
                yield Fact("changes", subject, text, certain=certain, internal=is_inner, minor=minor)


def _is_side_effect(field: Term, behaviour: Behaviour, namer: Namer) -> bool:
    """Whether a getter shows a change that the method's heading does not announce, nor another fact."""
    method = namer.member.method
    if not field.shown.endswith("()") or any(each.value == field for each in behaviour.returns):
        return False
    value = dict(behaviour.leaves).get(field)
    if value and (value.kind in CONSTANTS or (value.kind == "parameter" and len(behaviour.leaves) == 1)):
        return False
    heading = " ".join([method.name, *(each.name for each in method.parameters)]).lower()
    words = in_words(field.shown.removeprefix("get")) or [field.name]
    return not all(word.lower().removesuffix("s") in heading for word in words if word != "is")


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
                if is_replaced and default.kind != "null" and (named := _default_noun(default, namer)):
                    when = f"`{given.shown}` is `null`"
                    yield Fact("changes", "default", f"Uses {named} if {when}.", when)


def _default_noun(value: Term, namer: Namer) -> str | None:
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
    if 0 < len(left) <= _MOST_LEFT and not (is_new and behaviour.delegation):
        opening = "At first" if is_new else "Afterwards"
        yield Fact("changes", "leaves", f"{opening}, {listed(left)}.")
