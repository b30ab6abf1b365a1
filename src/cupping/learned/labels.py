"""Reads labelled methods from a sheet, from JSON Lines, or from PromptSmell's JSON."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cupping.errors import CuppingError, SourceError
from cupping.java import Method
from cupping.learned.facts import Facts, joint_facts
from cupping.learned.sheet import CODE, sheet_rows
from cupping.learned.snippets import parse_damaged, parse_snippet
from cupping.smells import SMELLS
from cupping.smells.checks import Faults

PAPER_SMELLS = ("long-parameter-list", "long-method")
"""In the order of their bits in PromptSmell's labels."""

_NOT_SMELLS = (
    *(CODE, "path", "file", "line", "name", "method", "id", "project", "reviewer"),
    *("note", "notes", "comment", "comments", "remark", "remarks"),
)
# A spreadsheet program saves TRUE and FALSE in its own language.
_YES = ("yes", "y", "x", "1", "true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar")
_NO = ("no", "n", "0", "false", "falsch", "faux", "falso", "onwaar")
_MOST_BYTES = 256 << 20
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_Records = Iterator[tuple[str, Mapping[str, Any]]]


class Example(NamedTuple):
    """A smell that was left blank is not in `labels`."""

    methods: tuple[Method, ...]
    facts: Facts
    labels: dict[str, bool]


def read_labels(path: Path, encoding: str = "utf-8", select: Collection[str] = ()) -> list[Example]:
    """The methods that have a label: with `select`, for one of those smells."""
    try:
        text = _text(path, encoding)
        document = _whole_json(text) if _JSON_START.match(text) else None
        if isinstance(document, dict) and "newCode" in document:
            return _examples(_paper_records(document), select, damaged=True)
        if isinstance(document, list):
            return _examples(((f"item {n}", record) for n, record in enumerate(document, 1)), select)
        is_json = _JSON_START.match(text) or path.suffix.lower() in (".json", ".jsonl")
        return _examples(_json_lines(text) if is_json else sheet_rows(text), select)
    except CuppingError as error:
        raise CuppingError(f"{path}: {error}") from error


def smell_name(heading: str) -> str:
    """The name by which settings and suppressions know a column: `Long Method` is `long-method`."""
    name: str = re.sub(r"\W+", "-", unicodedata.normalize("NFC", heading).lower()).strip("-")
    if built_in := next((each for each in SMELLS if each.replace("-", "") == re.sub("[-_]", "", name)), None):
        if Method not in SMELLS[built_in].subjects:
            raise CuppingError(
                f"`{heading}` is a smell of classes, and only smells of methods can be learned"
            )
        if isinstance(SMELLS[built_in].check, Faults):
            raise CuppingError(f"`{heading}` is found with certainty, so there is nothing to learn")
        return str(built_in)
    if not name or name in _NOT_SMELLS:
        raise CuppingError(f"`{heading}` cannot name a smell")
    return name


def smell_names(lists: Iterable[str]) -> list[str]:
    """The smells in comma-separated lists."""
    return list(
        dict.fromkeys(smell_name(name) for names in lists for name in names.split(",") if name.strip())
    )


def smells_of(examples: Sequence[Example]) -> tuple[str, ...]:
    """The smells that have labels, in an order that does not depend on the columns'."""
    names = {smell for example in examples for smell in example.labels}
    return (*(smell for smell in PAPER_SMELLS if smell in names), *sorted(names.difference(PAPER_SMELLS)))


def fingerprint(example: Example) -> str:
    """The same for copies of a method that differ only in layout."""
    return "".join(example.facts.code.split())


def unseen_examples(tests: Sequence[Example], seen: Sequence[Example]) -> list[Example]:
    fingerprints = set(map(fingerprint, seen))
    return [example for example in tests if fingerprint(example) not in fingerprints]


def fully_labelled(examples: Sequence[Example], smells: Collection[str]) -> list[Example]:
    return [example for example in examples if len(example.labels) == len(smells)]


