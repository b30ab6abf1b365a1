"""Small pieces of English."""

import re
from collections.abc import Sequence

_WORD = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|\d+")
_PREFIX = re.compile(r"^_+|^[mfs]_|^(?:[mf]|my|the)(?=[A-Z][a-z])")
_SHORT = frozenset(
    "age all end id in key log map max min of old new on out row run set tag to top type up url".split()
)
_ADJECTIVE = re.compile(
    r"\w{2,}ed|\w{2,}(?:able|ible|ive|ning|ding|only|ous|less|ful)|(?:in)?valid|open|alive|ready|done|full|empty|frozen|dirty|hidden|idle"
)
# Each of these could end a comment, or act as markup in one.
_UNSAFE_IN_CODE = re.compile(r"[^ -~]|[`{}@\\]|\*/|/\*|  ")
LONGEST_CODE = 56


def code(text: str | None) -> str | None:
    """In backticks, unless it is too long to read or could not stand in a comment."""
    return f"`{text}`" if text and len(text) <= LONGEST_CODE and not _UNSAFE_IN_CODE.search(text) else None


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def with_article(noun: str) -> str:
    word = noun.lstrip("`")
    is_letter = word[:2].isupper() and not word.startswith(("JSON", "SAX", "REST"))
    has_vowel = (
        word[0] in "AEFHILMNORSX" if is_letter else re.match(r"(?i)[aeio]|u(?!s[ea]|ni|r[il]|t)", word)
    )
    return f"{'an' if has_vowel else 'a'} {noun}"


def in_words(identifier: str) -> list[str]:
    """An identifier's words, or none if one of them looks like a private abbreviation."""
    found = _WORD.findall(_PREFIX.sub("", identifier))
    words = [word if word[:2].isupper() and not identifier.isupper() else word.lower() for word in found]
    is_readable = all(
        word in _SHORT
        or (len(word) > 1 and word[0].isupper())
        or (len(word) > 3 and re.search("[aeiouy]", word))
        for word in words
    )
    return words if is_readable and len(words) <= 3 else []


def is_adjective(words: list[str]) -> bool:
    return (
        bool(words)
        and bool(_ADJECTIVE.fullmatch("".join(words)))
        and (len(words) == 1 or words[-1] == "only")
    )


def is_plural(words: list[str]) -> bool:
    return bool(words) and bool(re.search(r"[^siu]s$|^children$", words[-1]))


def this_thing(class_name: str) -> str:
    """`this parser` for a `JsonParserImpl`."""
    words = _WORD.findall(re.sub(r"(?:Impl|Base|Support)$", "", class_name))
    last = in_words(words[-1]) if words else []
    is_noun = last and last[0].islower() and not is_plural(last) and not is_adjective(last)
    return f"this {last[0] if is_noun else 'object'}"
