"""`report`: each method's measures, summary, findings and advice, for the page."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from cupping.advice import Advice, Namer, joint_advice, tables_for_advice
from cupping.commands.check import Findings
from cupping.commands.summarize import Summarizing
from cupping.index import BuiltTables
from cupping.java import Declared, Field, Method, SourceFile, Type
from cupping.java.doc_comment import own_sentence
from cupping.java.measuring.gauges import code_lines
from cupping.java.public_api import is_test, is_visible
from cupping.runner.indexing import build_table
from cupping.runner.jobs import Target
from cupping.runner.model_job import ModelJob
from cupping.runner.results import FileResult, Results
from cupping.runner.scan import Scan
from cupping.smells import Finding
from cupping.summaries.llm.address import LanguageModel


class Subject(NamedTuple):
    """A method or constructor, whose `kind` is `method`, or else a type, field or initializer with a finding.

    `first_line` is that of its doc comment, if any, and `code_line` that of its first token. `public` says
    that it is API whose documentation is not inherited. `confidence` is None unless the model wrote the
    summary.
    """

    kind: str
    owner: str
    name: str
    line: int
    column: int
    first_line: int
    code_line: int
    last_line: int
    lines: int
    documented: bool
    summary: str
    findings: tuple[Finding, ...]
    advice: tuple[Advice, ...]
    confidence: float | None = None
    public: bool = False
    parameters: str = ""
    cognitive: int | None = None
    cyclomatic: int | None = None
    nesting: int | None = None
    facts: tuple[str, ...] = ()
    source: str | None = None
    llm_fault: str | None = None


class SurveyedFile(NamedTuple):
    """`path` is real, and `lines` counts the lines of code in `text`."""

    path: Path
    package: str
    lines: int
    text: str
    subjects: list[Subject]


class Survey(Results[SurveyedFile]):
    """One row for each file. With `since`, a method is in it only if it has changed or has a finding."""

    def __init__(
        self,
        scan: Scan,
        findings: Findings,
        model: Path | None,
        encoding: str | None,
        cache: bool,
        llm: LanguageModel | None = None,
    ) -> None:
        self.scan, self._findings = scan, findings
        self._model, self._encoding, self._cache = model, encoding, cache
        self._summarizing = _FillingGaps(model, False, encoding, cache, llm=llm)

    @property
    def files(self) -> int:
        return len(self.scan.failures) + len(self.scan.targets)

    def by_file(self) -> Iterator[FileResult[SurveyedFile]]:
        scan = self.scan
        yield from scan.unreached()
        found = {file.path: file.rows for file in self._findings.by_file() if file.rows}
        self._summarizing.findings = found if self._summarizing.stays_in_process else {}
        needed = set(tables_for_advice(finding for findings in found.values() for finding in findings))
        whole = Scan(scan.roots, scan.configuration, scan.jobs, submodules=True) if scan.commits else scan
        tables = {table.name: build_table(table, whole, self._cache) for table in needed}
        targets = scan.narrowed_to_methods()
        surveying = _Surveying(found, tables, self._model, self._encoding)
        surveys = [file for _, file in scan.run(surveying, targets)]
        for survey, (_, said) in zip(surveys, scan.run(self._summarizing, targets), strict=True):
            if failure := survey.failure or said.failure:
                yield FileResult(survey.path, [], failure)
                continue
            summaries = {(row.line, row.column): row for row in said.rows}
            subjects = survey.rows[0].subjects
            for at, subject in enumerate(subjects):
                if row := summaries.get((subject.line, subject.column)):
                    subjects[at] = subject._replace(
                        summary=row.summary,
                        confidence=row.confidence,
                        source=row.source,
                        llm_fault=row.llm_fault,
                    )
            yield survey


class _FillingGaps(Summarizing):
    findings: Mapping[Path, list[Finding]] = {}

    def wants_type(self, target: Target, type_: Type) -> bool:
        """The page lists a type only if it has a finding."""
        is_listed = any(finding.is_on(type_) for finding in self.findings.get(Path(target.shown), ()))
        return is_listed and not own_sentence(type_.doc)

    def wants(self, method: Method) -> bool:
        return not own_sentence(method.doc)


class _Surveying(ModelJob[SurveyedFile]):
    def __init__(
        self,
        findings: Mapping[Path, list[Finding]],
        tables: BuiltTables,
        model: Path | None,
        encoding: str | None,
    ) -> None:
        self._findings, self._tables = findings, tables
        super().__init__(model, "", encoding, cache=False)

    def rows(self, target: Target, source: SourceFile) -> list[SurveyedFile]:
        findings: dict[Declared | None, list[Finding]] = defaultdict(list)
        for finding in self._findings.get(source.path, ()):
            findings[source.named_at(finding.line, finding.column)].append(finding)
        in_tests = is_test(source)
        subjects = [
            self._subject(method, findings.pop(method, []), source, target)._replace(
                kind="method",
                owner=_label(method.owner),
                public=not in_tests and is_visible(method) and not method.overrides,
                parameters=" ".join(", ".join(map(" ".join, method.parameters)).split()),
                cognitive=method.gauge.cognitive,
                cyclomatic=method.gauge.cyclomatic,
                nesting=method.gauge.nesting,
                facts=tuple(fact.text for fact in self._library.facts(source, method) if not fact.minor),
            )
            for method in source.methods
            if method in findings or target.is_changed(method)
        ]
        subjects += [
            self._subject(type_, own, source, target)._replace(kind=type_.kind)
            for type_ in source.types
            if (own := findings.pop(type_, None))
        ]
        subjects += [
            self._subject(each, own, source, target)._replace(kind="code of", owner=_label(each.owner))
            for each in source.initializers
            if (own := findings.pop(each, None))
        ]
        subjects += [
            self._subject(each, own, source, target)._replace(kind="field", owner=_label(each.owner))
            for each in source.fields
            if (own := findings.pop(each, None))
        ]
        text = source.text.written.decode()
        return [SurveyedFile(Path(target.real), source.package, code_lines(source.text.code), text, subjects)]

    def _subject(
        self, declared: Declared, findings: list[Finding], source: SourceFile, target: Target
    ) -> Subject:
        namer = Namer(self._summarizer, self._library) if findings else None
        return Subject(
            kind="",
            owner="",
            name=declared.name,
            line=declared.line,
            column=declared.column,
            first_line=source.text.line(declared.doc_span[0]) if declared.doc_span else declared.start.line,
            code_line=declared.start.line,
            last_line=declared.end.line,
            lines=code_lines(declared.masked) if isinstance(declared, Field) else declared.gauge.lines,
            documented=declared.doc is not None,
            summary=own_sentence(declared.doc),
            findings=tuple(findings),
            advice=joint_advice(source, findings, target.settings.rules, self._tables, namer),
        )


def _label(type_: Type) -> str:
    """A type's name within its file. An anonymous one goes by the type around it."""
    names: list[str] = []
    around: Type | None = type_
    while around and len(names) < 2:
        if around.name:
            names.append(around.name)
        around = around.outer
    return ".".join(reversed(names))
