"""One declaration's explanation, for people and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from operator import attrgetter
from textwrap import dedent

from cupping.commands.explain import DocVerdict, Explanation, SmellVerdict
from cupping.facts.calls import Related
from cupping.reports.json import array
from cupping.terminal import printable

_ORIGINS = {
    "llm": "  The language model wrote it.",
    "name": "  No sentence was likely to be true, so this one only spells out the name.",
    "inherited": "  It is from the comment of the method that this one overrides.",
}
_MOST_ROWS = 12


def as_json(explanation: Explanation) -> str:
    """An array, as every command prints, with one object in it."""
    fields = asdict(explanation) | {
        "path": explanation.path.as_posix(),
        "words": [word._asdict() for word in explanation.words],
        "evidence": [each._asdict() for each in explanation.evidence],
        "rejected": [{"summary": summary, "reason": reason} for summary, reason in explanation.rejected],
        "calls": list(map(_related, explanation.calls)),
        "callers": list(map(_related, explanation.callers)),
    }
    return "".join(array([[fields]]))


def _related(related: Related) -> dict[str, object]:
    return asdict(related) | {"path": related.path.as_posix()}


def as_text(explanation: Explanation, wording: bool = False) -> str:
    """With `wording`, it also tells how the model chose its words."""
    lines = [f"{explanation.path}:{explanation.line}:{explanation.column}: {explanation.signature}"]
    if explanation.summary:
        lines += _summary(explanation)
    if explanation.doc:
        lines += [*_code(explanation), *(_wording(explanation) if wording else ())]
        lines += ["", *_doc(explanation.doc, explanation)]
    lines += ["", "Smells"]
    lines += (line for smell in explanation.smells for line in _smell(smell))
    if explanation.advice:
        lines += ["", "Advice", *(f"  {each.text}" for each in explanation.advice)]
    return "".join(printable(line, "\t") + "\n" for line in lines)


def _summary(explanation: Explanation) -> Iterator[str]:
    yield from ("", f"Summary (confidence {explanation.confidence:.2f})", f"  {explanation.summary}")
    if explanation.source in _ORIGINS:
        yield _ORIGINS[explanation.source]
    if explanation.llm_fault:
        yield f"  The language model's sentence is not used, since {explanation.llm_fault}."


def _code(explanation: Explanation) -> Iterator[str]:
    if explanation.facts:
        yield from ("", "Facts", *(f"  {fact.text}" for fact in explanation.facts))
    if explanation.calls:
        yield from ("", "Calls, within the project", *_places(explanation.calls))
    yield from ("", "Called by" if explanation.callers else "No caller was found in the project.")
    yield from _places(explanation.callers)
    if causes := explanation.complexity:
        most = sorted(causes, key=lambda cause: -cause.points)[:_MOST_ROWS]
        total, shown = (sum(cause.points for cause in each) for each in (causes, most))
        yield from (
            "",
            f"Cognitive complexity {total}" + (f", of which {shown} from" if shown < total else ", from"),
        )
        yield from (f"  {each.line:>5}  +{each.points:<2} {each.code}" for each in causes if each in most)


def _places(related: tuple[Related, ...]) -> Iterator[str]:
    for each in related[:_MOST_ROWS]:
        yield f"  {each.path}:{each.line}: {each.name}" + (
            f", through {each.through}" if each.through else ""
        )
    if len(related) > _MOST_ROWS:
        yield f"  and {len(related) - _MOST_ROWS:,} more, which --format json lists"


def _wording(explanation: Explanation) -> Iterator[str]:
    if explanation.source == "inherited":
        return
    if explanation.rejected:
        yield from ("", "Likelier sentences")
        yield from (f"  Rejected, since {reason}: {sentence}" for sentence, reason in explanation.rejected)
    if explanation.source == "llm":
        yield from ("", "What the language model was told beside the code")
        yield from (f"  {note}" for note in explanation.llm_notes)
        return
    runs = [
        (" ".join(each.word for each in run), source)
        for source, run in groupby(explanation.words, attrgetter("source"))
    ]
    if runs:
        yield from ("", "Where its words came from")
        width = max(len(words) for words, _ in runs)
        yield from (f"  {words:{width}}  {source}" for words, source in runs)
    yield from ("", "Comments that the model read" if explanation.evidence else "The model read no comment.")
    for source, sentence, relation, similarity in explanation.evidence:
        yield f"  {source}" + (f" ({relation}, similarity {similarity:.2f})" if relation else "")
        yield f"    {sentence}"


def _doc(doc: DocVerdict, explanation: Explanation) -> Iterator[str]:
    yield f"doc would {'write' if doc.writes else 'skip'} it: {doc.reason}."
    if doc.summary not in ("", explanation.summary) and not doc.comment:
        yield f"  Its own sentence is: {doc.summary} ({doc.confidence:.2f})"
    yield from (f"  {line}" for line in dedent(doc.comment).splitlines())


def _smell(smell: SmellVerdict) -> Iterator[str]:
    verdict = smell.severity or "no"
    if smell.unreported:
        verdict += f", but not reported, since {smell.unreported}"
    subject = f" of {smell.name or 'its class'}" if smell.of_owner else ""
    yield f"  {smell.smell}{subject}: {verdict}"
    if smell.where:
        yield f"    {smell.where}"
    measures = " ".join(f"{name}={value}" for name, value in smell.measures.items())
    if smell.limit is not None:
        yield f"    {measures} (limit {smell.limit})"
    elif smell.score is None:
        yield "    judged by the learned detector"
    else:
        bounds = f"; {smell.bounds}" if smell.bounds else ""
        yield f"    score {smell.score:+.2f} (a finding from 0{bounds}) for {measures}"
