"""From the paths that the user names to a stream of results, file by file."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from cupping.config.settings import Configuration
from cupping.files.changes import Commit, method_version
from cupping.files.discovery import find_files
from cupping.java import SourceFile
from cupping.runner import workers
from cupping.runner.jobs import Job, Target
from cupping.runner.results import FileResult, Results, Row

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]


class Scan:
    """The files of one run, with their settings. With `since`, only those that have changed."""

    def __init__(
        self,
        paths: Paths,
        configuration: Configuration,
        jobs: int | None = None,
        since: str | None = None,
        cluster: str | None = None,
    ) -> None:
        named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
        self.configuration, self.jobs, self._cluster = configuration, jobs, cluster
        self.roots = [Path(os.path.realpath(path)) for path in named]
        found, self.failures = find_files(named)
        targets = (Target(*file, configuration.at_real_path(file.real)) for file in found)
        self.targets = [target for target in targets if not target.settings.excluded]
        self.commit = None if since is None else Commit(since, self.roots)
        if self.commit:
            self.targets = [target for target in self.targets if not self.commit.has_same(target.real)]

    def run(self, job: Job[Row], targets: list[Target]) -> Iterator[tuple[Target, FileResult[Row]]]:
        batches = list(_batches(targets, job.batch_bytes))
        processes = workers.process_count(len(batches), self.jobs, job.batches_per_process)
        if self._cluster is None and processes == 1:
            job.threads = self.jobs or workers.default_jobs()
        done = workers.run(
            job, batches, self.jobs, tasks_per_process=job.batches_per_process, cluster=self._cluster
        )
        try:
            for batch, results in zip(batches, done, strict=True):
                yield from zip(batch, results, strict=True)
        finally:
            done.close()

    def unreached(self) -> Iterator[FileResult[Row]]:
        """A result for each path that could not be listed."""
        return (FileResult(failure.path, [], failure) for failure in self.failures)

    def earlier_versions(self) -> list[Target]:
        """The changed and the removed files as they were at `since`, under today's settings."""
        if not self.commit or not self.targets:
            return []
        files, settings = self.commit.files, self.configuration.at_real_path
        paths = [target.real for target in self.targets if target.real in files] + self.commit.removed()
        return [Target(path, path, files[path].size, settings(path), files[path]) for path in paths]

    def narrowed_to_methods(self) -> list[Target]:
        """The targets, each able to tell which of its methods have changed."""
        if not self.commit:
            return self.targets
        earlier = {
            old.real: frozenset(file.rows) for old, file in self.run(_Versions(), self.earlier_versions())
        }
        # A new file may be a removed one under another name.
        removed = frozenset().union(*(earlier.get(path, ()) for path in self.commit.removed()))
        return [target._replace(earlier_methods=earlier.get(target.real, removed)) for target in self.targets]


class JobResults(Results[Row]):
    """The rows that a job gives for a scan. With `since`, the job should ask `Target.is_changed`."""

    def __init__(self, scan: Scan, make_job: Callable[[], Job[Row]]) -> None:
        self._scan, self._make_job = scan, make_job

    @property
    def files(self) -> int:
        return len(self._scan.failures) + len(self._scan.targets)

    def by_file(self) -> Iterator[FileResult[Row]]:
        job = self._make_job()
        yield from self._scan.unreached()
        for _, result in self._scan.run(job, self._scan.narrowed_to_methods()):
            yield result


class _Versions(Job[bytes]):
    def rows(self, target: Target, source: SourceFile) -> list[bytes]:
        return list(map(method_version, source.methods))


def _batches(targets: list[Target], most_bytes: int) -> Iterator[list[Target]]:
    """Runs of neighbouring files. They end with a folder where they can, since its files share context."""
    batch: list[Target] = []
    size, folder = 0, ""
    for target in targets:
        previous, folder = folder, target.real.rpartition(os.sep)[0]
        if size >= (most_bytes if folder == previous else most_bytes // 2):
            yield batch
            batch, size = [], 0
        batch.append(target)
        size += target.size + 512  # Even an empty file takes time.
    if batch:
        yield batch
