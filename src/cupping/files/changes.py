"""Compares the files on disk with a commit, for `--since`."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cupping.errors import CuppingError, SourceError
from cupping.files import git
from cupping.java import Method, load
from cupping.java.lexing import without_comments

_TOKEN = re.compile(r"\w+|\S")
_DEEPEN = (
    "this is a shallow clone: run `git fetch --unshallow`, or check out with `fetch-depth: 0` on GitHub"
    " or `GIT_DEPTH: 0` on GitLab"
)


class Blob(NamedTuple):
    """A file's content in a repository."""

    repository: str
    name: str
    size: int


class Commit:
    """The Java files at a revision, by real path, in each repository that holds one of the named paths.

    Where the current branch has forked from the revision, the fork counts, so that others' later work does
    not show as a change.
    """

    def __init__(self, revision: str, paths: Iterable[Path]) -> None:
        self.files: dict[str, Blob] = {}
        self._unlisted = sorted(set(map(_repository, paths)))
        while self._unlisted:
            top = self._unlisted.pop(0)
            if commit := _fork_point(top, revision):
                self._list(top, commit)

    def has_same(self, path: str) -> bool:
        """Whether a file is as it was. Line ends may differ, since git may convert them."""
        if not (blob := self.files.get(path)):
            return False
        try:
            content = load(Path(path))
        except SourceError:
            return False
        return _is_blob(content, blob.name) or _is_blob(content.replace(b"\r\n", b"\n"), blob.name)

    def removed(self) -> list[str]:
        """The files that are gone, which may live on under another name."""
        return [path for path in self.files if not os.path.lexists(path)]

    def _list(self, top: str, commit: str) -> None:
        try:
            entries = git.ask(top, "ls-tree", "-r", "-z", "--long", commit).entries
        except git.GitError as error:
            raise CuppingError(
                f"--since needs all of commit {commit[:12]} in {top}: fetch it, and clone without --filter"
            ) from error
        for entry in entries:
            details, _, relative = entry.partition("\t")
            mode, _, name, size = details.split()
            path = os.path.join(top, relative.replace("/", os.sep))
            if mode == git.SUBMODULE_MODE:
                if path in self._unlisted:  # Named along with the repository that records its commit.
                    self._unlisted.remove(path)
                    self._list(path, name)
            elif relative.endswith(".java") and mode != git.LINK_MODE:
                self.files[path] = Blob(top, name, int(size) if size.isdigit() else 0)


def method_version(method: Method) -> bytes:
    """The same for a method until its code changes, or it gains or loses its doc comment."""
    owner = method.owner.name if method.owner.outer else ""
    tokens = " ".join(_TOKEN.findall(without_comments(method.code)))
    return hashlib.sha256(f"{owner} {method.doc is None} {tokens}".encode()).digest()[:8]


def _is_blob(content: bytes, name: str) -> bool:
    hashed = hashlib.new("sha1" if len(name) == 40 else "sha256", usedforsecurity=False)
    hashed.update(b"blob %d\0%b" % (len(content), content))
    return hashed.hexdigest() == name


def _repository(path: Path) -> str:
    if top := git.repository_of(path):
        return str(top)
    raise CuppingError(f"--since needs a git repository, and {path} is in none; use --baseline instead")


def _fork_point(top: str, revision: str) -> str | None:
    """None in a repository that has no commit yet."""
    is_shallow = git.ask(top, "rev-parse", "--is-shallow-repository").text == "true"
    commit = _answer(top, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if not commit or commit.startswith("^"):
        if revision == "HEAD":
            return None
        remedy = _DEEPEN if is_shallow else "check its spelling, or `git fetch` it and name it as origin/NAME"
        raise CuppingError(f"--since: git knows no commit `{revision}` in {top}; {remedy}")
    fork = _answer(top, "merge-base", commit, "HEAD")
    if not fork and is_shallow:
        raise CuppingError(f"--since: the history back to `{revision}` is missing; {_DEEPEN}")
    return fork or commit


def _answer(top: str, *arguments: str) -> str | None:
    try:
        return git.ask(top, *arguments).text
    except git.GitError:
        return None
