"""The `@return` text, which claims no more than the summary, the name and the type do."""

import re

from cupping.java import Method
from cupping.java.type_names import is_array, type_names
from cupping.javadoc.markup import code, marked
from cupping.javadoc.parameters import flag_meaning
from cupping.javadoc.phrases import (
    CONTAINERS,
    definite,
    is_boolean,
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
        for verb in ("parse", "decode", "encode", "escape", "resolve", "normalize", "generate")
    },
    **{verb: f"{verb}ed" for verb in ("convert", "load")},
    "format": "formatted",
}
_VAGUE = frozenset(
    ("result", "results", "retval", "retVal", "returnValue", "temp", "value", "instance", "null")
)


def describe_result(method: Method, sentence: str) -> str:
    """`sentence` is the summary in plain text."""
    sentence = sentence.removesuffix(".")
    type_ = method.return_type
    verb = next(iter(spelled_out(method.name)), "")
    returned = {found.strip().decode(errors="replace") for found in _RETURNED.findall(method.masked_body)}
    if returned == {"this"}:
        return "this builder" if method.owner.name.endswith("Builder") else "this instance, for chaining"
    if type_names(type_)[0] == "Void":
        return code("null")
    if is_boolean(type_):
        return _truth(sentence, verb, returned, method)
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
    if verb in _OUTCOMES and noun not in ("value", "array"):
        return f"the {_OUTCOMES[verb]} {noun}"
    variable = _variable(returned)
    if variable and variable not in _VAGUE and (own := noun_for_name(variable, type_)):
        return definite(own)
    holder, *arguments = type_names(type_)
    if holder in CONTAINERS and len(arguments) == 1 and len(arguments[0]) > 2 and not is_array(type_):
        return f"the resulting {noun} of {code(arguments[0])}"
    return "the result" if noun in ("value", "object") or "result" in noun else f"the resulting {noun}"


def _truth(sentence: str, verb: str, returned: set[str], method: Method) -> str:
    said = _TRUTH.fullmatch(sentence)
    # "Checks whether" does not say which answer is true, unless the name is the question.
    if said and (not said["check"] or verb in _ASKS):
        return f"{code('true')} if {marked(said['clause'], method.owner.name)}"
    if returned in ({"true"}, {"false"}):
        return code(*returned) + ("" if method.modifiers & {"final", "static"} else ", unless overridden")
    rest = spelled_out(method.name)[1:]
    if verb in ("is", "get") and (meaning := flag_meaning(rest)):
        return meaning
    if verb == "is" and len(rest) == 1 and _STATE.fullmatch(rest[0]):
        return f"{code('true')} if {rest[0]}"
    if verb == "has" and is_readable(rest) and _PLURAL.search(rest[-1]) and not method.parameters:
        return f"{code('true')} if there are {' '.join(rest)}"
    if not method.parameters and (variable := _variable(returned)) and variable not in _VAGUE:
        return f"the {code(variable)} flag"
    return "the result of the check" if verb in _ASKS or said else "the result"


def _variable(returned: set[str]) -> str | None:
    """The one variable that a method returns."""
    names = {expression.removeprefix("this.") for expression in returned}
    return names.pop() if len(names) == 1 and next(iter(names)).isidentifier() else None
