"""The `@return` text, from the facts, the summary, the name and the type."""

import re
from collections.abc import Sequence

from cupping.facts import Fact
from cupping.facts.english import with_article
from cupping.facts.returning import AMONG_OTHERS
from cupping.java import Method
from cupping.java.behaviour.fields import assigned_names
from cupping.java.type_names import is_array, type_names
from cupping.javadoc.markup import code, marked, marked_fact
from cupping.javadoc.name_sentence import is_noun, may_reuse
from cupping.javadoc.parameters import flag_meaning
from cupping.javadoc.phrases import (
    CONTAINERS,
    definite,
    is_boolean,
    is_general,
    is_readable,
    noun_for_name,
    noun_for_type,
    spelled_out,
)

_RETURNED = re.compile(rb"\breturn\b([^;]*)")
_TRUTH = re.compile(
    r"(?:(?:Returns? )?true (?:if|when|iff)|(?:(?:Returns?|Gets?|Indicates?|Tells?) )?(?:whether|if)"
    r"|(?P<check>(?:Checks?|Tests?|Determines?)(?: to see)? (?:whether|if)))(?: or not)? "
    r"(?P<clause>[^,]+?)(?: or not|,? (?:and )?(?:false otherwise|otherwise false))?",
    re.IGNORECASE,
)
_OBJECT = re.compile(
    r"(?:Returns?|Gets?|Retrieves?|Obtains?|Computes?|Calculates?|.* and returns?) "
    r"(?P<object>(?:the|an?|all|this) (?:(?! and ).)+)"
)
_ASKS = frozenset(("is", "are", "has", "can", "contains", "should", "matches", "supports", "exists", "get"))
_PROPERTY = re.compile(r"(?:get|find|load|read|fetch|compute|calculate)([A-Z]\w*)")
_ACTED_ON = re.compile(r"(?:create|build|make|generate|format)([A-Z]\w*)")
_SELECTOR = re.compile(r"(?<=[a-z])(?:By|For|From|As|At|Of|To|In|With)(?:[A-Z]\w*)?$")
_PLURAL = re.compile(r"[^siu]s$|^children$")
_STATE = re.compile(r"\w+(?:ed|ble|ty|ive|al|id|ing|ic|ent)|open|alive|ready|done|full|null|set")
_OUTCOMES = {
    **dict.fromkeys(("create", "new", "build", "make"), "new"),
    **{
        verb: f"{verb}d"
        for verb in (
            "parse",
            "decode",
            "encode",
            "escape",
            "resolve",
            "normalize",
            "generate",
            "serialize",
            "quote",
        )
    },
    **{verb: f"{verb}ed" for verb in ("convert", "load")},
    "format": "formatted",
}
_VAGUE = frozenset(
    ("result", "results", "retval", "retVal", "returnValue", "temp", "value", "instance", "null")
)


_WHICH_OBJECT = ("this", "copy", "view", "field", "new")
_FROM_FACTS = re.compile(
    r"(?:this \w+|an? (?:new|copy|unmodifiable|empty)\b|always|-?\d|\{@code |the internal |whether )"
)


def result_text(method: Method, sentence: str, facts: Sequence[Fact]) -> str:
    """`sentence` is the summary in plain text. Where nothing is known, the text can only name the type."""
    if text := _text(method, sentence, facts):
        return text
    if is_boolean(method.return_type):
        return f"{code('true')} or {code('false')}"
    return _of_type(method)


def has_result_text(method: Method, sentence: str, facts: Sequence[Fact]) -> bool:
    return method.return_type in ("", "void") or bool(_text(method, sentence, facts))


def could_be_drafted(text: str, method: Method, sentence: str) -> bool:
    """Whether `result_text` could give it, for any facts."""
    usual = result_text(method, sentence, ())
    return (
        text == usual
        or text.startswith((f"{usual}, ", f"{usual}; ", f"{usual} ("))
        or bool(_FROM_FACTS.match(text))
    )


def _of_type(method: Method) -> str:
    name = "array" if is_array(method.return_type) else type_names(method.return_type)[0]
    return marked_fact(with_article(name if name == "array" else f"`{name}`"))


