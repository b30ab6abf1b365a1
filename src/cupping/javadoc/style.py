"""The width and kind of comment that a file uses. Adding drafts to the file changes neither."""

import re
from collections.abc import Iterator

from cupping.java import Field, Method, SourceFile, Type
from cupping.java.doc_comment import MARKDOWN_SINCE
from cupping.javadoc.composing import is_evidence
from cupping.javadoc.layout import WIDTHS, Style, columns

# Not a banner, XML in the manner of C#, or code that was commented out.
_MARKDOWN = re.compile(r"/// (?!<)[^\n]*[^\s;{}]$", re.MULTILINE)
_CANNOT_WRAP = re.compile(r"^import |://")
_ENOUGH_FULL_LINES = 5
_OVERLONG_SHARE = 0.02


def style_of(source: SourceFile) -> Style:
    declarations: list[Type | Field | Method] = [*source.types, *source.methods]
    declarations += [field for type_ in source.types for field in type_.fields]
    documented = list({each.doc_span: each for each in declarations if each.doc}.values())
    markdown = sum(bool(_MARKDOWN.match(each.doc or "")) for each in documented)
    blocks = sum((each.doc or "").startswith("/**") for each in documented)
    drafted: set[int] = set()
    prose: set[int] = set()
    for each in documented:
        if isinstance(each, Method) and not is_evidence(each):
            drafted.update(_doc_lines(each))
        else:
            prose.update(_doc_lines(each))
    lines = enumerate(source.text.written.decode(errors="replace").split("\n"), 1)
    widths = {
        at: columns(line.rstrip())
        for at, line in lines
        if at not in drafted and not _CANNOT_WRAP.search(line)
    }
    # Many projects wrap their comments sooner than their code.
    of_prose = [width for at, width in widths.items() if at in prose]
    is_wrapped = sum(width > WIDTHS[0] - 10 for width in of_prose) >= _ENOUGH_FULL_LINES
    # An older javadoc ignores `///`, so it is written only for a version that is known to read it.
    in_markdown = markdown > blocks and (source.java or 0) >= MARKDOWN_SINCE
    return Style(_width(of_prose if is_wrapped else list(widths.values())), in_markdown)


def _doc_lines(declaration: Type | Field | Method) -> Iterator[int]:
    if declaration.doc_span:
        first, last = map(declaration.text.line, declaration.doc_span)
        yield from range(first, last + 1)


def _width(lines: list[int]) -> int:
    allowed = _OVERLONG_SHARE * len(lines)
    return next((most for most in WIDTHS if sum(width > most for width in lines) <= allowed), WIDTHS[-1])
