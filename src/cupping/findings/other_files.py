"""Reads the files that hold the constants which a file's suppressions name."""

import os
from pathlib import Path

from cupping import java
from cupping.config.settings import Settings
from cupping.errors import SourceError
from cupping.index import java_files
from cupping.runner.remote_disk import on_client


class OtherFiles:
    """Finds other files under one file's source root.

    `asked` is set once any is looked for. The file's findings then depend on other files, and must not be
    cached.
    """

    def __init__(self, source: java.SourceFile, settings: Settings) -> None:
        self._path, self._package, self._settings = source.path, source.package, settings
        self.asked = False

    def find(self, package: str, name: str) -> java.SourceFile | None:
        self.asked = True
        try:
            content = on_client(_content, self._path, self._package, package, name)
            found = java.parse(java.decode(content, self._settings.encoding))
        except SourceError:
            return None  # The fault is reported when that file is checked itself.
        return found if found.package == package else None


def _content(path: Path, own_package: str, package: str, name: str) -> bytes:
    """Empty if there is no such file."""
    root = folder = Path(os.path.realpath(path)).parent
    if package != own_package:
        own = tuple(own_package.split(".")) if own_package else ()
        if own and folder.parts[-len(own) :] != own:
            return b""
        root = Path(*folder.parts[: len(folder.parts) - len(own)])
        folder = root.joinpath(*package.split("."))
    file = java_files(folder, root).get(name)
    return java.load(file) if file else b""
