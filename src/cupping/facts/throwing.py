"""What a method throws, and when."""

import re
from collections.abc import Iterator

from cupping.facts.conditions import worded
from cupping.facts.english import listed
from cupping.facts.fact import Fact
from cupping.facts.naming import Namer
from cupping.java.behaviour import Behaviour, Exit
from cupping.java.behaviour.classes import Class, Member, ancestry
from cupping.java.behaviour.expressions import VARIES
from cupping.java.behaviour.known_types import ERROR, RUNTIME, THROWABLE
from cupping.java.behaviour.outcomes import Thrown

_FORMAT = re.compile(r"%[-#\d.$]*[a-zA-Z]|\{\d*\}")
_GAPS = re.compile(r"""(?:\s*(?:\\?["']|[\[(<])?\.\.\.(?:\\?["']|[\])>])?)+""")
_IDENTIFIER = re.compile(r"\b[a-z]+[A-Z_]\w*+(?!\()|\b_\w+")
_UNREACHABLE = re.compile(
    r"(?i)(?:never|not|n't) (?:happen|occur|get here|(?:be )?reach)|unreachable|impossible|\bbug\b"
)
_LONGEST_MESSAGE = 80
# An exception from deeper calls may well be ruled out by something that the walk missed.
_FURTHEST_UNEXPLAINED = 2
# A caller rules these out before it calls, often in a way that the walk cannot follow.
_RULED_OUT = ("IndexOutOfBoundsException", "NoSuchElementException")


def throwing_facts(behaviour: Behaviour, namer: Namer) -> Iterator[Fact]:
    grouped: dict[Thrown, list[Exit]] = {}
    for exit_ in behaviour.throws:
        if exit_.thrown and not _UNREACHABLE.search(exit_.value.name) and not _is_passed_on(exit_):
            grouped.setdefault(exit_.thrown, []).append(exit_)
    for thrown, exits in grouped.items():
        if (name := _spelled(thrown, namer.member)) and (fact := _fact(name, exits, behaviour, namer)):
            yield fact


def catching_facts(behaviour: Behaviour, member: Member, stated: list[Fact]) -> Iterator[Fact]:
    """Those exceptions that the method keeps from its caller, if no other fact speaks of them."""
    said = " ".join([*member.method.throws, *(fact.text for fact in stated)])
    if names := [name for name in behaviour.catches if name not in said and "underlying call" not in said]:
        caught = listed([f"`{name}`" for name in names])
        text = f"Catches {caught} instead of throwing {'it' if len(names) == 1 else 'them'}."
        yield Fact("catches", names[0], text)


def _fact(name: str, exits: list[Exit], behaviour: Behaviour, namer: Namer) -> Fact | None:
    when, certain, _ = worded((each.when for each in exits), namer)
    minor = all(each.implicit for each in exits)
    if certain and not when:
        if behaviour.completes:
            return None
        is_alone = all(each.thrown == exits[0].thrown for each in behaviour.throws)
        phrase = "always" if is_alone else "always, unless another exception comes first"
        return Fact("throws", name, f"Throws `{name}` {phrase}.", phrase=phrase)
    if certain:
        return Fact("throws", name, f"Throws `{name}` if {when}.", when, True, f"if {when}", minor=minor)
    nearest = min(each.distance for each in exits)
    if nearest and (minor or (not when and name.endswith(_RULED_OUT))):
        return None
    if when:
        text, phrase = f"May throw `{name}` if {when}.", f"may be thrown if {when}"
        return Fact("throws", name, text, when, False, phrase, minor=minor)
    if minor or nearest > _FURTHEST_UNEXPLAINED:
        return None
    messages = (_quoted(each, namer.member) for each in sorted(exits, key=lambda each: each.distance))
    if message := next(filter(None, messages), None):
        is_only = len({each.value for each in exits}) == 1
        detail = f"with {'the message' if is_only else 'a message such as'} {message}"
        return Fact("throws", name, f"May throw `{name}`, {detail}.", "", False, f"may be thrown, {detail}")
    if nearest == _FURTHEST_UNEXPLAINED or name == "NullPointerException":  # Mostly a check that cannot fail.
        return None
    return Fact("throws", name, f"May throw `{name}`.", "", False, "may be thrown", minor=True)


def _is_passed_on(exit_: Exit) -> bool:
    """Whether it only throws an exception anew after catching one of the same type."""
    name = exit_.thrown.ancestry[0].rpartition(".")[2] if exit_.thrown else ""
    return any(literal[:2] == ("caught", name) for literal in exit_.when)


def _quoted(exit_: Exit, member: Member) -> str | None:
    """A message that reads as words, and names no variable of the code."""
    if exit_.value.kind not in ("string", "text"):
        return None
    text = _GAPS.sub(f" {VARIES}", _FORMAT.sub(VARIES, exit_.value.name))
    text = re.sub(r"(?<!\.)[.!]$", "", " ".join(text.split()))
    parameters = {each.name for each in member.method.parameters}
    is_plain = re.fullmatch(r"[ -~]+", text) and not re.search(r'[\\"`]', text)
    if not is_plain or len(text) > _LONGEST_MESSAGE or not parameters.issuperset(_IDENTIFIER.findall(text)):
        return None
    return f'"{text}"' if len(re.findall(r"[A-Za-z]{2,}", text)) > 1 else None


def _spelled(thrown: Thrown, member: Member) -> str | None:
    """The name that means the exception in the method's file, if a `@throws` there may have it."""
    names, owner = thrown.ancestry, member.owner
    declared = [owner.typed_as(each) for each in member.method.throws]
    covering = {ancestry(each.resolved)[0] for each in declared}
    is_checked = names[-1] == THROWABLE and RUNTIME not in names
    if ERROR in names or thrown.package not in (None, owner.file.source.package):
        return None
    if (is_checked or member.method.annotated("SneakyThrows")) and covering.isdisjoint(names):
        return None
    simple = names[0].rpartition(".")[2]
    found = owner.type_named(simple)
    if (found.type.signature if isinstance(found, Class) else found) == names[0]:
        return next((each.name for each in declared if each.name == names[0]), simple)
    return names[0] if "." in names[0] and "(" not in names[0] else None
