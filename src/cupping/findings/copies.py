"""Joins the findings on the copies of duplicated code. A file's own findings know only their own place."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cupping.runner.indexing import Projects
from cupping.smells import Finding, Place
from cupping.smells.duplicate_code import DUPLICATES, SMELL
from cupping.smells.duplicates import brief_listing, listing


class Copies:
    """For one run. Unless `every_copy` is wanted, only the first finding of each group is kept."""

    def __init__(self, projects: Projects, every_copy: bool) -> None:
        self._projects, self._every_copy = projects, every_copy
        self._shown: dict[int, list[Place]] = {}  # By the identity of a group, which may be too long to hash.

    def joined(self, findings: Iterable[Finding], real: str) -> Iterator[Finding]:
        """One file's findings, with the other copies among their `places`."""
        for finding in findings:
            if finding.smell != SMELL.name or not finding.lines:
                yield finding
                continue
            own = Place(Path(real), *finding.lines)
            group = self._projects.whole(DUPLICATES, own.path).group(own, finding.measure)
            if id(group) not in self._shown:
                self._shown[id(group)] = [_as_shown(each, finding.path) for each in group]
            elif not self._every_copy:
                continue
            at, shown = group.index(own), self._shown[id(group)]
            others = shown[:at] + shown[at + 1 :]
            if not self._every_copy:
                finding = replace(
                    finding, message=finding.message.replace(brief_listing(group, at), listing(others))
                )
            yield replace(finding, places=(*finding.places, *others))


def _as_shown(place: Place, like: Path) -> Place:
    if not like.is_absolute():
        with suppress(ValueError):  # It may be on another drive.
            return replace(place, path=Path(os.path.relpath(place.path)))
    return place
