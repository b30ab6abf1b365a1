"""Asks a person about each draft. Questions go to standard error."""

from textwrap import dedent

import click

from cupping.cli.shared.output import colour
from cupping.commands.doc_review import ReviewedFile
from cupping.errors import CuppingError
from cupping.java import SourceFile
from cupping.javadoc import Draft
from cupping.javadoc.drafter import method_of
from cupping.javadoc.revising import with_comment, with_summary
from cupping.terminal import printable

_CODE_LINES = 15
_QUESTION = "[a]ccept, [e]dit the summary, [o]pen in your editor, [s]kip or [q]uit"
_ANSWERS = {"a": "accept", "y": "accept", "e": "edit", "o": "open", "s": "skip", "n": "skip", "q": "quit"}


class Review:
    """`declined` counts the drafts that were skipped, and `over` says that the person has quit."""

    def __init__(self) -> None:
        self.declined = 0
        self.over = False

    def accepted(self, drafts: list[Draft], file: ReviewedFile) -> list[Draft]:
        """Those of one file's drafts that are wanted, as they were edited."""
        kept = []
        for draft in drafts:
            if not self.over and (answer := self._settle(_Revision(draft, file))):
                kept.append(answer)
        return kept

    def _settle(self, revision: "_Revision") -> Draft | None:
        while True:
            try:
                revision.show()
                answer = click.prompt(_QUESTION, value_proc=_answer, err=True)
                if answer == "edit":
                    revision.edit_summary()
                elif answer == "open":
                    revision.open_in_editor()
            except (click.Abort, KeyboardInterrupt):  # What was accepted is still written.
                click.echo(err=True)
                answer = "quit"
            if answer in ("accept", "skip", "quit"):
                self.declined += answer == "skip"
                self.over = answer == "quit"
                return revision.draft if answer == "accept" else None


class _Revision:
    """One draft while it is edited. `draft` is its last version that could be written."""

    def __init__(self, draft: Draft, file: ReviewedFile) -> None:
        self.draft, self._file = draft, file
        self._rewritten = False
        self._refused_text = ""

    def show(self) -> None:
        _show(self.draft, self._file.source)

    def edit_summary(self) -> None:
        if typed := click.prompt("Summary", "", show_default=False, err=True).strip():
            self._adopt(with_summary(self.draft, self._file.source, typed, keep_rest=self._rewritten))

    def open_in_editor(self) -> None:
        before = self._refused_text or dedent(self.draft.comment)
        try:
            # As bytes, since click would raise at a file that is saved in another encoding.
            saved = click.edit(before.encode(), extension=".java")
        except click.ClickException as error:
            click.echo(error.format_message(), err=True)
            return
        text = (saved or b"").decode("utf-8-sig", "replace").replace("\r\n", "\n")
        if not text.strip():
            return
        if self._adopt(with_comment(self.draft, text)):
            self._rewritten, self._refused_text = True, ""
        else:
            self._refused_text = text
            click.echo("Open it again to mend your text.", err=True)

    def _adopt(self, edited: Draft) -> bool:
        try:
            self._file.verify(edited)
        except CuppingError as error:
            click.echo(f"The edit is not used, since {printable(str(error))}.", err=True)
            return False
        self.draft = edited
        return True


def _answer(text: str) -> str:
    word = text.strip().lower()
    if word not in (*_ANSWERS, *_ANSWERS.values(), "yes", "no"):
        raise click.UsageError("answer a, e, o, s or q")
    return _ANSWERS[word[0]]


def _show(draft: Draft, source: SourceFile) -> None:
    method = method_of(draft, source)
    last = min(method.end.line, draft.insert_at + _CODE_LINES - 1)
    code = source.text.written.decode(errors="replace").split("\n")[draft.insert_at - 1 : last]
    notes = "; ".join(filter(None, (f"confidence {draft.confidence:.2f}", draft.doubt)))
    heading = printable(f"{draft.path}:{draft.line}: {draft.name} ({notes})")
    lines = [
        click.style(heading, bold=True),
        *(click.style(printable(f"+{line}", "\t"), fg="green") for line in draft.comment.splitlines()),
        *(printable(f" {line}", "\t") for line in code),
        *([" ..."] if last < method.end.line else []),
    ]
    click.echo("\n" + "\n".join(lines), err=True, color=colour())
