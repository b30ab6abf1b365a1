"""`fix`: repairs the findings that can be repaired, to show as a diff or to write."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from cupping import java
from cupping.advice import Namer
from cupping.commands.check import Findings
from cupping.commands.editing import name_in_diff, unchanged_content, version_of
from cupping.commands.fix_verifying import Rewrite, Verdict, verified
from cupping.config.settings_file import known_smells
from cupping.edits import Patch
from cupping.errors import CuppingError, SourceError
from cupping.files.discovery import Failure
from cupping.files.safe_write import refuse_way_out
from cupping.findings.repairs import Fix, Repair, Repairer, patch_for
from cupping.java.moving.supertypes import Names
from cupping.runner.indexing import project_index
from cupping.runner.jobs import Target
from cupping.runner.model_job import ModelJob
from cupping.runner.results import FileResult, Results
from cupping.runner.scan import PathLike, Paths, Scan
from cupping.smells import Finding
from cupping.smells.registry import REPAIRED
from cupping.summaries import Library
from cupping.summaries.llm.address import LanguageModel

# As `check` prints it, with or without the column and the last colon.
_PLACE = re.compile(r"(?P<path>.+?):(?P<line>[0-9]{1,9})(?::[0-9]{1,9})?:?", re.DOTALL)


class Places(NamedTuple):
    """The paths to read, and for those named only as FILE:LINE their lines, by real path."""

    paths: list[PathLike]
    lines: dict[str, set[int]]

    @classmethod
    def of(cls, named: Paths) -> "Places":
        whole: list[PathLike] = []
        files, lines = {}, defaultdict(set)
        for each in [named] if isinstance(named, str | os.PathLike) else named:
            found = None if os.path.lexists(each) else _PLACE.fullmatch(os.fspath(each))
            if found and Path(found["path"]).is_file():
                files[real := os.path.realpath(found["path"])] = found["path"]
                lines[real].add(int(found["line"]))
            else:
                whole.append(each)
        roots = [Path(os.path.realpath(each)) for each in whole]
        alone = {real: own for real, own in lines.items() if not any(map(Path(real).is_relative_to, roots))}
        return cls([*whole, *files.values()], alone)


def repairable(select: Iterable[str] | None) -> list[str] | None:
    if select is None:
        return None
    names = sorted(known_smells(select, ()))
    if others := [name for name in names if name not in REPAIRED]:
        raise CuppingError(f"`fix` repairs {', '.join(REPAIRED)}, and not {others[0]}")
    return names


def _narrowed(target: Target) -> Target:
    """Other smells would only take time."""
    selected = tuple(name for name in target.settings.selected if name in REPAIRED)
    return target._replace(settings=target.settings._replace(selected=selected))


class _Row(NamedTuple):
    repair: Repair
    version: str


class Fixes(Results[Fix]):
    """After a run, `left` has a `Fix` with a `reason` for each finding that cannot be repaired.

    `diff` and `write` take all the fixes, or some of them. They raise `CuppingError` at a file that has
    changed since it was read.
    """

    def __init__(
        self,
        scan: Scan,
        places: Places,
        model: Path | None,
        encoding: str | None,
        cache: bool,
        llm: LanguageModel | None,
    ) -> None:
        self._scan, self._lines, self._model, self._encoding = scan, places.lines, model, encoding
        self._cache, self._llm = cache, llm
        scan.targets = list(map(_narrowed, scan.targets))
        self._findings = Findings(scan, cache, None, None)
        self._read: dict[Path, tuple[Target, str]] = {}
        self._repairs: dict[Fix, Repair] = {}
        self.left: list[Fix] = []

    @property
    def files(self) -> int:
        return self._findings.files

    def by_file(self) -> Iterator[FileResult[Fix]]:
        """The files with findings come last."""
        scan, self.left = self._scan, []
        targets = {Path(target.shown): target for target in scan.targets}
        found: dict[str, list[Finding]] = {}
        for file in self._findings.by_file():
            if file.rows:
                found[targets[file.path].real] = file.rows
            else:
                yield FileResult(file.path, [], file.failure)
        job = _Repairing(found, self._lines, self._model, self._encoding, self._cache, self._llm)
        for target, (path, rows, failure) in scan.run(
            job, [each for each in scan.targets if each.real in found]
        ):
            repairs = [row.repair for row in rows]
            self.left += (each.fix for each in repairs if not each.change)
            self._repairs |= {each.fix: each for each in repairs if each.change}
            if rows:
                self._read[path] = target, rows[0].version
            yield FileResult(path, [each.fix for each in repairs if each.change], failure)

    def diff(self, fixes: Iterable[Fix] | None = None) -> bytes:
        """A unified diff, in each file's own encoding and line ends."""
        return b"".join(
            self._patch(path, each).diff(name_in_diff(self._read[path][0], self._scan.roots))
            for path, each in self._by_path(fixes).items()
        )

    def write(self, fixes: Iterable[Fix] | None = None) -> list[Path]:
        """Make the fixes, and return the files that were changed. Each is replaced whole or not at all."""
        grouped = self._by_path(fixes)
        for path, each in grouped.items():
            refuse_way_out(path)
            self._patch(path, each).write(Path(self._read[path][0].real))
        return list(grouped)

    def write_verified(self, command: str, fixes: Iterable[Fix] | None = None) -> Verdict:
        """Make the fixes, run a shell command, and take back the files that make it fail."""
        rewrites = []
        for path, each in self._by_path(fixes).items():
            refuse_way_out(path)
            target, version = self._read[path]
            old = unchanged_content(target, version)
            rewrites.append(Rewrite(path, Path(target.real), old, self._patch(path, each).result))
        return verified(rewrites, command)

    def renamed(self, fix: Fix, old: str, new: str) -> Fix:
        """The fix with another name for one of its new methods. Raises `CuppingError` if that is not safe."""
        repair, (target, version) = self._repair_for(fix), self._read[fix.path]
        if old not in (each.name for each in fix.after[1:]):
            raise CuppingError(f"the fix of `{fix.name}` adds no method `{old}`")
        text = java.decode(unchanged_content(target, version), target.settings.encoding)
        source = java.parse(text, Path(target.real), target.settings.java)
        host = source.named_at(fix.line, fix.column)
        assert isinstance(host, java.Method)
        names = Names(Namer(None, Library(project_index(self._scan.configuration))).class_of(source, host))
        others = (each.name for other in self._repairs if other.path == fix.path for each in other.after[1:])
        if not new.isidentifier() or not names.is_free(new) or new in others:
            raise CuppingError(f"`{new}` is no name, or is in use in the file or a supertype")
        repair = repair.renamed(old, new)
        self._repairs[repair.fix] = repair
        self._patch(fix.path, [repair.fix])  # The file's encoding may lack a letter of it.
        return repair.fix

    def encoding(self, path: Path) -> str:
        return self._read[path][0].settings.encoding

    def _by_path(self, fixes: Iterable[Fix] | None) -> dict[Path, list[Fix]]:
        grouped = defaultdict(list)
        for fix in self if fixes is None else fixes:
            grouped[self._repair_for(fix).fix.path].append(fix)
        return grouped

    def _repair_for(self, fix: Fix) -> Repair:
        if fix not in self._repairs:
            raise CuppingError(f"{fix.path}:{fix.line} has no such fix in this run")
        return self._repairs[fix]

    def _patch(self, path: Path, fixes: list[Fix]) -> Patch:
        target, version = self._read[path]
        try:
            return patch_for(
                unchanged_content(target, version), target.settings, map(self._repair_for, fixes)
            )
        except SourceError as error:
            raise CuppingError(str(Failure(path, f"is left as it is, since {error}", error.line))) from error


