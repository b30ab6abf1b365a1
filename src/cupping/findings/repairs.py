"""From a file's findings to repairs that clear them, and bring no new one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from cupping.advice import Advice, Extraction, Namer, TagFix, advise
from cupping.config.settings import Settings
from cupping.edits import Patch
from cupping.errors import SourceError
from cupping.findings.finder import file_findings, worse_than
from cupping.java import Initializer, Method, SourceFile, Type, parse
from cupping.java.lexing import COMMENT, LITERAL
from cupping.refactoring.change import Change
from cupping.refactoring.extraction import steps_of
from cupping.refactoring.planning import NoPlanError, plan
from cupping.refactoring.tags import tag_change
from cupping.smells import Finding
from cupping.smells.registry import REPAIRED
from cupping.smells.splitting import goals

_Step = TypeVar("_Step", bound=Advice)

STALE = "stale-doc"
_CALLED = re.compile(rb"([\w$\x80-\xff]+)\s*\(")
_LITERALS = re.compile(rb"%b{3,}" % LITERAL)


@dataclass(frozen=True)
class Measured:
    name: str
    lines: int
    cognitive: int


@dataclass(frozen=True)
class Fix:
    """The repair of one declaration, placed at its name. `steps` are as `check --advice` gives them.

    For a method that is split, `before` measures it, and `after` it and then its new methods.
    With a `reason`, the declaration is left as it is.
    """

    path: Path
    line: int
    column: int
    name: str
    smells: tuple[str, ...]
    steps: tuple[Advice, ...] = ()
    before: Measured | None = None
    after: tuple[Measured, ...] = ()
    reason: str | None = None

    @property
    def text(self) -> str:
        """One line, with names in backticks."""
        if self.reason:
            return f"`{self.name}` is left as it is, since {self.reason}."
        if not self.before:
            steps = " ".join(each.text.replace(", if its text holds", "") for each in self.steps)
            return f"`{self.name}`: {steps}"
        old, (new, *helpers) = self.before, self.after
        added = ", ".join(f"`{each.name}` ({each.cognitive}, {each.lines} lines)" for each in helpers)
        change = f"complexity {old.cognitive} -> {new.cognitive}, {old.lines} -> {new.lines} lines"
        return f"`{self.name}`: {change}{f'; new: {added}' if added else ''}."


class Repair(NamedTuple):
    fix: Fix
    change: Change | None = None

    def renamed(self, old: str, new: str) -> "Repair":
        host, *helpers = self.fix.after
        after = (host, *(replace(each, name=new) if each.name == old else each for each in helpers))
        steps = tuple(_with_name(each, old, new) for each in self.fix.steps)
        return Repair(
            replace(self.fix, steps=steps, after=after), self.change and self.change.renamed(old, new)
        )

    def declined(self, reason: str) -> "Repair":
        return Repair(replace(self.fix, steps=(), after=(), reason=reason))


def _with_name(step: _Step, old: str, new: str) -> _Step:
    if not isinstance(step, Extraction):
        return step
    within = tuple(_with_name(each, old, new) for each in step.within)
    return replace(step, name=new if step.name == old else step.name, within=within)


def patch_for(content: bytes, settings: Settings, repairs: Iterable[Repair]) -> Patch:
    """Raises `SourceError` if the result is no valid Java, or has lost some of the code."""
    edits = [edit for each in repairs if each.change for edit in each.change.edits()]
    return Patch(content, settings.encoding, settings.java, edits, _keeps_code)


def _keeps_code(before: SourceFile, after: SourceFile) -> None:
    """A last guard against a fault of cupping's own: every call and literal is still there."""

    def contents(source: SourceFile) -> set[bytes]:
        code, data = source.text.code, source.text.data
        literals = (data[found.start() : found.end()] for found in _LITERALS.finditer(code))
        return {*literals, *_CALLED.findall(code.replace(COMMENT, b" "))} - {b"return"}

    if not contents(before) <= contents(after):
        raise SourceError("the fix would lose some of its code, which is a fault in cupping")


