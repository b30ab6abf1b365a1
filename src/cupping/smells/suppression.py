"""Findings that the source itself silences, in cupping's words or in PMD's, Checkstyle's or Sonar's."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from sys import maxsize
from typing import NamedTuple

from cupping.java import Declared, Method, SourceFile
from cupping.java.constants import Constants, FindFile
from cupping.java.lexing import comments_in, occurrences
from cupping.java.text import Position
from cupping.smells.checkstyle_switches import switches
from cupping.smells.registry import SMELLS
from cupping.smells.smell import Finding

_EVERY = "*"
_OWN = "."
_BLANKETS = {"all": _EVERY, "pmd": _EVERY, "checkstyle:all": _EVERY, "cupping": _OWN, "cupping:all": _OWN}
_MARKS = (b"upping:", b"NOPMD", b"NOSONAR", b"CHECKSTYLE", b"heckstyle", b"heckStyle")
# It matches only where the arguments are literals, and plainly whole.
_ANNOTATION = re.compile(rb'SuppressWarnings\((?:value\s*+=)?((?:"[^"\\]*+"|[\s{},])*+)\)')
_RULE = re.compile(r"(?:pmd\.|checkstyle:|(?:common-)?java:|squid:)?(\w+?)(?:check)?")
_OURS = re.compile(r"\bcupping: ?(ignore\b[ :\[(]*)?(\w[\w-]*(?: *, *(?:cupping:)?\w[\w-]*)*)?")
_WHOLE_LINE = re.compile(r"\bNO(?:PMD|SONAR)\b")
_NEARBY = re.compile(r"\bsuppress checkstyle\b(.*)")
_SPACE = re.compile(rb"\s*")
_END = Position(maxsize, 0)
_EVERY_LINE = range(maxsize)
_CPD = re.compile(rb"CPD-(OFF|ON|START|END)\b")
_DUPLICATES = "duplicate-code"


class _Span(NamedTuple):
    smell: str
    start: Position
    end: Position


class _Comment(NamedTuple):
    """`leads_to` is where the code below it starts, unless it ends a line of code."""

    text: str
    start: Position
    leads_to: Position | None


def unsuppressed(findings: list[Finding], source: SourceFile, find_file: FindFile) -> list[Finding]:
    """`find_file` is asked where a suppression names a constant that the file does not declare."""
    if not findings:
        return findings
    silence = silence_in(source, sorted(finding.line for finding in findings), find_file)
    return [each for each in findings if not any(silence.covers(each.smell, at) for at in _places(each))]


def silence_in(
    source: SourceFile, lines: Sequence[int] = _EVERY_LINE, find_file: FindFile = lambda *_: None
) -> "Silence":
    """Only the annotations of declarations around these lines, which are in order, are read."""
    # Few files have a suppression that concerns us, and a look at the bytes rules most out.
    data = source.text.data
    spans: list[_Span] = []
    found = (_ANNOTATION.match(data, at) for at in occurrences(b"SuppressWarnings", data, 0, len(data)))
    if any(not plain or _named(plain[1].decode(errors="replace")) for plain in found):
        spans += _annotated(source, lines, Constants(find_file))
    if any(mark in data for mark in _MARKS):
        comments = list(_marked_comments(source))
        spans += (*_commented(comments, source), *_switched_off(comments))
    if b"CPD-" in data:
        spans += _hidden_from_cpd(source)
    return Silence(spans)


class Silence:
    """Where in a file each smell is suppressed."""

    def __init__(self, spans: Iterable[_Span]) -> None:
        by_smell = defaultdict(list)
        for span in sorted(spans):
            by_smell[span.smell].append(span)
        self._starts = {smell: [span.start for span in own] for smell, own in by_smell.items()}
        self._reach = {smell: list(accumulate((s.end for s in own), max)) for smell, own in by_smell.items()}

    def concerns(self, smell: str) -> bool:
        return smell in self._starts or _EVERY in self._starts

    def covers(self, smell: str, place: Position) -> bool:
        for name in (smell, _EVERY):
            started = bisect_right(self._starts.get(name, ()), place)
            if started and self._reach[name][started - 1] >= place:
                return True
        return False


def _places(finding: Finding) -> list[Position]:
    """Its declaration's name, and the end of the line on which its own place starts."""
    return [
        Position(finding.line, finding.column),
        *(Position(own.line, maxsize) for own in finding.places[:1]),
    ]


def _hidden_from_cpd(source: SourceFile) -> Iterator[_Span]:
    """From a comment with CPD-OFF to one with CPD-ON, or between annotations with CPD-START and CPD-END."""
    since = None
    for mark in _CPD.finditer(source.text.data):
        place = source.text.position(mark.start())
        if mark[1] in (b"OFF", b"START"):
            since = since or place
        elif since:
            yield _Span(_DUPLICATES, since, place)
            since = None
    if since:
        yield _Span(_DUPLICATES, since, _END)


def _equivalent_smells(rules: Iterable[str]) -> list[str]:
    names = {found[1] for rule in rules if (found := _RULE.fullmatch(rule))}
    return [name for name, smell in SMELLS.items() if not names.isdisjoint(smell.other_names.lower().split())]


