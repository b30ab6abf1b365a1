"""Findings, summaries and edits in the protocol's terms."""

import re
from collections.abc import Iterable

from lsprotocol import types as lsp

from cupping.advice import Advice
from cupping.server.documents import Document
from cupping.smells import Finding
from cupping.terminal import printable

SOURCE = "cupping"
_SEVERITIES = {"major": lsp.DiagnosticSeverity.Warning, "minor": lsp.DiagnosticSeverity.Information}
# Group 1 is code in backticks, which is kept. Group 2 is a character to escape, since it could start markup,
# a link or an editor's icon.
_MARKDOWN = re.compile(r"(?<!`)(`[^`]+`)(?!`)|([\\`*_\[\]<>&~|#$]|:(?=//)|^[-+=])")


def diagnostic(finding: Finding, document: Document) -> lsp.Diagnostic:
    return lsp.Diagnostic(
        range=document.positions.name_at(finding.line, finding.column),
        message=printable(finding.message),
        severity=lsp.DiagnosticSeverity.Hint if finding.hint else _SEVERITIES[finding.severity],
        code=finding.smell,
        source=SOURCE,
    )


def not_checked(reason: str) -> lsp.Diagnostic:
    top = lsp.Position(0, 0)
    message = f"Not checked: {printable(reason)}"
    return lsp.Diagnostic(lsp.Range(top, top), message, lsp.DiagnosticSeverity.Warning, source=SOURCE)


def hover_text(
    summary: str,
    note: str,
    facts: Iterable[str],
    findings: Iterable[Finding],
    advice: Iterable[Advice],
    markdown: bool,
) -> lsp.MarkupContent:
    plain = _escaped if markdown else printable
    parts = [plain(summary), f"*{plain(note)}*" if markdown and note else plain(note)]
    parts.append("\n".join(f"- {plain(fact)}" for fact in facts))
    parts += [plain(f"{finding.smell}: {finding.message}") for finding in findings]
    parts.append("\n".join(f"- {plain(each.text)}" for each in advice))
    kind = lsp.MarkupKind.Markdown if markdown else lsp.MarkupKind.PlainText
    return lsp.MarkupContent(kind, "\n\n".join(filter(None, parts)))


def edit(edits: list[lsp.TextEdit], document: Document, versioned: bool) -> lsp.WorkspaceEdit:
    """With the version, an editor refuses an edit to text that has changed since."""
    if not versioned:
        return lsp.WorkspaceEdit(changes={document.uri: edits})
    text = lsp.OptionalVersionedTextDocumentIdentifier(uri=document.uri, version=document.version)
    return lsp.WorkspaceEdit(document_changes=[lsp.TextDocumentEdit(text, edits)])


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(lambda found: found[1] or f"\\{found[2]}", printable(text))
