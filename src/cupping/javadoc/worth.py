"""Whether a method's facts are reason enough to write its comment."""

from collections.abc import Sequence

from cupping.facts import Fact
from cupping.java import Method
from cupping.javadoc.exceptions import declared_exceptions

# Minor facts count only from this many lines on. In a shorter method, a reader sees them at a glance.
_LONG_ENOUGH = 4
_NEVER_ENOUGH = ("not-null", "new", "deprecated", "constant", "empty")


def has_telling_fact(method: Method, facts: Sequence[Fact]) -> bool:
    is_long = method.end.line - method.line + 1 >= _LONG_ENOUGH
    declared = declared_exceptions(method)
    return any(
        not fact.minor or (is_long and fact.subject not in _NEVER_ENOUGH)
        for fact in facts
        # The signature has told of a declared exception, unless there is more to say.
        if not (fact.subject in declared and (fact.minor or fact.when.endswith(" fails")))
    )
