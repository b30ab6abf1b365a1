"""The `@throws` texts: from the checks that open a body, and from the exceptions' names."""

import re
from collections import defaultdict
from collections.abc import Iterator

from cupping.java import Method
from cupping.java.type_names import erased
from cupping.javadoc.markup import code
from cupping.javadoc.phrases import is_readable, spelled_out

_KNOWN = {
    "IOException": "an I/O error occurs",
    "InterruptedException": "the thread is interrupted",
    "SQLException": "a database access error occurs",
    "ClassNotFoundException": "a class cannot be found",
    "FileNotFoundException": "a file cannot be opened",
    "IllegalArgumentException": "an argument is not valid",
    "MalformedURLException": "a URL is malformed",
    "URISyntaxException": "a URI is malformed",
    "NumberFormatException": "a number is malformed",
    "ParseException": "parsing fails",
    "TimeoutException": "the operation times out",
    "UnknownHostException": "a host cannot be resolved",
    "UnsupportedEncodingException": "an encoding is not supported",
    "NoSuchAlgorithmException": "an algorithm is not available",
    "CloneNotSupportedException": "cloning is not supported",
}
_NAMED = re.compile(r"NoSuch(\w+)Exception|(\w+)NotFoundException")
# Statements in masked code. Only those that neither return nor change a parameter may stand before a check.
_IF_THROW = re.compile(
    r"\s*if\s*\((?P<condition>[^;{}]*)\)\s*(?P<brace>\{)?"
    r"\s*throw\s+new\s+(?P<thrown>[\w.]+)\s*\([^;{}]*;(?(brace)\s*\})"
)
_NULL_CHECK = re.compile(r"\s*(?:this\.\w+\s*=\s*)?(?:Objects\.)?requireNonNull\(\s*(\w+)\s*[,)][^;{}]*;")
_HARMLESS = re.compile(r"\s*(?:this\.\w+\s*=\s*\w+|(?:super|this)\s*\([\w\s,]*\))\s*;")
_COMPARISON = re.compile(r"([\w$]+)(==|<=|>=|<|>)(-?[\w$]+(?:\.\d+[fFdD]?)?)")
_EMPTY = re.compile(r"([\w$]+)\.(?:isEmpty\(\)|(?:length|size)(?:\(\))?==0)")
_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?)[fFdDlL]?")
_SIGNS = {"<": "negative", "<=": "not positive", "==": "zero", ">": "positive", ">=": "not negative"}
_RELATIONS = {"<": "less than", "<=": "at most", "==": "equal to", ">": "greater than", ">=": "at least"}
_OPENING_BYTES = 3000
_MOST_CONDITIONS = 4


def declared_exceptions(method: Method) -> list[str]:
    return list(dict.fromkeys(map(erased, method.throws)))


def describe_exception(exception: str) -> str:
    name = exception.rpartition(".")[2]
    if name in _KNOWN:
        return f"if {_KNOWN[name]}"
    if (named := _NAMED.fullmatch(name)) and is_readable(words := spelled_out(named[1] or named[2])):
        return f"if the {' '.join(words)} cannot be found"
    return "if the operation fails"


def precondition_exceptions(method: Method) -> dict[str, str]:
    """The exceptions that the method's opening checks throw, each with a condition on the arguments."""
    conditions: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for exception, facts in _preconditions(method):
        conditions[exception] += facts
    return {
        exception: _worded(list(dict.fromkeys(facts)))
        for exception, facts in conditions.items()
        if len(facts) <= _MOST_CONDITIONS
    }


def _preconditions(method: Method) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    body = method.masked_body[1:_OPENING_BYTES].decode(errors="replace")
    names = {parameter.name for parameter in method.parameters}
    at = 0
    while found := _IF_THROW.match(body, at) or _NULL_CHECK.match(body, at) or _HARMLESS.match(body, at):
        at = found.end()
        if found.re is _NULL_CHECK and found[1] in names:
            yield "NullPointerException", [(found[1], code("null"))]
        elif found.re is _IF_THROW:
            condition = "".join(found["condition"].split())
            if re.search(r"(?<![=!<>])=(?!=)|\+\+|--", condition):
                return
            facts = [_fact(part, names) for part in condition.split("||")]
            if all(facts):
                yield found["thrown"], list(filter(None, facts))


def _fact(condition: str, names: set[str]) -> tuple[str, str] | None:
    """A parameter and what it is, where a condition is that simple."""
    if condition.startswith("(") and condition.endswith(")"):
        condition = condition[1:-1]
    if empty := _EMPTY.fullmatch(condition):
        return (empty[1], "empty") if empty[1] in names else None
    if not (compared := _COMPARISON.fullmatch(condition)):
        return None
    left, operator, right = compared.groups()
    if left == "null":
        left, right = right, left
    if left not in names:
        return None
    if right == "null":
        return left, code("null")
    if number := _NUMBER.fullmatch(right):
        return left, _SIGNS[operator] if not float(number[1]) else f"{_RELATIONS[operator]} {number[1]}"
    return (left, f"{_RELATIONS[operator]} {code(right)}") if right in names and operator != "==" else None


def _worded(facts: list[tuple[str, str]]) -> str:
    states: dict[str, list[str]] = defaultdict(list)
    for name, state in facts:
        states[name].append(state)
    subjects: dict[str, list[str]] = defaultdict(list)
    for name, each in states.items():
        subjects[" or ".join(each)].append(code(name))
    return "if " + ", or ".join(f"{' or '.join(names)} is {state}" for state, names in subjects.items())
