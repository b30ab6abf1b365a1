"""The ways in which a smell is judged: by a limit, by a fitted model, by a list of faults, or by site."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from cupping.index import BuiltTables, FileTables, Table
from cupping.java import Declared, Method, Type
from cupping.java.measuring.gauges import Gauge
from cupping.java.text import Text
from cupping.smells.model import Model, Severity, shipped_models

_Subject = TypeVar("_Subject", bound=Declared)

# A measure that is not here is shown as its name and value.
_WORDING = {
    "lines": "{} line[s]",
    "parameters": "{} parameter[s]",
    "characters": "{} character[s] of code",
    "cognitive": "cognitive complexity {}",
    "types_used": "{} type[s] used",
    "logic_lines": "{} line[s] of logic",
    "methods_called": "{} method[s] called",
    "longest_method": "{} line[s] in its longest method",
    "accessors": "{} plain accessor[s]",
    "exposed_fields": "{} exposed field[s]",
    "data_percent": "{}% of members are data",
}


class Verdict(NamedTuple):
    """`details` is the part of the message after the smell's title. The rest is as in `Assessment`."""

    measures: Mapping[str, int]
    severity: Severity | None
    details: str
    limit: int | None
    model: Model | None = None
    score: float | None = None
    lines: tuple[int, int] | None = None


class Check(ABC, Generic[_Subject]):
    """`counted` names the measure that a limit applies to, and that a baseline follows.

    A `limit` argument is the one from the settings, if any. `needs` are the tables that the check asks for.
    """

    counted: str
    needs: tuple[Table[Any, Any], ...] = ()

    @abstractmethod
    def suspects(
        self, declarations: Sequence[_Subject], limit: int | None, tables: FileTables
    ) -> list[_Subject]:
        """Every declaration that has the smell, and few others. It is asked of every file, so it is quick."""

    @abstractmethod
    def verdict(self, declaration: _Subject, limit: int | None, tables: FileTables) -> Verdict:
        """How a declaration stands, suspect or not."""

    def rules_out(self, built: BuiltTables) -> bool:
        """Whether a file's tables already show that it is readable and has no finding."""
        return False

    def verdicts(self, declaration: _Subject, limit: int | None, tables: FileTables) -> list[Verdict]:
        """Several, if the smell can be at several places in one declaration."""
        return [self.verdict(declaration, limit, tables)]

    def code_at(self, declaration: _Subject, lines: tuple[int, int]) -> str:
        """The code by which a baseline knows a finding on some of a declaration's lines."""
        return "\n".join(declaration.text.written_lines(range(lines[0], lines[1] + 1)))

    def measure(self, declaration: Method | Type) -> int:
        return declaration.gauge.value(self.counted)

    def exemption(self, declaration: _Subject, limit: int | None) -> str | None:
        """A reason to leave a declaration alone that depends on how it is judged."""
        return None


class Limit(Check[Method | Type]):
    """A finding is a measure over the limit, and from twice the limit it is major.

    `counted` is one of the measures in docs/measures.md, or else the name of what `count` gives.
    """

    def __init__(self, counted: str, limit: int, count: Callable[[Any], int] | None = None) -> None:
        self.counted, self.limit, self._count = counted, limit, count

    def suspects(
        self, declarations: Sequence[Method | Type], limit: int | None, tables: FileTables
    ) -> list[Method | Type]:
        limit, counted = self.limit if limit is None else limit, self.counted
        if not self._count:
            declarations = [each for each in declarations if each.gauge.ceiling(counted) > limit]
        return [each for each in declarations if self.measure(each) > limit]

    def verdict(self, declaration: Method | Type, limit: int | None, tables: FileTables) -> Verdict:
        limit, measure = self.limit if limit is None else limit, self.measure(declaration)
        severity: Severity | None = None
        if measure > limit:
            severity = "major" if measure >= 2 * limit else "minor"
        details = f"{_worded(self.counted, measure)} (limit {limit})"
        return Verdict({self.counted: measure}, severity, details, limit)

    def measure(self, declaration: Method | Type) -> int:
        return self._count(declaration) if self._count else super().measure(declaration)


