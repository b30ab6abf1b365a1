"""Checkstyle's XML, which Jenkins and reviewdog read."""

from collections.abc import Iterable, Iterator
from html import escape

from cupping import __version__
from cupping.runner.results import FileResult
from cupping.smells import Finding
from cupping.terminal import printable

_SEVERITIES = {"minor": "warning", "major": "error"}


def render(files: Iterable[FileResult[Finding]]) -> Iterator[str]:
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<checkstyle version="{__version__}">\n'
    for path, rows, failure in files:
        errors = [
            _error(row.line, row.column, _SEVERITIES[row.severity], row.message, row.smell) for row in rows
        ]
        if failure:
            errors.append(_error(failure.line or 1, 1, "error", failure.message, "unreadable"))
        if errors:
            yield f'<file name="{_text(str(path))}">\n{"".join(errors)}</file>\n'
    yield "</checkstyle>\n"


def _error(line: int, column: int, severity: str, message: str, smell: str) -> str:
    return (
        f'<error line="{line}" column="{column}" severity="{severity}" message="{_text(message)}"'
        f' source="cupping.{_text(smell)}"/>\n'
    )


def _text(text: str) -> str:
    """Text for an attribute.

    It has no control codes, most of which XML forbids. It is also pure ASCII, so that it is valid UTF-8
    whatever the console's encoding.
    """
    return escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()
