"""Conditions in English, such as "`index` is negative or not less than `size()`"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cupping.facts.english import code, in_words, is_adjective, is_plural, listed
from cupping.facts.naming import Namer, instance
from cupping.java.behaviour.logic import Case, simplest
from cupping.java.behaviour.outcomes import EVENTS, GENERAL
from cupping.java.behaviour.terms import (
    COMPARISONS,
    CONSTANTS,
    MAYBE,
    ON_ELEMENT,
    ON_PARAMETER,
    ON_STATE,
    THIS,
    Term,
    subterms,
)

_MOST_CLAUSES = 3
_MOST_ALTERNATIVES = 4
_LONGEST = 160
_RELATIONS = {"<": "less than", ">": "greater than", "<=": "at most", ">=": "at least"}
_SIGNS = {"<": "negative", ">": "positive", "<=": "zero or negative", ">=": "zero or positive", "==": "zero"}
# What a query with one argument says of its receiver, and the opposite.
_VERBS = {
    "contains": ("contains", "does not contain"),
    "containsKey": ("has an entry for", "has no entry for"),
    "startsWith": ("starts with", "does not start with"),
    "endsWith": ("ends with", "does not end with"),
    "equals": ("equals", "does not equal"),
    "matches": ("matches", "does not match"),
}
# These say more than the name does, so they hold only for the JDK's type.
_STATES_BY_TYPE = {("File", "isFile"): "a regular file", ("Class", "isArray"): "an array type"}
_STATES = {"isNaN": "NaN", "isDirectory": "a directory"}
_STATES |= {
    f"is{word}": word.lower() for word in "Blank Finite Infinite Present Negative Zero Absolute".split()
}


class Clause(NamedTuple):
    subject: str
    verb: str
    rest: str = ""


class Condition(NamedTuple):
    """A condition in words.

    If `certain`, the outcome always follows from it. If `complete`, nothing else leads to that outcome.
    """

    text: str = ""
    certain: bool = False
    complete: bool = False


def worded(cases: Iterable[Case], namer: Namer) -> Condition:
    """Words the cases that can be worded in full. If none can, it words only the last test of each."""
    cases = list(cases)
    clear = simplest(case for case in cases if MAYBE not in case)
    if () in clear:
        return Condition("", True, True)
    # An exception that is caught says less than the condition on which it was thrown.
    clear.sort(key=lambda case: (case[-1].kind in EVENTS, len(case)))
    sure = [clauses for case in clear if (clauses := _clauses(case, namer))]
    text, count = _fitting(sure)
    if text:
        return Condition(text, True, count == len(clear) and not any(MAYBE in case for case in cases))
    last = dict.fromkeys(case[-1:] for case in cases if case and _ends_tellingly(case))
    return Condition(_fitting([clauses for case in last if (clauses := _clauses(case, namer))])[0])


def _ends_tellingly(case: Case) -> bool:
    """False for tests that tell a reader nothing, such as "is not null" or "an exception occurs"."""
    last = case[-1]
    if last.kind == "not":
        return last.parts[0].kind != "==" and not (len(case) > 1 and case[-2].kind == "not")
    return last.kind not in ("maybe", "exhausted") and not (last.kind == "caught" and last.name in GENERAL)


def _fitting(alternatives: list[list[Clause]]) -> tuple[str, int]:
    """As many of the alternatives as make one readable condition, and how many those are."""
    for count in range(min(len(alternatives), 12), 0, -1):
        parts = _alternatives(alternatives[:count])
        if len(parts) <= _MOST_ALTERNATIVES and sum(map(len, parts)) <= _LONGEST:
            return ", or if ".join(parts), count
    return "", 0


def _clauses(case: Case, namer: Namer) -> list[Clause] | None:
    # Two clauses about "an element" would not say that it is the same one.
    if sum(bool(literal.flags & ON_ELEMENT) for literal in case) > 1:
        return None
    if len(case) > 1 and any(literal.kind == "unset" for literal in case):
        return None
    clauses = [_clause(literal, namer) for literal in case]
    found = _without_repeats([each for each in dict.fromkeys(clauses) if each]) if all(clauses) else []
    return found if 0 < len(found) <= _MOST_CLAUSES else None


def _without_repeats(clauses: list[Clause]) -> list[Clause]:
    """`x is not A and x is not B` becomes `x is neither A nor B`."""
    merged: list[Clause] = []
    for clause in clauses:
        if clause.verb != "is" or not clause.rest.startswith("not "):
            merged.append(clause)
        elif not any(
            each[:2] == clause[:2] and each.rest.startswith(("not ", "neither ")) for each in merged
        ):
            denied = [
                each.rest[4:] for each in clauses if each[:2] == clause[:2] and each.rest.startswith("not ")
            ]
            rest = clause.rest if len(denied) == 1 else f"neither {listed(denied, 'nor')}"
            merged.append(clause._replace(rest=rest))
    return merged


def _alternatives(alternatives: list[list[Clause]]) -> list[str]:
    """Simple ones share their subjects and then their predicates: `a or b is null or empty`."""
    states: dict[tuple[str, str], list[str]] = {}
    compound = [each for each in alternatives if len(each) > 1 or each[0].rest.startswith("neither ")]
    for [(subject, verb, rest)] in (each for each in alternatives if each not in compound):
        states.setdefault((subject, verb), []).append(rest)
    subjects: dict[str, list[str]] = {}
    for (subject, verb), rests in states.items():
        # A `not` would seem to cover what follows it.
        rests = sorted(dict.fromkeys(rests), key=lambda rest: rest.startswith("not "))
        subjects.setdefault(f"{verb} {listed(rests, 'or')}".strip(), []).append(subject)
    simple = [f"{listed(names, 'or')} {predicate}" for predicate, names in subjects.items()]
    return [*simple, *dict.fromkeys(map(_together, compound))]


def _together(clauses: list[Clause]) -> str:
    subjects = ["", *(clause.subject for clause in clauses)]
    return " and ".join(
        " ".join(filter(None, clause[1:] if clause.subject == previous else clause))
        for previous, clause in zip(subjects, clauses, strict=False)
    )


def _clause(literal: Term, namer: Namer) -> Clause | None:
    holds = literal.kind != "not"
    test = literal if holds else literal.parts[0]
    kind = test.kind
    if kind == "caught":
        names = test.name.split()
        if any(name in GENERAL for name in names) or len(names) > 2:
            return Clause("an underlying call", "fails")
        return Clause(listed([instance(name) for name in names], "or"), "occurs")
    if kind == "exhausted":
        return Clause("no match", "is", "found")
    if kind == "unset":
        return Clause("it", "has not been set")
    if not test.flags & (ON_PARAMETER | ON_STATE):
        return None
    if kind in COMPARISONS:
        return _comparison(test, holds, namer)
    if kind in ("instanceof", "parses"):
        what = instance(test.name) if kind == "instanceof" else f"a valid `{test.name}`"
        return _is(namer.noun(test.parts[0]), holds, what)
    return _flag(test, holds, namer)


def _is(subject: str | None, holds: bool, state: str | None) -> Clause | None:
    if not subject or not state:
        return None
    is_many = subject.startswith("the ") and " of " not in subject and is_plural(subject.split())
    return Clause(subject, "are" if is_many else "is", state if holds else f"not {state}")


def _comparison(test: Term, holds: bool, namer: Namer) -> Clause | None:
    sign, (left, right) = test.kind, test.parts
    if sign == "==" and (special := _absence(left, right, holds, namer)):
        return special
    subject, other = namer.noun(left), namer.noun(right)
    if sign in ("<=", ">=") and not holds:  # It also fails for NaN, which need not be said.
        sign, holds = ">" if sign == "<=" else "<", True
    if right.kind == "number" and right.shown in ("0", "0.0"):
        return _is(subject, holds, _SIGNS[sign])
    if sign != "==":
        return _is(subject, holds, other and f"{_RELATIONS[sign]} {other}")
    if right.kind in CONSTANTS or right.kind == "this":
        return _is(subject, holds, other)
    return _is(subject, True, other and f"{'the same as' if holds else 'different from'} {other}")


def _absence(left: Term, right: Term, holds: bool, namer: Namer) -> Clause | None:
    """Tests for null and for a size of zero, where English has a way of its own."""
    if left.kind == "entry" and right.kind == "null":
        holder, key = left.parts
        named = code(namer.written(holder))
        if not (what := namer.noun(key)) or not (named or namer.is_own(holder)):
            return None
        entry = f"{'no' if holds else 'an'} entry for {what}"
        return Clause(named, "has", entry) if named else Clause("there", "is", entry)
    is_size = left.kind == "size" and right[:2] == ("number", "0")
    if not is_size and right.kind != "null":
        return None
    whole = left.parts[0] if is_size else left
    words = [] if namer.written(whole) else namer.own_words(whole)
    if is_size and whole.kind == "call" and whole.name in ("trim", "strip"):
        return _is(namer.noun(whole.parts[0]), holds, "blank")
    if is_size:
        if is_plural(words):
            return Clause("there", "are", " ".join(["no", *words] if holds else words))
        return _is(namer.noun(whole), holds, "empty")
    if whole.kind == "element" and holds and (named := namer.noun(whole.parts[0])):
        return Clause(named, "contain" if is_plural(named.split()) else "contains", "`null`")
    return _is(namer.noun(whole), not holds, "set") if words else None


def _flag(test: Term, holds: bool, namer: Namer) -> Clause | None:
    """A boolean parameter, field or query."""
    if test.kind in ("call", "field") and (said := _query(test, holds, namer)):
        return said
    if written := code(namer.written(test)):
        return Clause(written, "is", "`true`" if holds else "`false`")
    return None


def _query(test: Term, holds: bool, namer: Namer) -> Clause | None:
    receiver, *arguments = test.parts
    if receiver.kind == "class" and len(arguments) == 1 and test.name in _STATES:
        receiver, arguments = arguments[0], []
    if receiver.kind in CONSTANTS and test.name == "equals" and arguments:
        receiver, arguments = arguments[0], [receiver]
    if receiver.kind == "class" or not (subject := namer.noun(receiver)):
        return None
    is_many = subject.startswith("the ") and is_plural(subject.split())
    if len(arguments) == 1 and test.name in _VERBS and (other := namer.noun(arguments[0])):
        if is_many and test.name == "contains":
            return _is(other, holds, f"among {subject}")
        verb, denial = _VERBS[test.name]
        return None if is_many else Clause(subject, verb if holds else denial, other)
    if arguments or any(each.kind == "call" and not each.shown for each in subterms(receiver)):
        return None
    if test.name == "exists":
        return Clause(subject, "exists" if holds else "does not exist")
    if state := _STATES.get(test.name) or _STATES_BY_TYPE.get((namer.type_of(receiver), test.name)):
        return _is(subject, holds, state)
    if test.kind == "call" and not re.match(r"is[A-Z]", test.name):
        return None
    words = in_words(re.sub(r"^is(?=[A-Z])", "", test.name))
    if is_adjective(words) and (receiver == THIS or test.shown):
        return _is(subject, holds, "-".join(words))
    return None
