"""GitHub Actions' workflow commands, which become annotations."""

from collections.abc import Iterable, Iterator

from cupping.reports.identity import end_column, repository_path
from cupping.reports.wording import worst_first
from cupping.runner.results import FileResult
from cupping.smells import Finding
from cupping.terminal import printable

_LEVELS = {"minor": "warning", "major": "error"}
_IN_MESSAGE = {ord(mark): f"%{ord(mark):02X}" for mark in "%\r\n"}
_IN_PROPERTY = _IN_MESSAGE | {ord(mark): f"%{ord(mark):02X}" for mark in ":,"}


def render(files: Iterable[FileResult[Finding]]) -> Iterator[str]:
    """GitHub shows only a step's first ten annotations of each level, so the worst go first."""
    findings: list[Finding] = []
    for path, rows, failure in files:
        findings += rows
        if failure:
            file = repository_path(path).as_posix()
            yield _command("error", failure.message, title="cupping", file=file, line=failure.line or 1)
    yield from map(_annotation, worst_first(findings))


def _annotation(finding: Finding) -> str:
    file = repository_path(finding.path).as_posix()
    # The log shows only the message, so that names the place too.
    return _command(
        _LEVELS[finding.severity],
        f"{file}:{finding.line}: {finding.message}",
        title=f"cupping ({finding.smell})",
        file=file,
        line=finding.line,
        col=finding.column,
        endColumn=end_column(finding),
    )


def _command(level: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return printable(f"::{level} {listed}::{message.translate(_IN_MESSAGE)}") + "\n"
