"""One statement about a method."""

from typing import Literal, NamedTuple

Kind = Literal["throws", "returns", "changes", "delegates", "status"]


class Fact(NamedTuple):
    """`text` is a whole sentence, with code in backticks. `phrase` is the same as it would follow a tag.

    `subject` is an exception's name, or one of the words that docs/facts.md lists. `when` is the condition,
    if there is one that can be worded. The fact always holds then if it is `certain`, and otherwise may.

    It is `internal` if it names something private, and `minor` if it is no reason to write a comment.
    """

    kind: Kind
    subject: str
    text: str
    when: str = ""
    certain: bool = True
    phrase: str = ""
    internal: bool = False
    minor: bool = False

    def as_json(self) -> dict[str, str | bool]:
        return {name: getattr(self, name) for name in ("kind", "subject", "when", "certain", "text")}
