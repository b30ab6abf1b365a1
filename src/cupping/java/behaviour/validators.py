"""The checks and null-safe tests of the JDK, Guava, Commons and Spring, by their qualified names."""

from collections.abc import Callable
from typing import NamedTuple

from cupping.java.behaviour.logic import any_of, compared, is_null, negated, truth
from cupping.java.behaviour.terms import ON_CONTENT, ZERO, Term, compound, size_of

NULL_POINTER = "java.lang.NullPointerException"
OUT_OF_BOUNDS = "java.lang.IndexOutOfBoundsException"
ARGUMENT = "java.lang.IllegalArgumentException"
_STATE = "java.lang.IllegalStateException"


class Check(NamedTuple):
    """`fails` takes the first `arity` arguments. A message may follow them."""

    exception: str
    fails: Callable[..., Term]
    arity: int = 1


def is_empty(value: Term) -> Term:
    return compared("==", size_of(value), ZERO)


def outside(index: Term, size: Term) -> Term:
    return any_of((compared("<", index, ZERO), compared(">=", index, size)))


def _past(index: Term, size: Term) -> Term:
    return any_of((compared("<", index, ZERO), compared(">", index, size)))


def _bad_range(start: Term, end: Term, size: Term) -> Term:
    return any_of((_past(start, end), compared(">", end, size)))


def _is_false(value: Term) -> Term:
    return negated(truth(value))


def _is_blank(value: Term) -> Term:
    return compound("call", "isBlank", (value,), "isBlank", ON_CONTENT)


def _null_or_empty(value: Term) -> Term:
    return any_of((is_null(value), is_empty(value)))


def _null_or_blank(value: Term) -> Term:
    return any_of((is_null(value), _is_blank(value)))


def _opposite(test: Callable[[Term], Term]) -> Callable[[Term], Term]:
    return lambda value: negated(test(value))


_NOT_NULL = Check(NULL_POINTER, is_null)
CHECKS: dict[str, dict[str, list[Check]]] = {
    "java.util.Objects": {
        "requireNonNull": [_NOT_NULL],
        "checkIndex": [Check(OUT_OF_BOUNDS, outside, 2)],
        "checkFromToIndex": [Check(OUT_OF_BOUNDS, _bad_range, 3)],
    },
    "com.google.common.base.Preconditions": {
        "checkNotNull": [_NOT_NULL],
        "checkArgument": [Check(ARGUMENT, _is_false)],
        "checkState": [Check(_STATE, _is_false)],
        "checkElementIndex": [Check(OUT_OF_BOUNDS, outside, 2)],
        "checkPositionIndex": [Check(OUT_OF_BOUNDS, _past, 2)],
        "checkPositionIndexes": [Check(OUT_OF_BOUNDS, _bad_range, 3)],
    },
    "org.apache.commons.lang3.Validate": {
        "notNull": [_NOT_NULL],
        "isTrue": [Check(ARGUMENT, _is_false)],
        "validState": [Check(_STATE, _is_false)],
        "notEmpty": [_NOT_NULL, Check(ARGUMENT, is_empty)],
        "notBlank": [_NOT_NULL, Check(ARGUMENT, _is_blank)],
    },
    "org.apache.commons.lang.Validate": {
        "notNull": [Check(ARGUMENT, is_null)],
        "isTrue": [Check(ARGUMENT, _is_false)],
        "notEmpty": [Check(ARGUMENT, _null_or_empty)],
    },
    "org.springframework.util.Assert": {
        "notNull": [Check(ARGUMENT, is_null)],
        "isNull": [Check(ARGUMENT, _opposite(is_null))],
        "isTrue": [Check(ARGUMENT, _is_false)],
        "state": [Check(_STATE, _is_false)],
        "hasLength": [Check(ARGUMENT, _null_or_empty)],
        "notEmpty": [Check(ARGUMENT, _null_or_empty)],
        "hasText": [Check(ARGUMENT, _null_or_blank)],
    },
}

_EMPTINESS = {"isEmpty": _null_or_empty, "isNotEmpty": _opposite(_null_or_empty)}
_OF_COMMONS = {**_EMPTINESS, "isBlank": _null_or_blank, "isNotBlank": _opposite(_null_or_blank)}
TESTS: dict[str, dict[str, Callable[[Term], Term]]] = {
    "java.util.Objects": {"isNull": is_null, "nonNull": _opposite(is_null)},
    "com.google.common.base.Strings": {"isNullOrEmpty": _null_or_empty},
    "org.apache.commons.lang.StringUtils": _OF_COMMONS,
    "org.apache.commons.lang3.StringUtils": _OF_COMMONS,
    "org.apache.commons.lang3.ArrayUtils": _EMPTINESS,
    "org.apache.commons.collections.CollectionUtils": _EMPTINESS,
    "org.apache.commons.collections4.CollectionUtils": _EMPTINESS,
    "org.springframework.util.CollectionUtils": _EMPTINESS,
    "org.springframework.util.StringUtils": {
        "hasLength": _opposite(_null_or_empty),
        "hasText": _opposite(_null_or_blank),
    },
}
