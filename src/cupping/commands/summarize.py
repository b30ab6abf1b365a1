"""`summarize`: a sentence for each method of a batch of files."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from cupping import java
from cupping.errors import SourceError
from cupping.facts import Fact
from cupping.runner.jobs import Target
from cupping.runner.model_job import ModelJob
from cupping.summaries import Summary
from cupping.summaries.llm.address import LanguageModel


class Summarizing(ModelJob[Summary]):
    def __init__(
        self,
        model: Path | None,
        include_documented: bool,
        encoding: str | None,
        cache: bool,
        facts: bool = False,
        llm: LanguageModel | None = None,
    ) -> None:
        self._include_documented, self._facts = include_documented, facts
        super().__init__(model, f"documented={include_documented} facts={facts}", encoding, cache, llm)

    def wants(self, method: java.Method) -> bool:
        return self._include_documented or method.doc is None

    def wants_type(self, target: Target, type_: java.Type) -> bool:
        return (self._include_documented or type_.doc is None) and target.has_changes_in(type_)

    def work(self, files: list[tuple[Target, bytes]]) -> Iterator[list[Summary] | SourceError]:
        targets = {Path(target.real): target for target, _ in files}
        sources, errors = [], {}
        for path in targets:
            try:
                sources.append(self._library.source(path))
            except SourceError as error:
                errors[path] = error

        def wanted(source: java.SourceFile, method: java.Method) -> bool:
            return self.wants(method) and targets[source.path].is_changed(method)

        def wanted_type(source: java.SourceFile, type_: java.Type) -> bool:
            return self.wants_type(targets[source.path], type_)

        self._library.consulted.clear()
        summaries, by_path = defaultdict(list), {source.path: source for source in sources}
        for summary in self._summarizer.summarize(sources, self._library, wanted, wanted_type):
            summaries[summary.path].append(self._with_facts(summary, by_path[summary.path]))
        self._consulted = sorted(map(str, self._library.consulted))
        for path, target in targets.items():
            shown = Path(target.shown)
            yield errors.get(path) or [replace(summary, path=shown) for summary in summaries[path]]

    def _with_facts(self, summary: Summary, source: java.SourceFile) -> Summary:
        method = source.named_at(summary.line, summary.column) if self._facts else None
        if not isinstance(method, java.Method):
            return summary
        return replace(summary, facts=tuple(self._library.facts(source, method)))

    def to_json(self, row: Summary) -> Any:
        return asdict(row) | {"path": None}

    def from_json(self, path: Path, values: Any) -> Summary:
        return Summary(**values | {"path": path, "facts": tuple(Fact(**each) for each in values["facts"])})
