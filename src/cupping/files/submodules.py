"""The submodules that a run leaves out, so that it can say so."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cupping.files import git


def unnamed_submodules(paths: list[str]) -> list[Path]:
    """Those below the named folders that hold Java files, and in which nothing is named."""
    folders = list(filter(os.path.isdir, paths))
    found = dict.fromkeys(module for folder in folders for module in _with_java(Path(folder)))
    named = {git.repository_of(Path(os.path.realpath(path))) for path in paths} if found else set()
    return [module for module in found if Path(os.path.realpath(module)) not in named]


def _with_java(folder: Path) -> Iterator[Path]:
    top = git.repository_of(Path(os.path.realpath(folder)))
    if not top or not os.path.lexists(top / ".gitmodules"):
        return
    with suppress(git.GitError):
        for entry in git.ask(folder, "ls-files", "-z", "--stage").entries:
            if entry.startswith(git.SUBMODULE_MODE):
                module = folder / entry.partition("\t")[2]
                if git.is_repository(module) and git.ask(module, "ls-files", "*.java").output:
                    yield module
