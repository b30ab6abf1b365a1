"""What a method returns, and when."""

from collections.abc import Iterator

from cupping.facts.conditions import worded
from cupping.facts.fact import Fact
from cupping.facts.naming import Namer
from cupping.java.behaviour import Behaviour
from cupping.java.behaviour.callees import is_nullable
from cupping.java.behaviour.known_types import PRIMITIVES
from cupping.java.behaviour.logic import Case, is_null
from cupping.java.behaviour.outcomes import EVENTS
from cupping.java.behaviour.terms import (
    ANYTHING,
    CONSTANTS,
    CONTAINER,
    FALSE,
    MAYBE,
    NEVER_NULL,
    NULL,
    TRUE,
    Term,
)

AMONG_OTHERS = ", among other cases"
_MOST_SPECIAL_VALUES = 3
_LONGEST_MEANING = 110
Values = dict[Term, list[Case]]


def returning_facts(behaviour: Behaviour, namer: Namer) -> Iterator[Fact]:
    method = namer.member.method
    if method.return_type in ("", "void", "Void"):
        return
    values: Values = {}
    for exit_ in behaviour.returns:
        value = exit_.value
        is_known_null = value.kind == "parameter" and is_null(value) in exit_.when
        values.setdefault(NULL if is_known_null else value, []).append(exit_.when)
    if len(values) == 1 and (only := next(iter(values))).kind in CONSTANTS | {"empty"}:
        if named := namer.noun(only):
            phrase = f"always {named}" + (", unless overridden" if namer.member.is_overridable else "")
            yield Fact("returns", _subject(only), f"Always returns {named}.", phrase=phrase, minor=True)
    elif method.return_type == "boolean":
        yield from _truth(values, namer) if method.name != "equals" else ()
    elif values:
        yield from _identity(values, behaviour, namer)
        yield from _special_values(values, namer)
        if method.return_type in PRIMITIVES:
            return
        if NULL in values:
            yield _null(values, namer)
        elif is_nullable(namer.member):
            yield Fact("returns", "null", "May return `null`.", "", False, "may be `null`", minor=True)
        elif all(_is_object(each) for each in values):
            yield Fact("returns", "not-null", "Never returns `null`.", phrase="never `null`", minor=True)


def _is_object(value: Term) -> bool:
    return value.kind in NEVER_NULL and value.kind != "constant"


def _is_event(cases: list[Case]) -> bool:
    return any(literal.kind in EVENTS for case in cases if MAYBE not in case for literal in case)


def _is_simple(condition: str) -> bool:
    """Part of an answer is only worth reading if it is short."""
    return len(condition) <= _LONGEST_MEANING and " and " not in condition


def _others(complete: bool) -> str:
    """A reader takes a result's only stated condition for the whole story."""
    return "" if complete else AMONG_OTHERS


def _subject(value: Term) -> str:
    if value.kind == "empty" or value[:2] == ("string", ""):
        return "empty"
    return {"null": "null", "parameter": "argument"}.get(value.kind, "constant")


def _truth(values: Values, namer: Namer) -> Iterator[Fact]:
    """What a boolean result means, if that can be worded in full. Otherwise, simple cases of each answer."""
    yes, no = (worded(values.get(value, ()), namer) for value in (TRUE, FALSE))
    whole = [
        each
        for each in (yes, no)
        if each.complete and 0 < len(each.text) <= _LONGEST_MEANING and ANYTHING not in values
    ]
    best = min(whole, key=lambda each: len(each.text) * (1 if each is yes else 1.5), default=None)
    if best:
        answer, other = ("true", "false") if best is yes else ("false", "true")
        phrase = f"`{answer}` if {best.text}, otherwise `{other}`"
        is_one_test = len(values[TRUE]) == len(values[FALSE]) == 1
        yield Fact("returns", "meaning", f"Returns {phrase}.", best.text, True, phrase, minor=is_one_test)
        return
    for answer, (when, certain, complete) in (("true", yes), ("false", no)):
        if (
            certain
            and when
            and _is_simple(when)
            and not _is_event(values.get(TRUE if answer == "true" else FALSE, []))
        ):
            phrase = f"`{answer}` if {when}{_others(complete)}"
            yield Fact("returns", answer, f"Returns {phrase}.", when, True, phrase)


