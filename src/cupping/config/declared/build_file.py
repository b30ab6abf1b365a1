"""What the readers of Maven's and Gradle's files share."""

from pathlib import Path
from typing import NamedTuple

from cupping import java
from cupping.errors import SourceError


class Stated(NamedTuple):
    """Values as the build file writes them. One that is missing or computed is empty."""

    java: str
    encoding: str


def text_of(path: Path) -> str:
    """Empty if the file cannot be read. All that matters in it is ASCII, whatever its encoding."""
    try:
        return java.load(path).decode("utf-8-sig", "replace")
    except SourceError:
        return ""
