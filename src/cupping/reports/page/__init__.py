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
        home = _home(self.scan.roots)
        content = Content(home, source)
        for file in self.by_file():
            content.add(file)
            if each_file:
                each_file(file)
        if content.failures and not content.totals.files:
            raise CuppingError(f"no file could be read, so {output} was not written")
        write_atomically(output, render(content, title or home.name or "Java code").encode())


def _prepared(output: Path) -> Path:
    """Refuses a bad place before the long work, and not after it."""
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


def _home(roots: list[Path]) -> Path:
    """The folder that names the page and starts its paths, so that nothing above it is given away."""
    try:
        home = Path(os.path.commonpath([root if root.is_dir() else root.parent for root in roots]))
    except ValueError:  # There may be no path, or paths on several drives.
        return Path.cwd()
    while home.name in _LAYOUT_FOLDERS:
        home = home.parent
    return home
