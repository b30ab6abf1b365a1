"""`fix --verify`: keeps only the changed files with which the user's own command passes."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from cupping.errors import CuppingError
from cupping.files.safe_write import write_atomically

_SHOWN_LINES = 15


class Rewrite(NamedTuple):
    path: Path
    real: Path
    old: bytes
    new: bytes


class Verdict(NamedTuple):
    """`taken_back` has, for each file that broke the command, the last lines of what that printed."""

    kept: list[Path]
    taken_back: dict[Path, str]


def verified(rewrites: list[Rewrite], command: str) -> Verdict:
    """One run if all is well. Else the files are halved until those at fault are found."""
    verdict = Verdict([], {})
    pending = [rewrites] if rewrites else []
    while pending:
        group = pending.pop()
        if (output := _failure_with(group, command)) is None:
            verdict.kept.extend(each.path for each in group)
            continue
        if group is rewrites and (before := _failure(command)) is not None:
            last = before.splitlines()[-1:]
            raise CuppingError(
                ": ".join(["the --verify command fails without the fixes too, so none is made", *last])
            )
        if len(group) == 1:
            verdict.taken_back[group[0].path] = output
        else:
            pending += group[len(group) // 2 :], group[: len(group) // 2]
    return verdict


def _failure_with(group: list[Rewrite], command: str) -> str | None:
    """The files stay changed only if the command passes. An interruption takes them back too."""
    written: list[Rewrite] = []
    try:
        for each in group:
            write_atomically(each.real, each.new, replacing=each.old)
            written.append(each)
        if (output := _failure(command)) is None:
            written = []
        return output
    finally:
        _take_back(written)


def _take_back(written: list[Rewrite]) -> None:
    errors = []
    for each in written:
        try:
            write_atomically(each.real, each.old, replacing=each.new)
        except CuppingError as error:
            errors.append(str(error))
    if errors:
        raise CuppingError(f"a fix could not be taken back: {'; '.join(errors)}")


def _failure(command: str) -> str | None:
    done = subprocess.run(
        command,
        shell=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    lines = done.stdout.decode(errors="replace").strip().splitlines()
    return "\n".join(lines[-_SHOWN_LINES:]) if done.returncode else None
