"""Composes a comment from one sentence and the method's facts, and recognises comments made that way.

The next run must not learn from this run's drafts as if a person had written them. So `is_evidence` rejects
every comment that `compose` and `render` can give, and as few others as it can. It sees only one file, while
facts come from many. So it recognises facts by their wording, and checks the rest by composing it again.
"""

import re
from collections.abc import Mapping, Sequence

from cupping.facts import Fact
from cupping.java import Method
from cupping.java.doc_comment import Tag, parse_doc
from cupping.javadoc.borrowing import fits_parameter
from cupping.javadoc.exceptions import throws_tags
from cupping.javadoc.layout import WIDTHS, Comment, Style, render
from cupping.javadoc.markup import from_markdown, marked, marked_fact, plain
from cupping.javadoc.parameters import describe_parameter, describe_type_parameter
from cupping.javadoc.placement import indentation
from cupping.javadoc.returns import could_be_drafted, result_text

_MOST_WORDS = 20
_ONE_SENTENCE = re.compile(rf"(?![a-z])(?:\S*[^\s.] ){{0,{_MOST_WORDS - 1}}}\S*\.")
_MARKUP_OF_PEOPLE = re.compile(r"\{@(?!code )|<p>|@(?:see|since|author)\b")
# How the facts begin that follow the summary.
_REMARK = re.compile(
    r"(?<=\.) (?=(?:Calls|Catches|Closes|Changes|Does nothing|Keeps|Modifies|Prints|Sleeps|Ends the|Uses"
    r"|May|Afterwards,|At first,|The result is) )"
)
_THROWN = ("if ", "when ", "on ", "may be thrown", "always", "in ")


def compose(
    method: Method, sentence: str, borrowed: Mapping[str, str], facts: Sequence[Fact] = ()
) -> Comment:
    """`sentence` is plain text. `borrowed` offers marked-up descriptions of parameters and exceptions."""
    summary = marked(sentence, method.owner.name)
    facts = [fact for fact in facts if not fact.internal]
    tags = _parameter_tags(method, borrowed)
    if method.return_type not in ("", "void"):
        tags.append(Tag("return", "", result_text(method, plain(summary), facts)))
    tags += throws_tags(method, facts, borrowed)
    tags += [Tag("deprecated", "", marked_fact(fact.phrase)) for fact in facts if fact.kind == "status"]
    remarks = [marked_fact(fact.text) for fact in facts if not fact.phrase]
    return Comment(" ".join([summary, *remarks]), tuple(tags))


def _parameter_tags(method: Method, borrowed: Mapping[str, str]) -> list[Tag]:
    tags = [
        Tag("param", f"<{name}>", describe_type_parameter(name, method)) for name in method.type_parameters
    ]
    for parameter in method.parameters:
        text = borrowed.get(parameter.name, "")
        text = text if fits_parameter(text, parameter) else describe_parameter(parameter, method)
        tags.append(Tag("param", parameter.name, text))
    return tags


def is_draft_sentence(sentence: str) -> bool:
    """Whether a draft may have this summary. With any other, `is_evidence` would take it for a person's."""
    return bool(_ONE_SENTENCE.fullmatch(plain(marked(sentence))))


def taken_apart(comment: str) -> tuple[str, dict[str, str]]:
    """The sentence and descriptions from which `compose` would make a comment again."""
    summary, tags = _as_composed(comment)
    return plain(_REMARK.split(summary)[0]), {tag.subject: tag.text for tag in tags}


def _as_composed(comment: str) -> Comment:
    description, tags, markdown = parse_doc(comment.strip())
    convert = from_markdown if markdown else str
    return Comment(
        convert(" ".join(description.split())), tuple(tag._replace(text=convert(tag.text)) for tag in tags)
    )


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
    comment = _as_composed(doc)
    if not _has_drafted_text(method, comment):
        return True
    written = f"{indent}{method.text.between(*method.doc_span)}\n"
    return all(render(comment, indent, Style(width, markdown)) != written for width in WIDTHS)


def _has_drafted_text(method: Method, comment: Comment) -> bool:
    summary = _REMARK.split(comment.summary)[0]
    sentence = plain(summary)
    if not is_draft_sentence(sentence) or marked(sentence, method.owner.name) != summary:
        return False
    expected = _parameter_tags(method, {tag.subject: tag.text for tag in comment.tags})
    rest = list(comment.tags[len(expected) :])
    if list(comment.tags[: len(expected)]) != expected:
        return False
    if method.return_type not in ("", "void"):
        result = rest.pop(0) if rest else None
        if not result or result.name != "return" or not could_be_drafted(result.text, method, sentence):
            return False
    return all(
        tag.name == "deprecated" or (tag.name == "throws" and tag.text.startswith(_THROWN)) for tag in rest
    )