class Fitted(Check[Method | Type]):
    """The model of this name in `models.json` decides, unless the settings give a limit for `counted`.

    `spares` gives the reason why the model, though not a limit, must leave a declaration alone. Where
    `lenient` holds, the score gives no more than a hint.
    """

    def __init__(
        self,
        model: str,
        counted: str,
        spares: Callable[[Any], str | None] = lambda _: None,
        lenient: Callable[[Any], bool] = lambda _: False,
    ) -> None:
        self._model, self.counted, self._spares, self._lenient = model, counted, spares, lenient

    def exemption(self, declaration: Method | Type, limit: int | None) -> str | None:
        return self._spares(declaration) if limit is None else None

    def suspects(
        self, declarations: Sequence[Method | Type], limit: int | None, tables: FileTables
    ) -> list[Method | Type]:
        if limit is not None:
            return Limit(self.counted, limit).suspects(declarations, limit, tables)
        model = shipped_models()[self._model]
        bounded, least, _ = model.bounds
        possible = [each for each in declarations if each.gauge.ceiling(bounded) >= least]
        # With a negative weight, too high an estimate of a measure would give too low a score.
        if min(model.weights.values(), default=0) < 0:
            return possible
        return [each for each in possible if _may_score(model, each.gauge)]

    def verdict(self, declaration: Method | Type, limit: int | None, tables: FileTables) -> Verdict:
        if limit is not None:
            return Limit(self.counted, limit).verdict(declaration, limit, tables)
        model = shipped_models()[self._model]
        measures = {name: declaration.gauge.value(name) for name in (self.counted, *model.measures)}
        shown = (_worded(name, value) for name, value in measures.items() if value or name == self.counted)
        severity = model.severity(measures, self._lenient(declaration))
        return Verdict(measures, severity, ", ".join(shown), None, model, model.score(measures))

    def is_reported(
        self, measures: Mapping[str, int], limit: int | None, like: Method | Type | None, hints: bool
    ) -> bool:
        """For code that is not written yet, and would be a new version of `like`, if any."""
        if limit is not None:
            return measures[self.counted] > limit
        severity = shipped_models()[self._model].severity(measures, bool(like and self._lenient(like)))
        return severity == "major" or (hints and severity == "minor")


class Faults(Check[Method | Type]):
    """`faults` words each thing that is wrong with a declaration. Any fault is a minor finding.

    A limit from the settings is the number of faults that are allowed. A smell that spans files names its
    tables in `needs`, and `faults` gets them from its second argument.
    """

    def __init__(
        self,
        counted: str,
        faults: Callable[[Any, FileTables], list[str]],
        needs: tuple[Table[Any, Any], ...] = (),
    ) -> None:
        self.counted, self._faults, self.needs = counted, faults, needs

    def suspects(
        self, declarations: Sequence[Method | Type], limit: int | None, tables: FileTables
    ) -> list[Method | Type]:
        return [each for each in declarations if self._faults(each, tables)]

    def verdict(self, declaration: Method | Type, limit: int | None, tables: FileTables) -> Verdict:
        faults, allowed = self._faults(declaration, tables), limit or 0
        severity: Severity | None = "minor" if len(faults) > allowed else None
        return Verdict({self.counted: len(faults)}, severity, "; ".join(faults), allowed)


class Site(NamedTuple):
    """One occurrence of a smell. `lines` are its first and last, unless it is the whole declaration."""

    details: str
    measure: int
    lines: tuple[int, int] | None = None
    severity: Severity = "minor"


class Sites(Check[Declared]):
    """Each of the `sites` is a finding of its own, unless a limit in the settings allows its measure.

    `sieve` rules out most files at a glance, and `code` replaces `code_at`. `needs` is as in `Faults`.
    """

    def __init__(
        self,
        counted: str,
        sites: Callable[[Any, FileTables], list[Site]],
        *,
        sieve: Callable[[Text], bool] = lambda _: True,
        code: Callable[[Any, tuple[int, int]], str] | None = None,
        needs: tuple[Table[Any, Any], ...] = (),
    ) -> None:
        self.counted, self._sites, self._sieve, self._code, self.needs = counted, sites, sieve, code, needs

    def suspects(
        self, declarations: Sequence[Declared], limit: int | None, tables: FileTables
    ) -> list[Declared]:
        if not declarations or not self._sieve(declarations[0].text):
            return []
        return [each for each in declarations if self._sites(each, tables)]

    def verdict(self, declaration: Declared, limit: int | None, tables: FileTables) -> Verdict:
        return self.verdicts(declaration, limit, tables)[0]

    def verdicts(self, declaration: Declared, limit: int | None, tables: FileTables) -> list[Verdict]:
        allowed = limit or 0
        return [
            Verdict(
                {self.counted: measure},
                severity if measure > allowed else None,
                details,
                allowed,
                lines=lines,
            )
            for details, measure, lines, severity in self._sites(declaration, tables) or [Site("", 0)]
        ]

    def code_at(self, declaration: Declared, lines: tuple[int, int]) -> str:
        return (self._code or super().code_at)(declaration, lines)


def _may_score(model: Model, gauge: Gauge) -> bool:
    """Whether the model could give a finding.

    It starts from each measure's quick upper bound, and works out the real values one by one only while a
    finding is still possible.
    """
    needed = model.measures
    measures = {measure: gauge.ceiling(measure) for measure in needed}
    if not model.severity(measures):
        return False
    for measure in needed:
        if (value := gauge.value(measure)) < measures[measure]:
            measures[measure] = value
            if not model.severity(measures):
                return False
    return True


def _worded(measure: str, value: int) -> str:
    wording = _WORDING.get(measure, measure.replace("_", " ") + " {}")
    return wording.format(value).replace("[s]", "" if value == 1 else "s")
