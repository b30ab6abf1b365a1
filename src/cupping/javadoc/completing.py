"""Adds the tags that a comment lacks, and leaves every word of its author's as it is."""

import re
from collections.abc import Mapping, Sequence

from cupping.facts import Fact
from cupping.java import Method
from cupping.java.doc_comment import Tag, parse_doc, tags_by_line
from cupping.javadoc.composing import compose
from cupping.javadoc.exceptions import declared_exceptions
from cupping.javadoc.layout import Style, tag_lines
from cupping.javadoc.placement import indentation
from cupping.javadoc.returns import has_result_text

_ORDER = ("param", "return", "throws")
_OPENING = re.compile(r"[ \t]*/\*\*+[ \t]*")
_CLOSING = re.compile(r"[ \t]*\*+/[ \t]*$")


def missing_tags(method: Method, facts: Sequence[Fact], borrowed: Mapping[str, str]) -> list[Tag]:
    """The tags to add. There are none if the comment has no description or inherits its text."""
    doc = method.doc or ""
    comment = parse_doc(doc)
    if not comment.description or "{@inheritDoc" in doc:
        return []
    present = {_key(tag) for _, tag in tags_by_line(doc)}
    sentence = comment.sentence
    composed = compose(method, sentence, borrowed, [f for f in facts if f.kind != "throws" or not f.minor])
    # A tag that names no parameter was meant for one of those that seem to lack theirs.
    is_stale = any(key[0] == "param" for key in present - set(map(_key, composed.tags)))
    declared = declared_exceptions(method)

    def is_wanted(tag: Tag) -> bool:
        if tag.name == "throws":
            return tag.subject in declared or _key(tag)[1] not in doc
        if tag.name == "return":
            return has_result_text(method, sentence, facts)
        return not is_stale if tag.name == "param" else "deprecated" not in doc.lower()

    return [tag for tag in composed.tags if _key(tag) not in present and is_wanted(tag)]


def _key(tag: Tag) -> tuple[str, str]:
    return "throws" if tag.name == "exception" else tag.name, tag.subject.strip("<>").rpartition(".")[2]


def completed(method: Method, tags: Sequence[Tag], width: int) -> tuple[str, range] | None:
    """The comment with the tags in it, and the lines that it replaces. None if it shares one with code."""
    assert method.doc_span and method.doc
    text, (start, end) = method.text, method.doc_span
    indent, written = indentation(text, start), text.between(start, end)
    place = range(text.line(start), text.line(end) + 1)
    is_alone = indent is not None and not text.data[end : text.data.find(b"\n", end)].strip()
    if not is_alone or text.line(method.node.start_byte) in place or written.count("\n") + 1 != len(place):
        return None
    lines = text.written_lines(place)
    style = Style(width, written.startswith("///"))
    margin = f"{indent}///" if style.markdown else f"{indent} *"
    existing = [(line, tag) for line, tag in tags_by_line(method.doc) if tag.text or tag.subject]
    if not style.markdown:
        if starred := [line for line in lines[1:] if line.lstrip().startswith("*")]:
            margin = starred[0][: starred[0].index("*") + 1]
        before = len(lines)
        if len(lines) == 1 or (existing and not existing[0][0]):
            lines[:1] = f"{indent}/**", _OPENING.sub(f"{margin} ", lines[0], count=1)
        existing = [(line + len(lines) - before, tag) for line, tag in existing]
        if (last := _CLOSING.sub("", lines[-1])).strip(" \t*"):
            lines[-1:] = last, f"{margin}/"
    bottom = len(lines) if style.markdown else len(lines) - 1  # Above the closing `*/`.
    is_blank = [not line.strip(" \t*/") for line in lines]
    while existing and is_blank[bottom - 1]:
        bottom -= 1
    added: dict[int, list[str]] = {bottom: [] if existing or is_blank[bottom - 1] else [margin]}
    for tag in tags:
        rank = _rank(tag, method)
        later = (line for line, other in existing if _rank(other, method) > rank)
        added.setdefault(next(later, bottom), []).extend(tag_lines(tag, margin, style))
    for at in sorted(added, reverse=True):
        lines[at:at] = added[at]
    return "".join(f"{line}\n" for line in lines), place


def _rank(tag: Tag, method: Method) -> tuple[int, int]:
    """Its place in the usual order."""
    name, subject = _key(tag)
    parameters = [*method.type_parameters, *(each.name for each in method.parameters)]
    position = parameters.index(subject) if name == "param" and subject in parameters else 0
    return _ORDER.index(name) if name in _ORDER else len(_ORDER), position
