"""`methods`: lists methods with their measures."""

from pathlib import Path
from typing import Any, NamedTuple

from cupping.java import SourceFile
from cupping.runner.jobs import Job, Target


class MeasuredMethod(NamedTuple):
    """A method or constructor. `owner` names the type that declares it, and is empty for an anonymous one."""

    path: Path
    line: int
    column: int
    end_line: int
    name: str
    owner: str
    constructor: bool
    documented: bool
    lines: int
    statements: int
    parameters: int
    cyclomatic: int
    cognitive: int
    nesting: int


class Listing(Job[MeasuredMethod]):
    def rows(self, target: Target, source: SourceFile) -> list[MeasuredMethod]:
        return [
            MeasuredMethod(
                source.path,
                method.line,
                method.column,
                method.end.line,
                method.name,
                method.owner.name,
                method.is_constructor,
                method.doc_span is not None,
                method.measures.lines,
                method.measures.statements,
                method.measures.parameters,
                method.measures.cyclomatic,
                method.measures.cognitive,
                method.measures.nesting,
            )
            for method in source.methods
        ]

    def to_cache(self, target: Target, rows: list[MeasuredMethod]) -> Any:
        return [row[1:] for row in rows]

    def from_cache(self, path: Path, cached: Any) -> list[MeasuredMethod]:
        return [MeasuredMethod(path, *values) for values in cached]
