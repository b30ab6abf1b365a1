"""What a new method's code is about, as far as its variables and its place show."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile
from typing import Literal, NamedTuple

from cupping.javadoc.phrases import AUXILIARIES, PREPOSITIONS, is_readable, spelled_out, word_set
from cupping.refactoring.headings import ACTIONS
from cupping.refactoring.planning import Helper
from cupping.summaries.words import plain_words

MOST_NOUNS = 4
NAME = re.compile(r"[A-Za-z]\w*")
EMPTY_WORDS = word_set(
    """answer arg args array buf buff buffer builder class current data element flag info item list map new
    next obj object out output res result results ret retval return returned sb str string temp tmp val value
    values var"""
)
_KEYWORDS = word_set(
    "boolean break byte char continue double else false finally float int long null short super this true try"
)
_NO_NOUNS = PREPOSITIONS | AUXILIARIES | _KEYWORDS
_CASE = re.compile(
    r"""case\s+(?:\w+\.)*"?([A-Za-z][\w-]*)"?\s*(?::|->)"""
    r"""|catch\s*\(\s*(?:final )?(?:\w+\.)*(\w+) \w+\s*\)"""
    r"""|if\s*\(\s*\w+ instanceof (?:\w+\.)*(\w+)[^&|]*$"""
    r"""|if\s*\(\s*(?:\w+\.)*"?([A-Za-z][\w-]*)"?(?<=["A-Z])\.equals\w*\([^&|]*$"""
    r"""|if\s*\(\s*[\w.()]+(?: == |\.equals\w*\(\s*)(?:\w+\.)*"""
    r"""(?:"([A-Za-z][\w-]*)"|([A-Z][A-Z_]+)\b|([A-Z]\w+)\.class)[^&|]*$"""
)
_NUMBERED = re.compile(r"switch\s*\((.*)\).*\ncase\s+(\d+)\s*(?::|->)")
_LOOP = re.compile(r"for\s*\(\s*(?:final )?([\w.]+)[^:;]*?(\w+)\s*:\s*([^{]*)")
_COUNTED = re.compile(r"for\s*\([^;]*;\s*\w+\s*<\s*([\w.()]+?)\.(?:length|size\(\))\s*;")
_TESTED = re.compile(
    r"if\s*\(\s*(?:([\w.()]+?)(?:\s*!=\s*null|\.size\(\) > 0|\.length > 0)|!([\w.()]+?)\.isEmpty)"
)
_RETURNED = re.compile(r"return (?:new )?(\w+)[^;]*;\s*\}$")
_FILLED = re.compile(r"(?<=[;{}])\s*(\w+)\.(?:set|add|put)\w*\s*\(")
_MENTIONED = re.compile(r"(?<![\w\"])[a-z]\w{3,}\b(?!\s*\(| \w)")
_OTHER_NAME = re.compile(r"\b[a-z]+([A-Z]\w+)\(|\b(?!\w*Exception)([A-Z]\w{3,})")
_QUERY = re.compile(r"^(?:get(?=[A-Z])|m_)")
_FEWEST_FILLINGS = 2

Role = Literal["case", "heading", "result", "element", "tested", "filled", "changed", "mentioned"]
# On the scale of the summarizer's chances.
_WEIGHTS: dict[Role, float] = {
    "case": 3,
    "heading": 0.5,
    "result": 0.3,
    "element": 0.15,
    "tested": 0.1,
    "filled": 0.06,
    "changed": 0.04,
    "mentioned": 0.004,
}
# As a last resort, what the code works out goes by its own name: `computeG`, in a formula with a `g`.
_AS_WRITTEN, _FOR_UNREADABLE = ("result", "changed", "filled"), 0.0005


class Subject(NamedTuple):
    words: list[str]
    role: Role
    weight: float


def subjects(helper: Helper, code: str, changed: list[str]) -> Iterator[Subject]:
    """`code` is its body without comments, and `changed` has the fields and arrays that it assigns."""
    if case := _case(helper.label):
        yield Subject(case, "case", _WEIGHTS["case"])
    for name, role, share in _named(helper, code, changed):
        if words := noun(name):
            yield Subject(words, role, share * _WEIGHTS[role])
        elif role in _AS_WRITTEN and NAME.fullmatch(name) and name.isascii():
            yield Subject(plain_words(name), role, share * _FOR_UNREADABLE)


def noun(name: str) -> list[str]:
    """A name's words in small letters, or none if they would tell a reader nothing."""
    words = [word.lower() for word in spelled_out(name)]
    if not is_readable(spelled_out(name)) or len(words) > MOST_NOUNS or not "".join(words).isascii():
        return []
    return [] if EMPTY_WORDS.issuperset(plain_words(name)) or {words[0], words[-1]} & _NO_NOUNS else words


def _named(helper: Helper, code: str, changed: list[str]) -> Iterator[tuple[str, Role, float]]:
    found, method, first = helper.calls[0].cut.found, helper.body.piece.method, code[1:].lstrip()
    heading = plain_words(helper.comment)
    if (
        heading
        and set(heading) <= set(plain_words(code)) - ACTIONS - _NO_NOUNS
        and "_".join(heading).isidentifier()
    ):
        yield "_".join(heading), "heading", 1
    returned = _RETURNED.search(code) if found.returns else None
    if name := found.output.name if found.output else returned[1] if returned else "":
        role: Role = "changed" if found.output in found.inputs else "result"
        share = 1 if found.output and not changed else 0.3
        yield name, role, share
        if not noun(name) and noun(kind := _simple(method.return_type)):
            yield kind, role, share / 3
    if loop := _LOOP.match(helper.label):
        yield loop[2] if noun(loop[2]) else _simple(loop[1]), "element", 1
    is_single = found.first == found.last
    if is_single and (loop := _LOOP.match(first) or _COUNTED.match(first)):
        yield _last_name(re.sub(r"\.(?:entrySet|keySet|values)\(\)", "", loop.groups()[-1])), "element", 1
    for line in (helper.label, first if is_single else ""):
        if tested := _TESTED.search(line.partition("\n")[0]):
            yield _last_name(tested[1] or tested[2]), "tested", 1
    for name, count in Counter(_FILLED.findall(code)).most_common(1):
        types = (_simple(each.type) for each in method.parameters if each.name == name)
        yield name if noun(name) else next(filter(noun, types), name), "filled", count >= _FEWEST_FILLINGS
    for name, _ in Counter(changed).most_common(1):
        yield _last_name(name), "changed", 1
    mentions = Counter(filter(noun, _MENTIONED.findall(code))).most_common(4)
    yield from ((name, "mentioned", 1 / rank) for rank, (name, _) in enumerate(mentions, 1))
    # Code with only short variables still calls methods and names types and constants.
    others = Counter(
        filter(noun, (called or named for called, named in _OTHER_NAME.findall(code)))
    ).most_common(4)
    yield from ((name, "mentioned", 0.2 / rank) for rank, (name, _) in enumerate(others, 1))


def _case(label: str) -> list[str]:
    """The words for the constant or type whose handling a block is."""
    if numbered := _NUMBERED.search(label):
        selector = noun(_last_name(numbered[1]))
        return [*selector, numbered[2]] if selector else []
    if not (case := _CASE.search(label.rpartition("\n")[2])):
        return []
    constant = next(filter(None, case.groups()))
    # What all the constants begin with is often the name of the variable that is tested.
    words, tested = plain_words(constant), set(plain_words(label.replace(constant, "")))
    words = [*dropwhile(tested.__contains__, words[:-1]), *words[-1:]]
    return words if len("".join(words)) > 1 and len(words) <= MOST_NOUNS else []


def _simple(type_: str) -> str:
    return re.sub(r"<.*|\[\]|.*\.", "", type_)


def _last_name(expression: str) -> str:
    names = NAME.findall(re.sub(r"\(.*", "", expression.replace("()", "")))
    return _QUERY.sub("", names[-1]) if names else ""
