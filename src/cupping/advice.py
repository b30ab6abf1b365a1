"""What to do about a finding: `advise(source, finding)`, and the records that it gives."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from cupping.java import Method, SourceFile, Type
from cupping.refactoring.extraction import extractions
from cupping.refactoring.members import member_groups
from cupping.refactoring.naming import Namer
from cupping.refactoring.parameters import ParameterIndex, ParameterList, parameter_lists
from cupping.refactoring.records import (
    Advice,
    Extraction,
    Member,
    MemberGroup,
    ParameterGroup,
    TagFix,
    Variable,
)
from cupping.smells import Finding
from cupping.smells.stale_doc import tag_fixes

__all__ = [
    "Advice",
    "Extraction",
    "Member",
    "MemberGroup",
    "Namer",
    "ParameterGroup",
    "ParameterIndex",
    "ParameterList",
    "TagFix",
    "Variable",
    "advise",
    "parameter_lists",
]

_Declared = TypeVar("_Declared", Method, Type)


def advise(
    source: SourceFile,
    finding: Finding,
    *,
    parameters: ParameterIndex | None = None,
    namer: Namer | None = None,
) -> tuple[Advice, ...]:
    """What to do about one of a file's findings. Often there is nothing safe to say.

    Without `parameters`, a long list is compared with the others of its own file. Without `namer`, a
    range is named only by the comment above it.
    """
    method, type_ = _at(source.methods, finding), _at(source.types, finding)
    if method and finding.smell in ("long-method", "complex-method"):
        ranges = extractions(method)
        return tuple(_with_free_names(namer.named(source, method, ranges) if namer else ranges, method.owner))
    if type_ and finding.smell == "god-class":
        return tuple(member_groups(type_))
    if (declaration := method or type_) and finding.smell == "stale-doc":
        return tuple(tag_fixes(declaration))
    if method and finding.smell == "long-parameter-list":
        return tuple((parameters or ParameterIndex(parameter_lists(source))).groups(method))
    return ()


def _with_free_names(ranges: list[Extraction], owner: Type) -> Iterator[Extraction]:
    taken = {name for name, _ in owner.overloads} if any(each.name for each in ranges) else set()
    for each in ranges:
        yield replace(each, name=None) if each.name in taken else each
        taken.add(each.name or "")


def _at(declarations: Sequence[_Declared], finding: Finding) -> _Declared | None:
    place = (finding.line, finding.column)
    at = bisect_left(declarations, place, key=lambda each: (each.line, each.column))
    return next((each for each in declarations[at : at + 1] if (each.line, each.column) == place), None)
