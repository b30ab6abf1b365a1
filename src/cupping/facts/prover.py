"""The facts of a method."""

import re
from collections.abc import Iterator
from pathlib import Path

from cupping.facts.changing import changing_facts
from cupping.facts.english import code, listed
from cupping.facts.fact import Fact
from cupping.facts.naming import Namer
from cupping.facts.returning import returning_facts
from cupping.facts.throwing import catching_facts, throwing_facts
from cupping.index import ProjectIndex
from cupping.java import Method, SourceFile
from cupping.java.behaviour import Analysis, Behaviour
from cupping.java.behaviour.terms import ON_PARAMETER, Term

_DEPRECATED = "not to be used in new code"
_SINCE = re.compile(r'since\s*=\s*"([\w. -]+)"')
_FOR_REMOVAL = re.compile(r"forRemoval\s*=\s*true")


class Prover:
    """Follows calls into the files of `index`, or without one stays within a method's own file.

    The folders whose Java files the answers depend on are added to `consulted`. Only `refresh` makes it
    notice that one has changed.
    """

    def __init__(self, index: ProjectIndex | None = None, consulted: set[Path] | None = None) -> None:
        self.analysis = Analysis(index.source, index.files_in) if index else Analysis()
        self.consulted = set() if consulted is None else consulted

    def refresh(self) -> None:
        self.analysis.forget()

    def facts(self, source: SourceFile, method: Method) -> list[Fact]:
        member = self.analysis.member(source, method)
        project = self.analysis.project
        project.consulted = self.consulted
        behaviour, namer = self.analysis.behaviour(member), Namer(member)
        results = [*returning_facts(behaviour, namer), *throwing_facts(behaviour, namer)]
        return [
            *_delegation(behaviour, namer),
            *changing_facts(behaviour, namer),
            *catching_facts(behaviour, member, results),
            *results,
            *_status(method),
        ]


def _delegation(behaviour: Behaviour, namer: Namer) -> Iterator[Fact]:
    if not behaviour.delegation or not behaviour.delegation.is_overload:
        return
    name, arguments, _, is_visible = behaviour.delegation
    filled = [(parameter, value) for parameter, value in arguments if value.kind != "parameter"]
    values = [None if _is_internal(value) else namer.noun(value) for _, value in filled]
    other = "another constructor" if namer.member.method.is_constructor else f"another `{name}`"
    callee = code(f"{name}({', '.join(parameter for parameter, _ in arguments)})") or other
    given = [
        f"{value} for `{parameter}`" for (parameter, _), value in zip(filled, values, strict=True) if value
    ]
    text = f"Calls {callee} with {listed(given)}." if given else f"Calls {callee}."
    yield Fact("delegates", name, text, internal=not is_visible or not given, minor=not given)


def _is_internal(value: Term) -> bool:
    """A value that is computed from an argument, or read from a private field, is not shown as a default."""
    return bool(value.flags & ON_PARAMETER and value.kind != "size") or (
        value.kind == "field" and not value.shown
    )


def _status(method: Method) -> Iterator[Fact]:
    for annotation in method.annotations:
        if annotation.name == "Deprecated":
            since = _SINCE.search(annotation.arguments)
            details = [f"since {since[1]}"] if since else []
            details += (
                ["to be removed in a later version"] if _FOR_REMOVAL.search(annotation.arguments) else []
            )
            phrase = ", and ".join(details)
            text = f"Deprecated{' ' if since else ', and ' if details else ''}{phrase}."
            yield Fact("status", "deprecated", text, phrase=phrase or _DEPRECATED, minor=True)
            return
