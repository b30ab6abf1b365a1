"""`explain`: all that cupping knows of one declaration."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from cupping.advice import Advice, Namer
from cupping.commands.check_advice import Projects, joint_advice
from cupping.commands.doc import Policy
from cupping.config.settings import Configuration, Settings
from cupping.errors import CuppingError, SourceError
from cupping.files.discovery import Failure
from cupping.findings.job import file_findings
from cupping.java import Method, SourceFile, Type
from cupping.javadoc import Drafter, Skip
from cupping.javadoc.skips import INCLUDABLE, REASONS
from cupping.runner.model_job import read_context
from cupping.smells import Assessment, assess
from cupping.summaries import Library, Summarizer
from cupping.summaries.attribution import Evidence, WordSource, attribute


@dataclass(frozen=True)
class SmellVerdict:
    """How a declaration, or with `of_owner` its type, stands against one smell.

    A plain `limit` applies to `measure`. Otherwise a fitted model gives a `score`, which is a finding from 0
    up, within the `bounds` that it may have. `unreported` says why `check` would pass over it.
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
class Explanation:
    """A type has only `smells`. `rejected` has likelier sentences, each with a guard's objection."""

    path: Path
    line: int
    column: int
    name: str
    signature: str
    smells: tuple[SmellVerdict, ...]
    summary: str | None = None
    confidence: float | None = None
    words: tuple[WordSource, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    rejected: tuple[tuple[str, str], ...] = ()
    doc: DocVerdict | None = None
    advice: tuple[Advice, ...] = ()


def explanation(
    path: Path,
    line: int,
    column: int | None,
    configuration: Configuration,
    policy: Policy,
    model: Path | None,
) -> Explanation:
    settings = configuration.settings(path)
    read = partial(read_context, configuration=configuration)
    try:
        source = read(Path(os.path.realpath(path)))
    except SourceError as error:
        raise CuppingError(str(Failure(path, str(error), error.line))) from error
    found = _declaration_at(source, line, column)
    if not found:
        raise CuppingError(f"{path}:{line}: is in no method, and names no type; `cupping methods` lists them")
    smells = tuple(_smells(found, source, settings))
    explained = Explanation(path, found.line, found.column, found.name, found.signature, smells)
    if isinstance(found, Type):
        return replace(explained, advice=_advice(found, source, configuration, None))
    summarizer = Summarizer(model)
    library = Library(read)
    [(_, _, said)] = summarizer.predict([source], library, lambda _, method: method is found)
    words, evidence = attribute(said, summarizer.model.vocabulary)
    return replace(
        explained,
        summary=said.sentence,
        confidence=round(said.confidence, 3),
        words=words,
        evidence=evidence,
        rejected=tuple(dict.fromkeys(said.rejected)),
        doc=_doc_verdict(found, source, Drafter(summarizer, read), policy, settings),
        advice=_advice(found, source, configuration, Namer(summarizer, library)),
    )


def _advice(
    found: Method | Type, source: SourceFile, configuration: Configuration, namer: Namer | None
) -> tuple[Advice, ...]:
    findings = file_findings(source, configuration.settings(source.path))
    own = [each for each in findings if (each.line, each.column) == (found.line, found.column)]
    index = Projects(configuration).parameters(source.path, own)
    return joint_advice(source, own, index, namer)


def _declaration_at(source: SourceFile, line: int, column: int | None) -> Method | Type | None:
    """One that is named on the line, or else the innermost method whose comment or code is there."""
    declarations: list[Method | Type] = [*source.methods, *(type_ for type_ in source.types if type_.name)]
    if named := [each for each in declarations if each.line == line]:
        return min(named, key=lambda each: abs(each.column - column)) if column else named[0]
    around = [
        method
        for method in source.methods
        if (source.text.line(method.doc_span[0]) if method.doc_span else method.start.line)
        <= line
        <= method.end.line
    ]
    return around[-1] if around else None


def _smells(found: Method | Type, source: SourceFile, settings: Settings) -> Iterator[SmellVerdict]:
    reported = {(each.line, each.column, each.smell) for each in file_findings(source, settings)}
    declarations: list[Method | Type] = [found, found.owner] if isinstance(found, Method) else [found]
    for declaration in declarations:
        for each in assess(declaration, settings.limits):
            is_reported = (declaration.line, declaration.column, each.smell) in reported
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
                None if is_reported or not each.severity else _why_unreported(each, settings),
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
    [draft] = drafter.drafts([source], lambda _, each: each is method, policy.include, policy.min_confidence)
    least = policy.min_confidence
    if settings.excluded:
        return DocVerdict(False, None, "the settings exclude the file", "", 0.0, least, "")
    if not draft.skipped:
        reason = f"its confidence {draft.confidence:g} is at least {least:g}, and nothing speaks against it"
    elif draft.skipped is Skip.UNSURE:
        is_low = draft.confidence < least
        reason = (
            f"its confidence {draft.confidence:g} is below {least:g} (--min-confidence)"
            if is_low
            else "the summary is not one short sentence"
        )
    else:
        reason = REASONS[draft.skipped] + f", since {draft.doubt}" * (draft.skipped is Skip.DOUBTFUL)
        reason += f" (--include {draft.skipped})" * (draft.skipped in INCLUDABLE)
    return DocVerdict(
        not draft.skipped, draft.skipped, reason, draft.summary, draft.confidence, least, draft.comment
    )
