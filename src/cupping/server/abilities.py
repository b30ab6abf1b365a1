"""The features that an editor says it supports. The protocol forbids using any other."""

from typing import NamedTuple

from lsprotocol import types as lsp


class Abilities(NamedTuple):
    """Without `action_literals`, a code action can only be a command, which needs `applies_edits` to work."""

    markdown: bool
    action_literals: bool
    applies_edits: bool
    versioned_edits: bool

    @classmethod
    def of(cls, editor: lsp.ClientCapabilities) -> "Abilities":
        text = editor.text_document or lsp.TextDocumentClientCapabilities()
        workspace = editor.workspace or lsp.WorkspaceClientCapabilities()
        formats = text.hover.content_format if text.hover else None  # The preferred one comes first.
        return cls(
            markdown=bool(formats and formats[0] == lsp.MarkupKind.Markdown),
            action_literals=bool(text.code_action and text.code_action.code_action_literal_support),
            applies_edits=bool(workspace.apply_edit),
            versioned_edits=bool(workspace.workspace_edit and workspace.workspace_edit.document_changes),
        )
