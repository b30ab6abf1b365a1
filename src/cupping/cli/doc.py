from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

import cupping
from cupping.cli.shared import options, pre_commit
from cupping.cli.shared.doc_options import policy_options
from cupping.cli.shared.llm_options import Authorship, llm_options
from cupping.cli.shared.output import complain, emit_diff, tell
from cupping.cli.shared.reviewing import Review
from cupping.cli.shared.running import Run, nothing_to_read
from cupping.commands.doc import Drafts
from cupping.errors import CuppingError
from cupping.javadoc import Draft, Skip
from cupping.runner.results import FileResult
from cupping.terminal import counted

_JUDGED = {
    Skip.UNSURE: "unsure",
    Skip.RESTATEMENTS: "adding nothing to the signature",
    Skip.DOUBTFUL: "doubtful",
}
_PASSED_OVER = {
    Skip.PRIVATE: "not public or protected",
    Skip.OVERRIDES: "overriding",
    Skip.TESTS: "in tests",
    Skip.GENERATED: "generated",
    Skip.LOCAL: "in local or anonymous classes",
    Skip.STUBS: "empty or unsupported",
    Skip.COMMENTED: "under an ordinary comment",
    Skip.NO_ROOM: "with no place for a comment",
}


@click.command()
@click.option("--write", is_flag=True, help="Insert the drafts into the files.")
@click.option("-i", "--interactive", is_flag=True, help="Ask about each draft, and write those you accept.")
@click.option(
    "--complete", is_flag=True, help="Add the tags that existing comments lack, and draft no others."
)
@policy_options
@options.model
@llm_options
@options.since
@options.output_format("text", "json")
@options.sources
def command(
    paths: tuple[str, ...], write: bool, interactive: bool, output_format: str, **reading: Any
) -> None:
    """Draft Javadoc for undocumented public and protected methods.

    Prints a diff that `git apply` accepts, and exits with 1 if there are drafts. With --write or
    --interactive it changes the files instead. `cupping explain FILE:LINE` says why a method got no draft.
    """
    if interactive and reading["complete"]:
        raise click.UsageError("--complete cannot be used with --interactive. Review its diff instead.")
    reading["since"] = pre_commit.base_revision(reading["since"])
    drafts = cupping.doc(pre_commit.paths_to_read(paths), **reading)
    authorship = Authorship() if reading["llm"] and not reading["complete"] else None
    run = Run("Drafting", drafts, authorship)
    delivery = _Delivery(drafts, run, write or interactive, Review() if interactive else None)
    files = delivery.files(shows_diff=output_format == "text" and not delivery.writes)
    if output_format == "json":
        run.print(output_format, files)
    else:
        for _ in files:
            pass
    noun = "declaration" if authorship else "method"
    closing_line = delivery.completion_line() if reading["complete"] else delivery.closing_line(noun)
    tell(closing_line if drafts.files else nothing_to_read(reading["since"]))
    if authorship:
        authorship.faults = drafts.llm_faults  # Also those of the methods that got no draft.
    run.finish(2 if delivery.refused else int(bool(delivery.comments) and not delivery.writes))


class _Delivery:
    """Takes each file's drafts where they are to go, and counts them."""

    def __init__(self, drafts: Drafts, run: Run, writes: bool, review: Review | None) -> None:
        self._drafts, self._run, self._review = drafts, run, review
        self.writes = writes
        self.drafted = self.comments = self.changed = self.refused = 0

    def files(self, shows_diff: bool) -> Iterator[FileResult[Draft]]:
        for file in self._run.follow(self._drafts):
            if file.rows:
                self.drafted += len(file.rows)
                try:
                    delivered = self._deliver(file.rows, shows_diff)
                except CuppingError as error:
                    self._refuse(error)
                    continue
                self.comments += len(delivered)
                self.changed += bool(delivered)
                yield file._replace(rows=delivered)
            if self._review and self._review.over:
                return

    def completion_line(self) -> str:
        if self.writes:
            return f"Added tags to {counted(self.comments, 'comment')} in {counted(self.changed, 'file')}."
        return f"Found {counted(self.drafted, 'comment')} with tags to add."

    def closing_line(self, noun: str) -> str:
        skipped = self._drafts.skipped
        considered = self.drafted + sum(skipped[skip] for skip in _JUDGED)
        line = f"Considered {counted(considered, f'undocumented {noun}')}: drafted {self.drafted:,}"
        if judged := _listed(skipped, _JUDGED):
            line += f", skipped {judged}"
        if passed_over := _listed(skipped, _PASSED_OVER):
            line += f". Also skipped {passed_over}"
        if self.writes:
            line += f". Wrote {counted(self.comments, 'comment')} to {counted(self.changed, 'file')}"
        if self._review and self._review.declined:
            line += f"; you declined {self._review.declined:,}"
        return f"{line}."

    def _deliver(self, drafts: list[Draft], shows_diff: bool) -> list[Draft]:
        if self._review:
            return self._reviewed(drafts, self._review)
        if self.writes:
            self._drafts.write(drafts)
        elif shows_diff:
            self._run.progress.clear()
            emit_diff(self._drafts.diff(drafts), self._drafts.encoding(drafts[0].path))
        return drafts

    def _reviewed(self, drafts: list[Draft], review: Review) -> list[Draft]:
        self._run.progress.clear()
        file = self._drafts.for_review(drafts[0].path)
        try:
            file.write(review.accepted(drafts, file))
        except CuppingError as error:
            self._refuse(error)
        return file.written

    def _refuse(self, error: CuppingError) -> None:
        self._run.progress.clear()
        complain(str(error))
        self.refused += 1


def _listed(skipped: Counter[Skip], wording: dict[Skip, str]) -> str:
    return ", ".join(f"{skipped[skip]:,} {words}" for skip, words in wording.items() if skipped[skip])
