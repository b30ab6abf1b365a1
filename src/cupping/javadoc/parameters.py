"""Modest descriptions of parameters, from their names and types alone."""

import re

from cupping.java import Method, Parameter
from cupping.java.type_names import is_array, type_names
from cupping.javadoc.markup import code
from cupping.javadoc.phrases import (
    AUXILIARIES,
    CONTAINERS,
    VERBS,
    definite,
    is_boolean,
    is_general,
    is_readable,
    noun_for_name,
    noun_for_type,
    spelled_out,
)
from cupping.summaries.words import stems

_ORDINALS = ("first", "second", "third", "fourth")
_SETTER = re.compile(r"set([A-Z]\w*)")
_VAGUE = frozenset(("value", "val", "newValue", "arg", "arg0", "flag", "param"))


def describe_parameter(parameter: Parameter, method: Method) -> str:
    setter = _SETTER.fullmatch(method.name) if len(method.parameters) == 1 else None
    if is_boolean(parameter.type):
        return _flag(parameter.name, bool(setter))
    noun = noun_for_name(parameter.name, parameter.type)
    if setter and (not noun or parameter.name in _VAGUE) and is_general(parameter.type):
        noun = noun_for_name(setter[1], parameter.type) or noun
    noun = noun or _by_type(parameter, method)
    is_new = setter and stems(setter[1]) & stems(f"{noun} {parameter.name}") and not noun.startswith("new ")
    return f"the new {noun}" if is_new else definite(noun)


def describe_type_parameter(variable: str, method: Method) -> str:
    if variable in method.throws:
        return "the exception type"
    if method.return_type == variable:
        return "the result type"
    for type_, name in method.parameters:
        if type_ == variable:
            noun = noun_for_name(name, type_)
            return f"the type of the {noun}" if noun else f"the type of {code(name)}"
    holders = [method.return_type, *(each.type for each in method.parameters)]
    for type_ in holders:
        holder, *arguments = type_names(type_)
        if (holder == variable and is_array(type_)) or (holder in CONTAINERS and arguments == [variable]):
            return "the element type"
        if holder.endswith("Map") and len(arguments) == 2 and variable in arguments:
            return "the key type" if arguments[0] == variable else "the value type"
    for type_, name in method.parameters:
        if type_names(type_) == ["Class", variable]:
            return f"the type that {code(name)} stands for"
    for type_ in holders:
        holder, *arguments = type_names(type_)
        if variable in arguments:
            return f"{'the' if len(arguments) == 1 else 'a'} type argument of the {code(holder)}"
    return "a type that the caller chooses"


def flag_meaning(words: list[str]) -> str | None:
    """What a boolean stands for, where the words of its name tell."""
    if not is_readable(words) or len(words) < 2:
        return None
    if words[0] in VERBS and words[0] != "auto" and not words[-1].endswith("ed"):
        return f"whether to {' '.join(words)}"
    if words[-1] in ("enabled", "disabled", "visible", "allowed", "required") and words[0] not in AUXILIARIES:
        verb = "are" if re.search(r"[^su]s$", words[-2]) else "is"
        return f"whether {' '.join(words[:-1])} {verb} {words[-1]}"
    return None


def _flag(name: str, is_set: bool) -> str:
    if meaning := flag_meaning(spelled_out(name)):
        return meaning
    if is_set:
        return "the new setting"
    return "the flag" if name in _VAGUE or len(name) <= 2 else f"the {code(name)} flag"


def _by_type(parameter: Parameter, method: Method) -> str:
    """For a name that is no noun."""
    noun = noun_for_type(parameter.type)
    if parameter.name == "that":
        return f"other {noun}"
    alike = [other for other in method.parameters if noun_for_type(other.type) == noun]
    if len(alike) == 1 and noun != "value" and (len(parameter.name) <= 2 or not is_general(parameter.type)):
        return noun
    in_series = all(re.fullmatch(r"[a-d]|[a-z]+[1-4]", other.name) for other in alike)
    if 1 < len(alike) <= len(_ORDINALS) and in_series and len({other.name[:-1] for other in alike}) == 1:
        return f"{_ORDINALS[alike.index(parameter)]} {noun}"
    if len(alike) == 1 and len(parameter.name) == 1 and parameter.name not in "xyz":
        return noun
    return f"{code(parameter.name)} {noun}"
