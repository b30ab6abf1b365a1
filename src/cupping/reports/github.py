"""GitHub Actions' workflow commands, which become annotations."""

from collections.abc import Iterable, Iterator

from cupping.reports.identity import repository_path
from cupping.runner.results import FileResult
from cupping.smells import Finding
from cupping.terminal import printable

_LEVELS = {"minor": "warning", "major": "error"}
_IN_MESSAGE = {ord(mark): f"%{ord(mark):02X}" for mark in "%\r\n"}
_IN_PROPERTY = _IN_MESSAGE | {ord(mark): f"%{ord(mark):02X}" for mark in ":,"}


def render(files: Iterable[FileResult[Finding]]) -> Iterator[str]:
    for path, rows, failure in files:
        file = repository_path(path).as_posix() if rows or failure else ""
        if failure:
            yield _command("error", failure.message, title="cupping", file=file, line=failure.line or 1)
        for row in rows:
            # The log shows only the message, so that names the place too.
            yield _command(
                _LEVELS[row.severity],
                f"{file}:{row.line}: {row.message}",
                title=f"cupping ({row.smell})",
                file=file,
                line=row.line,
                col=row.column,
                endColumn=row.column + len(row.name),
            )


def _command(level: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return printable(f"::{level} {listed}::{message.translate(_IN_MESSAGE)}") + "\n"
