"""From the paths that the user names to a stream of results, file by file."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from cupping.config.settings import Configuration
from cupping.errors import CuppingError, SourceError
from cupping.files.changes import Commit, commits_since, method_version
from cupping.files.checkout import Checkout
from cupping.files.discovery import find_files
from cupping.java import parse
from cupping.runner import workers
from cupping.runner.jobs import Job, Target
from cupping.runner.results import FileResult, Results, Row

# The size of a file that was not listed. It only serves to cut batches.
_USUAL_BYTES = 8 << 10

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]


class Scan:
    """The files of one run, with their settings. With `since`, only those that have changed.

    `submodules` enters them without their being named, which suits a command that writes no code.
    """

    def __init__(
        self,
        paths: Paths,
        configuration: Configuration,
        jobs: int | None = None,
        since: str | None = None,
        cluster: str | None = None,
        submodules: bool = False,
    ) -> None:
        named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
        self.configuration, self.jobs, self._cluster = configuration, jobs, cluster
        self.since = since
        self.roots = list(map(Path, map(Checkout().real_path, named)))
        found, self.failures = find_files(named, submodules)
        targets = (Target(*file, configuration.at_real_path(file.real)) for file in found)
        self.targets = [target for target in targets if not target.settings.excluded]
        self.commits = [] if since is None else commits_since(since, self.roots, submodules)
        for commit in self.commits:
            changed = set(commit.changed(target.real for target in self.targets))
            self.targets = [target for target in self.targets if target.real in changed]

    def run(self, job: Job[Row], targets: list[Target]) -> Iterator[tuple[Target, FileResult[Row]]]:
        batches = list(_batches(targets, job.batch_bytes))
        jobs = 1 if job.stays_in_process else self.jobs
        processes = workers.process_count(len(batches), jobs, job.batches_per_process)
        if self._cluster is None and processes == 1:
            job.threads = self.jobs or workers.default_jobs()
        done = workers.run(
            job, batches, jobs, tasks_per_process=job.batches_per_process, cluster=self._cluster
        )
        try:
            for batch, results in zip(batches, done, strict=True):
                yield from zip(batch, results, strict=True)
        finally:
            done.close()

    def unreached(self) -> Iterator[FileResult[Row]]:
        """A result for each path that could not be listed."""
        return (FileResult(failure.path, [], failure) for failure in self.failures)

    def targets_at(self, real_paths: Iterable[str]) -> list[Target]:
        """Files that were not named, but bear on those that were."""
        targets = (
            Target(path, path, _USUAL_BYTES, self.configuration.at_real_path(path)) for path in real_paths
        )
        return [target for target in targets if not target.settings.excluded]

    def changed_elsewhere(self, commit: Commit) -> list[str]:
        """The files that have changed since a commit, and are not among the targets."""
        own = {target.real for target in self.targets}
        return commit.changed(path for path in commit.files if path not in own and os.path.lexists(path))

    def earlier_versions(self, commit: Commit) -> list[Target]:
        """The targets and the removed files as they were."""
        paths = [target.real for target in self.targets if target.real in commit.files]
        for path in paths:
            if not commit.is_in_clone(path):
                raise CuppingError(
                    f"--since needs the earlier version of {path}, which a clone made with --filter lacks;"
                    f" `{commit.fetching_command(path)}` fetches it"
                )
        return self.versions_at(commit, paths + commit.removed) if self.targets else []

    def versions_at(self, commit: Commit, real_paths: list[str]) -> list[Target]:
        """Files as they were, under today's settings. Those that the clone lacks are left out."""
        versions = []
        for target in self.targets_at(filter(commit.is_in_clone, real_paths)):
            encoding = "utf-8" if commit.is_converted(target.real) else target.settings.encoding
            settings = target.settings._replace(encoding=encoding)
            versions.append(target._replace(settings=settings, blob=commit.files[target.real]))
        return versions

    def as_of(self, commit: Commit) -> list[Target]:
        """All the files under the roots as a commit had them."""
        changed = set(commit.changed(target.real for target in self.targets))
        removed = [path for path in commit.removed if any(map(Path(path).is_relative_to, self.roots))]
        earlier = self.versions_at(commit, [*(changed & commit.files.keys()), *removed])
        same = [target for target in self.targets if target.real not in changed]
        return sorted(same + earlier, key=lambda target: Path(target.real))

    def narrowed_to_methods(self) -> list[Target]:
        """The targets, each able to tell which of its methods have changed."""
        earlier: dict[str, set[bytes]] = defaultdict(set)
        for commit in self.commits:
            for old, file in self.run(_Versions(), self.earlier_versions(commit)):
                earlier[old.real].update(file.rows)
        own = {target.real for target in self.targets}
        if removed := {each for path, versions in earlier.items() if path not in own for each in versions}:
            # A new file may be a removed one under another name. It is given only the methods that it has.
            added = [target for target in self.targets if target.real not in earlier]
            for target, file in self.run(_Versions(), added):
                earlier[target.real] = removed.intersection(file.rows)
        return [
            target._replace(earlier_methods=frozenset(earlier[target.real]))
            if target.real in earlier
            else target
            for target in self.targets
        ]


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
    def work(self, files: list[tuple[Target, bytes]]) -> Iterator[list[bytes] | SourceError]:
        """A syntax error in an earlier version must not make all its methods look new."""
        for target, content in files:
            try:
                source = parse(target.decode(content), java=target.settings.java, tolerant=True)
                yield list(map(method_version, source.methods))
            except SourceError as error:
                yield error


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
