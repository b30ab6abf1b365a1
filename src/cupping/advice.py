"""What to do about a finding: `advise(source, finding)`, and the records that it gives."""

from collections.abc import Iterable
from typing import Any

from cupping.index import BuiltTables, FileTables, Table
from cupping.java import SourceFile
from cupping.refactoring.naming import Namer
from cupping.refactoring.records import (
    Advice,
    Extraction,
    Flattened,
    Member,
    MemberGroup,
    ParameterGroup,
    TagFix,
    Variable,
)
from cupping.smells import SMELLS, Finding
from cupping.smells.smell import AdviceContext, Adviser, Rules

__all__ = [
    "Advice",
    "Extraction",
    "Flattened",
    "Member",
    "MemberGroup",
    "Namer",
    "ParameterGroup",
    "Rules",
    "TagFix",
    "Variable",
    "advise",
    "adviser_of",
    "joint_advice",
    "tables_for_advice",
]


def advise(
    source: SourceFile,
    finding: Finding,
    *,
    tables: BuiltTables | None = None,
    namer: Namer | None = None,
    rules: Rules | None = None,
) -> tuple[Advice, ...]:
    """What to do about one of a file's findings. Often there is nothing safe to say.

    Without `tables` and `namer`, advice knows only this file, and a range is named only by the comment above
    it. Without `rules`, it aims at the default limits.
    """
    adviser, declaration = adviser_of(finding), source.named_at(finding.line, finding.column)
    if not adviser or not isinstance(declaration, SMELLS[finding.smell].subjects):
        return ()
    context = AdviceContext(source, FileTables(source, tables), namer, rules or Rules(SMELLS, {}))
    return tuple(adviser.advise(declaration, context))


def joint_advice(
    source: SourceFile, findings: list[Finding], rules: Rules, tables: BuiltTables | None, namer: Namer | None
) -> tuple[Advice, ...]:
    """For all the findings of one declaration. An adviser that several smells share is asked once."""
    distinct = {adviser_of(each): each for each in findings}.values()
    return tuple(
        advice
        for each in distinct
        for advice in advise(source, each, tables=tables, namer=namer, rules=rules)
    )


def tables_for_advice(findings: Iterable[Finding]) -> list[Table[Any, Any]]:
    return [table for each in findings if (adviser := adviser_of(each)) for table in adviser.needs]


def adviser_of(finding: Finding) -> Adviser | None:
    """A learned smell has none, unless it has the name of a built-in one."""
    return SMELLS[finding.smell].adviser if finding.smell in SMELLS else None
