"""Sets a comment's text in lines."""

import re
from typing import NamedTuple

from cupping.java.doc_comment import Tag
from cupping.javadoc.markup import to_markdown

WIDTHS = (80, 100, 120)
_TAB = 4
_HANGING = "    "
# However deep the indentation, a line has this much room for text.
_LEAST_ROOM = 30
# A code span stays whole. What Markdown would take for a list, heading or rule never starts a line.
_UNBREAKABLE = re.compile(r"(?:\{@code [^{}]*+\}|`[^`]*+`|\S| (?=[-+#=]|\d+[.)]))+")
_OPENS_BLOCK = re.compile(r"^(?:[-+#=]|\d(?=\d*[.)]))")


class Comment(NamedTuple):
    """A summary and its block tags, in Javadoc's markup."""

    summary: str
    tags: tuple[Tag, ...]


class Style(NamedTuple):
    """`markdown` stands for `///` lines."""

    width: int = WIDTHS[0]
    markdown: bool = False


def columns(line: str) -> int:
    return len(line.expandtabs(_TAB))


def render(comment: Comment, indent: str, style: Style) -> str:
    """Whole lines, each with its indentation and a line feed."""
    margin = f"{indent}///" if style.markdown else f"{indent} *"
    summary = to_markdown(comment.summary) if style.markdown else comment.summary
    if style.markdown:
        summary = _OPENS_BLOCK.sub(lambda found: f"&#{ord(found[0])};", summary)
    lines = [f"{margin} {line}" for line in _wrap([], summary, _room(margin, style), "")]
    if comment.tags:
        lines.append(margin)
    lines += (line for tag in comment.tags for line in tag_lines(tag, margin, style))
    body = "".join(f"{line}\n" for line in lines)
    return body if style.markdown else f"{indent}/**\n{body}{indent} */\n"


def tag_lines(tag: Tag, margin: str, style: Style) -> list[str]:
    text = to_markdown(tag.text) if style.markdown else tag.text
    lines = _wrap([f"@{tag.name} {tag.subject}".rstrip()], text, _room(margin, style), _HANGING)
    return [f"{margin} {line}" for line in lines]


def _room(margin: str, style: Style) -> int:
    return max(style.width - columns(margin) - 1, _LEAST_ROOM)


def _wrap(lines: list[str], text: str, room: int, hanging: str) -> list[str]:
    for at, word in enumerate(_UNBREAKABLE.findall(text)):
        if not lines:
            lines.append(word)
        elif not at or len(lines[-1]) + 1 + len(word) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(hanging + word)
    return lines
