"""What every smell is made of, and what it says of a declaration."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cupping.index import FileTables, Table
from cupping.java import Declared, SourceFile
from cupping.smells.checks import Check
from cupping.smells.model import Model, Severity

if TYPE_CHECKING:
    from cupping.refactoring.naming import Namer
    from cupping.refactoring.records import Advice


class Rules(NamedTuple):
    """The smells that a file is checked for, and the limits that replace their defaults."""

    selected: Collection[str]
    limits: Mapping[str, int]


class AdviceContext(NamedTuple):
    """What an adviser may use besides its declaration. `namer` is None where no summarizer is loaded."""

    source: SourceFile
    tables: FileTables
    namer: "Namer | None"
    rules: Rules


class Adviser(NamedTuple):
    """`advise` says what to do about a declaration that has the smell. `needs` are the tables it asks for.

    It imports what it uses from `cupping.refactoring` when it is called, so that `check` starts quickly.
    """

    advise: Callable[[Any, AdviceContext], Iterable["Advice"]]
    needs: tuple[Table[Any, Any], ...] = ()


@dataclass(frozen=True)
class Smell:
    """A kind of finding. Each is defined in a module of its own, which `registry` names."""

    name: str
    subjects: tuple[type[Declared], ...]
    check: Check[Any]
    title: str  # What follows the declaration's name in a message.
    rule: str  # The text of `cupping rule`, in Markdown.
    default: bool = True  # If false, it is looked for only when it is selected.
    in_overviews: bool = False  # If true, the report looks for it even though it is no default.
    exemption: Callable[[Any], str | None] = lambda _: None  # The reason to leave a declaration alone.
    other_names: str = ""  # PMD's, Checkstyle's and Sonar's rules for it, whose suppressions are honoured.
    adviser: Adviser | None = None
    remedy: str = ""  # One sentence on what to do, for where there is no advice.

    def why_exempt(self, declaration: Declared, limit: int | None) -> str | None:
        if declaration.generated:
            return "it is generated"
        return self.exemption(declaration) or self.check.exemption(declaration, limit)


@dataclass(frozen=True)
class Place:
    """Some whole lines of a file."""

    path: Path
    line: int
    end_line: int


@dataclass(frozen=True)
class Finding:
    """A smell in one declaration, placed at its name.

    `measures` caused the finding, and `measure` is the one that says how bad it is. `signature` names the
    declaration whatever its place and format. A `hint` is a fitted model's minor finding, which `check`
    leaves out by default. `before` is the earlier `measure` of an old finding that has grown.
    If the smell is in only a part of the declaration, that part is the first of its `places`.
    """

    path: Path
    line: int
    column: int
    name: str
    smell: str
    severity: Severity
    message: str
    measure: int
    measures: Mapping[str, int]
    signature: str
    hint: bool = field(default=False, kw_only=True)
    before: int | None = field(default=None, kw_only=True)
    places: tuple[Place, ...] = field(default=(), kw_only=True)

    @property
    def lines(self) -> tuple[int, int] | None:
        """The first and last of its own place."""
        return (self.places[0].line, self.places[0].end_line) if self.places else None

    def is_on(self, declaration: Declared) -> bool:
        return (self.line, self.column) == (declaration.line, declaration.column)


@dataclass(frozen=True)
class Assessment:
    """How a declaration stands against one smell, whether or not it is reported.

    A plain `limit` decides, or a fitted `model`, whose `score` is a finding from 0 up, or else a learned
    detector. Without the smell, `severity` is None and `message` is empty. `exemption` says why the
    declaration is not reported in any case. `lines` are as in `Finding`.
    """

    smell: str
    measure: int
    measures: Mapping[str, int]
    limit: int | None
    model: Model | None
    score: float | None
    severity: Severity | None
    exemption: str | None
    message: str
    lines: tuple[int, int] | None = None

    @property
    def reported(self) -> bool:
        return self.severity is not None and self.exemption is None

    def finding(self, source: SourceFile, declaration: Declared) -> Finding:
        assert self.severity
        return Finding(
            path=source.path,
            line=declaration.line,
            column=declaration.column,
            name=declaration.name,
            smell=self.smell,
            severity=self.severity,
            message=self.message,
            measure=self.measure,
            measures=self.measures,
            signature=declaration.signature,
            hint=self.model is not None and self.severity == "minor",
            places=(Place(source.path, *self.lines),) if self.lines else (),
        )
