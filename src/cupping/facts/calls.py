"""What a method calls in its project, and who calls it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from cupping.errors import SourceError
from cupping.index import ProjectIndex
from cupping.java import Method, SourceFile, load
from cupping.java.behaviour import Analysis
from cupping.java.behaviour.call_sites import call_sites
from cupping.java.behaviour.classes import Member


@dataclass(frozen=True)
class Related:
    """A callee with the line of its name, or a caller with the line of its call.

    `through` names the supertype whose method the caller calls, where this one may run in its place.
    """

    path: Path
    line: int
    name: str
    through: str | None = None


def callees(source: SourceFile, method: Method, index: ProjectIndex) -> list[Related]:
    member = Analysis(index.source, index.files_in).member(source, method)
    called = dict.fromkeys(callee for _, callee in call_sites(member))
    return [Related(each.owner.file.source.path, each.method.line, _label(each)) for each in called]


def callers(
    source: SourceFile, method: Method, index: ProjectIndex, paths: Iterable[Path]
) -> Iterator[Related]:
    """Those in the files at `paths`, which may be under other source roots."""
    analysis = Analysis(index.source, index.files_in)
    target = analysis.member(source, method)
    analysis.other_root = target.owner.file.root
    analysis.forget()
    words = (method.name.encode(), *((b"this", b"super") if method.is_constructor else ()))
    overridden = _overridden(target)
    for path in paths:
        try:
            if method.name.isascii() and words[0] not in load(path):
                continue
            file = index.source(path)
        except SourceError:
            continue
        for each in file.methods:
            if any(word in each.masked_body for word in words):
                caller = analysis.member(file, each)
                for line, callee in call_sites(caller):
                    signature = callee.method.signature
                    if signature == method.signature or signature in overridden:
                        yield Related(path, line, _label(caller), overridden.get(signature))


def _overridden(member: Member) -> dict[str, str]:
    """The signatures of the methods that it overrides, each with its type's name."""
    method = member.method
    if method.is_constructor or method.modifiers & {"static", "private"}:
        return {}
    types = [each.name for each in member.owner.parameter_types(method)]
    return {
        other.signature: owner.type.name
        for owner in member.owner.lineage()[1:]
        for other in owner.methods.get(method.name, ())
        if len(other.parameters) == len(types)
        and all(
            theirs.name == own or theirs.name in owner.type.type_parameters
            for theirs, own in zip(owner.parameter_types(other), types, strict=True)
        )
    }


def _label(member: Member) -> str:
    owner = next((each.type.name for each in member.owner.enclosing() if each.type.name), "")
    types = ", ".join(each.name for each in member.owner.parameter_types(member.method))
    name = f"new {owner}" if member.method.is_constructor else f"{owner}.{member.method.name}"
    return f"{name.removeprefix('.')}({types})"
