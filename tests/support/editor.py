import asyncio
import sys
import time
from collections import defaultdict
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter

PATIENCE = 60
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def converter():
    """pygls's own takes a code action that holds a command for a bare command."""
    made = default_converter()

    def action(value, _):
        return made.structure(value, lsp.Command if isinstance(value.get("command"), str) else lsp.CodeAction)

    made.register_structure_hook(lsp.Command | lsp.CodeAction, action)
    return made


class Editor:
    """pygls's client, talking to a real `cupping server` over its standard streams."""

    def __init__(self, folder, options, encoding, lacks=()):
        self.lacks, self.before_edit = lacks, lambda: None
        self.texts, self.versions, self.published, self.messages = {}, defaultdict(int), {}, []
        self._codec, self._unit = CODECS[encoding]
        self._loop = asyncio.new_event_loop()
        self._client = client = LanguageClient("test", "1", converter_factory=converter)
        client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: self.published.update({p.uri: p}))
        client.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda p: self.messages.append(p.message))
        client.feature(lsp.WORKSPACE_APPLY_EDIT)(lambda p: lsp.ApplyWorkspaceEditResult(self._edit(p.edit)))
        self._run(client.start_io(sys.executable, "-m", "cupping", "server", *options, cwd=folder))
        literals = lsp.ClientCodeActionLiteralOptions(lsp.ClientCodeActionKindOptions([]))
        capabilities = lsp.ClientCapabilities(
            workspace=lsp.WorkspaceClientCapabilities(
                apply_edit="applyEdit" not in lacks,
                workspace_edit=lsp.WorkspaceEditClientCapabilities(document_changes="versions" not in lacks),
            ),
            general=lsp.GeneralClientCapabilities(position_encodings=[encoding]),
            text_document=lsp.TextDocumentClientCapabilities(
                hover=lsp.HoverClientCapabilities(content_format=[lsp.MarkupKind.Markdown]),
                code_action=lsp.CodeActionClientCapabilities(
                    code_action_literal_support=None if "literals" in lacks else literals
                ),
            ),
        )
        params = lsp.InitializeParams(capabilities, root_uri=Path(folder).as_uri())
        self.offered = self._ask(lsp.INITIALIZE, params).capabilities
        client.initialized(lsp.InitializedParams())

    def open(self, path, text, language="java"):
        uri = path if isinstance(path, str) else path.absolute().as_uri()
        self.texts[uri] = text
        item = lsp.TextDocumentItem(uri, language, self.versions[uri], text)
        self._client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        return uri

    def type(self, uri, text):
        self.texts[uri] = text
        self.versions[uri] += 1
        document = lsp.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        self._client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))

    def save(self, path):
        document = lsp.TextDocumentIdentifier(path.absolute().as_uri())
        self._client.text_document_did_save(lsp.DidSaveTextDocumentParams(document))

    def close(self, uri):
        del self.texts[uri]
        self._client.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri)))

    def diagnostics(self, uri):
        """Those for the latest text."""
        self.wait(lambda: uri in self.published and self.published[uri].version == self.versions[uri])
        return self.published[uri].diagnostics

    def smells(self, uri):
        return [diagnostic.code for diagnostic in self.diagnostics(uri)]

    def hover(self, uri, word):
        """The text shown over a word, once the server has read what it needs."""
        params = lsp.HoverParams(lsp.TextDocumentIdentifier(uri), self.position(uri, word))
        for _ in range(PATIENCE * 10):
            hover = self._ask(lsp.TEXT_DOCUMENT_HOVER, params)
            if not hover or "still reading" not in hover.contents.value:
                return hover and hover.contents.value
        raise TimeoutError

    def actions(self, uri, word, **context):
        at = self.position(uri, word)
        document, context = lsp.TextDocumentIdentifier(uri), lsp.CodeActionContext([], **context)
        found = self._ask(
            lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionParams(document, lsp.Range(at, at), context)
        )
        return {action.title: action for action in found}

    def apply(self, action):
        if isinstance(action, lsp.Command):
            self.execute(action.command, *action.arguments)
        elif action.edit:
            self._edit(action.edit)
        else:
            self.execute(action.command.command, *action.command.arguments)

    def execute(self, command, *arguments):
        self._ask(lsp.WORKSPACE_EXECUTE_COMMAND, lsp.ExecuteCommandParams(command, list(arguments)))

    def position(self, uri, word):
        lines = self._lines(self.texts[uri][: self.texts[uri].index(word)] + ".")
        return lsp.Position(len(lines) - 1, len(lines[-1].encode(self._codec)) // self._unit - 1)

    def text_in(self, uri, span):
        return self.texts[uri][self._offset(uri, span.start) : self._offset(uri, span.end)]

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            self._run(asyncio.sleep(0.005))

    def quit(self):
        """The server's exit status."""
        self._ask(lsp.SHUTDOWN, None)
        self._client.exit(None)
        self._run(self._client.stop())
        self._loop.close()
        return self._client._server.returncode

    def _edit(self, edit):
        self.before_edit()
        versioned = [(each.text_document, each.edits) for each in edit.document_changes or ()]
        if any(document.version != self.versions[document.uri] for document, _ in versioned):
            return False
        for uri, changes in (edit.changes or {document.uri: edits for document, edits in versioned}).items():
            text = self.texts[uri]
            for change in reversed(changes):
                start, end = self._offset(uri, change.range.start), self._offset(uri, change.range.end)
                text = text[:start] + change.new_text + text[end:]
            self.type(uri, text)
        return True

    def _offset(self, uri, position):
        lines = self._lines(self.texts[uri])
        before = lines[position.line].encode(self._codec)[: position.character * self._unit]
        return sum(map(len, lines[: position.line])) + len(before.decode(self._codec))

    def _lines(self, text):
        """Only bytes end their lines where the protocol does."""
        return [line.decode() for line in text.encode().splitlines(keepends=True)]

    def _ask(self, method, params):
        async def ask():
            return await self._client.protocol.send_request_async(method, params)

        return self._run(ask())

    def _run(self, work):
        return self._loop.run_until_complete(asyncio.wait_for(work, PATIENCE))
