"""`explain`: all that cupping knows of one declaration."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from cupping.advice import Advice, Namer, joint_advice, tables_for_advice
from cupping.baseline.file import Baseline, Recorded
from cupping.commands.doc import Policy
from cupping.config.settings import Configuration, Settings
from cupping.errors import CuppingError, SourceError
from cupping.facts import Fact
from cupping.facts.calls import Related, callees, callers
from cupping.files.checkout import Checkout
from cupping.files.discovery import Failure
from cupping.findings.finder import file_findings, load_detector, outside_baseline, tables_for_findings
from cupping.index import FileTables
from cupping.java import Declared, Field, Initializer, Method, SourceFile, Type
from cupping.javadoc import Drafter, Skip
from cupping.javadoc.skips import INCLUDABLE, REASONS
from cupping.javadoc.worth import has_telling_fact
from cupping.runner.asking import Asker
from cupping.runner.indexing import Projects, project_index
from cupping.smells import SMELLS, Assessment, Finding, assess
from cupping.summaries import Library, Summarizer
from cupping.summaries.attribution import Evidence, WordSource
from cupping.summaries.choosing import Prediction
from cupping.summaries.confidence import Source
from cupping.summaries.llm.address import LanguageModel
from cupping.summaries.llm.prompts import about_method

if TYPE_CHECKING:
    from cupping.learned.detector import Detector

_LONGEST_LINE = 90


@dataclass(frozen=True)
class SmellVerdict:
    """How a declaration, or with `of_owner` its type, stands against one smell.

    A plain `limit` applies to `measure`. Otherwise a fitted model gives a `score`, which is a finding from 0
    up, within the `bounds` that it may have. A learned detector gives neither. `unreported` says why
    `check` would pass over it. `where` is the message of a smell that is in only a part of the declaration.
    """

    smell: str
    name: str
    of_owner: bool
    measure: int
    measures: dict[str, int]
    limit: int | None
    score: float | None
    bounds: str | None
    severity: str | None
    unreported: str | None
    where: str | None = None


@dataclass(frozen=True)
class DocVerdict:
    """Whether `doc` writes a comment. Its `summary` can differ, since it sets some comments aside."""

    writes: bool
    skipped: Skip | None
    reason: str
    summary: str
    confidence: float
    min_confidence: float
    comment: str


@dataclass(frozen=True)
class Cause:
    """A line of `code`, and the `points` of cognitive complexity that what starts there scores."""

    line: int
    points: int
    code: str


@dataclass(frozen=True)
class Explanation:
    """A type or field has only `smells`, though a type gets a summary from a language model.

    `rejected` has likelier sentences, each with its reason. `llm_notes` is what a language model was told
    beside the code, and `llm_fault` says why the summary is not that model's.
    """

    path: Path
    line: int
    column: int
    name: str
    signature: str
    smells: tuple[SmellVerdict, ...]
    summary: str | None = None
    confidence: float | None = None
    source: str | None = None
    words: tuple[WordSource, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    rejected: tuple[tuple[str, str], ...] = ()
    doc: DocVerdict | None = None
    advice: tuple[Advice, ...] = ()
    facts: tuple[Fact, ...] = ()
    calls: tuple[Related, ...] = ()
    callers: tuple[Related, ...] = ()
    complexity: tuple[Cause, ...] = ()
    llm_notes: tuple[str, ...] = ()
    llm_fault: str | None = None


def explanation(
    path: Path,
    line: int,
    column: int | None,
    configuration: Configuration,
    policy: Policy,
    model: Path | None,
    detector_folder: Path | None,
    baseline: Path | None,
    llm: LanguageModel | None = None,
    cache: bool = True,
) -> Explanation:
    settings, real = configuration.settings(path), Path(Checkout().real_path(path))
    recorded = Baseline(baseline, [real]).read() if baseline else Recorded()
    index = project_index(configuration)
    try:
        source = index.source(real)
    except SourceError as error:
        raise CuppingError(str(Failure(path, str(error), error.line))) from error
    found = _declaration_at(source, line, column)
    if not found:
        raise CuppingError(
            f"{path}:{line}: is in no method, and names no type or field; `cupping methods` lists them"
        )
    detector, projects = load_detector(detector_folder), Projects(configuration)
    tables = projects.tables(tables_for_findings(settings), real)
    findings = file_findings(source, settings, detector, tables)
    reported = outside_baseline(findings, source, recorded, settings)
    assessed = _assessments(found, settings, detector, FileTables(source, tables))
    smells = tuple(_smells(found, assessed, findings, reported, settings))
    explained = Explanation(path, found.line, found.column, found.name, found.signature, smells)
    own = [each for each in reported if each.is_on(found)]
    advice = partial(joint_advice, source, own, settings.rules, projects.tables(tables_for_advice(own), real))
    ask, library = Asker(llm, cache) if llm else None, Library(index)
    if isinstance(found, Type | Initializer | Field):
        types = (
            Summarizer(model, ask=ask).predict_types([source], library, lambda _, each: each is found)
            if ask
            else []
        )
        return replace(_with_summary(explained, types[0][2]) if types else explained, advice=advice(None))
    summarizer = Summarizer(model, ask=ask)
    [(_, _, said)] = summarizer.predict([source], library, lambda _, method: method is found)
    words, evidence = summarizer.attribute(said)
    is_private = "private" in found.modifiers
    is_reply = said.source is Source.LLM
    return replace(
        _with_summary(explained, said),
        words=words,
        evidence=() if is_reply else evidence,
        llm_notes=about_method(found, source, library).notes if is_reply else (),
        doc=_doc_verdict(found, source, Drafter(summarizer, index), policy, settings),
        advice=advice(Namer(summarizer, library)),
        facts=tuple(library.facts(source, found)),
        calls=_as_shown(callees(source, found, index)),
        callers=_as_shown(callers(source, found, index, [real] if is_private else projects.files(real))),
        complexity=_causes(found),
    )


def _with_summary(explained: Explanation, said: Prediction) -> Explanation:
    return replace(
        explained,
        summary=said.sentence,
        confidence=round(said.confidence, 3),
        source=said.source.value,
        rejected=said.rejected,
        llm_fault=said.llm_fault,
    )


def _as_shown(related: Iterable[Related]) -> tuple[Related, ...]:
    """With paths from the current folder, for those that are below it."""
    here = Path(os.path.realpath(os.curdir))
    return tuple(
        replace(each, path=each.path.relative_to(here)) if each.path.is_relative_to(here) else each
        for each in related
    )


def _causes(method: Method) -> tuple[Cause, ...]:
    points: Counter[int] = Counter()
    for offset, scored in method.gauge.complexity_by_offset().items():
        points[method.text.line(offset)] += scored
    return tuple(
        Cause(line, scored, method.text.written_lines(range(line, line + 1))[0].strip()[:_LONGEST_LINE])
        for line, scored in sorted(points.items())
    )


def _declaration_at(source: SourceFile, line: int, column: int | None) -> Declared | None:
    """One that is named on the line, or else the innermost method whose comment or code is there."""
    declarations: list[Declared] = [
        *source.methods,
        *source.initializers,
        *(type_ for type_ in source.types if type_.name),
        *source.fields,
    ]
    if named := [each for each in declarations if each.line == line]:
        return min(named, key=lambda each: abs(each.column - column)) if column else named[0]
    around = [
        method
        for method in (*source.initializers, *source.methods)
        if (source.text.line(method.doc_span[0]) if method.doc_span else method.start.line)
        <= line
        <= method.end.line
    ]
    return around[-1] if around else None


def _assessments(
    found: Declared, settings: Settings, detector: "Detector | None", tables: FileTables
) -> Iterator[tuple[Declared, Assessment]]:
    """Those of a declaration, and of a method's type. A detector replaces the rules that it has learned."""
    declarations: list[Declared] = [found, found.owner] if isinstance(found, Method) else [found]
    # Without its project's table, nothing can be said of a smell that spans files.
    left_out = {name for name, smell in SMELLS.items() if smell.check.needs and name not in settings.selected}
    left_out.update(detector.smells if detector else ())
    for declaration in declarations:
        assessments = [
            each for each in assess(declaration, settings.limits, tables) if each.smell not in left_out
        ]
        if detector and type(declaration) is Method:
            assessments += detector.assess(declaration)
        yield from ((declaration, each) for each in assessments)


