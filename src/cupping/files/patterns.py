"""Path patterns in the syntax of .gitignore."""

from collections.abc import Iterable


class Patterns:
    """Raises `ValueError` for a pattern that is not valid."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._spec = None
        if lines := list(lines):
            from pathspec import GitIgnoreSpec

            self._spec = GitIgnoreSpec.from_lines(lines)

    def verdict(self, relative: str) -> bool | None:
        """True if matched, False if taken back by a `!` pattern, else None. A folder ends with a slash."""
        return self._spec.check_file(relative).include if self._spec else None
