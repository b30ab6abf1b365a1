"""The type parameters that a new method takes over from the old one."""

import re
from collections.abc import Collection, Sequence

from cupping.java.flow.steps import parts_of
from cupping.java.lexing import without_comments
from cupping.java.records import Method

_WORD = re.compile(r"[\w$]+")


class TypeParameters:
    """Those among `words`, and those that their bounds name."""

    def __init__(self, method: Method, words: Collection[str]) -> None:
        listed = method.node.child_by_field_name("type_parameters")
        written = (
            " ".join(without_comments(method.text.of(each)).split())
            for each in (parts_of(listed) if listed else ())
        )
        declared = dict(zip(method.type_parameters, written, strict=True))
        needed = [name for name in declared if name in words]
        for name in needed:
            needed += [
                word for word in _WORD.findall(declared[name]) if word in declared and word not in needed
            ]
        self.names = [name for name in declared if name in needed]
        self.declaration = f"<{', '.join(declared[name] for name in self.names)}>" if needed else ""

    def must_be_given(self, parameter_types: Sequence[str], throws: Sequence[str]) -> bool:
        """Whether the compiler might infer other types than the caller's own."""
        exact = {word for each in parameter_types if "?" not in each for word in _WORD.findall(each)}
        return any(name not in exact or name in throws for name in self.names)
