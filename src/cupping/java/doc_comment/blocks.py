"""Splits a doc comment into its description and its block tags."""

import re
from collections.abc import Iterator
from itertools import pairwise
from textwrap import dedent
from typing import NamedTuple

from cupping.java.doc_comment.sentence import first_sentence
from cupping.java.doc_comment.spans import end_of_code_span, end_of_inline_tag

_STARS = re.compile(r"^[ \t\f]*+\*++ ?", re.MULTILINE)
_SLASHES = re.compile(r"^[ \t\f]*+///", re.MULTILINE)
# `@@` and `@*` are escapes.
_TAG_OR_INLINE_TAG = r"^[ \t]*+(?P<tag>@)(?![@*])|(?P<inline>\{@)(?!@)"
# An inline tag that ends on the line where it starts can hide no block tag.
_IN_HTML = re.compile(rf"{_TAG_OR_INLINE_TAG}(?![^{{}}\n]*+\}})|<!--", re.MULTILINE)
_IN_MARKDOWN = re.compile(
    r"(?:\A|^[ \t]*+\n)(?:(?: {4}|\t).*+\n?)++"  # An indented code block.
    r"|^ {0,3}(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)(?:^ {0,3}(?P=fence)|\Z)"
    rf"|{_TAG_OR_INLINE_TAG}|(?P<ticks>`++)|\\(?s:.)",
    re.MULTILINE,
)
_TAG = re.compile(
    r"@(?P<name>[\w.:-]*+)"
    r"(?:(?<=@param)\s*+(?P<parameter><[\w$]++>(?!\S)|(?!\d)[\w$]++)"
    r"|(?:(?<=@throws)|(?<=@exception))\s*+(?P<exception>\S++))?"
)


class Tag(NamedTuple):
    """A block tag. `subject` is the parameter or exception that it names, and `text` keeps its markup."""

    name: str
    subject: str
    text: str


class DocComment(NamedTuple):
    """`description` is the text before the block tags, with its markup."""

    description: str
    tags: tuple[Tag, ...]
    markdown: bool

    @property
    def sentence(self) -> str:
        """The first sentence in plain text, without its full stop."""
        return first_sentence(self.description, self.markdown)


def parse_doc(comment: str) -> DocComment:
    """Split a `/** */` comment, or a run of `///` lines, at its block tags."""
    text, markdown = _content(comment)
    edges = [*_tag_starts(text, markdown), len(text)]
    tags = tuple(_tag(text[start:end]) for start, end in pairwise(edges))
    # In Markdown, indentation makes a code block.
    return DocComment(text[: edges[0]].rstrip().lstrip("\n" if markdown else None), tags, markdown)


def tags_by_line(comment: str) -> Iterator[tuple[int, Tag]]:
    """Each block tag with its line in the comment, from 0. An opening `{@return ...}` counts as one."""
    text, markdown = _content(comment)
    if inline := re.match(r"\s*+\{@return\b", text):
        yield inline[0].count("\n"), Tag("return", "", "")
    edges = [*_tag_starts(text, markdown), len(text)]
    line = text.count("\n", 0, edges[0])
    for start, end in pairwise(edges):
        yield line, _tag(text[start:end])
        line += text.count("\n", start, end)


def own_sentence(comment: str | None) -> str:
    """A comment's first sentence, ready to show. Empty if there is none, or it is inherited."""
    sentence = parse_doc(comment).sentence if comment else ""
    if not sentence or "{@inheritDoc" in sentence:
        return ""
    return sentence if sentence[-1] in ".!?:;。" else f"{sentence}."


def _content(comment: str) -> tuple[str, bool]:
    """The comment's lines without their margin, and whether they are Markdown."""
    if comment.startswith("///"):
        return dedent(_SLASHES.sub("", comment)), True
    return _STARS.sub("", comment[1:-1].rstrip("*")).lstrip("*"), False


def _tag_starts(text: str, markdown: bool) -> Iterator[int]:
    """An `@` that starts a line starts a tag, even within `<pre>`.

    Only an inline tag, an HTML comment or Markdown's code hides it. An inline tag left open hides the rest.
    """
    pattern = _IN_MARKDOWN if markdown else _IN_HTML
    last_comment_end = text.rfind("-->")
    at = 0
    while found := pattern.search(text, at):
        at = found.end()
        if found["tag"]:
            yield found.start("tag")
        elif found["inline"]:
            at = end_of_inline_tag(text, found.start()) or len(text)
        elif found.lastgroup == "ticks":
            at = end_of_code_span(found) or at
        elif found[0] == "<!--" and at <= last_comment_end:
            at = text.index("-->", at)


def _tag(block: str) -> Tag:
    head = _TAG.match(block)
    assert head, "a block starts with @"
    subject = head["parameter"] or head["exception"] or ""
    return Tag(head["name"], subject, " ".join(block[head.end() :].split()))
