"""A method's name as the sentence that opens its comment, for where no better one is likely to be true."""

import re
from itertools import pairwise

from cupping.facts.english import is_adjective, is_plural, this_thing, with_article
from cupping.java import Method, Parameter
from cupping.java.behaviour.known_types import PRIMITIVES, QUERY
from cupping.java.type_names import is_array, type_names
from cupping.javadoc.phrases import (
    PREPOSITIONS,
    VERBS,
    is_boolean,
    is_general,
    noun_for_name,
    noun_for_type,
    spelled_out,
    word_set,
)

ACTIONS = VERBS | word_set(
    """abort acquire activate adapt adjust advance allocate analyze assert assign attach authenticate await
    begin bind browse build call cancel capture change choose clean clone collect combine commit compare
    compile complete compress concatenate configure connect construct consume continue count deactivate
    decode decompress decrement decrypt define deliver deploy derive describe deserialize destroy detach
    detect determine discard disconnect dispatch dispose divide download drain drop dump edit encode encrypt
    end enqueue enter erase evaluate evict execute exit expand export extend extract fill filter finish fire
    fit fix flatten format free grow handle import increase increment initialize inject insert install
    instantiate interpolate invalidate invert invoke join kill launch list listen locate mark match measure
    migrate modify move multiply obtain offer open pack pad paint pause peek perform pick place play poll pop
    populate post prepare prepend process produce prune publish purge push put query quote rebuild receive
    record recover redo reduce register reject release rename repair report request resize restart restore
    resume retrieve reverse revert rewrite rotate round sanitize scale scan schedule search seek select
    serialize shift shuffle sign sleep split start submit subscribe substitute subtract suspend swap switch
    synchronize take terminate test toggle tokenize train transfer transform translate traverse trigger
    truncate unbind undo unescape uninstall unload unlock unpack unregister unsubscribe unwrap upgrade upload
    visit walk warn watch wrap"""
)
_SPELLED = {
    "init": "initialize",
    "calc": "calculate",
    "exec": "execute",
    "eval": "evaluate",
    "gen": "generate",
    "setup": "set up",
    "lookup": "look up",
    "cleanup": "clean up",
    "shutdown": "shut down",
    "rollback": "roll back",
    "new": "create",
}
# Verbs that need no object in a name: it is plainly the argument, or else the receiver.
_ON_ARGUMENT = word_set(
    """add append close compile compress convert decode decompress decrypt delete deserialize encode encrypt
    escape evaluate execute format handle insert normalize parse print process publish put quote register
    remove resolve sanitize send serialize submit tokenize unescape unregister unwrap validate verify visit
    wrap"""
)
_PUTTING = word_set("add append close format insert print put register remove send")
_ON_ITSELF = word_set(
    """activate cancel clear close copy deactivate destroy disable enable flush initialize open pause refresh
    reset restart resume run start stop suspend update validate"""
) | {"shut down", "set up"}
_NOUNS = word_set(
    "current first index key last length maximum minimum name next previous size total type value"
)
_NOUNS_IN_LY = word_set("anomaly assembly family poly reply supply tally")
_BEFORE_THE = word_set("for from into with")
# These also end nouns and verbs, as in `add on` and `sign in`.
_ENDINGS = word_set("in off on out over up")
# Verbs that a method can live up to without changing anything.
_JUDGING = word_set(
    """accept allow check compare detect determine evaluate filter find match search support test validate
    verify"""
)
# Verbs whose object may be the receiver, with an argument that says where or how.
_ON_EITHER = word_set("compile encode evaluate execute format print resolve serialize validate visit")
_SETTING = re.compile(
    r"(?:Context|Bindings|Environment|Scope|State|Writer|Stream|Output|Buffer|Builder|Visitor)$"
)
_CALLBACK = re.compile(r"(?:Callback|Consumer|Function|Handler|Listener|Runnable)$")
_CALLED = re.compile(rb"\b(?!(?:if|for|while|switch|return)\b)(\w++)\s*\(")
_ASSIGNMENT = re.compile(rb"(?<![=!<>])=(?!=)|\+\+|--")
_TESTED_FOR_NULL = re.compile(rb"\b(\w++)\s*[=!]=\s*null\b")
_RETURNED = re.compile(rb"\breturn\s+(?:this\.)?(\w+)\s*;")
_POSITIONS = word_set("current first last more next previous")
_PARTICLES = word_set("up down out off back")
_NO_ARTICLE = PREPOSITIONS | word_set(
    "all any each and or if not no this that when while then now again only"
)


