"""Reads a repository's history into a timeline. What a commit did is worked out once, and then cached."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from cupping.errors import CuppingError, SourceError
from cupping.files import git
from cupping.files.changes import Commit
from cupping.history import log
from cupping.history.comparing import Comparing, Task
from cupping.history.log import Touched, Version
from cupping.history.timeline import Edit, Timeline
from cupping.java import load
from cupping.runner import workers
from cupping.runner.cache import Cache, code_version, digest

# A commit that edits more files than this is a sweep, such as a new style or a renamed package.
_MOST_FILES = 50
_FILES_PER_BATCH = 300


class NoHistory(CuppingError):
    """Its message says why, as a clause."""


class Repository:
    """`last_commit` is the time of HEAD. Paths start from `top`, and have `/`."""

    def __init__(self, top: str, encoding: str, jobs: int | None = None, cache: bool = True) -> None:
        self._top, self._jobs, self._comparing = top, jobs, Comparing(top, encoding)
        self._cache = Cache() if cache else None
        if git.ask(top, "rev-parse", "--is-shallow-repository").text == "true":
            raise NoHistory("this is a shallow clone; `git fetch --unshallow` gets its history")
        head = log.commit_times(top, "--max-count=1", "--ignore-missing", "HEAD")
        if not head:
            raise NoHistory("the repository has no commit yet")
        (self.last_commit,) = head.values()

    def timeline(self, real_paths: list[str], seconds: int) -> Timeline:
        """The lives of these files' declarations, as they are on disk, in the time up to the last commit."""
        timeline, paths = Timeline(), set(map(self.relative, real_paths))
        files, edits = self._uncommitted(real_paths)
        selection = f"--max-age={max(self.last_commit - seconds, 0)}", "HEAD"
        self.play(timeline, selection, [*paths, *_sources(files, edits, paths)])
        timeline.play(files, edits, None)
        return timeline

    def play(self, timeline: Timeline, selection: Iterable[str], paths: Iterable[str]) -> None:
        """Play what the commits that `git rev-list` selects did to these files, and to their forerunners."""
        times = log.commit_times(self._top, "--no-merges", *selection)
        touched = self._touched(list(times))
        edits = self._edits(touched, set(paths))
        ignored = log.ignored_commits(self._top)
        for commit, time in times.items():
            if commit in edits:
                is_sweep = sum(bool(old and new) for old, new in touched[commit]) > _MOST_FILES
                timeline.play(touched[commit], edits[commit], None if is_sweep or commit in ignored else time)

    def relative(self, real_path: str) -> str:
        return real_path.removeprefix(self._top).replace(os.sep, "/").removeprefix("/")

    def _uncommitted(self, real_paths: list[str]) -> tuple[list[Touched], list[Edit]]:
        """How these files on disk differ from HEAD."""
        head = Commit([self._top], lambda _: "HEAD", submodules=False)
        changed = head.changed(real_paths)
        if not changed:
            return [], []
        paths = [*changed, *head.removed, *head.changed(filter(os.path.lexists, head.files))]
        old = {
            path: Version(self.relative(path), head.files[path].name) for path in paths if path in head.files
        }
        names = [version.blob for version in old.values()]
        contents = dict(zip(names, git.blobs(self._top, names), strict=True))
        files = []
        for path in dict.fromkeys(paths):
            with suppress(SourceError):
                contents[path] = load(Path(path))
            files.append(
                Touched(old.get(path), Version(self.relative(path), path) if path in contents else None)
            )
        return files, self._comparing.edits([Task(files, tuple(map(self.relative, changed)))], contents)[0]

    def _touched(self, commits: list[str]) -> dict[str, list[Touched]]:
        stored = self._remembered(dict.fromkeys(commits, ()), lambda some: log.touched_files(self._top, some))
        return {
            commit: [Touched(old and Version(*old), new and Version(*new)) for old, new in files]
            for commit, files in stored.items()
        }

    def _edits(self, touched: dict[str, list[Touched]], wanted: set[str]) -> dict[str, list[Edit]]:
        """Of the commits that touch a wanted file. A file that its code has come from is wanted too."""
        edits: dict[str, list[Edit]] = {}
        asked: dict[str, tuple[str, ...]] = {}
        while True:
            wanted = _with_sources(wanted, touched, edits)
            needed = {}
            for commit, files in touched.items():
                own = tuple(new.path for _, new in files if new and new.path in wanted)
                if own != asked.get(commit, ()):
                    needed[commit] = own
            if not needed:
                return edits
            asked |= needed
            stored = self._remembered(needed, partial(self._compared, touched, asked))
            edits |= {commit: [Edit(*each) for each in own] for commit, own in stored.items()}

    def _compared(
        self, touched: dict[str, list[Touched]], asked: dict[str, tuple[str, ...]], commits: list[str]
    ) -> dict[str, list[Edit]]:
        batches = list(_batches(Task(touched[commit], asked[commit]) for commit in commits))
        done = workers.run(self._comparing, batches, self._jobs, tasks_per_process=2)
        return dict(zip(commits, [edits for batch in done for edits in batch], strict=True))

    def _remembered(
        self, asked: dict[str, tuple[str, ...]], work: Callable[[list[str]], dict[str, Any]]
    ) -> dict[str, Any]:
        """A value for each commit and the paths asked of it. One from the cache has lists for tuples."""
        if not self._cache:
            return work(list(asked))
        variant = digest("history", code_version("tree_sitter", "tree_sitter_java"), self._comparing.encoding)
        keys = {commit: digest(variant, commit, *paths) for commit, paths in asked.items()}
        values = {commit: self._cache.get(key) for commit, key in keys.items()}
        fresh = work([commit for commit, value in values.items() if value is None])
        self._cache.put({keys[commit]: value for commit, value in fresh.items()})
        return values | fresh


def _sources(touched: list[Touched], edits: list[Edit], paths: set[str]) -> list[str]:
    """The files out of which a commit brought code into some others."""
    renamed = [old.path for old, new in touched if old and new and new.path in paths]
    return renamed + [edit.origin[0] for edit in edits if edit.origin and edit.path in paths]


def _with_sources(
    paths: set[str], touched: dict[str, list[Touched]], edits: dict[str, list[Edit]]
) -> set[str]:
    paths, known = set(paths), 0
    while len(paths) > known:
        known = len(paths)
        for commit, files in reversed(touched.items()):
            paths.update(_sources(files, edits.get(commit, []), paths))
    return paths


def _batches(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    """Runs of neighbouring commits, which share many versions of their files."""
    batch: list[Task] = []
    size = 0
    for task in tasks:
        if size >= _FILES_PER_BATCH:
            yield batch
            batch, size = [], 0
        batch.append(task)
        size += len(task.files)
    if batch:
        yield batch