class _Repairing(ModelJob[_Row]):
    batch_bytes = 64 << 10

    def __init__(
        self,
        findings: Mapping[str, list[Finding]],
        lines: Mapping[str, set[int]],
        model: Path | None,
        encoding: str | None,
        cache: bool,
        llm: LanguageModel | None,
    ) -> None:
        self._findings, self._lines = findings, lines
        super().__init__(model, "", encoding, cache and llm is not None, llm)  # Only replies are cached.

    def work(self, files: list[tuple[Target, bytes]]) -> Iterator[list[_Row] | SourceError]:
        for target, content in files:
            settings = target.settings
            try:
                source = java.parse(java.decode(content, settings.encoding), Path(target.real), settings.java)
            except SourceError as error:
                yield error
                continue
            findings = self._findings[target.real]
            if target.real in self._lines:
                findings = _at_lines(findings, source, self._lines[target.real])
            repairer = Repairer(source, settings, self._configuration.at_real_path(target.real), self._namer)
            yield [_Row(each, version_of(content)) for each in repairer.repairs(findings)]

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self._summarizer, self._library, self._ask)


def _at_lines(findings: list[Finding], source: java.SourceFile, lines: set[int]) -> list[Finding]:
    """Those of the innermost declaration that has any, around each line or with it in its doc comment."""
    spans = {}
    for each in findings:
        if declared := source.named_at(each.line, each.column):
            first = source.text.line(declared.doc_span[0]) if declared.doc_span else declared.start.line
            last = declared.end.line if isinstance(declared, java.Method) else declared.line
            spans[each.line, each.column] = range(first, last + 1)
    chosen = {max((place for place, span in spans.items() if line in span), default=None) for line in lines}
    return [each for each in findings if (each.line, each.column) in chosen]
