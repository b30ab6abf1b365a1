"""How GitHub and GitLab identify a finding: by its path in the repository, and by a fingerprint."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from cupping.files.git import repository_of
from cupping.smells import Finding


def repository_path(path: Path) -> Path:
    """From the top of the current repository, or else from the current folder or the file's repository."""
    real, current = Path(os.path.realpath(path)), Path(os.path.realpath(os.curdir))
    for base in (repository_of(current), current, repository_of(real)):
        if base and real.is_relative_to(base):
            return real.relative_to(base)
    return real


def end_column(finding: Finding) -> int:
    """Just past the name. SonarQube refuses a range that runs over the end of its line."""
    is_initializer = finding.signature.endswith(">")  # The name that it is given may not be written there.
    return finding.column + (1 if is_initializer else len(finding.name))


def fingerprinted(path: Path, findings: list[Finding]) -> Iterator[tuple[Finding, str]]:
    """A file's findings, each with a fingerprint that is unique and outlasts edits to the code around it."""
    seen: Counter[tuple[str, str]] = Counter()
    for finding in findings:
        key = finding.smell, finding.signature
        seen[key] += 1
        identity = json.dumps([path.as_posix(), *key, seen[key]])
        yield finding, hashlib.sha256(identity.encode()).hexdigest()[:32]
