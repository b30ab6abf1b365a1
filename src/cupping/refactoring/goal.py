"""What a method must measure to have no finding."""

from collections.abc import Callable
from typing import NamedTuple

from cupping.java import Method

UNLIMITED = 10**9


class Measures(NamedTuple):
    lines: int
    characters: int
    cognitive: int

    @classmethod
    def of(cls, method: Method) -> "Measures":
        return cls(*map(method.gauge.value, cls._fields))


class Goal(NamedTuple):
    """`is_long` says which measures would be a finding, and `is_longish` which would be at least a hint."""

    cognitive: int
    parameters: int
    is_long: Callable[[Measures], bool]
    is_longish: Callable[[Measures], bool]

    def is_met(self, measures: Measures) -> bool:
        return measures.cognitive <= self.cognitive and not self.is_long(measures)


class Goals(NamedTuple):
    host: Goal
    helpers: Goal
