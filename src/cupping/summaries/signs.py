"""Signs that a sentence is false of a method.

Each was chosen for how well it predicts that on labelled sentences.
"""

import re
from collections.abc import Set
from functools import cached_property

from cupping.summaries.context import Context
from cupping.summaries.sentences import LINKS, NEEDS_MORE, Sentence
from cupping.summaries.words import FILLER, Word, name_stems, stem, stems

# The signs that can be shown to a user as the reason for a doubt, with their wording.
OBJECTIONS = {
    "borrowed": "it has a word from another method's comment that the code lacks",
    "foreign": "it describes a neighbouring method",
    "unsaid": "it leaves out a word of the name",
    "repeats": "it repeats itself",
    "parameter": "it speaks of a parameter that the method lacks",
}
_SMALL = frozenset(map(stem, LINKS | NEEDS_MORE | {"this", "is", "are", "be", "it", "not", "s"}))
_SAYS_NOTHING = _SMALL | FILLER
_PARAMETER_CLAIM = re.compile(r"\b(?:given|specified|supplied|provided|passed) (\w+(?: \w+)?)")
# A method this short mostly gets or sets a field, whose comment then holds for the method too.
_ACCESSOR_CHARACTERS = 260
_SHORTEST_ABBREVIATION = 3


class Inspector:
    """Measures sentences against one method."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._name = set(name_stems(context.name))
        self._parameters = stems(context.parameters)
        self._heading = self._name | self._parameters | stems(context.returns)

    def signs(self, sentence: Sentence) -> dict[str, float]:
        """Each is 0 where it is absent."""
        context, words = self._context, sentence.words
        said, texts = {word.stem for word in words}, [word.text for word in words]
        content = [word.stem for word in words if _is_content(word)]
        unsupported = self.unsupported(words)
        unsaid = (each for each in self._name - _SAYS_NOTHING if not _is_among(each, said))
        claims = _PARAMETER_CLAIM.findall(" ".join(texts))
        surprises = zip(words, sentence.surprises, strict=False)
        return {
            "surprise": sum(sentence.surprises),
            # Doubt between `a` and `the` says little about truth, so this sign offsets the surprise of such
            # words.
            "small_surprise": sum(surprise for word, surprise in surprises if not _is_content(word)),
            "beyond": bool(self._beyond_heading(words)),
            "borrowed": any(unsupported & stems(each.sentence) for each in context.neighbours),
            "foreign": any(unsupported.intersection(each.foreign.split()) for each in context.neighbours),
            "unsaid": any(unsaid),
            "repeats": len(content) - len(set(content)),
            "parameter": any(not stems(claim) & self._parameters for claim in claims),
        }

    def unsupported(self, words: list[Word]) -> set[str]:
        """The stems of the words that are nowhere in the method's code or its class's heading."""
        return {each for each in self._beyond_heading(words) if not _is_among(each, self._code)}

    def beyond_name(self, words: list[Word]) -> set[str]:
        """The stems of the words, after the verb, that say more than the method's name does."""
        return {word.stem for word in words[1:] if word.text.isalnum()} - _SAYS_NOTHING - self._name

    def _beyond_heading(self, words: list[Word]) -> set[str]:
        telling = {word.stem for word in words if word.text.isalnum()} - _SAYS_NOTHING - self._heading
        if telling and len(self._context.code) < _ACCESSOR_CHARACTERS:
            telling -= stems(self._context.field_comment)
        return {each for each in telling if not _is_among(each, self._heading)}

    @cached_property
    def _code(self) -> set[str]:
        return stems(f"{self._context.code} {self._context.owner}")


def _is_content(word: Word) -> bool:
    return word.text.isalnum() and word.stem not in _SMALL


def _is_among(word: str, others: Set[str]) -> bool:
    """`max` counts for `maximum`, and the other way round."""
    return word in others or any(
        min(len(word), len(other)) >= _SHORTEST_ABBREVIATION
        for other in others
        if word.startswith(other) or other.startswith(word)
    )
