"""Adapts `check` to each way of running pre-commit, which sets `PRE_COMMIT` and names the files itself.

The hook passes `--since HEAD`. In CI nothing differs from HEAD, so without these changes it would always
pass.
"""

import os
from contextlib import suppress

from cupping.files import git
from cupping.files.discovery import is_template


def paths_to_read(paths: tuple[str, ...]) -> list[str]:
    """The paths, or else the current folder.

    Maven archetype templates that pre-commit names are left out, since they are not valid Java.
    """
    return [path for path in paths or (".",) if not (_is_hook() and is_template(os.path.normpath(path)))]


def base_revision(since: str | None) -> str | None:
    """With `--from-ref`, and before a push, HEAD stands for the start of pre-commit's range."""
    if since == "HEAD" and _is_hook():
        return os.environ.get("PRE_COMMIT_FROM_REF") or since
    return since


def wants_whole_files(paths: list[str]) -> bool:
    """Whether pre-commit has named files that are not staged, as it does with `--all-files` or `--files`."""
    # git sets GIT_INDEX_FILE for the hooks of a commit, which may be made from another index than the usual.
    if _is_hook() and "GIT_INDEX_FILE" not in os.environ:
        with suppress(git.GitError):  # Before the first commit, everything is new anyway.
            staged = git.ask(".", "diff-index", "--cached", "--name-only", "--relative", "-z", "HEAD", "--")
            named = map(os.path.abspath, filter(os.path.isfile, paths))
            return not set(map(os.path.abspath, staged.entries)).issuperset(named)
    return False


def _is_hook() -> bool:
    return os.environ.get("PRE_COMMIT") == "1"
