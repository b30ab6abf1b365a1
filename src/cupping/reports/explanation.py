"""One declaration's explanation, for people and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from operator import attrgetter
from textwrap import dedent

from cupping.commands.explain import DocVerdict, Explanation, SmellVerdict
from cupping.reports.json import array
from cupping.terminal import printable


def as_json(explanation: Explanation) -> str:
    """An array, as every command prints, with one object in it."""
    fields = asdict(explanation) | {
        "path": explanation.path.as_posix(),
        "words": [word._asdict() for word in explanation.words],
        "evidence": [each._asdict() for each in explanation.evidence],
        "rejected": [{"summary": summary, "reason": reason} for summary, reason in explanation.rejected],
    }
    return "".join(array([[fields]]))


def as_text(explanation: Explanation) -> str:
    lines = [f"{explanation.path}:{explanation.line}:{explanation.column}: {explanation.signature}"]
    if explanation.doc:
        lines += [*_summary(explanation), "", *_doc(explanation.doc, explanation)]
    lines += ["", "Smells"]
    lines += (line for smell in explanation.smells for line in _smell(smell))
    if explanation.advice:
        lines += ["", "Advice", *(f"  {each.text}" for each in explanation.advice)]
    return "".join(printable(line, "\t") + "\n" for line in lines)


def _summary(explanation: Explanation) -> Iterator[str]:
    yield from ("", f"Summary (confidence {explanation.confidence:.2f})", f"  {explanation.summary}")
    for sentence, reason in explanation.rejected:
        yield f"  Rejected, since {reason}: {sentence}"
    if explanation.source == "name":
        yield "  No sentence was likely to be true, so this one only spells out the name."
    elif explanation.source == "inherited":
        yield "  It is from the comment of the method that this one overrides."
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
    if doc.summary and (doc.summary, doc.confidence) != (explanation.summary, explanation.confidence):
        yield "  It sets aside the comments that it could have written itself, and then says:"
        yield f"  {doc.summary} ({doc.confidence:.2f})"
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
