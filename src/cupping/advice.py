"""What to do about a finding: `advise(source, finding)`, and the records that it gives."""

from collections.abc import Iterable
from typing import Any

from cupping.index import BuiltTables, FileTables, Table
from cupping.java import SourceFile
from cupping.refactoring.naming import Namer
from cupping.refactoring.records import (
    Advice,
    Extraction,
    Member,
    MemberGroup,
    ParameterGroup,
    TagFix,
    Variable,
)
from cupping.smells import SMELLS, Finding
from cupping.smells.smell import AdviceContext, Adviser

__all__ = [
    "Advice",
    "Extraction",
    "Member",
    "MemberGroup",
    "Namer",
    "ParameterGroup",
    "TagFix",
    "Variable",
    "advise",
    "joint_advice",
    "tables_for_advice",
]


def advise(
    source: SourceFile, finding: Finding, *, tables: BuiltTables | None = None, namer: Namer | None = None
) -> tuple[Advice, ...]:
    """What to do about one of a file's findings. Often there is nothing safe to say.

    Without `tables`, advice knows only this file. Without `namer`, a range is named only by the comment above
    it.
    """
    adviser, declaration = _adviser(finding), source.named_at(finding.line, finding.column)
    if not adviser or not isinstance(declaration, SMELLS[finding.smell].subjects):
        return ()
    return tuple(adviser.advise(declaration, AdviceContext(source, FileTables(source, tables), namer)))


def joint_advice(
    source: SourceFile, findings: list[Finding], tables: BuiltTables | None, namer: Namer | None
) -> tuple[Advice, ...]:
    """For all the findings of one declaration. An adviser that several smells share is asked once."""
    distinct = {_adviser(each): each for each in findings}.values()
    return tuple(advice for each in distinct for advice in advise(source, each, tables=tables, namer=namer))


def tables_for_advice(findings: Iterable[Finding]) -> list[Table[Any, Any]]:
    return [table for each in findings if (adviser := _adviser(each)) for table in adviser.needs]


def _adviser(finding: Finding) -> Adviser | None:
    """A learned smell has none, unless it has the name of a built-in one."""
    return SMELLS[finding.smell].adviser if finding.smell in SMELLS else None
