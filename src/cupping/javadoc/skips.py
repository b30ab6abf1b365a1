"""Why `doc` leaves a method alone."""

from collections.abc import Iterable
from enum import StrEnum

from cupping.errors import CuppingError


class Skip(StrEnum):
    """In the order in which they are asked. Those from `UNSURE` on need the model's sentence."""

    DOCUMENTED = "documented"
    LOCAL = "local"
    PRIVATE = "private"
    GENERATED = "generated"
    TESTS = "tests"
    OVERRIDES = "overrides"
    STUBS = "stubs"
    NO_ROOM = "no-room"
    COMMENTED = "commented"
    UNSURE = "unsure"
    RESTATEMENTS = "restatements"
    DOUBTFUL = "doubtful"


REASONS = {
    Skip.DOCUMENTED: "it has a doc comment",
    Skip.LOCAL: "its class is local or anonymous, and Javadoc does not show it",
    Skip.PRIVATE: "it is neither public nor protected, or its class is private",
    Skip.GENERATED: "it is generated",
    Skip.TESTS: "it is test code",
    Skip.OVERRIDES: "it overrides a method, whose comment it inherits",
    Skip.STUBS: "it is empty or only throws, so its name promises what it does not do",
    Skip.NO_ROOM: "it follows other code on its line, or has a doc comment where javac does not look for one",
    Skip.COMMENTED: "an ordinary comment stands right above it",
    Skip.UNSURE: "no sentence about it is likely enough to be true",
    Skip.RESTATEMENTS: "a comment would add nothing to the signature",
    Skip.DOUBTFUL: "the sentence may be false",
}
INCLUDABLE = tuple(
    skip for skip in Skip if skip not in (Skip.DOCUMENTED, Skip.LOCAL, Skip.NO_ROOM, Skip.UNSURE)
)


def included(names: str | Iterable[str]) -> frozenset[Skip]:
    """The skips that `--include` names, in a list or with commas between them."""
    text = names if isinstance(names, str) else ",".join(names)
    found: set[Skip] = set()
    for name in text.lower().replace(",", " ").split():
        if name != "all" and name not in INCLUDABLE:
            raise CuppingError(f"cannot include `{name}`; give all, or any of: {', '.join(INCLUDABLE)}")
        found.update(INCLUDABLE if name == "all" else [Skip(name)])
    return frozenset(found)
