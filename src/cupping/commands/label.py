"""`label`: gathers the methods that a sheet may hold."""

import re

from cupping.java import SourceFile
from cupping.learned.picking import Candidate, candidates
from cupping.runner.jobs import Job, Target


class Gathering(Job[Candidate]):
    def __init__(self, matching: re.Pattern[str]) -> None:
        self._matching = matching
        super().__init__()

    def rows(self, target: Target, source: SourceFile) -> list[Candidate]:
        return [
            each for each in candidates(source, target.settings.limits) if self._matching.search(each.code)
        ]
