"""Decides which tag descriptions are safe to copy from one method's comment to another's."""

import re
from collections.abc import Set

from cupping.java import Method, Parameter
from cupping.java.doc_comment import first_sentence
from cupping.javadoc.markup import marked, plain
from cupping.javadoc.phrases import PREPOSITIONS, is_boolean, spelled_out, stem_set, word_set
from cupping.summaries.words import IDENTIFIER, name_stems, stem, stems

_MOST_WORDS = 12
_ASIDE = re.compile(r"[,;:(]| - | -- | e\.g| i\.e| or null\b")
_PROSE = re.compile(r"[A-Za-z][A-Za-z' /-]*[A-Za-z]")
_OPENINGS = {"param": ("the ", "a ", "an ", "whether "), "throws": ("if ", "when ", "on ")}
# Promises about one method's handling of a value, or pointers into its comment.
_CLAIMS = word_set(
    """above also always below can cannot could default defaults either else empty etc except false ignored
    may must negative never no non non-null not null nullable only optional otherwise positive possibly see
    should true unless unused will would zero"""
)
_FAILURES = stem_set("error errors fail failure failed problem problems wrong exception")
_ABOUT_FAILURE = _FAILURES | stem_set(
    """if when on any some something anything there is was are were occur occurs occurred happens goes went
    while during i o io operation case encountered unexpected"""
)
_SMALL = stem_set("the a an this its whether is are be") | set(map(stem, PREPOSITIONS))
# From here on, a description tells what its own method does with the value.
_PURPOSE = re.compile(
    r" (?:to|for|that|which|whose|where|when|from|into|with|at|on|by|being|we|you|as|against|if)\b.*"
    r"|(?<!\bthe)(?<!\ba)(?<!\ban) (?:\w{2,}ed|(?!string)\w{3,}ing)\b.*"
)
_BARE_NOUN = re.compile(
    r"(?:(?!(?:one|any|some|this|your|of|to|for|in) )\w+(?<!s) ){0,2}?(?P<noun>\w+)(?= (?:of|to|in|for) |$)"
)
_DANGLING = PREPOSITIONS - {"to", "for", "from", "in", "on", "with", "into"} | word_set("the a an and or is")


def as_phrase(description: str, tag: str, subject: str) -> str:
    """A description in plain words and in the form that drafts use, without its asides."""
    text = _ASIDE.split(first_sentence(description).lstrip("-: "), maxsplit=1)[0].strip()
    text = re.sub(r"^thrown ", "", text, flags=re.IGNORECASE)
    if text.partition(" ")[0].istitle():
        text = text[0].lower() + text[1:]
    if tag != "param" or text.startswith(_OPENINGS[tag]):
        return text
    # A phrase such as "name of the file" gets an article if its noun is in the parameter's name.
    opening = _BARE_NOUN.match(text)
    return f"the {text}" if opening and stem(opening["noun"].lower()) in own_stems(subject) else text


def without_purpose(phrase: str, method: Method) -> str:
    """`the node to remove` stays whole for `removeAll`, and is `the node` for any other method."""
    purpose = _PURPOSE.search(phrase)
    if not purpose or not unfamiliar(purpose[0], own_stems(method.name)):
        return phrase
    return phrase[: purpose.start()]


def own_stems(*identifiers: str) -> set[str]:
    """The stems of some identifiers, as written and as spelled out."""
    names = IDENTIFIER.findall(" ".join(identifiers))
    return {stem(word.lower()) for name in names for word in (*spelled_out(name), *name_stems(name))} | stems(
        " ".join(names)
    )


def unfamiliar(phrase: str, familiar: Set[str]) -> set[str]:
    return stems(phrase) - familiar - _SMALL


def fits_parameter(text: str, parameter: Parameter) -> bool:
    """Whether a draft may hold this borrowed text. Wherever it comes from, nothing else is allowed."""
    phrase = plain(text)
    if not _is_modest(text, "param") or phrase.startswith("whether ") != is_boolean(parameter.type):
        return False
    # An identifier may be a parameter that only the other method has.
    if not set(re.findall(r"\{@code (\w+)", text)) <= set(IDENTIFIER.findall(" ".join(parameter))):
        return False
    return bool(unfamiliar(phrase, own_stems(*parameter))) and "if" not in phrase.split()


def fits_exception(text: str, exception: str, method: Method) -> bool:
    """Whether a `@throws` text only says that the method fails, in general words or those of its heading."""
    said = stems(plain(text))
    familiar = own_stems(exception, method.name, *(parameter.name for parameter in method.parameters))
    return (
        _is_modest(text, "throws") and bool(said & _FAILURES) and said <= familiar | _ABOUT_FAILURE | _SMALL
    )


def _is_modest(text: str, tag: str) -> bool:
    phrase = plain(text)
    words = phrase.lower().split()
    return (
        phrase.startswith(_OPENINGS[tag])
        and bool(_PROSE.fullmatch(phrase))
        and len(words) <= _MOST_WORDS
        and _CLAIMS.isdisjoint(words)
        and words[-1] not in _DANGLING
        and marked(phrase) == text
    )
