"""Findings, summaries and edits in the protocol's terms."""

import re
from collections.abc import Iterable

from lsprotocol import types as lsp

from cupping.advice import Advice
from cupping.edits import Edit
from cupping.java import Method, Type
from cupping.server.documents import Document
from cupping.server.quick_fixes import suppress
from cupping.smells import Finding
from cupping.terminal import printable

SOURCE = "cupping"
_SEVERITIES = {"major": lsp.DiagnosticSeverity.Warning, "minor": lsp.DiagnosticSeverity.Information}
# Code in backticks is kept. Of the rest, all that could start markup, a link or an editor's icon.
_MARKDOWN = re.compile(r"(?<!`)(`[^`]+`)(?!`)|([\\`*_\[\]<>&~|#$]|:(?=//)|^[-+=])")


def diagnostic(finding: Finding, document: Document) -> lsp.Diagnostic:
    return lsp.Diagnostic(
        range=document.positions.name_at(finding.line, finding.column),
        message=printable(finding.message),
        severity=_SEVERITIES[finding.severity],
        code=finding.smell,
        source=SOURCE,
    )


def not_checked(reason: str) -> lsp.Diagnostic:
    top = lsp.Position(0, 0)
    message = f"Not checked: {printable(reason)}"
    return lsp.Diagnostic(lsp.Range(top, top), message, lsp.DiagnosticSeverity.Warning, source=SOURCE)


def hover_text(
    summary: str, note: str, findings: Iterable[Finding], advice: Iterable[Advice], markdown: bool
) -> lsp.MarkupContent:
    plain = _escaped if markdown else printable
    parts = [plain(summary), f"*{plain(note)}*" if markdown and note else plain(note)]
    parts += [plain(f"{finding.smell}: {finding.message}") for finding in findings]
    parts.append("\n".join(f"- {plain(each.text)}" for each in advice))
    kind = lsp.MarkupKind.Markdown if markdown else lsp.MarkupKind.PlainText
    return lsp.MarkupContent(kind, "\n\n".join(filter(None, parts)))


def edit(edits: Iterable[Edit], document: Document) -> lsp.WorkspaceEdit:
    return lsp.WorkspaceEdit(changes={document.uri: list(map(document.positions.text_edit, edits))})


def suppressions(declaration: Method | Type, document: Document) -> list[lsp.CodeAction]:
    findings = document.buffer.findings_of(declaration)
    return [
        lsp.CodeAction(
            title=printable(f"Suppress {smell} for {declaration.name}"),
            kind=lsp.CodeActionKind.QuickFix,
            diagnostics=[diagnostic(finding, document) for finding in findings if finding.smell == smell],
            edit=edit(edits, document),
        )
        for smell in dict.fromkeys(finding.smell for finding in findings)
        if (edits := suppress(declaration, smell))
    ]


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(lambda found: found[1] or f"\\{found[2]}", printable(text))
