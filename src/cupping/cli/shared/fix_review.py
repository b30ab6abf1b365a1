"""Asks a person about each fix. Questions go to standard error."""

import click

from cupping.cli.shared.output import colour, coloured_diff, tell
from cupping.commands.fix import Fixes
from cupping.errors import CuppingError
from cupping.findings.repairs import Fix
from cupping.terminal import printable

_QUESTION = "[a]ccept, [r]ename the new methods, [s]kip or [q]uit"
_ANSWERS = {"a": "accept", "y": "accept", "r": "rename", "s": "skip", "n": "skip", "q": "quit"}


class FixReview:
    """`over` says that the person has quit."""

    def __init__(self, fixes: Fixes) -> None:
        self._fixes = fixes
        self.over = False

    def accepted(self, fixes: list[Fix]) -> list[Fix]:
        """Those of one file's fixes that are wanted, with the names that they were given."""
        return [answer for fix in fixes if not self.over and (answer := self._settle(fix))]

    def _settle(self, fix: Fix) -> Fix | None:
        while True:
            try:
                self._show(fix)
                answer = click.prompt(_QUESTION, value_proc=_answer, err=True)
                for helper in fix.after[1:] if answer == "rename" else ():
                    fix = self._renamed(fix, helper.name)
            except (click.Abort, KeyboardInterrupt):  # What was accepted is still written.
                click.echo(err=True)
                answer = "quit"
            if answer != "rename":
                self.over = answer == "quit"
                return fix if answer == "accept" else None

    def _renamed(self, fix: Fix, old: str) -> Fix:
        while (new := click.prompt("Name", old, err=True).strip()) != old:
            try:
                return self._fixes.renamed(fix, old, new)
            except CuppingError as error:
                tell(f"That name is not used: {error}.")
        return fix

    def _show(self, fix: Fix) -> None:
        diff = coloured_diff(self._fixes.diff([fix]), self._fixes.encoding(fix.path))
        heading = click.style(printable(f"{fix.path}:{fix.line}: {fix.text}"), bold=True)
        click.echo(f"\n{diff}{heading}", err=True, color=colour())


def _answer(text: str) -> str:
    word = text.strip().lower()
    if word not in (*_ANSWERS, *_ANSWERS.values(), "yes", "no"):
        raise click.UsageError("answer a, r, s or q")
    return _ANSWERS[word[0]]
