"""A method's name from the comment that its author put above the code."""

import re
from functools import lru_cache

from cupping.javadoc.phrases import AUXILIARIES, PREPOSITIONS, VERBS, word_set

_MOST_WORDS = 5
ACTIONS = (VERBS - {"auto", "do", "return", "use", "support"}) | word_set(
    """adjust allocate assign bind build collect combine compare configure connect construct count decode
    determine discard dump encode evaluate examine execute expand extract fill filter finish fix format gather
    handle initialise initialize insert install invoke locate look map mark move open paint pick populate
    prepare process push put rebuild record register release report restore rotate scan search select setup
    shift split start swap transform translate trim try unpack wrap
    advance cancel capture consume deserialize dispatch drain init match measure mutate pad publish reduce
    reject repair schedule serialize submit sum traverse truncate unwrap upload visit"""
)
_VERB_ENDING = re.compile(r"[a-z]{3,}(?:ize|ify|ulate|ticate)")
_OPENING = re.compile(
    r"^\W*(?:step )?(?:\d+\W+)?(?:(?:now|first|then|next|finally|also|and|so|ok|lets|let's)\W+)*", re.I
)
_CLAUSE_END = re.compile(
    r"[.,;:!?](?:\s|$)| \(| -+ | (?:if|when|unless|so|since|because|which|that|but) ", re.I
)
_UNSAID = word_set("a an the any our its their this these those some")
_VAGUE = word_set("case it them they we you there here not no and or") | AUXILIARIES | {"to", "be"}


@lru_cache(256)
def name_from(heading: str) -> str | None:
    """`Now add up the items.` as `addUpItems`. Only a short command gives a name."""
    clause = _CLAUSE_END.split(_OPENING.sub("", heading), maxsplit=1)[0]
    words = [word for word in clause.split() if word.lower() not in _UNSAID]
    if len(words) > _MOST_WORDS:  # The command may stand without its last phrase.
        words = words[: next((at for at in range(3, len(words)) if words[at] in PREPOSITIONS - {"of"}), 0)]
    if not 2 <= len(words) <= _MOST_WORDS or not all(word.isascii() and word.isalnum() for word in words):
        return None
    verb, *rest = words[0].lower(), *words[1:]
    verb = verb if verb in ACTIONS else verb.removesuffix("s")
    lowered = [word.lower() for word in rest]
    is_verb = verb in ACTIONS or bool(_VERB_ENDING.fullmatch(verb))
    if not is_verb or lowered[-1] in PREPOSITIONS or not _VAGUE.isdisjoint(lowered):
        return None
    return verb + "".join(
        word.capitalize() if word.isupper() else word[0].upper() + word[1:] for word in rest
    )
