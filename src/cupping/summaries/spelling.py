"""From the network's lower-case pieces to a sentence with identifiers in their real case."""

import re
from functools import cached_property
from itertools import takewhile

from cupping.summaries.context import Context
from cupping.summaries.words import CAPITAL, JOINED, LOWER, UPPER, Word

_LONGEST_IDENTIFIER = 8
_COUNTED_ACRONYMS = ("id", "url", "uri", "api", "uuid")
_NAME = re.compile(r"\w+")
_SPACING = re.compile(r" (?=[,)]|'s\b|[-/.]\w)|(?<=\() |(?<=\w[-/]) |(?<=\w') (?=[st]\b)")
# Before `and` or `or`, `a` is a variable.
_ARTICLE = re.compile(
    r"\b([Aa])n? (?!and |or )(?=(?P<vowel>[aeio](?!ne|u)[a-z])|[bcdfgjklmnpqrstvwyz][aeiou][a-z])"
)


class Speller:
    """Writes an identifier only as the context spells it. Any other run of words stays separate words."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def sentence(self, words: list[Word]) -> str:
        text, start = "", 0
        while start < len(words):
            first = words[start]
            spelled, taken = (self._identifier(words[start:]) if start else None) or (self._word(first), 1)
            touches = first.shape >= JOINED and not (text[-1:].isalnum() and first.text.isalpha())
            text += spelled if touches else f" {spelled}"
            start += taken
        text = _ARTICLE.sub(
            lambda found: found[1] + ("n " if found["vowel"] else " "), _SPACING.sub("", text)
        )
        text = text.strip(" ,.-/")
        return f"{text[:1].upper()}{text[1:]}."

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for name in dict.fromkeys(_NAME.findall(self._context.text())):
            spellings.setdefault(name.lower().replace("_", ""), []).append(name)
        return spellings

    def _identifier(self, words: list[Word]) -> tuple[str, int] | None:
        """The longest identifier that the words begin with, if they are shaped as one, and its length."""
        run = list(takewhile(lambda word: word.text.isalnum(), words[:_LONGEST_IDENTIFIER]))
        if len(run) < 2 or (run[0].shape == LOWER and run[1].shape < JOINED):
            return None
        is_lower = run[0].shape % JOINED == LOWER
        for length in range(len(run), 1, -1):
            whole = "".join(word.text for word in run[:length])
            for ending in ("", "s") if whole.endswith("s") else ("",):
                spellings = self._spellings.get(whole.removesuffix(ending), [])
                if run[0].shape == UPPER and run[1].shape == LOWER:  # `HTTP client` is plain English.
                    spellings = [name for name in spellings if name.startswith(run[0].text.upper())]
                if spellings:
                    return min(spellings, key=lambda name: name[0].islower() != is_lower) + ending, length
        return None

    def _word(self, word: Word) -> str:
        text, case = word.text, word.shape % JOINED
        if case == LOWER or word.shape == JOINED + CAPITAL:
            return text
        if case == CAPITAL or len(text) == 1:
            capitals = [name for name in self._spellings.get(text, []) if name[0].isupper()]
            return min(capitals, key=str.isupper, default=text)
        singular = text.removesuffix("s")
        is_plural = singular != text and (singular in _COUNTED_ACRONYMS or singular in self._spellings)
        return (
            f"{singular.upper()}s" if is_plural and text.upper() not in self._context.text() else text.upper()
        )
