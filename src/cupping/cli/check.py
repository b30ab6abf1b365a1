from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

import cupping
from cupping.cli.shared import options, pre_commit
from cupping.cli.shared.output import emit, tell
from cupping.cli.shared.running import Run, nothing_to_read
from cupping.commands.check import SEVERITIES, Findings
from cupping.reports import FINDING_FORMATS
from cupping.runner.results import FileResult
from cupping.smells import SMELLS, Finding
from cupping.terminal import counted

_LONG_LIST = 30
_SEVERITY = click.Choice(SEVERITIES, case_sensitive=False)


@click.command()
@click.option("--select", metavar="SMELL,...", multiple=True, help="Look for these smells only.")
@click.option(
    "--model",
    "--detector",
    "model",
    type=click.Path(exists=True, file_okay=False),
    metavar="DIR",
    help="Use this detector from `learn`.",
)
@click.option(
    "--severity", type=_SEVERITY, help="With minor, hints count too. With major, no minor finding does."
)
@click.option("--fail-on", type=_SEVERITY, default="minor", help="With major, minor findings do not fail.")
@click.option("--exit-zero", is_flag=True, help="No finding fails. An unreadable file still does.")
@click.option("--advice", is_flag=True, help="Say what to do about each finding, in text or JSON.")
@options.since
@options.baseline
@click.option("--write-baseline", type=click.Path(), metavar="FILE", help="Record today's findings in FILE.")
@click.option("--prune-baseline", is_flag=True, help="Drop the fixed entries from the --baseline.")
@options.output_format(*FINDING_FORMATS)
@options.sources
@options.cluster
def command(
    paths: tuple[str, ...],
    select: tuple[str, ...],
    fail_on: str,
    exit_zero: bool,
    write_baseline: str | None,
    prune_baseline: bool,
    output_format: str,
    **reading: Any,
) -> None:
    """Report smells.

    Exits with 1 if there are findings, and with 2 if a file could not be read.
    """
    if prune_baseline and not reading["baseline"]:
        raise click.UsageError("--prune-baseline needs --baseline FILE.")
    is_comment = output_format == "markdown"
    reading["advice"] |= is_comment
    if reading["advice"] and output_format not in ("text", "json", "markdown"):
        raise click.UsageError("--advice needs --format text, json or markdown.")
    named = pre_commit.paths_to_read(paths)
    reading["since"] = pre_commit.base_revision(reading["since"])
    if reading["since"] == "HEAD" and pre_commit.wants_whole_files(named):
        tell("pre-commit has named files that are not staged, so their old findings count too.")
        reading["since"] = None
    findings = cupping.check(named, select=",".join(select) if select else None, **reading)
    run = Run("Checking", findings)
    if write_baseline is not None:
        with run.progress:
            recorded = findings.write_baseline(write_baseline, run.note)
        tell(f"Recorded {counted(recorded, 'finding')} in {write_baseline}.")
        run.finish()
    severities: Counter[str] = Counter()
    smells: set[str] = set()
    context = {"since": reading["since"], "improvements": findings.improvements()} if is_comment else {}
    run.print(output_format, _tallied(run.follow(findings), severities, smells), **context)
    if not findings.files:
        tell(nothing_to_read(reading["since"]))
    elif output_format == "text" and run.files:
        offers = not reading["advice"] and any(SMELLS[name].adviser for name in smells & SMELLS.keys())
        closing = _closing_count(severities, run.files - findings.generated)
        if findings.generated:
            closing += f" Skipped {counted(findings.generated, 'generated file')}."
        if offers:
            closing += " --advice says what to do."
        if findings.hints:
            closing += f" --severity minor shows {counted(findings.hints, 'hint')}."
        emit(f"{closing}\n")
    if reading["baseline"]:
        _tell_of_baseline(findings, prune_baseline)
    elif output_format == "text" and severities["minor"] > _LONG_LIST:
        tell("--severity major shortens this list. --write-baseline and --since leave only what is new.")
    failing = severities["major"] if fail_on == "major" else severities.total()
    run.finish(1 if failing and not exit_zero else 0)


def _tallied(
    files: Iterator[FileResult[Finding]], severities: Counter[str], smells: set[str]
) -> Iterator[FileResult[Finding]]:
    for file in files:
        for finding in file.rows:
            severities[finding.severity] += 1
            smells.add(finding.smell)
        yield file


def _closing_count(severities: Counter[str], files: int) -> str:
    checked = counted(files, "file")
    if not severities:
        return f"Nothing to report in {checked}."
    return f"Found {counted(severities.total(), 'smell')} ({severities['major']:,} major) in {checked}."


def _tell_of_baseline(findings: Findings, prune: bool) -> None:
    if findings.hidden:
        tell(f"The baseline hides {counted(findings.hidden, 'finding')}.")
    if findings.uncovered:
        kinds, hidden = ", ".join(sorted(findings.uncovered)), findings.uncovered.total()
        tell(
            f"The baseline is from a version of cupping that did not record {kinds}, and hides"
            f" {counted(hidden, 'such finding')}. Run --write-baseline, so that new ones count."
        )
    count = findings.prune_baseline() if prune else findings.fixed
    fixed = counted(count, "fixed entry", "fixed entries")
    if prune:
        tell(f"Dropped {fixed} from the baseline.")
    elif count:
        tell(f"The baseline has {fixed}, which --prune-baseline drops.")
