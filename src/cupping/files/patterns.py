"""Path patterns in the syntax of .gitignore, matched quickly however many stars they have.

Between two stars, the earliest place that fits is as good as any later one. So every star but the last
becomes an atomic group, which never goes back to try another place. The same holds for `**` and folders.
"""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

_UP_TO_TRAILING_SPACE = re.compile(r"(?:\\.|[^\\\s]|\s++(?!\Z)|\\\Z)*+", re.DOTALL)
_PIECE = re.compile(r"\*+|\[[!^]?+\]?+(?:\[:\w+:\]|\\.|[^\]\\])*+\]?|\\?.", re.DOTALL)
_CLASS_MEMBER = re.compile(r"\[:(\w+):\]|\\?(.)(?:-\\?(.))?", re.DOTALL)
_NAMED_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\0-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r"\s",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}
_NEVER = "(?!)"


class _Rule(NamedTuple):
    """`regex` is for a path with a slash after each of its names, the last one included."""

    regex: re.Pattern[str]
    negated: bool
    only_folders: bool


class Patterns:
    """Raises `ValueError` for a pattern that is not valid. Paths are relative to the patterns' folder."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._rules = [_rule(line) for line in lines if line.strip() and not line.startswith("#")]

    def verdict(self, relative: str) -> bool | None:
        """True if the path itself is matched, False if taken back by a `!` pattern, else None.

        A folder ends with a separator. As in git, the folders above the path are not asked about.
        """
        path = relative.replace(os.sep, "/")
        is_folder = path.endswith("/")
        for regex, negated, only_folders in reversed(self._rules):
            if (is_folder or not only_folders) and regex.fullmatch(path if is_folder else f"{path}/"):
                return not negated
        return None

    def cover(self, file: str) -> bool:
        """Whether a file, or a folder above it, is matched.

        Unlike in git, a `!` pattern takes a file back from a matched folder.
        """
        if not self._rules:
            return False
        path = file.replace(os.sep, "/")
        folders = path[: path.rfind("/") + 1]
        covered = by_own_path = False
        for regex, negated, only_folders in self._rules:
            if not only_folders and regex.fullmatch(f"{path}/"):
                covered, by_own_path = not negated, True
            elif regex.match(folders) and not (negated and by_own_path):
                covered, by_own_path = not negated, False
        return covered


def _rule(line: str) -> _Rule:
    trimmed = _UP_TO_TRAILING_SPACE.match(line)
    pattern = trimmed[0].removeprefix("!") if trimmed else ""
    if not pattern:
        raise ValueError(f"the pattern `{line}` names no path")
    names = pattern.removesuffix("/").split("/")
    if len(names) == 1:
        names.insert(0, "**")
    elif not names[0]:
        del names[0]
    if names[-1] == "**":
        names.append("*")  # `gen/**` is what the folder holds, and not the folder.
    pieces = [None if name == "**" else f"{_name_regex(name)}/" for name in names]
    return _Rule(re.compile(_joined(pieces, "(?:[^/]++/)*?")), line.startswith("!"), pattern.endswith("/"))


def _name_regex(name: str) -> str:
    return _joined(
        [None if piece[0] == "*" else _character(piece) for piece in _PIECE.findall(name)], "[^/]*?"
    )


def _joined(pieces: list[str | None], wildcard: str) -> str:
    """One regex, with `wildcard` for each None."""
    runs = [""]
    for piece in pieces:
        if piece is None:
            runs.append("")
        else:
            runs[-1] += piece
    if len(runs) == 1:
        return runs[0]
    first, *middle, last = runs
    return "".join([first, *(f"(?>{wildcard}{run})" for run in middle), wildcard, last])


def _character(piece: str) -> str:
    if piece == "?":
        return "[^/]"
    if piece == "\\":
        raise ValueError("a pattern has a backslash with nothing to escape")
    if piece[0] != "[":
        return re.escape(piece[-1])
    negated = piece.startswith(("[!", "[^"))
    members = piece[2:-1] if negated else piece[1:-1]
    if not members or piece[-1] != "]":
        return _NEVER  # As in git.
    return f"(?!/)[{'^' if negated else ''}{_CLASS_MEMBER.sub(_class_member, members)}]"


def _class_member(found: re.Match[str]) -> str:
    name, first, last = found.groups()
    if name:
        return _NAMED_CLASSES.get(name, "/")
    return f"{re.escape(first)}-{re.escape(max(first, last or first))}"
