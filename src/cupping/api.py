"""The functions that scripts and the command line call.

Each takes a path or several, files or folders. Bad arguments, settings or baselines raise `CuppingError`.
`cluster` is the address of a Dask scheduler: source is sent to its workers, and the cache is not used.
`llm` is that of an OpenAI-compatible server, which is sent source for the model `llm_model`.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from cupping.commands.check import Findings
from cupping.commands.methods import Listing, MeasuredMethod
from cupping.config.settings import Configuration
from cupping.errors import CuppingError
from cupping.runner.results import Results
from cupping.runner.scan import JobResults, PathLike, Paths, Scan

if TYPE_CHECKING:
    from cupping.commands.doc import Drafts
    from cupping.commands.explain import Explanation
    from cupping.commands.fix import Fixes
    from cupping.commands.hotspots import Hotspots
    from cupping.reports.page import Report
    from cupping.summaries import Summary
    from cupping.summaries.llm.address import LanguageModel


def check(
    paths: Paths = ".",
    *,
    select: str | Iterable[str] | None = None,
    model: PathLike | None = None,
    severity: str | None = None,
    since: str | None = None,
    baseline: PathLike | None = None,
    advice: bool = False,
    encoding: str | None = None,
    jobs: int | None = None,
    cache: bool = True,
    cluster: str | None = None,
) -> Findings:
    """The smells of at least `severity` that are not suppressed, in `baseline`, or old at `since`.

    With no `severity`, a fitted model's minor findings are left out, and counted in the result's `hints`.
    `model` is a folder from `cupping learn`. It replaces the built-in rules for the smells that it learned.
    With `advice`, each finding has an `advice` too.
    """
    folder = None if model is None else Path(model).absolute()
    scan = Scan(
        paths,
        Configuration(encoding, _smell_names(select), _learned_smells(folder) or []),
        jobs,
        since,
        cluster,
        submodules=True,
    )
    if advice:
        from cupping.commands.check_advice import AdvisedFindings

        return AdvisedFindings(scan, cache and cluster is None, severity, baseline, folder)
    return Findings(scan, cache and cluster is None, severity, baseline, folder)


def hotspots(
    paths: Paths = ".",
    *,
    select: str | Iterable[str] | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Hotspots:
    """The declarations with findings, by how bad they are times how often they have changed lately."""
    from cupping.commands.hotspots import Hotspots

    scan = Scan(paths, Configuration(encoding, _smell_names(select), overview=True), jobs, submodules=True)
    return Hotspots(scan, Findings(scan, cache, "minor", None, every_copy=True), encoding, cache)


def summarize(
    paths: Paths = ".",
    *,
    include_documented: bool = False,
    facts: bool = True,
    model: PathLike | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
    since: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    cache: bool = True,
    cluster: str | None = None,
) -> Results[Summary]:
    """A sentence for each method and constructor that has no doc comment, and has changed if `since`.

    It is quicker without the `facts` of each.
    """
    from cupping.commands.summarize import Summarizing

    asked = _language_model(llm, llm_model)
    if asked and cluster is not None:
        raise CuppingError("--llm cannot be used with --cluster: the model's server does the work")
    scan = Scan(paths, Configuration(encoding), jobs, since, cluster, submodules=True)
    folder = None if model is None else Path(model).absolute()
    return JobResults(
        scan,
        lambda: Summarizing(folder, include_documented, encoding, cache and cluster is None, facts, asked),
    )


def doc(
    paths: Paths = ".",
    *,
    min_confidence: float | None = None,
    include: str | Iterable[str] = (),
    complete: bool = False,
    model: PathLike | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
    since: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Drafts:
    """Draft doc comments. Nothing is changed until the result's `write` is called; `diff` shows them.

    With `complete`, add the tags that existing comments lack instead.
    """
    from cupping.commands.doc import DraftingJob, Drafts, Policy

    policy = Policy.of(min_confidence, include)._replace(complete=complete)
    scan = Scan(paths, Configuration(encoding), jobs, since)
    folder = None if model is None else Path(model).absolute()
    asked = _language_model(llm, llm_model)
    return Drafts(scan, lambda: DraftingJob(folder, policy, encoding, cache, asked))


def fix(
    paths: Paths = ".",
    *,
    select: str | Iterable[str] | None = None,
    model: PathLike | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
    since: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Fixes:
    """Repairs for what `check` reports. Nothing is changed until the result's `write` is called.

    A path may be `FILE:LINE`, for the declaration at that line. `model` and `llm` give names.
    """
    from cupping.commands.fix import Fixes, Places, repairable

    places = Places.of(paths)
    scan = Scan(places.paths, Configuration(encoding, repairable(_smell_names(select))), jobs, since)
    folder = None if model is None else Path(model).absolute()
    return Fixes(scan, places, folder, encoding, cache, _language_model(llm, llm_model))


def explain(
    path: PathLike,
    line: int,
    column: int | None = None,
    *,
    min_confidence: float | None = None,
    include: str | Iterable[str] = (),
    model: PathLike | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
    detector: PathLike | None = None,
    baseline: PathLike | None = None,
    encoding: str | None = None,
    cache: bool = True,
) -> Explanation:
    """The summary, facts, calls, draft and findings of the method at a line, or a type's findings."""
    from cupping.commands.doc import Policy
    from cupping.commands.explain import explanation

    folder = None if model is None else Path(model)
    policy = Policy.of(min_confidence, include)
    learned = None if detector is None else Path(detector)
    configuration = Configuration(encoding, learned=_learned_smells(learned))
    recorded = None if baseline is None else Path(baseline)
    asked = _language_model(llm, llm_model)
    return explanation(
        Path(path), line, column, configuration, policy, folder, learned, recorded, asked, cache
    )


def report(
    paths: Paths = ".",
    *,
    model: PathLike | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
    detector: PathLike | None = None,
    since: str | None = None,
    baseline: PathLike | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Report:
    """Every file's methods, with their summaries, findings and advice. `write` makes them an HTML page."""
    from cupping.reports.page import Report

    folder = None if model is None else Path(model).absolute()
    learned = None if detector is None else Path(detector).absolute()
    configuration = Configuration(encoding, learned=_learned_smells(learned), overview=True)
    scan = Scan(paths, configuration, jobs, since, submodules=True)
    findings = Findings(scan, cache, "minor", baseline, learned, every_copy=True)
    return Report(scan, findings, folder, encoding, cache, _language_model(llm, llm_model))


def methods(
    paths: Paths = ".", *, encoding: str | None = None, jobs: int | None = None, cache: bool = True
) -> Results[MeasuredMethod]:
    """Every method and constructor, with its measures."""
    return JobResults(Scan(paths, Configuration(encoding), jobs, submodules=True), lambda: Listing(cache))


def _smell_names(select: str | Iterable[str] | None) -> Iterable[str] | None:
    if isinstance(select, str):
        return [name for name in select.split(",") if name.strip()] or [select]
    return select


def _language_model(url: str | None, name: str | None) -> LanguageModel | None:
    from cupping.summaries.llm.address import language_model

    return language_model(url, name)


def _learned_smells(detector: Path | None) -> list[str] | None:
    if not detector:
        return None
    from cupping.learned.card import read_card

    return read_card(detector).smells
