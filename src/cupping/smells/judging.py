"""Judges a file's declarations by each smell."""

from collections.abc import Collection, Mapping, Sequence

from cupping.index import BuiltTables, FileTables
from cupping.java import Declared, Field, Initializer, Method, SourceFile, Type
from cupping.smells.registry import SMELLS
from cupping.smells.smell import Assessment, Finding, Smell


def find(
    source: SourceFile, selected: Collection[str], limits: Mapping[str, int], built: BuiltTables | None = None
) -> list[Finding]:
    """The findings of the selected smells in source order. A limit replaces a smell's default or model."""
    if source.generated:
        return []
    tables = FileTables(source, built)
    kinds: dict[type, Sequence[Declared]] = {
        Method: source.methods,
        Initializer: source.initializers,
        Type: source.types,
        Field: source.fields,
    }
    findings: list[Finding] = []
    for smell in SMELLS.values():
        if smell.name not in selected:
            continue
        limit = limits.get(smell.name)
        for subject in smell.subjects:
            for declaration in smell.check.suspects(kinds[subject], limit, tables):
                assessments = _assess(smell, declaration, limit, tables)
                findings += (each.finding(source, declaration) for each in assessments if each.reported)
    return sorted(findings, key=lambda finding: (finding.line, finding.column))


def assess(
    declaration: Declared, limits: Mapping[str, int], tables: FileTables | None = None
) -> list[Assessment]:
    """How a declaration stands against each smell of its kind."""
    return [
        assessment
        for smell in SMELLS.values()
        if type(declaration) in smell.subjects
        for assessment in _assess(smell, declaration, limits.get(smell.name), tables or FileTables(None))
    ]


def _assess(smell: Smell, declaration: Declared, limit: int | None, tables: FileTables) -> list[Assessment]:
    exemption = smell.why_exempt(declaration, limit)
    return [
        Assessment(
            smell=smell.name,
            measure=verdict.measures[smell.check.counted],
            measures=verdict.measures,
            limit=verdict.limit,
            model=verdict.model,
            score=verdict.score,
            severity=verdict.severity,
            exemption=exemption,
            message=f"`{declaration.name}` {smell.title}: {verdict.details}" if verdict.severity else "",
            lines=verdict.lines,
        )
        for verdict in smell.check.verdicts(declaration, limit, tables)
    ]
