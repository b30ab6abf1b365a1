"""`deep-nesting`: a toy smell with a limit, an exemption, other tools' names and advice of its own."""

from dataclasses import dataclass, field

from cupping.java import Method
from cupping.refactoring.records import Advice
from cupping.smells.checks import Limit
from cupping.smells.smell import Adviser, Smell


@dataclass(frozen=True)
class ReturnEarly(Advice):
    kind: str = field(default="return-early", init=False)
    method: str

    def _words(self):
        return f"Return early from `{self.method}`."


SMELL = Smell(
    name="deep-nesting",
    subjects=(Method,),
    check=Limit("nesting", 2),
    title="is nested deeply",
    rule="## What it finds\n\nMore than two levels.",
    exemption=lambda method: "it is a constructor" if method.is_constructor else None,
    other_names="NestedIfDepth S134",
    adviser=Adviser(lambda method, _: [ReturnEarly(method.name)]),
)
