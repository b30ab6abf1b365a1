"""Finds the project's own descriptions of a method's parameters and exceptions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from cupping.java import Method, Parameter
from cupping.java.doc_comment import parse_doc
from cupping.java.type_names import simple_type
from cupping.javadoc.borrowing import (
    as_phrase,
    fits_exception,
    fits_parameter,
    own_stems,
    unfamiliar,
    without_purpose,
)
from cupping.javadoc.exceptions import declared_exceptions
from cupping.javadoc.markup import marked
from cupping.javadoc.phrases import is_general, is_readable, spelled_out, stem_set
from cupping.summaries import Library
from cupping.summaries.outline import Index, Member, Outline
from cupping.summaries.words import stem, stems

# The most descriptions to look at for one name, so that the work for a method stays constant.
_MOST_CANDIDATES = 40
# Parameters of the same name and type can have any of these roles. So a description with such a word is
# borrowed only if the method's own heading has the word too.
_ROLES = stem_set(
    """new old current previous next first second last other another parent child source target destination
    input output start end initial original existing updated removed added left right root"""
)
_VAGUE = stem_set(
    """name value index id key type data size count length text string object item element list map set array
    number position offset message label file path class mode flag content result input output start end
    source target limit maximum minimum parameter argument property attribute prefix code state status time
    line"""
)
_Descriptions = dict[tuple[str, str], list[tuple[Member, str]]]


def borrowed_descriptions(method: Method, member: Member, file: Outline, library: Library) -> dict[str, str]:
    """Marked-up texts, by the name of the parameter or exception."""
    own, package = _descriptions(file.documented), _descriptions(library.package(file))

    def candidates(tag: str, subject: str) -> list[tuple[Member, str]]:
        nearby = sorted(
            own.get((tag, subject), [])[: 5 * _MOST_CANDIDATES],
            key=lambda each: abs(each[0].index - member.index),
        )
        others = package.get((tag, subject), [])[:_MOST_CANDIDATES]
        return nearby[:_MOST_CANDIDATES] + [
            each for each in others if each[0].owner.file_name != file.path.name
        ]

    found = {}
    for parameter in method.parameters:
        alike = [each for each in candidates("param", parameter.name) if _has(each[0], parameter)]
        texts = (marked(phrase) for phrase in _parameter_phrases(parameter, method, member, alike))
        found[parameter.name] = next((text for text in texts if fits_parameter(text, parameter)), "")
    for exception in declared_exceptions(method):
        texts = (marked(phrase) for _, phrase in candidates("throws", simple_type(exception)))
        found[exception] = next((text for text in texts if fits_exception(text, exception, method)), "")
    return {subject: text for subject, text in found.items() if text}


@lru_cache(8)
def _descriptions(index: Index) -> _Descriptions:
    found: _Descriptions = defaultdict(list)
    for member in index.members:
        for name, subject, text in member.comment.tags if member.comment else ():
            tag = "throws" if name == "exception" else name
            if tag in ("param", "throws") and text:
                text = text.replace("`", "") if member.comment and member.comment.markdown else text
                found[tag, simple_type(subject)].append((member, as_phrase(text, tag, subject)))
    return dict(found)


def _has(member: Member, parameter: Parameter) -> bool:
    spelled = "".join(parameter.type.split())
    return any(
        name == parameter.name and "".join(kind.split()) == spelled for kind, name in member.parameters
    )


def _parameter_phrases(
    parameter: Parameter, method: Method, member: Member, alike: list[tuple[Member, str]]
) -> Iterator[str]:
    """Those that hold here, the closest first: an overload's, the field's, the class's, the package's."""
    familiar = own_stems(method.name, member.owner.name, *parameter)
    names = {name for _, name in method.parameters}
    for other, phrase in alike:
        if other.owner is member.owner and other.name == member.name:
            absent = own_stems(*(name for _, name in other.parameters if name not in names))
            if not unfamiliar(phrase, familiar) & absent:
                yield phrase
    yield from _of_field(parameter, member)
    # `name` or `index` means another thing in each method, where `baseUri` or a `Connection` does not.
    words = spelled_out(parameter.name)
    specific = len(words) > 1 or not is_general(parameter.type)
    specific_in_class = specific or (is_readable(words) and stem(words[0].lower()) not in _VAGUE)
    in_class = [phrase for other, phrase in alike if other.owner is member.owner]
    in_package = [phrase for _, phrase in alike]
    for phrases, is_specific, least in ((in_class, specific_in_class, 1), (in_package, specific, 3)):
        for phrase, agreed in Counter(without_purpose(each, method) for each in phrases).most_common():
            if not stems(phrase) & own_stems(*parameter):
                continue  # What is left of it no longer says what the parameter is.
            news = unfamiliar(phrase, familiar)
            if not news or (
                is_specific and not news & _ROLES and agreed >= least and agreed * 2 > len(phrases)
            ):
                yield phrase


def _of_field(parameter: Parameter, member: Member) -> Iterator[str]:
    """The comment of the field that takes the parameter as it is."""
    assigned = re.search(rf"[;{{}}]\s*(?:this\.)?(\w+)\s*=\s*{re.escape(parameter.name)}\s*;", member.body)
    kind, doc = member.owner.fields.get(assigned[1], ("", None)) if assigned else ("", None)
    if doc and kind == parameter.type:
        yield as_phrase(parse_doc(doc).description, "param", parameter.name)
