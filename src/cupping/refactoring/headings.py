"""A method's name from the comment that its author put above the code."""

import re

from cupping.javadoc.phrases import AUXILIARIES, PREPOSITIONS, VERBS, word_set

_MOST_WORDS = 5
_VERBS = (VERBS - {"auto", "do", "return", "use", "support"}) | word_set(
    """adjust allocate assign bind build collect combine compare configure connect construct count decode
    determine discard dump encode evaluate examine execute expand extract fill filter finish fix format gather
    handle initialise initialize insert install invoke locate look map mark move open paint pick populate
    prepare process push put rebuild record register release report restore rotate scan search select setup
    shift split start swap transform translate trim try unpack wrap"""
)
_OPENING = re.compile(
    r"^\W*(?:step )?(?:\d+\W+)?(?:(?:now|first|then|next|finally|also|and|so|ok|lets|let's)\W+)*", re.I
)
_CLAUSE_END = re.compile(
    r"[.,;:!?](?:\s|$)| \(| -+ | (?:if|when|unless|so|since|because|which|that|but) ", re.I
)
_UNSAID = word_set("a an the any our its their this these those some")
_VAGUE = word_set("case it them they we you there here not no and or") | AUXILIARIES | {"to", "be"}


def name_from(heading: str) -> str | None:
    """`Now add up the items.` as `addUpItems`. Only a short command gives a name."""
    clause = _CLAUSE_END.split(_OPENING.sub("", heading), maxsplit=1)[0]
    words = [word for word in clause.split() if word.lower() not in _UNSAID]
    if not 2 <= len(words) <= _MOST_WORDS or not all(word.isascii() and word.isalnum() for word in words):
        return None
    verb, *rest = words[0].lower(), *words[1:]
    lowered = [word.lower() for word in rest]
    if verb not in _VERBS or lowered[-1] in PREPOSITIONS or not _VAGUE.isdisjoint(lowered):
        return None
    return verb + "".join(
        word.capitalize() if word.isupper() else word[0].upper() + word[1:] for word in rest
    )
