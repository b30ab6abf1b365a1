"""The advice on a long or complex method: its plan, or without one the likeliest ranges to extract."""

from collections.abc import Iterator
from contextlib import suppress

from cupping.java import Method, SourceFile
from cupping.java.flow.dataflow import dataflow
from cupping.java.flow.effects import Local
from cupping.java.flow.extractable import Extractable
from cupping.refactoring.goal import Goals
from cupping.refactoring.naming import Namer
from cupping.refactoring.planning import Call, Helper, NoPlanError, Rewritten, loose_helpers, plan
from cupping.refactoring.ranking import Cut, Ranker
from cupping.refactoring.records import Extraction, Flattened, Variable

_MOST_RANGES = 3
_LARGEST_SHARE = 0.85
_LEAST_SCORE = -6


def splitting_advice(
    source: SourceFile, method: Method, goals: Goals, namer: Namer
) -> list[Extraction | Flattened]:
    if not (flow := dataflow(method)):
        return []
    owner = namer.class_of(source, method)
    with suppress(NoPlanError):
        rewritten = plan(method, owner, goals).rewritten
        namer.name(source, method, rewritten.helpers, set())
        return steps_of(rewritten)
    helpers = loose_helpers(method, flow, owner, likeliest)
    namer.name(source, method, helpers, set())
    return [_extraction(helper, helper.calls[0]) for helper in helpers]


def steps_of(rewritten: Rewritten) -> list[Extraction | Flattened]:
    """The flattenings in the order in which they are made, and then the extractions in source order."""
    extractions = (_extraction(helper, call) for helper in rewritten.helpers for call in helper.calls)
    return [*rewritten.flattenings, *sorted(extractions, key=lambda each: each.line)]


def likeliest(method: Method, cuts: list[Cut]) -> list[Cut]:
    """Up to three that can move as they are and do not overlap, in source order."""
    chosen: list[Cut] = []
    for cut in sorted(cuts, key=lambda each: (-each.score, each.found.start)):
        found = cut.found
        if len(chosen) == _MOST_RANGES or cut.score < _LEAST_SCORE:
            break
        is_apart = all(found.end <= other.found.start or other.found.end <= found.start for other in chosen)
        if is_apart and found.is_verbatim and cut.size.lines <= _LARGEST_SHARE * method.gauge.lines:
            chosen.append(cut)
    return sorted(chosen, key=lambda each: each.found.start)


def described(method: Method, ranges: list[Extractable]) -> Iterator[Extraction]:
    """Any of a method's ranges as advice, whether or not it is worth giving."""
    ranker, line = Ranker(method), method.text.line
    for found in ranges:
        yield _extraction(
            None, Call(ranker.cut(found), line(found.start), line(found.end - 1), found.is_verbatim)
        )


def _extraction(helper: Helper | None, call: Call) -> Extraction:
    found, size, cost, _ = call.cut
    return Extraction(
        kind="extract" if call.verbatim else "extract-adapted",
        line=call.line,
        end_line=call.end_line,
        inputs=tuple(map(_variable, found.inputs)),
        output=_variable(found.output) if found.output else None,
        declares_output=found.declares_output,
        returns=found.returns,
        scratch=tuple(map(_variable, found.scratch)),
        lines=size.lines,
        cognitive=cost.total,
        name=helper.name if helper else None,
        summary=helper.comment or None if helper else None,
        confidence=helper.confidence if helper else None,
        within=tuple(steps_of(helper.body)) if helper and call is helper.calls[0] else (),
    )


def _variable(local: Local) -> Variable:
    return Variable(local.type or "", local.name)
