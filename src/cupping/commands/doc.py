"""`doc`: drafts the missing comments, to show as a diff or to write."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from cupping import java
from cupping.commands.doc_review import ReviewedFile
from cupping.commands.editing import name_in_diff, unchanged_content, version_of
from cupping.edits import Patch
from cupping.errors import CuppingError, SourceError
from cupping.facts import Fact
from cupping.files.discovery import Failure
from cupping.files.safe_write import refuse_way_out
from cupping.javadoc import MIN_CONFIDENCE, Draft, Drafter, Skip
from cupping.javadoc.completer import Completer
from cupping.javadoc.drafter import MIN_REPLY_CONFIDENCE
from cupping.javadoc.insertion import patch_for
from cupping.javadoc.skips import included
from cupping.javadoc.type_drafts import type_drafts
from cupping.runner.jobs import Target
from cupping.runner.model_job import ModelJob
from cupping.runner.results import FileResult, Results
from cupping.runner.scan import Scan
from cupping.summaries.llm.address import LanguageModel


class Policy(NamedTuple):
    """Which methods get a draft. With `complete`, they are those whose comments lack tags."""

    min_confidence: float
    include: frozenset[Skip]
    complete: bool = False
    min_reply_confidence: float = MIN_REPLY_CONFIDENCE

    @classmethod
    def of(cls, min_confidence: float | None, include: str | Iterable[str]) -> "Policy":
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise CuppingError(f"the least confidence must be from 0 to 1, not {min_confidence}")
        if min_confidence is None:
            return cls(MIN_CONFIDENCE, included(include))
        return cls(min_confidence, included(include), min_reply_confidence=min_confidence)


class Decision(NamedTuple):
    """A draft or a skip, and a digest of the content that it is for."""

    draft: Draft
    version: str


class DraftingJob(ModelJob[Decision]):
    """A row for each method that lacks a comment, or else for each comment that lacks a tag."""

    def __init__(
        self,
        model: Path | None,
        policy: Policy,
        encoding: str | None,
        cache: bool,
        llm: LanguageModel | None = None,
    ) -> None:
        self._policy = policy
        super().__init__(
            model, f"{policy.min_confidence} {sorted(policy.include)} {policy.complete}", encoding, cache, llm
        )

    def work(self, files: list[tuple[Target, bytes]]) -> Iterator[list[Decision] | SourceError]:
        targets = {Path(target.real): target for target, _ in files}
        sources, errors = [], {}
        for path, (target, content) in zip(targets, files, strict=True):
            try:
                text = java.decode(content, target.settings.encoding)
                sources.append(java.parse(text, path, target.settings.java))
            except SourceError as error:
                errors[path] = error

        def wanted(source: java.SourceFile, method: java.Method) -> bool:
            return (method.doc is not None) == policy.complete and targets[source.path].is_changed(method)

        policy = self._policy
        library = self._completer.library if policy.complete else self._drafter.library
        library.consulted.clear()
        drafts = defaultdict(list)
        for draft in (
            self._completer.drafts(sources, wanted, policy.include)
            if policy.complete
            else self._drafter.drafts(
                sources, wanted, policy.include, policy.min_confidence, policy.min_reply_confidence
            )
        ):
            drafts[draft.path].append(draft)
        if self._ask and not policy.complete:
            types = [
                (source, type_)
                for source in sources
                for type_ in source.types
                if type_.doc is None and targets[source.path].has_changes_in(type_)
            ]
            for draft in type_drafts(
                types, self._summarizer, library, policy.include, policy.min_reply_confidence
            ):
                insort(drafts[draft.path], draft, key=attrgetter("line", "column"))
        self._consulted = sorted(map(str, library.consulted))
        for path, (target, content) in zip(targets, files, strict=True):
            shown, version = Path(target.shown), version_of(content)
            yield errors.get(path) or [Decision(replace(each, path=shown), version) for each in drafts[path]]

    def to_json(self, row: Decision) -> Any:
        return asdict(row.draft) | {"path": None}, row.version

    def from_json(self, path: Path, values: Any) -> Decision:
        fields, version = values
        skipped = fields["skipped"] and Skip(fields["skipped"])
        facts = tuple(Fact(**each) for each in fields["facts"])
        return Decision(Draft(**fields | {"path": path, "skipped": skipped, "facts": facts}), version)

    @cached_property
    def _completer(self) -> Completer:
        return Completer(self._index)

    @cached_property
    def _drafter(self) -> Drafter:
        return Drafter(self._summarizer, self._index)


class Drafts(Results[Draft]):
    """After a run, `skipped` counts the undocumented methods that got no draft, by reason, and `llm_faults`
    the replies of a language model that were not used.

    `diff` and `write` take all the drafts, or some of them. They raise `CuppingError` at a file that has
    changed since it was read, or whose code would change.
    """

    def __init__(self, scan: Scan, make_job: Callable[[], DraftingJob]) -> None:
        self._scan, self._make_job = scan, make_job
        self._read: dict[Path, tuple[Target, str]] = {}
        self.skipped: Counter[Skip] = Counter()
        self.llm_faults: Counter[str] = Counter()

    @property
    def files(self) -> int:
        return len(self._scan.failures) + len(self._scan.targets)

    def by_file(self) -> Iterator[FileResult[Draft]]:
        job = self._make_job()
        self.skipped, self.llm_faults = Counter(), Counter()
        yield from self._scan.unreached()
        for target, file in self._scan.run(job, self._scan.narrowed_to_methods()):
            self.skipped.update(draft.skipped for draft, _ in file.rows if draft.skipped)
            self.llm_faults.update(draft.llm_fault for draft, _ in file.rows if draft.llm_fault)
            if drafts := [draft for draft, _ in file.rows if not draft.skipped]:
                self._read[file.path] = target, file.rows[0].version
            yield FileResult(file.path, drafts, file.failure)

    def diff(self, drafts: Iterable[Draft] | None = None) -> bytes:
        """A unified diff, in each file's own encoding and line ends."""
        return b"".join(
            self._patch(path, each).diff(name_in_diff(self._read[path][0], self._scan.roots))
            for path, each in self._by_path(drafts).items()
        )

    def write(self, drafts: Iterable[Draft] | None = None) -> list[Path]:
        """Insert the drafts, and return the files that were changed. Each is replaced whole or not at all."""
        grouped = self._by_path(drafts)
        for path, each in grouped.items():
            refuse_way_out(path)
            self._patch(path, each).write(Path(self._read[path][0].real))
        return list(grouped)

    def for_review(self, path: Path) -> ReviewedFile:
        """A file that has drafts, for a person to go through them."""
        return ReviewedFile(self._read[path][0], unchanged_content(*self._read[path]))

    def encoding(self, path: Path) -> str:
        return self._read[path][0].settings.encoding

    def _by_path(self, drafts: Iterable[Draft] | None) -> dict[Path, list[Draft]]:
        grouped = defaultdict(list)
        for draft in self if drafts is None else drafts:
            if draft.path not in self._read:
                raise CuppingError(f"{draft.path} has no draft in this run")
            grouped[draft.path].append(draft)
        return grouped

    def _patch(self, path: Path, drafts: list[Draft]) -> Patch:
        content, settings = unchanged_content(*self._read[path]), self._read[path][0].settings
        try:
            return patch_for(content, settings.encoding, settings.java, drafts)
        except SourceError as error:
            raise CuppingError(str(Failure(path, f"is left as it is, since {error}", error.line))) from error
