"""Summaries, advice and drafts for unsaved text, from the files around it as they are saved now."""

from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from cupping.advice import Advice, Namer, joint_advice
from cupping.config.settings import Configuration
from cupping.errors import CuppingError, SourceError
from cupping.findings.repairs import Repair, Repairer
from cupping.index import ProjectIndex
from cupping.java import Declared, Method, SourceFile, parse
from cupping.java.doc_comment import own_sentence
from cupping.javadoc import Draft, Drafter
from cupping.runner.indexing import read_context
from cupping.server.watching import file_version
from cupping.smells import Finding
from cupping.summaries import Library, Summarizer, Summary
from cupping.summaries.llm.replies import Ask


class Description(NamedTuple):
    """`summary` is None if the comment has a sentence, and for a type that no language model describes."""

    summary: Summary | None
    advice: tuple[Advice, ...]
    facts: tuple[str, ...]


class Answerer:
    """Loads the model. Its first answer in a package reads that package, and later ones only what changed."""

    def __init__(self, model: Path | None, ask: Ask | None = None) -> None:
        self._summarizer = Summarizer(model, ask=ask)
        self._configuration = Configuration()
        index = ProjectIndex(self._read, self._version)
        # Two libraries, since `summarize` learns from every comment and `doc` from no draft.
        self._library = Library(index)
        self._drafter = Drafter(self._summarizer, index)

    def prepare_summaries(self, source: SourceFile) -> None:
        self._refresh(self._library)
        self._library.package(self._library.outline(source))

    def prepare_drafts(self, source: SourceFile) -> None:
        """A first draft reads the package, and indexes its descriptions of parameters."""
        if undocumented := [method for method in source.methods if method.doc is None]:
            self.draft(
                source, max(undocumented, key=lambda each: (not each.owner.local, len(each.parameters)))
            )

    def drop_sources(self) -> None:
        """Lets go of the parsed files, and keeps their outlines."""
        self._library.refresh()
        self._drafter.library.refresh()

    def describe(self, source: SourceFile, declared: Declared, findings: list[Finding]) -> Description:
        self._refresh(self._library)
        summary = None
        if not own_sentence(declared.doc):

            def is_meant(_: SourceFile, each: Declared) -> bool:
                return each is declared

            summary = next(
                iter(self._summarizer.summarize([source], self._library, is_meant, is_meant)), None
            )
        facts = self._library.facts(source, declared) if isinstance(declared, Method) else []
        telling = tuple(fact.text for fact in facts if not fact.minor)
        if not findings or (isinstance(declared, Method) and _is_half_typed(declared)):
            return Description(summary, (), telling)
        rules, namer = self._configuration.settings(source.path).rules, Namer(self._summarizer, self._library)
        return Description(summary, joint_advice(source, findings, rules, None, namer), telling)

    def repairs(self, source: SourceFile, declared: Declared, findings: list[Finding]) -> list[Repair]:
        if isinstance(declared, Method) and _is_half_typed(declared):
            return []
        self._refresh(self._library)
        settings = self._configuration.settings(source.path)
        return Repairer(source, settings, settings, Namer(self._summarizer, self._library)).repairs(findings)

    def draft(self, source: SourceFile, method: Method) -> Draft:
        self._refresh(self._drafter.library)
        return self._drafter.draft(source, method)

    def _refresh(self, library: Library) -> None:
        self._configuration = Configuration()
        library.refresh()

    def _read(self, path: Path) -> SourceFile:
        return read_context(path, self._configuration)

    def _version(self, path: Path) -> Hashable:
        try:
            settings = self._configuration.at_real_path(str(path))
        except CuppingError:
            return None
        return file_version(path), settings.encoding, settings.java


def _is_half_typed(method: Method) -> bool:
    """Nothing can be promised about extracting from such a method."""
    try:
        parse(f"class A {{ {method.code} }}")
    except SourceError:
        return True
    return False
