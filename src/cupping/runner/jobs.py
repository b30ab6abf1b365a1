"""The work done on a batch of files, in whichever process it falls to."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from cupping import java
from cupping.config.settings import Settings
from cupping.errors import CuppingError, SourceError
from cupping.files import git
from cupping.files.changes import Blob, method_version
from cupping.files.discovery import Failure
from cupping.runner.remote_disk import on_client
from cupping.runner.results import FileResult, Row

if TYPE_CHECKING:
    from cupping.runner.cache import Cache


class Target(NamedTuple):
    """A file to work on, or with `blob` an earlier version of it. `shown` and `real` are as in `Found`."""

    shown: str
    real: str
    size: int
    settings: Settings
    blob: Blob | None = None
    earlier_methods: frozenset[bytes] = frozenset()

    def decode(self, content: bytes) -> str:
        """An earlier version may be from before its file was converted. Any bytes can be read as Latin-1."""
        try:
            return java.decode(content, self.settings.encoding)
        except SourceError:
            if not self.blob:
                raise
            return content.decode("latin-1")

    def is_changed(self, method: java.Method) -> bool:
        """False for a method that `--since` leaves out."""
        return not self.earlier_methods or method_version(method) not in self.earlier_methods

    def has_changes_in(self, type_: java.Type) -> bool:
        return not self.earlier_methods or any(map(self.is_changed, type_.methods))


class Job(Generic[Row]):
    """Override `rows`, or `work` to take a batch's files together. To be cached, also override `variant`,
    `to_cache` and `from_cache`.

    A job is pickled once for each worker, so whatever is costly to build belongs in a `cached_property`.
    """

    batch_bytes = 256 << 10
    batches_per_process = 4
    skips_generated = False
    stays_in_process = False
    threads = 1  # More where the job is too small for several processes, and so has the cores to itself.

    def __init__(self, cache: bool = False) -> None:
        self._key: bytes | None = None
        if cache:
            from cupping.runner.cache import code_version, digest

            code = code_version("tree_sitter", "tree_sitter_java")
            self._key = digest(type(self).__name__, code, self.variant())

    def rows(self, target: Target, source: java.SourceFile) -> list[Row]:
        raise NotImplementedError

    def work(self, files: list[tuple[Target, bytes]]) -> Iterator[list[Row] | SourceError]:
        """An outcome for each file, given its content."""
        for target, content in files:
            try:
                text = target.decode(content)
                path, version = Path(target.shown), target.settings.java
                yield self.rows(target, java.parse(text, path, version, skip_generated=self.skips_generated))
            except SourceError as error:
                yield error

    def variant(self) -> str | bytes:
        """All that a result depends on, beyond the file, its settings and cupping's code."""
        return ""

    def file_variant(self, target: Target) -> str:
        """The same, for what differs from file to file."""
        return ""

    def to_cache(self, target: Target, rows: list[Row]) -> Any:
        """The rows as JSON values, or None if they must not be kept."""
        return None

    def from_cache(self, path: Path, cached: Any) -> list[Row] | None:
        """The rows again, or None if they no longer hold."""
        return None

    def __call__(self, batch: list[Target]) -> list[FileResult[Row]]:
        paths = [Path(target.shown) for target in batch]
        outcomes: dict[int, list[Row] | SourceError] = {}
        missing = []
        for at, (target, content) in enumerate(zip(batch, on_client(_contents, batch), strict=True)):
            if isinstance(content, SourceError):
                outcomes[at] = content
                continue
            key = self._key_of(target, content)
            cached = self._cache.get(key) if key else None
            if cached is not None and (rows := self.from_cache(paths[at], cached)) is not None:
                outcomes[at] = rows
            else:
                missing.append((at, content, key))
        fresh = {}
        worked = self.work([(batch[at], content) for at, content, _ in missing]) if missing else ()
        for (at, _, key), outcome in zip(missing, worked, strict=True):
            outcomes[at] = outcome
            if (
                key
                and isinstance(outcome, list)
                and (cached := self.to_cache(batch[at], outcome)) is not None
            ):
                fresh[key] = cached
        if fresh:
            self._cache.put(fresh)
        return [_result(path, outcomes[at]) for at, path in enumerate(paths)]

    @cached_property
    def _cache(self) -> "Cache":
        from cupping.runner.cache import Cache

        return Cache()

    def _key_of(self, target: Target, content: bytes) -> bytes | None:
        if self._key is None:
            return None
        from cupping.runner.cache import digest

        earlier = b"".join(sorted(target.earlier_methods))
        return digest(
            self._key, target.real, repr(target.settings), self.file_variant(target), earlier, content
        )


def _result(path: Path, outcome: list[Row] | SourceError) -> FileResult[Row]:
    if isinstance(outcome, SourceError):
        return FileResult(path, [], Failure(path, str(outcome), outcome.line))
    return FileResult(path, outcome)


def _contents(batch: list[Target]) -> list[bytes | SourceError]:
    contents: list[bytes | SourceError] = []
    for repository, targets in groupby(batch, lambda target: target.blob and target.blob.repository):
        if repository:
            try:
                contents += git.blobs(repository, [target.blob.name for target in targets if target.blob])
            except git.GitError as error:
                raise CuppingError(f"--since cannot read an earlier version ({error})") from error
            continue
        for target in targets:
            try:
                contents.append(java.load(Path(target.real)))
            except SourceError as error:
                contents.append(error)
    return contents
