"""The kinds of advice. Each has a `kind`, and a `text` of one line with names in backticks."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from cupping.terminal import counted

_NAMES_SHOWN = 6


@dataclass(frozen=True)
class Advice(ABC):
    """A kind of advice adds its fields, among them a `kind`, and words itself in `_words`."""

    text: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", self._words())

    @abstractmethod
    def _words(self) -> str: ...


@dataclass(frozen=True)
class Variable:
    type: str
    name: str


@dataclass(frozen=True)
class Extraction(Advice):
    """Whole lines that can become a method, which takes `inputs` and gives back `output`.

    With `declares_output`, the output's declaration is in the range, so the call must declare it. With
    `returns`, every path through the range leaves the method, so the caller returns what the call gives.
    `scratch` are declared before the range, but no value of theirs goes in or out: the new method declares
    its own. `lines` and `cognitive` are the lines of code and the complexity that leave the method.

    Of the kind `extract`, the lines move as they are. Of `extract-adapted`, their jumps must become
    returns, or a flattening must come first. `within` are the steps that the new method needs in its turn.
    """

    kind: Literal["extract", "extract-adapted"]
    line: int
    end_line: int
    inputs: tuple[Variable, ...]
    output: Variable | None
    declares_output: bool
    returns: bool
    scratch: tuple[Variable, ...]
    lines: int
    cognitive: int
    name: str | None = None
    summary: str | None = None
    confidence: float | None = None
    within: "tuple[Extraction | Flattened, ...]" = ()

    def _words(self) -> str:
        taken = counted(self.lines, "line") + (f", complexity {self.cognitive}" if self.cognitive else "")
        named = f" as `{self.name}`" if self.name else ""
        inputs = _listed((variable.name for variable in self.inputs), len(self.inputs)) or "nothing"
        output = f"`{self.output.name}`" if self.output else "nothing"
        out = "out: what the method returns" if self.returns else f"out: {output}"
        if own := [variable.name for variable in self.scratch if variable != self.output]:
            out += f"; declare anew: {_listed(own)}"
        if self.kind == "extract-adapted":
            out += "; `cupping fix` adapts its exits"
        inner = "".join(f" In it: {each.text}" for each in self.within)
        return f"Extract lines {self.line}-{self.end_line}{named} ({taken}); in: {inputs}; {out}.{inner}"


@dataclass(frozen=True)
class Flattened(Advice):
    """The `if` on these lines becomes a guard clause, or merges with the one in it, with this condition."""

    kind: Literal["guard", "merge"]
    line: int
    end_line: int
    condition: str

    def _words(self) -> str:
        action = "Make a guard clause of the `if`" if self.kind == "guard" else "Merge the two `if`s"
        return f"{action} on lines {self.line}-{self.end_line}: `if ({self.condition})`."


@dataclass(frozen=True)
class Member:
    name: str
    line: int


@dataclass(frozen=True)
class MemberGroup(Advice):
    """Methods and fields that use each other more than the rest of their class. `lines` counts their code."""

    kind: Literal["move-members"] = field(default="move-members", init=False)
    methods: tuple[Member, ...]
    fields: tuple[Member, ...]
    lines: int

    def _words(self) -> str:
        methods = _listed((method.name for method in self.methods), len(self.methods))
        fields = _listed((each.name for each in self.fields), len(self.fields))
        size = f"{counted(len(self.methods), 'method')}, {counted(self.lines, 'line')}"
        state = f", with the {'field' if len(self.fields) == 1 else 'fields'} {fields}" if fields else ""
        return f"Move these to a class of their own ({size}): {methods}{state}."


@dataclass(frozen=True)
class ParameterGroup(Advice):
    """Parameters that `count` other methods also take, by name and type. `elsewhere` names the first few."""

    kind: Literal["group-parameters"] = field(default="group-parameters", init=False)
    parameters: tuple[Variable, ...]
    count: int
    elsewhere: tuple[str, ...]

    def _words(self) -> str:
        names = _listed((parameter.name for parameter in self.parameters), len(self.parameters))
        others = counted(self.count, "other method")
        such = ", such as" if self.count > len(self.elsewhere) else ":"
        where = f"{others}{such} {_listed(self.elsewhere)}"
        return f"Make one type of {names}, which also travel together in {where}."


@dataclass(frozen=True)
class TagFix(Advice):
    """The Javadoc `tag` on `line` is to be removed, or to become `replacement`.

    `untagged` has the parameters that have no tag, and that no other fix gives one.
    """

    kind: Literal["fix-tag"] = field(default="fix-tag", init=False)
    line: int
    tag: str
    replacement: str | None
    untagged: tuple[str, ...] = ()

    def _words(self) -> str:
        if self.replacement:
            return f"Change `{self.tag}` on line {self.line} to `{self.replacement}`, if its text holds."
        if self.untagged:
            return f"Remove `{self.tag}` on line {self.line}, or use it for {_listed(self.untagged)}."
        return f"Remove `{self.tag}` on line {self.line}."


def _listed(names: Iterable[str], most: int = _NAMES_SHOWN) -> str:
    different = list(dict.fromkeys(names))
    shown = ", ".join(f"`{name}`" for name in different[:most])
    return f"{shown} and {len(different) - most} more" if len(different) > most else shown