def read_unseen(path: Path, seen: Sequence[Example], encoding: str = "utf-8") -> list[Example]:
    """A test set: the file's methods that are not among `seen`, and have a label for each of their smells."""
    smells = smells_of(seen)
    if tests := unseen_examples(fully_labelled(read_labels(path, encoding, smells), smells), seen):
        return tests
    raise CuppingError(f"{path}: has no fully labelled method that is not also trained on")


def _text(path: Path, encoding: str) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise CuppingError(error.strerror or str(error)) from error
    if len(content) > _MOST_BYTES:
        raise CuppingError(f"is over the limit of {_MOST_BYTES >> 20} MiB")
    if content.startswith(_WORKBOOK_STARTS):
        raise CuppingError("is a workbook; save it as CSV in UTF-8")
    remedy = "name its encoding with --encoding, such as windows-1252 or utf-16"
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise CuppingError(f"is not valid {encoding}; {remedy}") from error
    if "\0" in text[:4]:
        raise CuppingError(f"is not {encoding} text; {remedy}")
    return text


def _whole_json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _json_lines(text: str) -> _Records:
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip():
            try:
                yield f"line {number}", json.loads(line)
            except (ValueError, RecursionError) as error:
                raise CuppingError(f"line {number}: is not a whole JSON object") from error


def _paper_records(document: dict[str, Any]) -> _Records:
    codes, labels = document["newCode"], document.get("labels")
    if not isinstance(codes, dict) or not isinstance(labels, dict):
        raise CuppingError("PromptSmell's JSON needs the objects `newCode` and `labels`")
    for key, code in codes.items():
        if (label := str(labels.get(key))) not in ("0", "1", "2", "3"):
            raise CuppingError(f"sample {key}: cannot read the label `{label}`; it must be 0, 1, 2 or 3")
        yield (
            f"sample {key}",
            {CODE: code} | {smell: int(label) >> bit & 1 for bit, smell in enumerate(PAPER_SMELLS)},
        )


def _examples(records: _Records, select: Collection[str], damaged: bool = False) -> list[Example]:
    examples = []
    for place, record in records:
        try:
            if not isinstance(record, dict):
                raise CuppingError('must be an object such as {"code": "void f() {}", "long-method": false}')
            if labels := _labels(record, select):
                code = next((value for key, value in record.items() if key.casefold() == CODE), None)
                methods = _methods(code, damaged)
                examples.append(Example(methods, joint_facts(methods), labels))
        except CuppingError as error:
            raise CuppingError(f"{place}: {error}") from error
    if missing := sorted(set(select).difference(smells_of(examples))):
        raise CuppingError(f"has no labels for `{missing[0]}`")
    if not examples:
        raise CuppingError("has no labels; put yes or no in a smell's column, since a blank is not a no")
    return examples


def _labels(record: Mapping[str, Any], select: Collection[str]) -> dict[str, bool]:
    labels: dict[str, bool] = {}
    for heading, value in record.items():
        if heading.casefold() in _NOT_SMELLS or heading.startswith("#"):
            continue
        if not (
            word := "" if value is None else re.sub(r"(?<=\d)[.,]0+$", "", str(value).strip().casefold())
        ):
            continue
        smell = smell_name(heading)
        if select and smell not in select:
            continue
        if word not in _YES + _NO:
            raise CuppingError(
                f"cannot read `{str(value)[:40]}` as a label for `{heading}`; write yes, no or nothing"
                f" (if this is no smell, rename it `#{heading}`)"
            )
        if smell in labels:
            raise CuppingError(f"has two labels for `{smell}`")
        labels[smell] = word in _YES
    return labels


def _methods(code: object, damaged: bool) -> tuple[Method, ...]:
    if not isinstance(code, str) or not code.strip():
        raise CuppingError(f"has a label but no `{CODE}`")
    if damaged:
        return parse_damaged(code).types[0].methods
    try:
        methods = parse_snippet(code).types[0].methods
    except SourceError as error:
        raise CuppingError(f"its code is not a whole Java method: {error}") from error
    if not methods:
        raise CuppingError("its code is not a Java method")
    return methods
