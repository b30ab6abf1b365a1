"""Hover and code actions: the answers that may need the model."""

import asyncio
import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from cupping.edits import Edit
from cupping.errors import CuppingError
from cupping.java import Declared, Method, Type
from cupping.java.doc_comment import own_sentence
from cupping.javadoc import Draft
from cupping.javadoc.insertion import edit_for
from cupping.javadoc.skips import REASONS
from cupping.server import messages
from cupping.server.abilities import Abilities
from cupping.server.background import Background
from cupping.server.buffer import in_heading
from cupping.server.documents import Document, Documents
from cupping.server.quick_fixes import suppress
from cupping.smells.registry import REPAIRED
from cupping.summaries.llm.replies import Fault
from cupping.terminal import printable

if TYPE_CHECKING:
    from cupping.findings.repairs import Repair
    from cupping.server.answerer import Answerer, Description
    from cupping.summaries import Summary

_Result = TypeVar("_Result")

ADD_JAVADOC = "cupping.addJavadoc"
FIX = "cupping.fix"
APPLY_EDITS = "cupping.applyEdits"
ACTION_KINDS = (lsp.CodeActionKind.QuickFix, lsp.CodeActionKind.RefactorRewrite)
# How long an answer waits for the model: while a package is first read, and after that.
_EARLY_PATIENCE, _PATIENCE = 0.07, 0.25
_PATIENCE_FOR_REPLY = 3.0
_NOT_READY = "cupping is still reading this package. Hover again in a moment."