def _null(values: Values, namer: Namer) -> Fact:
    cases = values[NULL]
    when, certain, complete = worded(cases, namer)
    minor = all(case and case[-1].kind == "unset" for case in cases)
    if not certain or not when or not (complete or _is_simple(when)):
        return Fact("returns", "null", "May return `null`.", "", False, "may be `null`", minor=minor)
    phrase = f"`null` if {when}{_others(complete)}"
    return Fact("returns", "null", f"Returns {phrase}.", when, True, phrase, minor=minor)


def _special_values(values: Values, namer: Namer) -> Iterator[Fact]:
    """Constants and arguments that are returned in special cases. With too many, none is listed."""
    special = [
        value for value in values if value.kind in CONSTANTS | {"empty", "parameter"} and value != NULL
    ]
    if len(special) > _MOST_SPECIAL_VALUES or len(values) == 1:
        return
    for value in special:
        when, certain, complete = worded(values[value], namer)
        if certain and 0 < len(when) <= _LONGEST_MEANING and (named := namer.noun(value)):
            is_repeated = value.kind == "parameter" and named in when
            phrase = f"{named} itself if {when}" if is_repeated else f"{named} if {when}"
            phrase += _others(complete)
            yield Fact("returns", _subject(value), f"Returns {phrase}.", when, True, phrase)


def _identity(values: Values, behaviour: Behaviour, namer: Namer) -> Iterator[Fact]:
    """Which object the usual result is."""
    usual = [value for value in values if value.kind not in ("null", "empty")]
    if lazy := _created_once(usual, values, behaviour):
        yield lazy
    if len(usual) != 1:
        return
    value, is_always = usual[0], len(values) == 1
    source = value.parts[0] if value.parts else None
    of = f" of `{source.shown}`" if source and source.kind == "parameter" else ""
    if value.kind == "this":
        subject, phrase = "this", namer.this
    elif value.kind == "parameter" and is_always:
        subject, phrase = "argument", f"`{value.shown}` itself"
    elif value.kind == "copy":
        subject, phrase = "copy", f"a copy{of}"
    elif value.kind == "view":
        is_live = source and source.kind in ("field", "parameter")
        subject, phrase = "view", f"an unmodifiable {f'view{of}' if is_live else value.name}"
    elif value.kind == "frozen":
        subject, phrase = "copy", f"an unmodifiable {f'copy{of}' if source else value.name}"
    elif value.kind == "field" and value.flags & CONTAINER and namer.is_own(value):
        subject, phrase = "field", f"the internal {namer.container(value)}, not a copy"
    elif value.kind == "new" and (named := namer.noun(value)):
        subject, phrase = "new", named
    else:
        return
    text = f"Returns {phrase}." if is_always else f"Returns {phrase}, unless it is empty or `null`."
    yield Fact("returns", subject, text, phrase=phrase, minor=subject in ("this", "new", "field"))


def _created_once(usual: list[Term], values: Values, behaviour: Behaviour) -> Fact | None:
    """Recognises lazy creation: the method returns a field, and first fills it if it is null."""
    fields = [value for value in usual if value.kind == "field"]
    if len(fields) != 1 or len(usual) != 2 or NULL in values or fields[0] not in behaviour.assigns:
        return None
    [made] = (value for value in usual if value is not fields[0])
    if made.kind in CONSTANTS or any(MAYBE in case or case != (is_null(fields[0]),) for case in values[made]):
        return None
    return Fact("returns", "cached", "The result is obtained when it is first needed, and then kept.")