def name_sentence(method: Method, returns_this: bool = False) -> str | None:
    """In plain text. It claims nothing that the heading does not. None if the name makes no sentence."""
    if method.is_constructor:
        return f"Creates a new {method.owner.name}."
    if method.name == "main":
        return "Runs the program."
    words = spelled_out(method.name) or [method.name]
    if words[0] == "do" and len(words) > 1 and words[1] in ACTIONS:
        words.pop(0)
    is_action = words[0] in _SPELLED or words[0] in ACTIONS
    words[:1] = _SPELLED.get(words[0], words[0]).split()
    first, *rest = words
    if first == "try" and len(rest) > 1 and rest[0] in ACTIONS and (what := _object(rest[1:], method)):
        return f"Tries to {rest[0]} {what}."
    if first == "on" and rest:
        event = " ".join(rest).removesuffix(" event")
        return f"Handles the {event} event." if _can_be_handler(method) else None
    if first in ("get", "set") and rest and rest[0] in PREPOSITIONS and _is_variable(rest, method):
        return f"{'Returns' if first == 'get' else 'Sets'} the {' '.join(rest)}."
    if first in ("get", "set") and rest[:1] in (["from"], ["to"]):
        return None  # `getFromX` may get something from X, or the X at which something starts.
    if is_action and first not in _JUDGING and first != "get" and _only_answers(method):
        return None
    if returns_this and len(method.parameters) == 1 and (first == "with" or not is_action):
        named = rest if first == "with" else words
        return f"Sets {_object(named, method)}." if named and not _NO_ARTICLE & set(named) else None
    if method.return_type == "void" or (is_action and first != "get"):
        return _action(first, rest, method) if is_action else None
    if is_boolean(method.return_type) and first != "get":
        return f"Tells whether {asked}." if (asked := _question(first, rest, method)) else None
    return f"Returns {result}." if not returns_this and (result := _result(first, rest, method)) else None


def bare_name(method: Method) -> str:
    """The words of the name as a sentence: the last resort where `name_sentence` gives none."""
    text = " ".join(spelled_out(method.name)) or method.name
    return f"{text[0].upper()}{text[1:]}."


def may_reuse(method: Method) -> bool:
    """Whether it returns a variable that it tests for null, as one does that creates only what is missing."""
    body = method.masked_body
    return not set(_TESTED_FOR_NULL.findall(body)).isdisjoint(_RETURNED.findall(body))


def _can_be_handler(method: Method) -> bool:
    """Other methods named `on...` register a handler."""
    takes_callback = any(_CALLBACK.search(type_names(each.type)[0]) for each in method.parameters)
    return method.return_type in ("void", "boolean") and not takes_callback


def _variables(method: Method) -> list[str]:
    return [*(each.name for each in method.parameters), *(each.name for each in method.owner.fields)]


def _is_variable(words: list[str], method: Method) -> bool:
    return any(spelled_out(name) == words for name in _variables(method))


def _only_answers(method: Method) -> bool:
    """Whether a boolean method, such as `writeHeader`, only tells whether to do what its name says."""
    body = method.masked_body
    if not is_boolean(method.return_type) or b"return" not in body or _ASSIGNMENT.search(body):
        return False
    return all(QUERY.fullmatch(name.decode()) for name in _CALLED.findall(body))


def _action(verb: str, rest: list[str], method: Method) -> str | None:
    while rest and rest[0] in _PARTICLES:
        verb += f" {rest.pop(0)}"
    is_made = verb in ("create", "make", "build") and method.return_type != "void"
    if is_made and may_reuse(method):
        return None
    if len(rest) == 1 and rest[0].endswith("ly") and rest[0] not in _NOUNS_IN_LY:
        what = (
            (_given(method) if method.parameters else _this(method))
            if verb in _ON_ARGUMENT | _ON_ITSELF
            else ""
        )
        what = what and f"{what} {rest[0]}"
    elif is_made and not _NO_ARTICLE & set(rest):
        what = _indefinite(rest) if rest else _of_type(method)
    elif rest:
        what = "" if len(rest) == 1 and rest[0] in _POSITIONS else _object(rest, method)
    elif verb in _ON_ARGUMENT and method.parameters:
        # With more arguments the first is the object, unless it says where to put one.
        is_first = verb not in _PUTTING and method.parameters[0].type not in PRIMITIVES
        is_setting = verb in _ON_EITHER and _SETTING.search(type_names(method.parameters[0].type)[0])
        is_object = not is_setting and (is_first or len(method.parameters) == 1)
        what = _named(method.parameters[0]) if is_object else ""
    else:
        what = _this(method) if verb in _ON_ITSELF and not method.parameters else ""
    return f"{_third_person(verb).capitalize()} {what}." if what else None


