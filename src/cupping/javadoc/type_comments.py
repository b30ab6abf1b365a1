"""A type's comment from one sentence, and the test for a comment made so."""

from cupping.java import Type
from cupping.java.doc_comment import Tag, parse_doc
from cupping.javadoc.composing import is_draft_sentence
from cupping.javadoc.layout import WIDTHS, Comment, Style, render
from cupping.javadoc.markup import code, from_markdown, marked, plain
from cupping.javadoc.phrases import definite, is_boolean, noun_for_name
from cupping.javadoc.placement import indentation

_CONVENTIONAL = {"E": "the element type", "K": "the key type", "V": "the value type", "R": "the result type"}


def compose_for_type(type_: Type, sentence: str) -> Comment:
    """With the tags that doclint asks for."""
    tags = [
        Tag("param", f"<{name}>", _CONVENTIONAL.get(name, f"a type that the {code(type_.name)} works with"))
        for name in type_.type_parameters
    ]
    for kind, name in type_.components:
        noun = f"{code(name)} flag" if is_boolean(kind) else noun_for_name(name, kind)
        tags.append(Tag("param", name, definite(noun or f"{code(name)} component")))
    return Comment(marked(sentence, type_.name), tuple(tags))


def is_type_evidence(type_: Type) -> bool:
    """Whether a type has a comment that `doc` could not have written."""
    if not type_.doc or not type_.doc_span:
        return False
    description, _, markdown = parse_doc(type_.doc)
    text = " ".join(description.split())
    sentence = plain(from_markdown(text) if markdown else text)
    indent = indentation(type_.text, type_.doc_span[0])
    if indent is None or not is_draft_sentence(sentence):
        return True
    comment, written = compose_for_type(type_, sentence), f"{indent}{type_.text.between(*type_.doc_span)}\n"
    return all(render(comment, indent, Style(width, markdown)) != written for width in WIDTHS)
