"""MLCQ's reviewed methods and classes, measured by the reader that `check` uses."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from cupping.errors import CuppingError, SourceError
from cupping.java import Method, parse
from cupping.smells import SMELLS

_SMELL_NAMES = {"long method": "long-method", "blob": "god-class", "data class": "data-class"}


class Sample(NamedTuple):
    """`measures` is empty where `check` would report nothing: the code is cut short, or exempt."""

    repository: str
    measures: dict[str, int]
    smelly: bool
    major: bool


def read_samples(path: Path) -> dict[str, list[Sample]]:
    """The samples of each smell in a file of JSON lines, which may be compressed with gzip."""
    samples: dict[str, list[Sample]] = {name: [] for name in _SMELL_NAMES.values()}
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
            for row in _rows(lines):
                name = _SMELL_NAMES[row["smell"]]
                samples[name].append(_sample(name, row))
    except (OSError, EOFError, ValueError, TypeError) as error:
        raise CuppingError(f"cannot read MLCQ's samples from {path}: {error}") from error
    except KeyError as error:
        raise CuppingError(f"a row of {path} lacks the field {error}") from error
    return samples


def _rows(lines: Iterable[bytes]) -> Iterable[dict[str, Any]]:
    return (row for row in map(json.loads, filter(bytes.strip, lines)) if row["smell"] in _SMELL_NAMES)


def _sample(name: str, row: dict[str, Any]) -> Sample:
    severities = row["severities"]
    serious = sum(severity in ("major", "critical") for severity in severities)
    smelly = 2 * sum(severity != "none" for severity in severities) > len(severities)
    return Sample(
        row["repository"], _measures(name, row["code"]), smelly, smelly and 2 * serious >= len(severities)
    )


def _measures(name: str, code: str) -> dict[str, int]:
    smell = SMELLS[name]
    try:
        found = (
            parse(f"class Sample {{\n{code}\n}}").methods if Method in smell.subjects else parse(code).types
        )
    except SourceError:
        return {}
    if not found or smell.why_exempt(found[0], None):
        return {}
    return {measure: found[0].gauge.value(measure) for measure in found[0].gauge.NAMES}
