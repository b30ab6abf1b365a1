"""Builds conditions, simplifies them, and tells when one rules out another.

A literal is a condition with no `and` or `or` in it. A case is a tuple of literals that all hold.
"""

import math
import operator
from collections.abc import Collection, Iterable, Sequence

from cupping.java.behaviour.terms import (
    COMPARISONS,
    CONSTANTS,
    ENUM,
    FALSE,
    FLOATING,
    LITERALS,
    NEVER_NULL,
    NULL,
    OPAQUE,
    TRUE,
    ZERO,
    Term,
    compound,
    subterms,
    value_of,
)

Case = tuple[Term, ...]

_MOST_CASES = 16
_TESTS = {"==": operator.eq, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
_COUNTS = ("length", "size", "remaining")
_MIRRORED = {"==": "==", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


def negated(condition: Term) -> Term:
    kind = condition.kind
    if kind == "not":
        return condition.parts[0]
    if kind in ("and", "or"):
        return compound("or" if kind == "and" else "and", "", tuple(map(negated, condition.parts)))
    if kind in ("true", "false"):
        return FALSE if kind == "true" else TRUE
    return compound("not", "", (condition,))


def all_of(conditions: Iterable[Term]) -> Term:
    return _joined("and", conditions, TRUE, FALSE)


def any_of(conditions: Iterable[Term]) -> Term:
    return _joined("or", conditions, FALSE, TRUE)


def _joined(kind: str, conditions: Iterable[Term], neutral: Term, decisive: Term) -> Term:
    parts: list[Term] = []
    for condition in conditions:
        if condition.kind == decisive.kind:
            return decisive
        if condition.kind != neutral.kind:
            parts += condition.parts if condition.kind == kind else (condition,)
    if len(parts) < 2:
        return parts[0] if parts else neutral
    distinct = dict.fromkeys(parts)
    if any(part.kind == "not" and part.parts[0] in distinct for part in distinct):
        return decisive
    return compound(kind, "", tuple(distinct)) if len(distinct) > 1 else parts[0]


def choice(condition: Term, then: Term, otherwise: Term) -> Term:
    if condition.kind == "true" or then == otherwise:
        return then
    return otherwise if condition.kind == "false" else compound("choice", "", (condition, then, otherwise))


def truth(value: Term) -> Term:
    """A boolean value as a condition."""
    if value.kind != "choice":
        return value
    condition, then, otherwise = value.parts
    return either_way(condition, truth(then), truth(otherwise))


def either_way(condition: Term, then: Term, otherwise: Term) -> Term:
    """The condition `condition ? then : otherwise`."""
    if then == otherwise:
        return then
    if then.kind == "true":
        return any_of((condition, otherwise))
    if otherwise.kind == "true":
        return any_of((negated(condition), then))
    return any_of((all_of((condition, then)), all_of((negated(condition), otherwise))))


def is_null(value: Term) -> Term:
    return compared("==", value, NULL)


def compared(sign: str, left: Term, right: Term, floating: bool = False) -> Term:
    """A comparison in its one form: a constant stands on the right, and only floats have `<=` and `>=`."""
    if sign == "!=":
        return negated(compared("==", left, right, floating))
    if not floating:
        left, right = _cancelled(left), _cancelled(right)
    if (left.kind in CONSTANTS and right.kind not in CONSTANTS) or left.kind == "null":
        sign, left, right = _MIRRORED[sign], right, left
    if left.kind == "choice":
        condition, *values = left.parts
        return either_way(condition, *(compared(sign, value, right, floating) for value in values))
    if left.kind == right.kind == "number":
        return TRUE if _TESTS[sign](value_of(left), value_of(right)) else FALSE
    if sign == "==":
        return _equality(left, right)
    if not floating and sign in ("<=", ">="):
        return negated(compared(">" if sign == "<=" else "<", left, right))
    if not floating and left == right:
        return FALSE
    if left.kind == "call" and left.name in _COUNTS and (sign, right.name) == ("<", "0"):
        return FALSE
    if left.kind == "size" and right.kind == "number":
        if (sign, right.name) in (("<", "1"), (">", "0")):
            is_empty = compound("==", "", (left, Term("number", "0", shown="0")))
            return is_empty if sign == "<" else negated(is_empty)
        if value_of(right) < 0 or (sign, right.name) == ("<", "0"):
            return FALSE if sign == "<" else TRUE
    return compound(sign, "", (left, right), flags=FLOATING if floating else 0)


def _cancelled(term: Term) -> Term:
    """A sum of integers without what cancels out: `0 + n - n` is 0."""
    if term.kind != "operation" or term.name not in ("+", "-") or len(term.parts) != 2 or term.flags & OPAQUE:
        return term
    left, right = map(_cancelled, term.parts)
    if right[:2] == ZERO[:2]:
        return left
    if term.name == "+":
        return right if left[:2] == ZERO[:2] else term
    return ZERO if left == right else term


def _equality(left: Term, right: Term) -> Term:
    if right.kind in ("true", "false") and left.kind != "null":
        return left if right.kind == "true" else negated(left)
    if right.kind == "null" and left.kind in NEVER_NULL:
        return FALSE
    if left.kind in CONSTANTS and right.kind in CONSTANTS:
        if left[:2] == right[:2]:
            return TRUE
        if _differ(left, right):
            return FALSE
    return compound("==", "", (left, right))


def _differ(one: Term, other: Term) -> bool:
    """Whether two constants certainly have different values."""
    if one[:2] == other[:2]:
        return False
    both_literal = one.kind in LITERALS and other.kind in LITERALS
    return both_literal or NULL in (one, other) or bool(one.flags & other.flags & ENUM)


def excludes(one: Term, other: Term) -> bool:
    """Whether two literals cannot both hold."""
    holds, other_holds = one.kind != "not", other.kind != "not"
    first, second = one if holds else one.parts[0], other if other_holds else other.parts[0]
    if first == second:
        return holds != other_holds
    if first.kind not in COMPARISONS or second.kind not in COMPARISONS:
        return False
    (subject, bound), (other_subject, other_bound), sign = first.parts, second.parts, second.kind
    if subject == other_bound:
        other_subject, other_bound, sign = other_bound, other_subject, _MIRRORED[sign]
    if subject != other_subject:
        return False
    if bound.kind == other_bound.kind == "number":
        limit, other_limit = value_of(bound), value_of(other_bound)
    elif bound[:3] == other_bound[:3]:
        limit = other_limit = 0
    else:
        are_equalities = holds and other_holds and first.kind == sign == "=="
        return are_equalities and {bound.kind, other_bound.kind} <= CONSTANTS and _differ(bound, other_bound)
    # If any value meets both, so does one at a limit or beside it.
    values = [each + step for each in (limit, other_limit) for step in (-1, 0, 1)]
    if (first.flags | second.flags) & FLOATING:
        values += ((limit + other_limit) / 2, math.nan)
    return not any(
        _TESTS[first.kind](value, limit) == holds and _TESTS[sign](value, other_limit) == other_holds
        for value in values
    )


def needs_object(test: Term, literal: Term) -> bool:
    """Whether `test` says that something is null, and `literal` can only hold of an object."""
    if test.kind != "==" or test.parts[1].kind != "null" or literal.size <= test.parts[0].size:
        return False
    subject = test.parts[0]
    if literal.kind == "instanceof":
        return literal.parts[0] == subject
    return any(
        term.kind in ("field", "call", "size", "entry", "element") and term.parts[0] == subject
        for term in subterms(literal)
    )


def decided(condition: Term, known: Collection[Term]) -> Term:
    """The condition, simplified on the assumption that all the `known` conditions hold."""
    kind = condition.kind
    if not known or kind in ("true", "false"):
        return condition
    if condition in known:
        return TRUE
    opposite = negated(condition)
    if opposite in known:
        return FALSE
    if kind in ("and", "or"):
        return (all_of if kind == "and" else any_of)([decided(part, known) for part in condition.parts])
    test = opposite if kind == "not" else condition
    if test.kind in COMPARISONS:
        for fact in known:
            other = fact.parts[0] if fact.kind == "not" else fact
            if other.kind in COMPARISONS and test.parts[0] in other.parts:
                if excludes(fact, condition):
                    return FALSE
                if excludes(fact, opposite):
                    return TRUE
    return condition


def cases_of(conditions: Sequence[Term]) -> list[Case] | None:
    """The ways in which all the conditions can hold, or None if there are too many to list."""
    cases: list[Case] = [()]
    for condition in conditions:
        ways = _ways(condition)
        if ways is None:
            return None
        cases = [both for case in cases for way in ways if (both := _together(case, way)) is not None]
        if len(cases) > _MOST_CASES:
            return None
    return cases


def _ways(condition: Term) -> list[Case] | None:
    if condition.kind == "and":
        return cases_of(condition.parts)
    if condition.kind != "or":
        return [] if condition.kind == "false" else [()] if condition.kind == "true" else [(condition,)]
    ways: list[Case] = []
    for part in condition.parts:
        if (more := _ways(part)) is None:
            return None
        ways += more
    return ways


def _together(case: Case, more: Case) -> Case | None:
    for literal in more:
        if literal not in case:
            if literal.flags & OPAQUE and negated(literal) in case:
                return None
            if not literal.flags & OPAQUE and any(_clash(literal, other) for other in case):
                return None
            case = (*case, literal)
    return case


def _clash(one: Term, other: Term) -> bool:
    if other.flags & OPAQUE:
        return False
    return excludes(one, other) or needs_object(one, other) or needs_object(other, one)


def implies(one: Term, other: Term) -> bool:
    return one == other or excludes(one, negated(other))


def covers(general: Case, special: Case) -> bool:
    """Whether `general` holds whenever `special` does."""
    return all(any(implies(literal, needed) for literal in special) for needed in general)


def simplest(cases: Iterable[Case]) -> list[Case]:
    """The same alternatives in fewer words: `a`, or else `not a and b`, becomes `a` or `b`."""
    found = list(dict.fromkeys(cases))
    if len(found) > _MOST_CASES:
        return found
    for at, case in enumerate(found):
        for literal in case:
            rest = tuple(each for each in found[at] if each != literal)
            without = (*rest, negated(literal))
            is_implied = any(implies(each, literal) for each in rest)
            if is_implied or any(covers(other, without) for other in found if other is not found[at]):
                found[at] = rest
    kept: list[Case] = []
    for case in found:
        if not any(covers(other, case) for other in kept):
            kept = [*(other for other in kept if not covers(case, other)), case]
    return [tuple(each for each in case if not _goes_without_saying(each, case)) for case in kept]


def _goes_without_saying(literal: Term, case: Case) -> bool:
    """Whether the literal is a "not null" that the case implies, as "is empty" does for a string."""
    positive = (other for other in case if other.kind != "not")
    return literal.kind == "not" and any(needs_object(literal.parts[0], other) for other in positive)
