from collections.abc import Iterator
from typing import Any

import click

import cupping
from cupping.cli.shared import options, pre_commit
from cupping.cli.shared.fix_review import FixReview
from cupping.cli.shared.llm_options import llm_options
from cupping.cli.shared.output import complain, emit_diff, tell
from cupping.cli.shared.running import Run, nothing_to_read
from cupping.commands.fix import Fixes
from cupping.errors import CuppingError
from cupping.findings.repairs import Fix
from cupping.runner.results import FileResult
from cupping.terminal import counted


@click.command()
@click.option("--write", is_flag=True, help="Change the files.")
@click.option("-i", "--interactive", is_flag=True, help="Ask about each fix, and write those you accept.")
@click.option(
    "--verify",
    metavar="COMMAND",
    help="Write, run this shell command, and take back the files that break it.",
)
@click.option("--select", metavar="SMELL,...", multiple=True, help="Repair these smells only.")
@options.model
@llm_options
@options.since
@options.output_format("text", "json")
@options.sources
def command(
    paths: tuple[str, ...],
    write: bool,
    interactive: bool,
    verify: str | None,
    select: tuple[str, ...],
    output_format: str,
    **reading: Any,
) -> None:
    """Split long and complex methods, and mend stale doc comments.

    Prints a diff that `git apply` accepts, and exits with 1 if there is one. With --write, --interactive or
    --verify it changes the files instead. A PATH may be FILE:LINE, for the method at that line.
    """
    if verify is not None and not verify.strip():
        raise click.UsageError("--verify needs a command, such as 'mvn -q test'.")
    reading["since"] = pre_commit.base_revision(reading["since"])
    fixes = cupping.fix(
        pre_commit.paths_to_read(paths), select=",".join(select) if select else None, **reading
    )
    run, writes = Run("Fixing", fixes), write or interactive or verify is not None
    delivery = _Delivery(fixes, run, FixReview(fixes) if interactive else None)
    files = delivery.files(writes and not verify, shows_diff=output_format == "text" and not writes)
    if output_format == "json" and not verify:
        run.print(output_format, files)
    elif (results := list(files)) and verify:
        results = delivery.verified(results, verify)
        if output_format == "json":
            run.print(output_format, iter(results))
    for each in fixes.left:
        _tell_of(each)
    tell(delivery.closing_line(writes) if fixes.files else nothing_to_read(reading["since"]))
    run.finish(2 if delivery.refused else int(bool(delivery.taken_back or (delivery.done and not writes))))


class _Delivery:
    """Takes each file's fixes where they are to go. `done` counts them by file."""

    def __init__(self, fixes: Fixes, run: Run, review: FixReview | None) -> None:
        self._fixes, self._run, self._review = fixes, run, review
        self.done: dict[object, int] = {}
        self.refused = self.taken_back = 0

    def files(self, writes: bool, shows_diff: bool) -> Iterator[FileResult[Fix]]:
        for file in self._run.follow(self._fixes):
            if file.rows:
                self._run.progress.clear()
                try:
                    delivered = self._deliver(file.rows, writes, shows_diff)
                except CuppingError as error:
                    complain(str(error))
                    self.refused += 1
                    continue
                if delivered:
                    self.done[file.path] = len(delivered)
                    yield file._replace(rows=delivered)
            if self._review and self._review.over:
                return

    def verified(self, files: list[FileResult[Fix]], command: str) -> list[FileResult[Fix]]:
        tell(f"Verifying with: {command}")
        verdict = self._fixes.write_verified(command, [fix for file in files for fix in file.rows])
        for path, output in verdict.taken_back.items():
            del self.done[path]
            tell(f"{path}: taken back, since the command fails with its fixes{':' if output else '.'}")
            for line in output.splitlines():
                tell(f"    {line}")
        self.taken_back = len(verdict.taken_back)
        return [file for file in files if file.path in self.done]

    def closing_line(self, writes: bool) -> str:
        fixes, files = counted(sum(self.done.values()), "fix", "fixes"), counted(len(self.done), "file")
        line = f"Wrote {fixes} to {files}" if writes else f"Found {fixes} in {files}"
        if self._fixes.left:
            line += f"; left {counted(len(self._fixes.left), 'declaration')} alone"
        if self.taken_back:
            line += f"; took back {counted(self.taken_back, 'file')}"
        return f"{line}." + " --write applies them." * (bool(self.done) and not writes)

    def _deliver(self, fixes: list[Fix], writes: bool, shows_diff: bool) -> list[Fix]:
        if self._review:
            fixes = self._review.accepted(fixes)
        if writes:
            self._fixes.write(fixes)
        elif fixes:
            diff = self._fixes.diff(fixes)  # Also without showing it, to learn whether the file can take it.
            if shows_diff:
                emit_diff(diff, self._fixes.encoding(fixes[0].path))
        for each in () if self._review else fixes:
            _tell_of(each)
        return fixes


def _tell_of(fix: Fix) -> None:
    tell(f"{fix.path}:{fix.line}:{fix.column}: {fix.text}")
