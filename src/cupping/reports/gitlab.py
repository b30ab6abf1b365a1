"""GitLab's Code Quality report."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from cupping.reports.identity import fingerprinted, repository_path
from cupping.reports.json import array
from cupping.runner.results import FileResult
from cupping.smells import Finding
from cupping.terminal import printable


def render(files: Iterable[FileResult[Finding]]) -> Iterator[str]:
    return array(_issues(repository_path(path), rows) for path, rows, _ in files if rows)


def _issues(path: Path, findings: list[Finding]) -> list[dict[str, object]]:
    return [
        {
            "description": printable(finding.message),
            "check_name": finding.smell,
            "fingerprint": fingerprint,
            "severity": finding.severity,
            "location": {"path": path.as_posix(), "lines": {"begin": finding.line}},
        }
        for finding, fingerprint in fingerprinted(path, findings)
    ]
