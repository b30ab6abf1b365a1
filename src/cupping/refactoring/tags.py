"""Repairs the stale tags of a doc comment, where there is only one thing that the author can have meant."""

import re
from collections.abc import Sequence

from cupping.java import Method, Type
from cupping.java.doc_comment import tags_by_line
from cupping.refactoring.change import Change, Swap
from cupping.refactoring.pieces import Line
from cupping.refactoring.planning import NoPlanError
from cupping.refactoring.records import TagFix

_MARGIN = " \t*/"


def tag_change(declaration: Method | Type, fixes: Sequence[TagFix]) -> Change:
    """Raises `NoPlanError` unless every fix is certain."""
    assert declaration.doc_span and declaration.doc
    text, (start, end) = declaration.text, declaration.doc_span
    first, last = text.line(start), text.line(end - 1)
    lines = dict(enumerate(text.written_lines(range(first, last + 1)), first))
    starts = [first + line for line, _ in tags_by_line(declaration.doc)]
    # The lines that hold the comment's opening or end are never dropped.
    is_markdown = declaration.doc.startswith("///")
    past = last + 1 if is_markdown else last
    renamed: dict[int, str] = {}
    dropped: set[int] = set()
    for fix in fixes:
        spelled = r"\s+".join(map(re.escape, fix.tag.split()))
        written = re.match(rf"[ \t*/]*{spelled}(?![\w$])", lines[fix.line])
        if fix.untagged or (fix.replacement and fix.replacement.lower() != fix.tag.lower()):
            raise NoPlanError(f"only its author can tell what `{fix.tag}` was meant to describe")
        if written and fix.replacement:
            name, old = fix.replacement.split()[1], fix.tag.split()[1]
            renamed[fix.line] = written[0][: -len(old)] + name + lines[fix.line][written.end() :]
            continue
        following = next((each for each in starts if each > fix.line), None)
        shares_end = following is None and not is_markdown and lines[last].strip(_MARGIN)
        if not written or shares_end or (fix.line == first and not is_markdown):
            raise NoPlanError(f"`{fix.tag}` shares a line with the rest of its comment")
        dropped.update(range(fix.line, following or past))
    if starts[-1] in dropped:  # No blank line is left at the end.
        above = (at for at in range(past - 1, first, -1) if at not in dropped)
        while (at := next(above, 0)) and not lines[at].strip(_MARGIN):
            dropped.add(at)
    swaps = [Swap(range(at, at + 1), [Line(line, at)]) for at, line in renamed.items()]
    return Change(swaps + [Swap(range(at, at + 1), []) for at in sorted(dropped)])
