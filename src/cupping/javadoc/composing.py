"""A whole comment from one sentence, and the test for a comment that could have been made so.

A draft must never become evidence for the next run. `is_evidence` therefore rejects every comment that
`compose` and `render` can give, and as few others as it can: it composes the comment again from its own
sentence and descriptions, and compares.
"""

import re
from collections.abc import Mapping

from cupping.java import Method
from cupping.java.doc_comment import Tag, parse_doc
from cupping.javadoc.borrowing import fits_exception, fits_parameter
from cupping.javadoc.exceptions import declared_exceptions, describe_exception, precondition_exceptions
from cupping.javadoc.layout import WIDTHS, Comment, Style, render
from cupping.javadoc.markup import from_markdown, marked, plain
from cupping.javadoc.parameters import describe_parameter, describe_type_parameter
from cupping.javadoc.placement import indentation
from cupping.javadoc.returns import describe_result

_MOST_WORDS = 20
_ONE_SENTENCE = re.compile(rf"(?![a-z])(?:\S*[^\s.] ){{0,{_MOST_WORDS - 1}}}\S*\.")
_MARKUP_OF_PEOPLE = re.compile(r"\{@(?!code )|<(?![\w$]+> )|<p>|@(?:see|since|deprecated|author)\b")


def compose(method: Method, sentence: str, borrowed: Mapping[str, str]) -> Comment:
    """`sentence` is plain text. `borrowed` offers marked-up descriptions of parameters and exceptions."""
    tags = [
        Tag("param", f"<{name}>", describe_type_parameter(name, method)) for name in method.type_parameters
    ]
    for parameter in method.parameters:
        text = borrowed.get(parameter.name, "")
        text = text if fits_parameter(text, parameter) else describe_parameter(parameter, method)
        tags.append(Tag("param", parameter.name, text))
    summary = marked(sentence, method.owner.name)
    if method.return_type not in ("", "void"):
        tags.append(Tag("return", "", describe_result(method, plain(summary))))
    preconditions = precondition_exceptions(method)
    for exception in declared_exceptions(method):
        text = borrowed.get(exception, "")
        text = text if fits_exception(text, exception, method) else describe_exception(exception)
        # What is declared may come from a call as well as from the check.
        if condition := preconditions.pop(exception, None):
            text = (
                condition
                if exception == "IllegalArgumentException"
                else f"{condition}, or {describe_exception(exception)}"
            )
        tags.append(Tag("throws", exception, text))
    return Comment(summary, (*tags, *(Tag("throws", *each) for each in preconditions.items())))


def is_draft_sentence(sentence: str) -> bool:
    """Whether a draft may have this summary. `is_evidence` would not know a comment with any other."""
    return bool(_ONE_SENTENCE.fullmatch(plain(marked(sentence))))


def taken_apart(comment: str) -> tuple[str, dict[str, str]]:
    """The sentence and descriptions from which `compose` would make a comment again."""
    description, tags, markdown = parse_doc(comment.strip())
    convert = from_markdown if markdown else str
    return plain(convert(" ".join(description.split()))), {tag.subject: convert(tag.text) for tag in tags}


def is_evidence(method: Method) -> bool:
    """Whether a method has a comment that `doc` could not have written."""
    doc = method.doc
    if not doc or not method.doc_span:
        return False
    indent = indentation(method.text, method.doc_span[0])
    markdown = doc.startswith("/// ")
    if (
        indent is None
        or not (markdown or doc.startswith(f"/**\n{indent} * "))
        or _MARKUP_OF_PEOPLE.search(doc)
    ):
        return True
    sentence, descriptions = taken_apart(doc)
    if not is_draft_sentence(sentence):
        return True
    comment = compose(method, sentence, descriptions)
    written = f"{indent}{method.text.between(*method.doc_span)}\n"
    return all(render(comment, indent, Style(width, markdown)) != written for width in WIDTHS)
