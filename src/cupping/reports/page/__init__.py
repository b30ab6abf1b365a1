"""The report: one HTML page that holds its own styles, scripts and data."""

import os
from collections.abc import Callable
from pathlib import Path

from cupping.commands.report import Survey, SurveyedFile
from cupping.errors import CuppingError
from cupping.files.safe_write import refuse_way_out, write_atomically
from cupping.reports.page.content import Content
from cupping.reports.page.rendering import render
from cupping.runner.results import FileResult
from cupping.runner.scan import PathLike

_LAYOUT_FOLDERS = ("src", "main", "test", "java")


class Report(Survey):
    def write(
        self,
        path: PathLike,
        *,
        title: str | None = None,
        source: bool = True,
        each_file: Callable[[FileResult[SurveyedFile]], None] | None = None,
    ) -> None:
        """Write the page, which holds the code unless `source` is false. `each_file` sees each result."""
        output = _prepared(Path(path))
        top = _top_folder(self.scan.roots)
        content = Content(top, source)
        for file in self.by_file():
            content.add(file)
            if each_file:
                each_file(file)
        if content.failures and not content.totals.files:
            raise CuppingError(f"no file could be read, so {output} was not written")
        content.compare(self.scan.since, self._findings.improvements())
        write_atomically(output, render(content, title or top.name or "Java code").encode())


def _prepared(output: Path) -> Path:
    """Checks the output's path and makes its folder, so that a bad path fails before the long work."""
    refuse_way_out(output)
    if Path(os.path.realpath(output)).suffix.lower() == ".java":
        raise CuppingError(f"{output} is a Java file; write the page to one such as report.html")
    if output.is_dir():
        raise CuppingError(f"{output} is a folder; name a file, such as {output / 'report.html'}")
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CuppingError(f"cannot make the folder of {output}: {error.strerror}") from error
    return output


def _top_folder(roots: list[Path]) -> Path:
    """The folder that gives the page its title.

    Paths are relative to it, so that the page does not reveal the folders above.
    """
    try:
        top = Path(os.path.commonpath([root if root.is_dir() else root.parent for root in roots]))
    except ValueError:  # There may be no path, or paths on several drives.
        return Path.cwd()
    while top.name in _LAYOUT_FOLDERS:
        top = top.parent
    return top