def _smells(
    found: Declared,
    assessed: Iterable[tuple[Declared, Assessment]],
    findings: list[Finding],
    reported: list[Finding],
    settings: Settings,
) -> Iterator[SmellVerdict]:
    """`reported` are those of the `findings` that the baseline does not hide."""
    for declaration, each in assessed:
        finding = _finding_of(each, declaration, findings)
        unreported = None
        if finding and not _finding_of(each, declaration, reported):
            unreported = "it is in the baseline"
        elif finding and finding.hint:
            unreported = "it is a hint, which --severity minor shows"
        elif each.severity and not finding:
            unreported = _why_unreported(each, settings)
        yield SmellVerdict(
            each.smell,
            declaration.name,
            declaration is not found,
            each.measure,
            dict(each.measures),
            each.limit,
            None if each.score is None else round(each.score, 2),
            _bounds(each),
            each.severity,
            unreported,
            each.message if each.lines else None,
        )


def _finding_of(assessment: Assessment, declaration: Declared, findings: list[Finding]) -> Finding | None:
    own = (each for each in findings if each.is_on(declaration))
    return next(
        (each for each in own if (each.smell, each.lines) == (assessment.smell, assessment.lines)), None
    )


def _bounds(assessment: Assessment) -> str | None:
    """Only where a bound, and not the score, has decided."""
    if (
        not assessment.model
        or assessment.score is None
        or bool(assessment.severity) == (assessment.score >= 0)
    ):
        return None
    measure, never_below, always_from = assessment.model.bounds
    return (
        f"always from {measure}={always_from}"
        if assessment.severity
        else f"never below {measure}={never_below}"
    )


