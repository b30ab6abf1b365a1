"""SARIF 2.1.0, which GitHub code scanning and many viewers read."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from cupping import __version__
from cupping.files.discovery import Failure
from cupping.reports.identity import end_column, fingerprinted, repository_path
from cupping.reports.json import array
from cupping.runner.results import FileResult
from cupping.smells import SMELLS, Finding
from cupping.terminal import printable

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"minor": "warning", "major": "error"}


def render(files: Iterable[FileResult[Finding]]) -> Iterator[str]:
    rules = dict.fromkeys(SMELLS)
    failures: list[Failure] = []

    def results() -> Iterator[list[dict[str, object]]]:
        for path, rows, failure in files:
            failures.extend([failure] if failure else [])
            if rows:
                rules.update(dict.fromkeys(row.smell for row in rows))
                place = repository_path(path)
                yield [_result(place, *each) for each in fingerprinted(place, rows)]

    # The results come first, so that they can be written as they arrive.
    yield from array(
        results(), f'{{"version": "2.1.0", "$schema": "{_SCHEMA}", "runs": [{{"results": [', "],"
    )
    rest = {
        "tool": {"driver": {"name": "cupping", "version": __version__, "rules": list(map(_rule, rules))}},
        # Unreadable files are warnings. In SARIF an `error` marks the run as failed, and GitHub then rejects
        # all its results.
        "invocations": [
            {"executionSuccessful": True, "toolExecutionNotifications": list(map(_warning, failures))}
        ],
        "columnKind": "unicodeCodePoints",
    }
    yield json.dumps(rest).removeprefix("{") + "]}\n"


def _rule(name: str) -> dict[str, object]:
    text = SMELLS[name].rule if name in SMELLS else f"The learned smell {name}."
    purpose = next(part for part in text.split("\n\n") if not re.fullmatch(r"#.*", part.strip()))
    return {
        "id": name,
        "name": name.title().replace("-", ""),
        "shortDescription": {"text": name.replace("-", " ").capitalize()},
        "fullDescription": {"text": " ".join(re.sub(r"(?m)^#.*", "", purpose).split())},
        "help": {"text": text, "markdown": text},
        "properties": {"tags": ["maintainability"]},
    }


def _result(path: Path, finding: Finding, fingerprint: str) -> dict[str, object]:
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endColumn": end_column(finding),
    }
    related = [
        location | {"id": number}
        for number, each in enumerate(finding.places, 1)
        for location in _locations(
            repository_path(each.path), {"startLine": each.line, "endLine": each.end_line}
        )
    ]
    return {
        "ruleId": finding.smell,
        "level": _LEVELS[finding.severity],
        "message": _message(finding.message),
        "locations": _locations(path, region),
        **({"relatedLocations": related} if related else {}),
        # GitHub reads only the second name.
        "partialFingerprints": {"cupping/v1": fingerprint, "primaryLocationLineHash": fingerprint},
    }


def _warning(failure: Failure) -> dict[str, object]:
    locations = _locations(repository_path(failure.path), {"startLine": failure.line or 1})
    return {"level": "warning", "message": _message(failure.message), "locations": locations}


def _message(text: str) -> dict[str, str]:
    """In SARIF, `[text](target)` is a link, and curly brackets are a placeholder."""
    return {"text": printable(text).replace("](", "] (").replace("{", "{{").replace("}", "}}")}


def _locations(path: Path, region: dict[str, int]) -> list[dict[str, object]]:
    if path.is_absolute():
        artifact = {"uri": path.as_uri()}
    else:
        artifact = {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": "%SRCROOT%"}
    return [{"physicalLocation": {"artifactLocation": artifact, "region": region}}]
