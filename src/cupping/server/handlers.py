"""Which part of the server takes each message."""

import gc
from typing import TYPE_CHECKING, Any, BinaryIO

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from cupping import __version__
from cupping.server.abilities import Abilities
from cupping.server.assistant import ACTION_KINDS, ADD_JAVADOC, APPLY_EDITS, FIX, Assistant
from cupping.server.background import Background
from cupping.server.documents import Documents
from cupping.server.publisher import Publisher
from cupping.server.watching import LiveBaseline

if TYPE_CHECKING:
    from cupping.learned.detector import Detector


def run(
    streams: tuple[BinaryIO, BinaryIO],
    background: Background,
    baseline: LiveBaseline | None,
    detector: "Detector | None",
) -> bool:
    """Serves until the editor leaves, and says whether it first asked for a shutdown."""
    # Ask for the whole text at each change. pygls applies partial changes at the wrong place after a form
    # feed.
    server = LanguageServer("cupping", __version__, text_document_sync_kind=lsp.TextDocumentSyncKind.Full)
    documents = Documents(server, baseline, detector)
    publisher, assistant = Publisher(server, documents), Assistant(server, documents, background)

    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    async def opened(params: lsp.DidOpenTextDocumentParams) -> None:
        publisher.check()
        await assistant.prepare(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    @server.feature(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def changed(_: Any) -> None:
        publisher.check_soon()

    @server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    @server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def saved(_: Any) -> None:
        documents.forget_tables()
        publisher.check_soon()

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: lsp.DidCloseTextDocumentParams) -> None:
        for part in (documents, publisher, assistant):
            part.forget(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_HOVER)
    async def hover(params: lsp.HoverParams) -> lsp.Hover | None:
        return await assistant.hover(params)

    @server.feature(lsp.INITIALIZE)
    def starting(params: lsp.InitializeParams) -> None:
        has_kinds = Abilities.of(params.capabilities).action_literals
        options = lsp.CodeActionOptions(list(ACTION_KINDS)) if has_kinds else None

        @server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, options)
        async def actions(params: lsp.CodeActionParams) -> list[lsp.CodeAction | lsp.Command]:
            return await assistant.actions(params)

    @server.command(APPLY_EDITS)
    async def apply_edits(uri: str, version: int, edits: list[lsp.TextEdit]) -> None:
        await assistant.apply_edits(uri, version, edits)

    @server.command(FIX)
    async def fix(uri: str, signature: str) -> None:
        await assistant.fix(uri, signature)

    @server.command(ADD_JAVADOC)
    async def add_javadoc(uri: str, signature: str) -> None:
        await assistant.add_javadoc(uri, signature)

    @server.feature(lsp.SHUTDOWN)
    def shut_down(_: None) -> None:
        publisher.stopped = True

    # Keep the garbage collector from scanning the protocol's many classes, which would delay an answer.
    gc.freeze()
    server.start_io(*streams)
    return publisher.stopped