def _why_unreported(assessment: Assessment, settings: Settings) -> str:
    if settings.excluded:
        return "the settings exclude the file"
    if assessment.smell not in settings.selected:
        return "the smell is not selected"
    return assessment.exemption or "it is suppressed"


def _doc_verdict(
    method: Method, source: SourceFile, drafter: Drafter, policy: Policy, settings: Settings
) -> DocVerdict:
    [draft] = drafter.drafts(
        [source],
        lambda _, each: each is method,
        policy.include,
        policy.min_confidence,
        policy.min_reply_confidence,
    )
    least = policy.min_reply_confidence if draft.source == Source.LLM else policy.min_confidence
    if settings.excluded:
        return DocVerdict(False, None, "the settings exclude the file", "", 0.0, least, "")
    if not draft.skipped:
        has_facts = has_telling_fact(method, draft.facts)
        reason = (
            "it has facts to tell"
            if has_facts
            else f"its confidence {draft.confidence:g} is at least {least:g}"
        )
    elif draft.skipped is Skip.UNSURE and draft.confidence < least:
        reason = f"its confidence {draft.confidence:g} is below {least:g} (--min-confidence)"
    else:
        reason = REASONS[draft.skipped]
        if draft.skipped is Skip.DOUBTFUL:
            reason += f", since {draft.doubt}"
        if draft.skipped in INCLUDABLE:
            reason += f" (--include {draft.skipped})"
    return DocVerdict(
        not draft.skipped, draft.skipped, reason, draft.summary, draft.confidence, least, draft.comment
    )
