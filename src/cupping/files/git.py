"""Asks git about a repository, without letting the repository's configuration run programs.

Only commands that list and print objects are used. Those that compare the working tree can run the
repository's filters.
"""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cupping.errors import CuppingError

SUBMODULE_MODE = "160000"
LINK_MODE = "120000"
_MOST_SECONDS = 120
# git sets these for a hook. They would point every command at the hook's repository, so they are removed.
_LOCATING = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


class GitError(CuppingError):
    """git is missing, or has refused."""


class Answer(NamedTuple):
    output: bytes
    warnings: str

    @property
    def text(self) -> str:
        return os.fsdecode(self.output).strip()

    @property
    def entries(self) -> list[str]:
        """The output of a command that was given `-z`."""
        return os.fsdecode(self.output).split("\0")[:-1]


def is_repository(folder: str | Path) -> bool:
    return os.path.lexists(os.path.join(folder, ".git"))


def repository_of(path: Path) -> Path | None:
    """The top folder of the repository that holds a real path."""
    return next(filter(is_repository, (path, *path.parents)), None)


def ask(folder: str | Path, *arguments: str, given: bytes = b"") -> Answer:
    import subprocess

    environment = {name: value for name, value in os.environ.items() if name not in _LOCATING}
    # A partial clone would otherwise download the objects that it lacks.
    environment |= {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "LC_ALL": "C"}
    command = [_executable(os.environ.get("PATH", "")), "-c", "core.fsmonitor=", "-C", folder, *arguments]
    try:
        done = subprocess.run(
            command, input=given, capture_output=True, env=environment, timeout=_MOST_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise CuppingError(
            f"git has not answered in {folder} for {_MOST_SECONDS} s;"
            " is a .gitignore, or a file in .git, a named pipe?"
        ) from error
    warnings = os.fsdecode(done.stderr)
    if done.returncode:
        raise GitError(f"git: {' '.join(warnings.split())}")
    return Answer(done.stdout, warnings)


def blobs(repository: str, names: list[str]) -> list[bytes]:
    """The contents of the objects with these names."""
    output = ask(
        repository, "cat-file", "--batch", given="".join(f"{name}\n" for name in names).encode()
    ).output
    contents, at = [], 0
    for name in names:
        start = output.index(b"\n", at) + 1
        size = output[at:start].split()[-1]
        if not size.isdigit():
            raise GitError(f"git: object {name} is missing")
        contents.append(output[start : start + int(size)])
        at = start + int(size) + 1
    return contents


@cache
def _executable(search_path: str) -> str:
    # Left to itself, Windows would look in the current folder first.
    for folder in filter(os.path.isabs, search_path.split(os.pathsep)):
        candidate = os.path.join(folder, "git.exe" if os.name == "nt" else "git")
        if os.path.isfile(candidate) and os.access(candidate, os.X_OK):
            return candidate
    raise GitError("git is not installed")
