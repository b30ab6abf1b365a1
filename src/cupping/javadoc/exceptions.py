"""The `@throws` tags: from the facts, and for a declared exception without one, from its name."""

import re
from collections.abc import Iterator, Mapping, Sequence

from cupping.facts import Fact
from cupping.facts.english import with_article
from cupping.java import Method
from cupping.java.doc_comment import Tag
from cupping.java.type_names import erased
from cupping.javadoc.borrowing import fits_exception
from cupping.javadoc.markup import marked_fact
from cupping.javadoc.phrases import is_readable, spelled_out

_KNOWN = {
    "IOException": "an I/O error occurs",
    "InterruptedException": "the thread is interrupted",
    "SQLException": "a database access error occurs",
    "ClassNotFoundException": "a class cannot be found",
    "FileNotFoundException": "a file cannot be opened",
    "IllegalArgumentException": "an argument is not valid",
    "MalformedURLException": "a URL is malformed",
    "URISyntaxException": "a URI is malformed",
    "NumberFormatException": "a number is malformed",
    "ParseException": "parsing fails",
    "TimeoutException": "the operation times out",
    "UnknownHostException": "a host cannot be resolved",
    "UnsupportedEncodingException": "an encoding is not supported",
    "NoSuchAlgorithmException": "an algorithm is not available",
    "CloneNotSupportedException": "cloning is not supported",
}
_UNCHECKED = {
    "IllegalStateException": "the present state does not allow it",
    "IndexOutOfBoundsException": "an index is out of range",
    "NoSuchElementException": "there is no such element",
    "NullPointerException": "a required value is missing",
    "RuntimeException": "an unexpected error occurs",
    "UnsupportedOperationException": "the operation is not supported",
}
# What an exception's name says, by its form.
_FORMS = {
    r"NoSuch(\w+)|(\w+)NotFound|Missing(\w+)": "the {} cannot be found",
    r"(?:Invalid|Illegal|Malformed|Bad)(\w+)": "the {} is not valid",
    r"Unsupported(\w+)|(\w+)NotSupported": "the {} is not supported",
    r"Unknown(\w+)": "the {} is not known",
    r"(\w+)AlreadyExists": "the {} already exists",
    r"(\w+ation)|(\w+ion|\w+ing)Failed": "{} fails",
}


def declared_exceptions(method: Method) -> list[str]:
    return list(dict.fromkeys(map(erased, method.throws)))


def throws_tags(method: Method, facts: Sequence[Fact], borrowed: Mapping[str, str]) -> Iterator[Tag]:
    proved = {fact.subject: fact for fact in facts if fact.kind == "throws"}
    for exception in declared_exceptions(method):
        fact = proved.pop(exception, None)
        general = borrowed.get(exception, "")
        if not fits_exception(general, exception, method):
            general = _described(exception, method, is_proved=bool(fact))
        # The JDK's checked exceptions mostly come from its own methods, of which the facts say nothing.
        is_open = exception.rpartition(".")[2] in _KNOWN and exception != "IllegalArgumentException"
        if fact and is_open and fact.when.endswith(" fails"):
            yield Tag("throws", exception, general)
        elif fact and fact.certain and fact.when and is_open:
            yield Tag("throws", exception, f"{marked_fact(fact.phrase)}, or {general}")
        elif fact and (fact.certain or not (is_open or fact.minor)):
            yield Tag("throws", exception, marked_fact(fact.phrase))
        elif fact and not fact.minor:
            detail = marked_fact(fact.phrase).removeprefix("may be thrown").lstrip(", ")
            yield Tag(
                "throws", exception, f"{general}, {'or possibly' if fact.when else 'for example'} {detail}"
            )
        else:
            yield Tag("throws", exception, general)
    for name, fact in proved.items():
        # Where the code gives neither a condition nor a message, the exception's name may.
        meaning = _meaning(name) if fact.minor and not fact.when else None
        yield Tag("throws", name, marked_fact(fact.phrase) + (f" if {meaning}" if meaning else ""))


def _described(exception: str, method: Method, is_proved: bool) -> str:
    """A cause is read into the name only if the body is seen to throw it, or there is no body."""
    last_resort = "a method that it calls throws one" if method.body else "the implementation throws one"
    is_known = is_proved or not method.body or exception.rpartition(".")[2] in _KNOWN | _UNCHECKED
    return f"if {(is_known and _meaning(exception)) or last_resort}"


def _meaning(exception: str) -> str | None:
    name = exception.rpartition(".")[2]
    if known := _KNOWN.get(name) or _UNCHECKED.get(name):
        return known
    stem = name.removesuffix("Exception")
    for form, meaning in _FORMS.items():
        found = re.fullmatch(form, stem)
        if found and is_readable(words := spelled_out(found[found.lastindex or 0])):
            return meaning.format(" ".join(words))
    words = spelled_out(stem)
    if stem != name and len(words) <= 3 and is_readable(words) and not {"not", "no", "error"} & set(words):
        return f"{with_article(' '.join(words))} error occurs"
    return None
