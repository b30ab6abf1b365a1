"""A job that asks the summarizer, and knows for the cache which other files its results depend on."""

import os
import time
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cupping import java
from cupping.config.settings import Configuration
from cupping.errors import CuppingError
from cupping.index import ProjectIndex, java_files
from cupping.runner.cache import code_version, digest, folder_version
from cupping.runner.indexing import project_index
from cupping.runner.jobs import Job, Target
from cupping.runner.remote_disk import load_model
from cupping.runner.results import FileResult, Row
from cupping.summaries import Library, Summarizer
from cupping.summaries.model import SHIPPED
from cupping.terminal import Progress

if TYPE_CHECKING:
    from cupping.runner.asking import Asker
    from cupping.summaries.llm.address import LanguageModel

_BATCH_BYTES_TO_ASK = 96 << 10


class _Folder(NamedTuple):
    """A digest of a folder's Java files and their settings, and when the last of them changed."""

    version: str
    changed_ns: int


class ModelJob(Job[Row]):
    """A job that asks the model. Its `work` sets `_consulted` to the folders that gave the context.

    With a language model, `cache` keeps its replies rather than whole results.
    """

    batch_bytes = 192 << 10
    batches_per_process = 2

    def __init__(
        self,
        model: Path | None,
        options: str,
        encoding: str | None,
        cache: bool,
        llm: "LanguageModel | None" = None,
    ) -> None:
        self._model, self._options, self._encoding = model, options, encoding
        self._started_ns = time.time_ns()
        self._folders: dict[str, _Folder] = {}
        self._consulted: list[str] = []
        self._ask: Asker | None = None
        self._files_in_batch = 0
        if llm:
            from cupping.runner import asking

            self._ask = asking.Asker(llm, cache, self._show_replies)
            # The server sets the pace, and each further process would multiply the requests that it gets.
            self.stays_in_process, self.batch_bytes = True, _BATCH_BYTES_TO_ASK
        super().__init__(cache and not llm)

    def __call__(self, batch: list[Target]) -> list[FileResult[Row]]:
        self._files_in_batch = len(batch)
        return super().__call__(batch)

    def to_json(self, row: Row) -> Any:
        raise NotImplementedError

    def from_json(self, path: Path, values: Any) -> Row:
        raise NotImplementedError

    def variant(self) -> bytes:
        model = self._model or SHIPPED
        try:
            weights = folder_version(model, ".json", ".onnx")
        except OSError as error:
            raise CuppingError(f"cannot read the model in {model}: {error.strerror}") from error
        runtime = code_version("numpy", "onnxruntime", "tokenizers")
        return digest(weights, runtime, self._options)

    def to_cache(self, target: Target, rows: list[Row]) -> Any:
        paths = self._consulted if rows else []
        # A file that has changed since the run began may have been read before the change, or after it.
        if (
            max(_changed_ns(Path(target.real)), *(self._folder(path).changed_ns for path in paths), 0)
            >= self._started_ns
        ):
            return None
        return {
            "folders": paths,
            "version": self._version_of(paths),
            "rows": list(map(self.to_json, rows)),
        }

    def from_cache(self, path: Path, cached: Any) -> list[Row] | None:
        if self._version_of(cached["folders"]) != cached["version"]:
            return None
        return [self.from_json(path, values) for values in cached["rows"]]

    @cached_property
    def _summarizer(self) -> Summarizer:
        return load_model(partial(Summarizer, threads=self.threads, ask=self._ask), self._model or SHIPPED)

    @cached_property
    def _configuration(self) -> Configuration:
        return Configuration(self._encoding)

    @cached_property
    def _index(self) -> ProjectIndex:
        return project_index(self._configuration)

    @cached_property
    def _library(self) -> Library:
        return Library(self._index)

    def _show_replies(self, arrived: int, asked: int) -> None:
        if Progress.current:
            Progress.current.show_part(
                self._files_in_batch * arrived / asked, f"{arrived} of {asked} replies"
            )

    def _version_of(self, folders: list[str]) -> str:
        return digest(*(self._folder(path).version for path in folders)).hex()

    def _folder(self, path: str) -> _Folder:
        if path not in self._folders:
            files = list(java_files(Path(path), Path(Path(path).anchor)).values())
            version = digest(*map(self._file_version, files)).hex()
            self._folders[path] = _Folder(version, max(map(_changed_ns, [Path(path), *files])))
        return self._folders[path]

    def _file_version(self, path: Path) -> bytes:
        try:
            settings = self._configuration.settings(path)
            return digest(path.name, settings.encoding, str(settings.java), java.load(path))
        except CuppingError:
            return digest(path.name)


def _changed_ns(path: Path) -> int:
    """For a path that is gone, when the folder that held it changed."""
    for each in (path, *path.parents):
        try:
            status = each.stat()
        except OSError:
            continue
        # On Windows ctime is the time of creation, so mtime is needed to see a change.
        return max(status.st_ctime_ns, status.st_mtime_ns if os.name == "nt" else 0)
    return 0
