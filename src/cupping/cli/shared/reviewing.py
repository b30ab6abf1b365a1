"""Asks a person about each draft. Questions go to standard error."""

from dataclasses import replace
from textwrap import dedent, indent

import click

from cupping.cli.shared.output import colour
from cupping.commands.doc import Drafts
from cupping.errors import CuppingError
from cupping.java import SourceFile
from cupping.javadoc import Draft
from cupping.javadoc.drafter import method_of, reworded
from cupping.terminal import printable

_CODE_LINES = 15
_QUESTION = "[a]ccept, [e]dit the summary, [o]pen in your editor, [s]kip or [q]uit"
_ANSWERS = {"a": "accept", "y": "accept", "e": "edit", "o": "open", "s": "skip", "n": "skip", "q": "quit"}


class Review:
    """`declined` counts the drafts that were skipped, and `over` says that the person has quit."""

    def __init__(self, drafts: Drafts) -> None:
        self._drafts = drafts
        self.declined = 0
        self.over = False

    def accepted(self, drafts: list[Draft]) -> list[Draft]:
        """Those of one file's drafts that are wanted, as they were edited."""
        source = self._drafts.source(drafts[0].path)
        kept = []
        for draft in drafts:
            if not self.over and (answer := self._settle(draft, source)):
                kept.append(answer)
        return kept

    def _settle(self, draft: Draft, source: SourceFile) -> Draft | None:
        while True:
            _show(draft, source)
            try:
                answer = click.prompt(_QUESTION, value_proc=_answer, err=True)
                if answer == "edit":
                    sentence = click.prompt("Summary", draft.summary, show_default=False, err=True)
                    draft = self._checked(reworded(draft, source, sentence.strip() or draft.summary), draft)
                elif answer == "open":
                    draft = self._checked(_from_editor(draft), draft)
            except click.Abort:  # Ctrl-C or the end of the input: what was accepted is still written.
                click.echo(err=True)
                answer = "quit"
            if answer in ("accept", "skip", "quit"):
                self.declined += answer == "skip"
                self.over = answer == "quit"
                return draft if answer == "accept" else None

    def _checked(self, edited: Draft, previous: Draft) -> Draft:
        try:
            self._drafts.diff([edited])
        except CuppingError as error:
            click.echo(f"The edit is dropped: {printable(str(error))}", err=True)
            return previous
        return edited


def _answer(text: str) -> str:
    word = text.strip().lower()
    if word not in (*_ANSWERS, *_ANSWERS.values(), "yes", "no"):
        raise click.UsageError("answer a, e, o, s or q")
    return _ANSWERS[word[0]]


def _from_editor(draft: Draft) -> Draft:
    margin = draft.comment[: len(draft.comment) - len(draft.comment.lstrip())]
    try:
        text = click.edit(dedent(draft.comment), extension=".java")
    except click.ClickException as error:
        click.echo(error.format_message(), err=True)
        return draft
    return replace(draft, comment=indent(dedent(text).strip() + "\n", margin)) if text else draft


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
