"""Tells a doc comment from a banner or an empty comment, which javac would take for one."""

import re

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS_IN_A_TITLE = 6


def is_decoration(comment: str) -> bool:
    """Whether a `/** */` comment, or a run of `///` lines, says nothing about the declaration below it."""
    if comment.startswith("///"):
        return not _WORD.search(comment) or any(
            line.lstrip().startswith("////") for line in comment.split("\n")
        )
    if comment.removeprefix("/**").lstrip(" ").startswith("**"):
        # Some authors frame real comments in stars. A real one has a tag or a sentence, while a banner has
        # only a short title.
        return (
            "@" not in comment
            and "." not in comment
            and len(_WORD.findall(comment)) <= _MOST_WORDS_IN_A_TITLE
        )
    return not _WORD.search(comment)