def _text(method: Method, sentence: str, facts: Sequence[Fact]) -> str | None:
    """The usual result, and then the special ones."""
    found = [fact for fact in facts if fact.kind == "returns" and fact.phrase]
    by_subject = {fact.subject: marked_fact(fact.phrase) for fact in found}
    if "meaning" in by_subject:
        return by_subject["meaning"]
    usual = _usual_result(method, sentence)
    if always := [fact for fact in found if fact.phrase.startswith("always ")]:
        return "; ".join(filter(None, (usual, marked_fact(always[0].phrase))))
    plain_facts = [fact for fact in found if not fact.when and fact.subject in (*_WHICH_OBJECT, "argument")]
    if plain_facts:
        usual = _which_object(plain_facts[0], usual)
    special = [marked_fact(fact.phrase) for fact in found if fact.when]
    if is_boolean(method.return_type) and not plain_facts:
        if usual and special:
            usual = usual.replace(f"{code('true')} if", "whether", 1)
            special = [f"always {each.removesuffix(AMONG_OTHERS)}" for each in special]
        return "; ".join(filter(None, (usual, *special, by_subject.get("null")))) or None
    if not usual and not special and "null" not in by_subject:
        return None
    text = usual or _of_type(method)
    if len(special) == 1 and "," not in text:
        text += f", or {special[0]}"
    elif special:
        text = "; ".join([text, *special])
    if by_subject.get("null", "").startswith("may be"):
        return f"{text}; {by_subject['null']}"
    return (
        f"{text}, {by_subject['not-null']}"
        if "not-null" in by_subject and not (plain_facts or special)
        else text
    )


def _which_object(fact: Fact, usual: str | None) -> str:
    phrase = marked_fact(fact.phrase)
    is_named = usual and usual.startswith(("the ", "all "))
    if fact.subject == "this":
        return f"{phrase}, for chaining"
    if fact.subject == "field" and is_named:
        return f"{usual} ({phrase})"
    if fact.subject == "new" and is_named and "{" not in phrase:
        return f"{usual}, in {phrase}"
    if phrase.endswith(("copy", "view")) and fact.subject != "field" and is_named:
        return f"{phrase} of {usual}"
    return phrase


def _usual_result(method: Method, sentence: str) -> str | None:
    sentence = sentence.removesuffix(".")
    type_ = method.return_type
    verb = next(iter(spelled_out(method.name)), "")
    returned = {found.strip().decode(errors="replace") for found in _RETURNED.findall(method.masked_body)}
    if type_names(type_)[0] == "Void":
        return code("null")
    if is_boolean(type_):
        return _truth(sentence, verb, method)
    if said := _OBJECT.fullmatch(sentence):
        return marked(said["object"], method.owner.name)
    if named := _PROPERTY.fullmatch(method.name):
        # The argument of `getUserById` is no part of what it returns.
        subject = _SELECTOR.sub("", named[1]) if method.parameters else named[1]
        if subject not in ("Number", "Index") and (own := noun_for_name(subject, type_)):
            return definite(own)
    noun = noun_for_type(type_)
    if verb in _OUTCOMES and noun == "string" and (made := _ACTED_ON.fullmatch(method.name)):
        noun = noun_for_name(_SELECTOR.sub("", made[1]), type_) or noun
    if verb in _OUTCOMES and noun == "string" and method.name == verb and len(method.parameters) == 1:
        noun = noun_for_name(*method.parameters[0][::-1]) or noun
    variable = _variable(returned)
    is_reused = _OUTCOMES.get(verb) == "new" and (may_reuse(method) or _is_kept_field(variable, method))
    if verb in _OUTCOMES and noun not in ("value", "array") and not is_reused:
        return f"the {_OUTCOMES[verb]} {noun}"
    if variable and variable not in _VAGUE and (own := noun_for_name(variable, type_)):
        return definite(own)
    if is_noun(method) and (own := noun_for_name(method.name, type_)):
        return definite(own)
    holder, *arguments = type_names(type_)
    if holder in CONTAINERS and len(arguments) == 1 and len(arguments[0]) > 2 and not is_array(type_):
        return f"{with_article(noun)} of {code(arguments[0])}"
    return None if is_general(type_) or is_array(type_) or "result" in noun else f"the {noun}"


def _truth(sentence: str, verb: str, method: Method) -> str | None:
    said = _TRUTH.fullmatch(sentence)
    # "Checks whether" does not say which answer is true, unless the name is the question.
    if said and (not said["check"] or verb in _ASKS):
        return f"{code('true')} if {marked(said['clause'], method.owner.name)}"
    rest = spelled_out(method.name)[1:]
    if verb in ("is", "get") and (meaning := flag_meaning(rest)):
        return meaning
    if verb == "is" and len(rest) == 1 and _STATE.fullmatch(rest[0]):
        return f"{code('true')} if {rest[0]}"
    if verb == "has" and is_readable(rest) and _PLURAL.search(rest[-1]) and not method.parameters:
        return f"{code('true')} if there are {' '.join(rest)}"
    return None


def _is_kept_field(variable: str | None, method: Method) -> bool:
    """Whether it is a field that the method does not assign, whose object is then not new."""
    is_field = any(each.name == variable for each in method.owner.fields)
    return is_field and variable not in assigned_names(method.masked_body)


def _variable(returned: set[str]) -> str | None:
    """The one variable that a method returns."""
    names = {expression.removeprefix("this.") for expression in returned}
    return names.pop() if len(names) == 1 and next(iter(names)).isidentifier() else None
