"""Compares the files on disk with a commit, for `--since`."""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cupping.errors import CuppingError, SourceError
from cupping.files import git
from cupping.files.checkout import Checkout
from cupping.files.links import is_link
from cupping.java import Method, load
from cupping.java.lazy import lazy
from cupping.java.lexing import without_comments

_TOKEN = re.compile(r"\w+|\S")
_MERGING = re.compile(r"GITHEAD_([0-9a-fA-F]{40,64})")
_DEEPEN = (
    "this is a shallow clone: run `git fetch --unshallow`, or check out with `fetch-depth: 0` on GitHub"
    " or `GIT_DEPTH: 0` on GitLab"
)


class Blob(NamedTuple):
    """A file's content in a repository."""

    repository: str
    name: str


def commits_since(revision: str, paths: Iterable[Path], submodules: bool) -> list["Commit"]:
    """What the files are compared with: the revision, and during a merge what is being merged in.

    Where the current branch has forked from the revision, the fork counts, so that others' later work does
    not show as a change.
    """
    tops = sorted(set(map(_repository, paths)))
    merged = (Commit([top], {top: head}.get, submodules) for top in tops for head in _being_merged(top))
    return [Commit(tops, lambda top: _fork_point(top, revision), submodules), *merged]


class Commit:
    """The Java files, by real path, at one commit of each of some repositories."""

    def __init__(self, tops: Iterable[str], commit_in: Callable[[str], str | None], submodules: bool) -> None:
        self._submodules = submodules
        self.files: dict[str, Blob] = {}
        self._commits: dict[str, str] = {}
        self._same: set[str] = set()
        self._encodings: dict[str, str] = {}
        self._unlisted = sorted(tops)
        while self._unlisted:
            top = self._unlisted.pop(0)
            if commit := commit_in(top):
                self._list(top, commit)

    def changed(self, paths: Iterable[str]) -> list[str]:
        """The paths whose content differs from the commit's.

        Line ends, and an encoding that git converts, make no difference.
        """
        differing = [path for path in paths if not self._has_same(path)]
        self._ask_for_encodings(differing)
        return [path for path in differing if path not in self._encodings or not self._has_same(path)]

    @lazy
    def removed(self) -> list[str]:
        """The files that are gone, which may live on under another name."""
        gone = list(filter(Checkout().is_gone, self.files))
        self._ask_for_encodings(gone)
        return gone

    def is_converted(self, path: str) -> bool:
        """Whether a changed or removed file has a `working-tree-encoding`, so that git keeps it in UTF-8."""
        return path in self._encodings

    def is_in_clone(self, path: str) -> bool:
        """Whether git has the file's old content. A partial clone has only what it has needed so far."""
        return self.files[path].name not in self._missing

    def fetching_command(self, path: str) -> str:
        return f"git diff --stat {self._commits[self.files[path].repository][:12]}"

    @lazy
    def _missing(self) -> set[str]:
        listing = ("rev-list", "--quiet", "--objects", "--no-walk", "--missing=print")
        answers = (_answer(top, *listing, commit) or "" for top, commit in self._commits.items())
        return {line.removeprefix("?") for answer in answers for line in answer.split()}

    def _has_same(self, path: str) -> bool:
        if path not in self._same and (blob := self.files.get(path)):
            with suppress(SourceError, UnicodeError, LookupError):
                content = load(Path(path))
                if encoding := self._encodings.get(path):
                    content = content.decode(encoding).encode()
                if _is_blob(content, blob.name) or _is_blob(content.replace(b"\r\n", b"\n"), blob.name):
                    self._same.add(path)
        return path in self._same

    def _ask_for_encodings(self, paths: list[str]) -> None:
        by_repository = defaultdict(list)
        for path in filter(self.files.__contains__, paths):
            by_repository[self.files[path].repository].append(path)
        for top, own in by_repository.items():
            given = b"".join(os.fsencode(os.path.relpath(path, top)) + b"\0" for path in own)
            with suppress(git.GitError):
                answer = git.ask(top, "check-attr", "-z", "--stdin", "working-tree-encoding", given=given)
                for path, value in zip(own, answer.entries[2::3], strict=True):
                    if value not in ("unspecified", "unset", "set", ""):
                        # git has names of its own, such as UTF-16LE-BOM, for what Python calls UTF-16.
                        self._encodings[path] = re.sub("(?i)[BL]E-BOM$", "", value)

    def _list(self, top: str, commit: str) -> None:
        self._commits[top] = commit
        try:
            entries = git.ask(top, "ls-tree", "-r", "-z", commit).entries
        except git.GitError as error:
            raise CuppingError(
                f"--since needs the folders of commit {commit[:12]} in {top}: fetch it,"
                " and clone with no --filter but blob:none"
            ) from error
        for entry in entries:
            details, _, relative = entry.partition("\t")
            mode, _, name = details.split()
            path = os.path.join(top, relative.replace("/", os.sep))
            if mode == git.SUBMODULE_MODE:
                if path in self._unlisted:  # The user named both this submodule and its parent.
                    self._unlisted.remove(path)
                    self._list(path, name)
                elif self._submodules and git.is_repository(path) and not is_link(path):
                    # A submodule that was not updated lacks the recorded commit. Its HEAD is used, so that
                    # its files do not all count as changed.
                    is_fetched = _answer(path, "rev-parse", "--verify", f"{name}^{{commit}}")
                    self._list(path, name if is_fetched else "HEAD")
            elif relative.endswith(".java") and mode != git.LINK_MODE:
                self.files[path] = Blob(top, name)


def method_version(method: Method) -> bytes:
    """A hash that changes only when the method's code does, or it gains or loses its doc comment."""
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
        if ".." in revision:
            start = revision.partition("..")[0] or "HEAD"
            raise CuppingError(f"--since takes one commit, and `{revision}` is a range; try --since {start}")
        remedy = _DEEPEN if is_shallow else "check its spelling, or `git fetch` it and name it as origin/NAME"
        raise CuppingError(f"--since: git knows no commit `{revision}` in {top}; {remedy}")
    fork = _answer(top, "merge-base", commit, "HEAD")
    if not fork and is_shallow:
        raise CuppingError(f"--since: the history back to `{revision}` is missing; {_DEEPEN}")
    return fork or commit


def _being_merged(top: str) -> list[str]:
    # During the pre-merge-commit hook, the commits being merged are only in environment variables.
    heads = [found[1] for name in os.environ if (found := _MERGING.fullmatch(name))]
    with suppress(OSError):
        listed = Path(top, git.ask(top, "rev-parse", "--git-path", "MERGE_HEAD").text)
        heads += listed.read_text("ascii", "replace").split() if listed.is_file() else []
    commits = (
        _answer(top, "rev-parse", "--verify", "--end-of-options", f"{head}^{{commit}}") for head in heads
    )
    return list(dict.fromkeys(filter(None, commits)))


def _answer(top: str, *arguments: str) -> str | None:
    try:
        return git.ask(top, *arguments).text
    except git.GitError:
        return None
