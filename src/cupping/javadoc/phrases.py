"""English for identifiers and types."""

import re

from cupping.java.type_names import is_array, type_names
from cupping.javadoc.markup import code
from cupping.summaries.words import UPPER, split, stem

_PREFIX = re.compile(r"^_+|^(?:[amp]|the|an)(?=[A-Z][a-z])|^p(?=[A-Z]{2}[a-z])")
_VOWEL = re.compile(r"[aeiouy]")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def stem_set(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


def _table(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


_ACRONYMS = word_set(
    """api ast cpu css csv db dn dns dom dpi ftp gps gui html http id io ip isbn jdbc jmx jndi json jvm jwt
    ldap mime pdf rgb rpc sasl sax sql ssh ssl svg tcp tls ttl udp ui uri url utc uuid xml"""
)
_ABBREVIATIONS = _table(
    """addr=address arg=argument args=arguments arr=array attr=attribute attrs=attributes buf=buffer
    buff=buffer cb=callback cfg=configuration ch=character char=character chars=characters clazz=class
    cls=class klass=class cmd=command cnt=count col=column cols=columns conf=configuration
    config=configuration conn=connection ctx=context desc=description dest=destination dir=directory
    doc=document dst=destination el=element elem=element env=environment err=error evt=event expr=expression
    fn=function func=function hdr=header idx=index img=image impl=implementation info=information
    lang=language lat=latitude len=length lon=longitude max=maximum mgr=manager min=minimum msg=message
    obj=object param=parameter params=parameters pkg=package prev=previous prop=property props=properties
    pwd=password ref=reference repo=repository req=request resp=response src=source stmt=statement str=string
    txn=transaction txt=text val=value vals=values var=variable"""
)
_UNITS = _table(
    "ms=milliseconds millis=milliseconds ns=nanoseconds nanos=nanoseconds sec=seconds secs=seconds"
)
_SHORT_WORDS = word_set(
    """age all and app bar bit box by day end fee for gap hex in is job key lag log low map mix new of old on
    or out pen per pin raw ray red row run set sum tab tag the tip to top use way web zip"""
)
PREPOSITIONS = word_set("after as at before by for from in into of off on onto out over to until up via with")
AUXILIARIES = word_set("are can did does has have is may must needs should was will")
VERBS = word_set(
    """accept add allow append apply auto calculate check clear close compute convert copy create delete
    disable display do draw emit enable ensure escape exclude fail fetch find flush force generate get hide
    ignore include keep load lock log make merge normalize notify overwrite parse persist prefer preserve
    print read refresh reload remove render replace require reset resolve retain retry return reuse run save
    send set show skip sort stop store strip support throw track trim update use validate verify wait write"""
)
_ADJECTIVES = word_set(
    """actual current default first high initial last left low lower maximum minimum new next old original
    other previous raw right second upper"""
)
_NO_NOUNS = PREPOSITIONS | AUXILIARIES | word_set("and or that this now today here there when where what")
_NOUNS_IN_ED = word_set("bed feed need red seed speed")
_NUMBERS = word_set("byte short int long float double Byte Short Integer Long Float Double")
_NOUNS = {
    **dict.fromkeys(_NUMBERS, "value"),
    **dict.fromkeys(("boolean", "Boolean"), "flag"),
    **dict.fromkeys(("char", "Character"), "character"),
    **dict.fromkeys(("BigDecimal", "BigInteger"), "number"),
    "CharSequence": "character sequence",
}
CONTAINERS = word_set(
    """ArrayList Collection Deque HashSet Iterable Iterator LinkedList List Queue Set SortedSet Stream TreeSet
    Vector"""
)


def is_boolean(type_: str) -> bool:
    return not is_array(type_) and type_names(type_)[0] in ("boolean", "Boolean")


def is_general(type_: str) -> bool:
    """Whether a type says nothing of what its values are for."""
    name = type_names(type_)[0]
    others = ("String", "Object", "Map", "Class", "File", "Path")
    return name in _NOUNS or name in CONTAINERS or name in others or len(name) <= 2


def spelled_out(identifier: str) -> list[str]:
    """Its words, with acronyms in capitals and the usual abbreviations in full."""
    words = []
    for text, shape, _ in split(_PREFIX.sub("", identifier)):
        if text in _ACRONYMS or (shape % 3 == UPPER and not identifier.isupper() and text[-1] != "s"):
            words.append(text.upper())
        elif text[-1] == "s" and text[:-1] in _ACRONYMS:
            words.append(f"{text[:-1].upper()}s")
        elif text.isdigit() and words and len(words[-1]) <= 3 and words[-1] not in _SHORT_WORDS:
            words[-1] = words[-1].upper() + text
        elif text.isalnum():
            words.append(_ABBREVIATIONS.get(text, text))
    if len(words) > 1 and words[-1] in _UNITS and words[-2] not in ("get", "set", "to"):
        unit = _UNITS[words[-1]]
        unit = _UNITS[words[-1]]
        words[-1:] = [unit] if words[-2] == "in" else ["in", unit]
    return words


def is_readable(words: list[str]) -> bool:
    """False where a word looks like a private abbreviation."""
    shortest = 4 if len(words) == 1 else 3
    shortest = 4 if len(words) == 1 else 3
    return bool(words) and all(
        word in _SHORT_WORDS
        or word[0].isupper()
        or (word in ("x", "y", "z") and len(words) > 1)
        or (len(word) >= shortest and word.isascii() and bool(_VOWEL.search(word)))
        for word in words
    )


def definite(noun: str) -> str:
    return noun if noun.startswith(("all ", "any ")) else f"the {noun}"


def noun_for_type(type_: str) -> str:
    """What a value of the type is called, without an article."""
    name = type_names(type_)[0]
    if is_array(type_):
        return "bytes" if name == "byte" else "values" if "..." in type_ else "array"
    if name in _NOUNS:
        return _NOUNS[name]
    if name.endswith(("Exception", "Throwable")):
        return "exception"
    if len(name) <= 2 and name.isupper():
        return "value"
    words = spelled_out(re.sub(r"^(?:I|J|Abstract)(?=[A-Z][a-z])", "", name))
    return " ".join(words) if is_readable(words) and len(words) <= 3 else code(name)


def _abbreviates(identifier: str, type_: str) -> bool:
    """As `ugen` does `UnitGenerator`."""
    words = [word.lower() for word in spelled_out(type_names(type_)[0])]
    short = "".join(word[0] for word in words[:-1])
    is_own_word = any(word.startswith(identifier) for word in words)
    is_made_up = (
        identifier.startswith(short) and words[-1:] and words[-1].startswith(identifier[len(short) :])
    )
    return (
        len(words) > 1
        and len(identifier) > 3
        and not is_own_word
        and bool(is_made_up)
        and not is_array(type_)
    )


def noun_for_name(identifier: str, type_: str) -> str | None:
    """What a variable or property is called, without an article, if its name reads as a noun."""
    words = ["offset"] if identifier == "off" else spelled_out(identifier)
    if len(words) > 1 and words[0] in ("num", "n", "nb"):
        words[:1] = ["number"] if words[1] == "of" else ["number", "of"]
    if len(words) == 1 and _abbreviates(identifier, type_):
        return noun_for_type(type_)
    if len(words) == 1:
        # `attr` is short for its type's `Attribute`.
        whole = [word for word in spelled_out(type_names(type_)[0]) if word.startswith(words[0])]
        words = whole[-1:] if whole and len(words[0]) > 2 and not is_general(type_) else words
    if not is_readable(words) or {words[0], words[-1]} & _NO_NOUNS:
        return None
    last, noun = words[-1], noun_for_type(type_)
    is_participle = last.endswith("ed") and last not in _NOUNS_IN_ED and len(words) == 1
    if (last in _ADJECTIVES or is_participle) and noun.split()[-1] not in words:
        words.append(noun)
    return " ".join(words)
