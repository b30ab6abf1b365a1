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

# If each copy of a huge group named all the others, memory would be quadratic.
_MOST_FOR_EVERY_COPY = 50


class Copies:
    """For one run. Unless `every_copy` is wanted, only the first finding of each group is kept."""

    def __init__(self, projects: Projects, every_copy: bool) -> None:
        self._projects, self._every_copy = projects, every_copy
        self._reported: set[int] = set()  # The `id` of each group, since hashing a long one is slow.

    def joined(self, findings: Iterable[Finding], real: str) -> Iterator[Finding]:
        """One file's findings, with the other copies among their `places`."""
        for finding in findings:
            if finding.smell != SMELL.name or not finding.lines:
                yield finding
                continue
            own = Place(Path(real), *finding.lines)
            group = self._projects.whole(DUPLICATES, own.path).group(own, finding.measure)
            if self._every_copy:
                others = [each for each in group[:_MOST_FOR_EVERY_COPY] if each != own]
                yield _with_places(finding, others)
            elif id(group) not in self._reported:
                self._reported.add(id(group))
                at = group.index(own)
                finding = _with_places(finding, group[:at] + group[at + 1 :])
                message = finding.message.replace(brief_listing(group, at), listing(finding.places[1:]))
                yield replace(finding, message=message)


def _with_places(finding: Finding, others: Iterable[Place]) -> Finding:
    return replace(finding, places=(*finding.places, *(_as_shown(each, finding.path) for each in others)))


def _as_shown(place: Place, like: Path) -> Place:
    if not like.is_absolute():
        with suppress(ValueError):  # It may be on another drive.
            return replace(place, path=Path(os.path.relpath(place.path)))
    return place