class Assistant:
    def __init__(self, server: LanguageServer, documents: Documents, background: Background) -> None:
        self._server, self._documents, self._background = server, documents, background
        self._prepared: set[str] = set()
        self._complaints: set[str] = set()
        self._last_description: dict[Declared, Description] = {}

    async def prepare(self, uri: str) -> None:
        if document := self._documents.usable(uri):
            source = document.buffer.source
            await self._ask(lambda answerer: answerer.prepare_summaries(source))
            await self._ask(lambda answerer: answerer.prepare_drafts(source))
            await self._ask(self._background.settle)
            self._prepared.add(uri)

    def forget(self, uri: str) -> None:
        self._prepared.discard(uri)

    async def hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        if not (document := self._documents.usable(params.text_document.uri)):
            return None
        buffer, place = document.buffer, document.positions.ours(params.position)
        declared = buffer.declaration_at(place)
        if not declared or not in_heading(declared, place):
            return None
        findings, summary, note = buffer.findings_of(declared), own_sentence(declared.doc), ""
        if isinstance(declared, Type) and not findings and (summary or not self._background.replies):
            return None

        def describe(answerer: "Answerer") -> "Description":
            # Kept for the next hover, in case the work always outlasts its patience.
            self._last_description = {declared: answerer.describe(buffer.source, declared, findings)}
            return self._last_description[declared]

        try:
            told = await self._ask(describe, document, _PATIENCE_FOR_REPLY)
        except TimeoutError:
            told = self._last_description.get(declared)
            note = "" if told or (summary and not findings) else _NOT_READY
        if told and told.summary:
            summary, note = told.summary.summary, _credit(told.summary)
        markdown = self._abilities.markdown
        facts, advice = (told.facts, told.advice) if told else ((), ())
        text = messages.hover_text(summary, note, facts, findings, advice, markdown)
        name = document.positions.name_at(declared.line, declared.column)
        return lsp.Hover(text, name) if text.value else None

    async def actions(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction | lsp.Command]:
        abilities, document = self._abilities, self._documents.usable(params.text_document.uri)
        if not document or not (abilities.action_literals or abilities.applies_edits):
            return []
        start, end = map(document.positions.ours, (params.range.start, params.range.end))
        # An editor asks by itself at every move of the cursor, and would show its light bulb on each line.
        unasked = params.context.trigger_kind == lsp.CodeActionTriggerKind.Automatic
        chosen = document.buffer.declarations_within(start, end)
        if not chosen and (around := document.buffer.declaration_at(start)):
            chosen = (
                [around] if in_heading(around, start) or (isinstance(around, Method) and not unasked) else []
            )
        actions = []
        if _wants(params, lsp.CodeActionKind.QuickFix):
            for declared in chosen[:1]:
                actions += await self._fix_actions(declared, document)
            actions += [action for each in chosen for action in self._suppressions(each, document)]
        method = next((each for each in chosen if isinstance(each, Method) and each.doc is None), None)
        if method and _wants(params, lsp.CodeActionKind.RefactorRewrite):
            actions += await self._javadoc_actions(method, document)
        # The user may have typed while the draft was made.
        return actions if self._documents.usable(document.uri) == document else []

    async def add_javadoc(self, uri: str, signature: str) -> None:
        """What the action does if it was offered before its draft was ready. The user may type meanwhile."""
        while self._abilities.applies_edits and (document := self._documents.usable(uri)):
            method = next((m for m in document.buffer.source.methods if m.signature == signature), None)
            if not method or method.doc or not (draft := await self._draft(method, document, patient=True)):
                return
            if self._documents.usable(uri) != document:
                continue
            if draft.skipped:
                self._tell(f"no Javadoc for {method.name}: {REASONS[draft.skipped]}")
                return
            if draft.llm_fault:
                self._tell(f"the language model did not describe {method.name}, since {draft.llm_fault}")
                if draft.llm_fault == Fault.PENDING:
                    return
            applied = await self._apply([document.positions.text_edit(edit_for(draft))], document)
            if applied or self._documents.usable(uri) == document:
                return

    async def fix(self, uri: str, signature: str) -> None:
        """What the action does if it was offered before its plan was ready."""
        if not self._abilities.applies_edits or not (document := self._documents.usable(uri)):
            return
        source = document.buffer.source
        named: list[Method | Type] = [*source.methods, *source.types]
        declared = next((each for each in named if each.signature == signature), None)
        repairs = await self._repairs(declared, document, patient=True) if declared else []
        if self._documents.usable(uri) != document:
            self._tell("the text has changed since that action was chosen; choose it again")
        elif edits := _edits_of(repairs):
            await self._apply(list(map(document.positions.text_edit, edits)), document)
        elif repairs:
            self._tell(repairs[0].fix.text)

    async def apply_edits(self, uri: str, version: int, edits: list[lsp.TextEdit]) -> None:
        """What an action does in an editor that takes only commands."""
        document = self._documents.usable(uri)
        if not document or document.version != version:
            self._tell("the text has changed since that action was offered; choose it again")
        elif self._abilities.applies_edits:
            await self._apply(edits, document)

    @property
    def _abilities(self) -> Abilities:
        return Abilities.of(self._server.client_capabilities)

    async def _apply(self, edits: list[lsp.TextEdit], document: Document) -> bool:
        edit = messages.edit(edits, document, self._abilities.versioned_edits)
        answer = await self._server.workspace_apply_edit_async(lsp.ApplyWorkspaceEditParams(edit, "cupping"))
        return answer.applied

    def _offer(
        self, action: lsp.CodeAction, edits: list[Edit], document: Document
    ) -> lsp.CodeAction | lsp.Command:
        """The action with its edits, in the form that the editor takes."""
        theirs = list(map(document.positions.text_edit, edits))
        if not self._abilities.action_literals:
            return lsp.Command(action.title, APPLY_EDITS, arguments=[document.uri, document.version, theirs])
        action.edit = messages.edit(theirs, document, self._abilities.versioned_edits)
        return action

    def _suppressions(
        self, declaration: Declared, document: Document
    ) -> Iterator[lsp.CodeAction | lsp.Command]:
        findings = document.buffer.findings_of(declaration)
        for smell in dict.fromkeys(finding.smell for finding in findings):
            if edits := suppress(declaration, smell):
                title = printable(f"Suppress {smell} for {declaration.name}")
                shown = [messages.diagnostic(each, document) for each in findings if each.smell == smell]
                yield self._offer(lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, shown), edits, document)

    async def _fix_actions(
        self, declared: Declared, document: Document
    ) -> list[lsp.CodeAction | lsp.Command]:
        findings = [each for each in document.buffer.findings_of(declared) if each.smell in REPAIRED]
        if not findings:
            return []
        title = printable(f"Fix {' and '.join(each.smell for each in findings)} in {declared.name}")
        shown = [messages.diagnostic(each, document) for each in findings]
        action = lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, shown)
        try:
            edits = _edits_of(await self._repairs(declared, document, not self._abilities.applies_edits))
        except TimeoutError:
            action.command = lsp.Command(title, FIX, arguments=[document.uri, findings[0].signature])
            return [action if self._abilities.action_literals else action.command]
        return [self._offer(action, edits, document)] if edits else []

    async def _repairs(self, declared: Declared, document: Document, patient: bool) -> "list[Repair]":
        source, findings = document.buffer.source, document.buffer.findings_of(declared)
        waiting = None if patient else document
        return await self._ask(lambda answerer: answerer.repairs(source, declared, findings), waiting) or []

    async def _javadoc_actions(
        self, method: Method, document: Document
    ) -> list[lsp.CodeAction | lsp.Command]:
        action = lsp.CodeAction(
            printable(f"Add Javadoc to {method.name}"), lsp.CodeActionKind.RefactorRewrite
        )
        try:
            # An editor that cannot be sent the edit later has to wait for it.
            draft = await self._draft(method, document, patient=not self._abilities.applies_edits)
        except TimeoutError:
            action.command = lsp.Command(
                action.title, ADD_JAVADOC, arguments=[document.uri, method.signature]
            )
            return [action if self._abilities.action_literals else action.command]
        if draft and draft.llm_fault:
            action.title += " (without the language model)"
        return [self._offer(action, [edit_for(draft)], document)] if draft and draft.comment else []

    async def _draft(self, method: Method, document: Document, patient: bool) -> Draft | None:
        source = document.buffer.source

        def draft(answerer: "Answerer") -> Draft:
            return answerer.draft(source, method)

        if patient and self._abilities.applies_edits:  # The user has chosen the action.
            return await self._ask(draft, for_reply=math.inf)
        found = await self._ask(draft, None if patient else document)
        if found and found.llm_fault == Fault.PENDING and not patient:
            raise TimeoutError
        return found

    async def _ask(
        self, task: Callable[["Answerer"], _Result], waiting: Document | None = None, for_reply: float = 0.0
    ) -> _Result | None:
        """None if there is no usable model. For a document that is `waiting`, it may raise `TimeoutError`.

        A language model is sent code only where there are seconds to wait `for_reply`.
        """
        seconds = None if not waiting else _PATIENCE if waiting.uri in self._prepared else _EARLY_PATIENCE
        replies = self._background.replies
        try:
            if replies and for_reply:
                result, missed = await self._background.run(
                    lambda answerer: replies.missed_by(lambda: task(answerer)), seconds
                )
                if not missed:
                    return result
                for question in missed:
                    request = replies.fetch(question)
                    request.add_done_callback(lambda done: self._complain(done.exception()))
                    await asyncio.wait([request], timeout=for_reply)
            return await self._background.run(task, seconds)
        except CuppingError as error:
            self._complain(error)
            return None

    def _complain(self, error: BaseException | None) -> None:
        if error and str(error) not in self._complaints:
            self._complaints.add(str(error))
            self._tell(str(error))

    def _tell(self, message: str) -> None:
        shown = lsp.ShowMessageParams(lsp.MessageType.Warning, printable(f"cupping: {message}"))
        self._server.window_show_message(shown)


def _credit(summary: "Summary") -> str:
    note = (
        f"{'language model' if summary.source == 'llm' else 'cupping'}, confidence {summary.confidence:.2f}"
    )
    return f"{note}; not the language model's, since {summary.llm_fault}" if summary.llm_fault else note


def _edits_of(repairs: "list[Repair]") -> list[Edit]:
    return [edit for each in repairs if each.change for edit in each.change.edits()]


def _wants(params: lsp.CodeActionParams, kind: lsp.CodeActionKind) -> bool:
    only = params.context.only
    return not only or any(f"{kind.value}.".startswith(each + ".") for each in only)
