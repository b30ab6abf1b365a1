"""Changes that a person makes to a draft. Unlike the model's sentences, theirs may hold markup."""

import re
from dataclasses import replace
from textwrap import dedent, indent

from cupping.java import Method, SourceFile, Type
from cupping.java.doc_comment import first_sentence, own_sentence
from cupping.javadoc.drafter import Draft, in_characters_of, method_of, reworded
from cupping.javadoc.layout import Comment, Style, render
from cupping.javadoc.markup import marked, to_markdown
from cupping.javadoc.style import style_of

# While a sentence is escaped and wrapped, this character takes the place of each piece of its markup.
_STAND_IN = "\ufffc"
_INLINE_TAG = r"\{@\w(?:[^{}]|\{[^{}]*+\})*+\}"
_HTML_MARKUP = (
    rf"{_INLINE_TAG}|&#?\w+;|{_STAND_IN}"
    r"|<(?P<element>a|b|i|em|strong|code|var|sub|sup)\b[^<>]*+>.*?</(?P=element)>"
)
_MARKDOWN_MARKUP = rf"{_HTML_MARKUP}|`[^`]++`|\[[^\[\]]++\](?:\([^()]*+\))?|\*++[^\s*][^*]*+\*++"

_MARGIN = r"[ \t]*+(?:\*++|///)?[ \t]*+"
_END_OF_PARAGRAPH = rf"\s*+(?:\*++/|\Z)|\n{_MARGIN}(?:[\n@]|\Z)|(?:\n{_MARGIN})?<(?:p|pre|ul|ol|dl|table)\b"
_FULL_STOP = r"(?<!\be\.g)(?<!\bi\.e)\.(?=\s|\*/|<p>)"
_FIRST_SENTENCE = re.compile(
    r"(?P<opening>/\*\*(?:\s|\*(?!/))*+|(?:///\s*+)++)"
    rf"(?:(?=@)|(?:{_INLINE_TAG}|`[^`\n]*+`|(?!{_FULL_STOP}|{_END_OF_PARAGRAPH}).)*+\.?[ \t]*+)",
    re.DOTALL,
)


def with_comment(draft: Draft, text: str) -> Draft:
    """The draft with another comment in its place, at the same indentation."""
    blank_line = "\n" if draft.comment.startswith("\n") else ""
    comment = indent(dedent(text).strip() + "\n", _margin(draft))
    return replace(draft, comment=blank_line + comment, summary=own_sentence(comment.strip()))


def with_summary(draft: Draft, source: SourceFile, typed: str, keep_rest: bool) -> Draft:
    """The draft with a typed first sentence. Without `keep_rest`, its `@return` follows that sentence."""
    typed = " ".join(typed.split())
    typed += "" if typed.endswith((".", "!", "?")) or re.fullmatch(_INLINE_TAG, typed) else "."
    markdown = draft.comment.lstrip().startswith("///")
    if not keep_rest:
        draft = reworded(draft, source, first_sentence(typed, markdown))
    margin = _margin(draft)
    new_line = f"\n{margin}{'///' if markdown else ' *'} "
    lines = _typeset(typed, method_of(draft, source), margin, Style(style_of(source).width, markdown))
    sentence = in_characters_of(source.text.written, new_line.join(lines))
    old = _FIRST_SENTENCE.search(draft.comment)
    assert old, "a draft holds a doc comment"
    rest = draft.comment[old.end() :]
    gap = "" if rest.startswith("\n") else " " if rest.startswith("*/") else new_line
    return with_comment(draft, draft.comment[: old.end("opening")] + sentence + gap + rest)


def carried_over(draft: Draft, before: SourceFile, after: SourceFile) -> Draft | None:
    """The draft at its place in a later version of the file. None if the comment no longer belongs there."""
    method = method_of(draft, before)
    old, new = (
        [each for each in _declarations(file) if _heading(each) == _heading(method)]
        for file in (before, after)
    )
    if len(old) > 1 or len(new) > 1:  # Methods of anonymous classes can share a heading.
        old, new = ([each for each in methods if each.code == method.code] for methods in (old, new))
    if len(old) != 1 or len(new) != 1 or new[0].doc:
        return None
    placed = reworded(replace(draft, line=new[0].line, column=new[0].column), after, draft.summary)
    return None if placed.skipped else with_comment(placed, draft.comment)


def _declarations(file: SourceFile) -> list[Method | Type]:
    return [*file.methods, *file.types]


def _heading(method: Method | Type) -> tuple[object, ...]:
    """What a comment's tags depend on."""
    if isinstance(method, Type):
        return method.signature, method.components, method.type_parameters
    names = [parameter.name for parameter in method.parameters]
    return method.signature, names, method.type_parameters, method.return_type


def _typeset(typed: str, method: Method | Type, margin: str, style: Style) -> list[str]:
    """Lines without a margin. Whole pieces of markup stay as typed, and the text between them is escaped."""
    pieces: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        pieces.append(found[0].replace("*/", "*&#47;"))
        return _STAND_IN * len(pieces[-1])

    text = re.sub(_MARKDOWN_MARKUP if style.markdown else _HTML_MARKUP, set_aside, typed)
    text = marked(text, (method.owner if isinstance(method, Method) else method).name)
    # Markdown's margin is one column wider.
    layout = Style(style.width - 1 if style.markdown else style.width)
    block = render(Comment(to_markdown(text) if style.markdown else text, ()), margin, layout)
    characters = iter("".join(pieces))
    block = re.sub(_STAND_IN, lambda _: next(characters), block)
    return [line.removeprefix(f"{margin} * ") for line in block.splitlines()[1:-1]]


def _margin(draft: Draft) -> str:
    return draft.comment.removesuffix(draft.comment.lstrip()).lstrip("\n")
