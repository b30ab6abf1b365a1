"""The open documents, each analysed once for every state of its text and settings."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pygls.lsp.server import LanguageServer
from pygls.uris import uri_scheme
from pygls.workspace import TextDocument

from cupping.baseline.file import Recorded
from cupping.config.settings import Configuration
from cupping.errors import CuppingError
from cupping.findings.finder import tables_for_findings
from cupping.runner.indexing import Projects
from cupping.server.buffer import Buffer
from cupping.server.positions import Positions
from cupping.server.watching import LiveBaseline

if TYPE_CHECKING:
    from cupping.learned.detector import Detector


class Document(NamedTuple):
    """`version` is the editor's number for this text, in a document from `Documents.usable`."""

    uri: str
    buffer: Buffer
    positions: Positions
    version: int | None = None


class Documents:
    def __init__(
        self, server: LanguageServer, baseline: LiveBaseline | None, detector: "Detector | None"
    ) -> None:
        self._server, self._baseline, self._detector = server, baseline, detector
        self._projects: Projects | None = None
        self._latest: dict[str, tuple[object, Document | CuppingError]] = {}

    def open_texts(self) -> list[TextDocument]:
        """Without other languages, and what an editor shows from a jar or an old revision."""
        return [
            text
            for text in self._server.workspace.text_documents.values()
            if (text.language_id == "java" or text.path.endswith(".java"))
            and uri_scheme(text.uri) in ("file", "untitled")
        ]

    def current(self, text: TextDocument) -> Document | CuppingError:
        """The error says what is wrong with the settings, the baseline or the text."""
        is_file = uri_scheme(text.uri) == "file"
        path = Path(os.path.realpath(text.path if is_file else "Untitled.java"))
        try:
            configuration = Configuration(learned=self._detector.smells if self._detector else None)
            settings = configuration.at_real_path(str(path))
            self._projects = self._projects or Projects(configuration, jobs=1, cache=True)
            # Text that has never been saved belongs to no project.
            tables = self._projects.tables(tables_for_findings(settings), path) if is_file else {}
            inputs = (
                text.source,
                settings,
                self._baseline.recorded() if self._baseline else Recorded(),
                tables,
            )
        except CuppingError as error:
            return error
        if text.uri not in self._latest or self._latest[text.uri][0] != inputs:
            try:
                positions = Positions(text.source, text.position_codec)
                self._latest[text.uri] = (
                    inputs,
                    Document(text.uri, Buffer(path, *inputs, self._detector), positions),
                )
            except CuppingError as error:
                self._latest[text.uri] = inputs, error
        return self._latest[text.uri][1]

    def usable(self, uri: str) -> Document | None:
        """The document, or None if it is not open, is not Java, is excluded or cannot be read."""
        text = self._server.workspace.get_text_document(uri)
        document = self.current(text) if text in self.open_texts() else None
        if not isinstance(document, Document) or document.buffer.settings.excluded:
            return None
        return document._replace(version=text.version)

    def forget(self, uri: str) -> None:
        self._latest.pop(uri, None)

    def forget_tables(self) -> None:
        """Smells that span files see the other files as they were saved, so a save outdates their tables."""
        self._projects = None
