"""One statement about a method."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["throws", "catches", "returns", "changes", "delegates", "status"]


@dataclass(frozen=True, slots=True)
class Fact:
    """`text` is a whole sentence, with code in backticks. `phrase` is its form in a tag, if it has one.

    `subject` is an exception's name, or one of the words that docs/facts.md lists. `when` is the condition,
    if there is one that can be worded. The fact always holds then if it is `certain`, and otherwise may.

    It is `internal` if it is no business of Javadoc's, and `minor` if it is no reason to write a comment.
    """

    kind: Kind
    subject: str
    text: str
    when: str = ""
    certain: bool = True
    phrase: str = ""
    internal: bool = False
    minor: bool = False