def _result(first: str, rest: list[str], method: Method) -> str:
    if first in ("to", "as") and rest:
        operand = (
            _given(method) if "static" in method.modifiers else "" if method.parameters else _this(method)
        )
        return operand and f"{operand} as {_indefinite(rest)}"
    if first in ("of", "from", "for") or method.name in ("get", "valueOf"):
        made, given = _of_type(method), _given(method)
        return made and given and f"{made} for {given}"
    return (
        _object(rest, method)
        if first == "get"
        else _object([first, *rest], method)
        if is_noun(method)
        else ""
    )


def is_noun(method: Method) -> bool:
    """Whether a name without `get` is that of its result. An unknown word may as well be a verb."""
    first = next(iter(spelled_out(method.name)), "")
    names = [*type_names(method.return_type), *(field.name for field in method.owner.fields)]
    is_known = first in _NOUNS or any(first in spelled_out(name) for name in names)
    return is_known and first not in ACTIONS and not method.parameters


def _third_person(verb: str) -> str:
    verb, space, particle = verb.partition(" ")
    ending = "es" if re.search(r"(?:[sxzo]|ch|sh)$", verb) else "s"
    return (f"{verb[:-1]}ies" if re.search(r"[^aeiou]y$", verb) else verb + ending) + space + particle


def _object(words: list[str], method: Method) -> str:
    """`the user by ID`. A name that ends in a preposition leads on to its argument."""
    if len(words) > 1 and words[-1] in _ENDINGS:
        return f"the {' '.join(words)}" if words[0] not in _NO_ARTICLE and _is_compound(words, method) else ""
    if not words or words[0] in ("and", "or") or (words[-1] in PREPOSITIONS and not _given(method)):
        return ""
    text = " ".join(
        f"the {word}" if before in _BEFORE_THE and word not in _NO_ARTICLE and word not in ACTIONS else word
        for before, word in pairwise(["", *words])
    )
    text += f" {_given(method)}" if words[-1] in PREPOSITIONS else ""
    is_bare = (
        words[0] in _NO_ARTICLE - _PARTICLES
        or words[0] == "using"
        or (len(words) == 1 and is_adjective(words))
    )
    return text if is_bare else f"the {text}"


def _is_compound(words: list[str], method: Method) -> bool:
    """Whether the last two words also stand together in the name of a type or variable."""
    names = [method.return_type, method.owner.name, *_variables(method)]
    return any("".join(words[-2:]) in name.lower() for name in names)


def _indefinite(words: list[str]) -> str:
    return " ".join(words) if is_plural(words) else with_article(" ".join(words))


def _this(method: Method) -> str:
    return "" if "static" in method.modifiers else this_thing(method.owner.name)


def _given(method: Method) -> str:
    """Its only argument."""
    return _named(method.parameters[0]) if len(method.parameters) == 1 else ""


def _named(parameter: Parameter) -> str:
    type_, name = parameter
    return (
        f"the given {noun_for_name(name, type_) or noun_for_type(type_).removeprefix('{@code ').rstrip('}')}"
    )


def _of_type(method: Method) -> str:
    name = type_names(method.return_type)[0]
    return "" if is_general(method.return_type) or is_array(method.return_type) else with_article(name)


def _question(first: str, rest: list[str], method: Method) -> str:
    """What a boolean method asks, or an empty string if it is unclear what the question is about."""
    subject = _given(method) if "static" in method.modifiers else _this(method)
    if first == "is" and len(rest) > 1 and is_adjective(rest[-1:]) and not _NO_ARTICLE & set(rest):
        return f"the {' '.join(rest[:-1])} {'are' if is_plural(rest[:-1]) else 'is'} {rest[-1]}"
    if not subject:
        return ""
    if first == "is" and is_adjective(rest) and ("static" in method.modifiers or not method.parameters):
        return f"{subject} is {'-'.join(rest)}"
    if first == "contains" and not rest and _given(method) not in ("", subject):
        return f"{subject} contains {_given(method)}"
    if (
        first in ("has", "contains", "supports")
        and rest
        and not (_NO_ARTICLE | _POSITIONS) & {rest[0], rest[-1]}
    ):
        return (
            ""
            if is_adjective(rest)
            else f"{subject} {first} {_object(rest, method) if method.parameters else _indefinite(rest)}"
        )
    if first == "can" and len(rest) > 1 and rest[0] in ACTIONS:
        return f"{subject} can {rest[0]} {_object(rest[1:], method)}"
    return ""