class Repairer:
    """`settings` are those under which the findings were made, and `gate` those that `check` would use."""

    def __init__(self, source: SourceFile, settings: Settings, gate: Settings, namer: Namer) -> None:
        self._source, self._settings, self._namer = source, settings, namer
        self._gate = gate._replace(selected=tuple({*gate.selected, *settings.selected}))
        self._taken: set[str] = set()

    def repairs(self, findings: Sequence[Finding]) -> list[Repair]:
        """One for each declaration and kind of repair, in source order. Any of them can be made together."""
        grouped: dict[tuple[int, int, bool], list[Finding]] = defaultdict(list)
        for each in findings:
            if each.smell in REPAIRED:
                grouped[each.line, each.column, each.smell == STALE].append(each)
        repairs = [self._repair(own) for own in grouped.values()]
        if not any(each.change for each in repairs) or not self._objection(repairs):
            return repairs
        checked: list[Repair] = []
        for repair in repairs:
            objection = repair.change and self._objection([*checked, repair])
            checked.append(repair.declined(objection) if objection else repair)
        return checked

    def _repair(self, findings: list[Finding]) -> Repair:
        first = findings[0]
        fix = Fix(first.path, first.line, first.column, first.name, tuple(each.smell for each in findings))
        declaration = self._source.named_at(first.line, first.column)
        try:
            if isinstance(declaration, Method | Type) and first.smell == STALE:
                return self._with_tags_mended(fix, declaration, first)
            if isinstance(declaration, Initializer):
                raise NoPlanError("only methods and constructors are split")
            if isinstance(declaration, Method):
                return self._split(fix, declaration)
            raise NoPlanError("it has changed since it was checked")
        except NoPlanError as error:
            return Repair(fix).declined(str(error))

    def _with_tags_mended(self, fix: Fix, declaration: Method | Type, finding: Finding) -> Repair:
        steps = [each for each in advise(self._source, finding) if isinstance(each, TagFix)]
        # Where the code contradicts a tag, either may be the one that is wrong.
        if len(steps) < finding.measure or not all(
            each.tag.startswith(("@param", "@return")) for each in steps
        ):
            raise NoPlanError("only its author can tell whether the comment or the code is wrong")
        return Repair(replace(fix, steps=tuple(steps)), tag_change(declaration, steps))

    def _split(self, fix: Fix, method: Method) -> Repair:
        source, namer = self._source, self._namer
        planned = plan(method, namer.class_of(source, method), goals(method, self._settings.rules))
        rewritten, taken = planned.rewritten, set(self._taken)
        namer.name(source, method, rewritten.helpers, taken)
        after = [_measured(method.name, rewritten.piece.method)]
        for helper in rewritten.all_helpers():
            if not helper.name:
                line = helper.calls[0].line
                raise NoPlanError(
                    f"no name was found for the code from line {line}; a comment above it gives one"
                )
            after.append(_measured(helper.name, helper.body.piece.method))
        self._taken = taken
        steps, before = tuple(steps_of(rewritten)), _measured(method.name, method)
        return Repair(replace(fix, steps=steps, before=before, after=tuple(after)), Change.of(planned))

    def _objection(self, repairs: list[Repair]) -> str | None:
        """Makes the repairs in memory, and checks the result as `check --since` would."""
        source = self._source
        try:
            patch = patch_for(source.text.written, self._gate._replace(encoding="utf-8"), repairs)
        except ValueError:
            return "its repair overlaps another"
        except SourceError as error:
            return str(error)
        after = parse(patch.result.decode(), source.path, source.java)
        found = [each for each in file_findings(after, self._gate) if not each.hint]
        made = [each for each in repairs if each.change]
        new = {name for each in made if each.change for name in each.change.names.values()}
        hosts = ((source.named_at(each.fix.line, each.fix.column), each.fix.smells) for each in made)
        cleared = {
            (host.signature, smell)
            for host, smells in hosts
            if isinstance(host, Method | Type)
            for smell in smells
        }
        left = [
            each
            for each in found
            if (each.signature, each.smell) in cleared or (each.name in new and not each.places)
        ]
        left = left or worse_than(source, found, after, self._gate)
        return f"`check` would then report {left[0].smell} for `{left[0].name}`" if left else None


def _measured(name: str, method: Method) -> Measured:
    return Measured(name, method.gauge.lines, method.gauge.cognitive)