def _whole(smells: Iterable[str], declaration: Declared) -> Iterator[_Span]:
    return (_Span(smell, declaration.start, declaration.end) for smell in smells)


def _own(declaration: Declared) -> _Span:
    """The declaration's own findings, and none of its members'."""
    name = Position(declaration.line, declaration.column)
    return _Span(_EVERY, name, name)


def _annotated(source: SourceFile, lines: Sequence[int], constants: Constants) -> Iterator[_Span]:
    for type_ in source.types:
        declarations: list[Declared] = [type_, *type_.methods, *type_.fields]
        for declaration in declarations:
            for name, arguments in declaration.annotations:
                start, end = declaration.start, declaration.end
                # A constant may cost the reading of another file, so it is only worth it at a finding.
                if name != "SuppressWarnings" or bisect_left(lines, start.line) == bisect_right(
                    lines, end.line
                ):
                    continue
                for smell in _named(",".join(constants.strings(arguments, type_, source))):
                    yield _own(declaration) if smell == _OWN else _Span(smell, start, end)


@lru_cache
def _named(listed: str) -> tuple[str, ...]:
    """The smells that the strings of a `@SuppressWarnings` name."""
    values = re.findall(r'[^\s,"{}]+', listed.lower().replace(": ", ":"))
    ours = [value.removeprefix("cupping:") for value in values if value.startswith("cupping:")]
    return (*ours, *(_BLANKETS[value] for value in values if value in _BLANKETS), *_equivalent_smells(values))


def _marked_comments(source: SourceFile) -> Iterator[_Comment]:
    text = source.text
    comments = comments_in(text.data)
    code_after: dict[int, int] = {}
    for found in reversed(comments):
        space = _SPACE.match(text.data, found.end())
        following = space.end() if space else found.end()
        code_after[found.start()] = code_after.get(following, following)
    for found in comments:
        if any(mark in found[0] for mark in _MARKS):
            start, code = text.position(found.start()), text.position(code_after[found.start()])
            before = text.data[text.data.rfind(b"\n", 0, found.start()) + 1 : found.start()]
            leads = not before.strip() or code.line == start.line
            yield _Comment(found[0].decode(errors="replace"), start, code if leads else None)


def _commented(comments: list[_Comment], source: SourceFile) -> Iterator[_Span]:
    declarations: list[Declared] = sorted(
        (*source.types, *source.methods, *source.initializers, *source.fields), key=lambda each: each.start
    )
    starts = [declaration.start for declaration in declarations]
    for comment in comments:
        if _WHOLE_LINE.search(comment.text):
            line = comment.start.line
            yield _Span(_EVERY, Position(line, 0), Position(line, maxsize))
        lowered = comment.text.lower()
        ours, nearby = _OURS.search(lowered), _NEARBY.search(lowered)
        if not (ours or nearby) or not (declaration := _subject(comment, declarations, starts)):
            continue
        if nearby:
            yield from _whole(_equivalent_smells(re.findall(r"\w+", nearby[1])), declaration)
        if ours and ours[2]:
            yield from _whole(
                (name.strip().removeprefix("cupping:") for name in ours[2].split(",")), declaration
            )
        elif ours and ours[1]:
            yield _own(declaration)


def _subject(comment: _Comment, declarations: list[Declared], starts: list[Position]) -> Declared | None:
    """The declaration that a comment stands above, or in whose heading it is."""
    after = bisect_left(starts, comment.start)
    for below in declarations[after : after + 1]:
        if below.start == comment.leads_to:
            return below
    if not after:
        return None
    last = declarations[after - 1]
    heading_end = last.end.line - last.body.count("\n") if isinstance(last, Method) else last.line
    return last if comment.start.line <= heading_end else None


def _switched_off(comments: list[_Comment]) -> Iterator[_Span]:
    """From CHECKSTYLE:OFF to CHECKSTYLE:ON: for the rules named, or else for all.

    An OFF in the middle of a sentence counts only if an ON is next.
    """
    # A plain word such as `unused` is no rule of Checkstyle's, and may start a remark.
    rules = (rule for smell in SMELLS.values() for rule in smell.other_names.split())
    known = frozenset(rule.lower() for rule in rules if not rule.islower())
    placed = [
        (Position(comment.start.line + switch.line, 0) if switch.line else comment.start, switch)
        for comment in comments
        for switch in switches(comment.text, known)
    ]
    since: dict[str, Position] = {}
    for at, (place, switch) in enumerate(placed):
        smells = _equivalent_smells(switch.rules) if switch.rules else [_EVERY]
        if not switch.off:
            # To Checkstyle's own filter, a rule's name is only a remark. So any ON ends a plain OFF.
            ended = since.keys() & {*smells, _EVERY} if switch.rules else set(since)
            yield from [_Span(smell, since.pop(smell), place) for smell in ended]
        elif not switch.in_prose or (at + 1 < len(placed) and not placed[at + 1][1].off):
            since = dict.fromkeys(smells, place) | since
    yield from (_Span(smell, start, _END) for smell, start in since.items())
