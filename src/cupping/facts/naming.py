"""Values as a caller would name them. None stands for one that a caller cannot name."""

from cupping.facts.english import code, in_words, is_plural, this_thing, with_article
from cupping.java.behaviour.classes import Member
from cupping.java.behaviour.known_types import CONTAINERS, noun_of
from cupping.java.behaviour.terms import CONSTANTS, CONTAINER, THIS, Term


class Namer:
    """Names values for the callers of one method."""

    def __init__(self, member: Member) -> None:
        self.member = member
        self.this = this_thing(member.owner.type.name)
        self._own = member.owner.type

    def type_of(self, term: Term) -> str:
        """Known only for parameters and the class's own fields."""
        if term.kind == "parameter":
            return self.member.owner.parameter_types(self.member.method)[int(term.name)].name
        found = self.member.owner.field_named(term.name) if self.is_own(term) else None
        return found[1].typed_as(found[0].type).name if found else ""

    def is_own(self, term: Term) -> bool:
        """Whether it is a member of this object or class."""
        return term.kind in ("field", "call") and (
            term.parts[0] == THIS or term.parts[0].name == self._own.signature
        )

    def own_words(self, term: Term) -> list[str]:
        return in_words(term.name) if term.kind == "field" and self.is_own(term) else []

    def noun(self, term: Term) -> str | None:
        """A noun phrase."""
        kind = term.kind
        if kind == "number" and term.shown[-1].isdigit() and not term.shown[0].isalpha():
            return term.shown
        if kind == "this":
            return self.this
        if kind == "empty":
            return f"an empty {'`Optional`' if term.name == 'Optional' else term.name}"
        if kind == "string" and not term.name:
            return "an empty string"
        if kind == "new" and term.shown:
            return f"a new {code(term.shown) if term.shown[0].isupper() else term.shown}"
        if kind == "element":
            whole = self.noun(term.parts[0])
            return whole and f"an element of {whole}"
        if written := code(self.written(term)):
            return written
        if kind == "size":
            return self._size(term.parts[0])
        words = self.own_words(term)
        return f"the {' '.join(words)}" if words else None

    def _size(self, whole: Term) -> str | None:
        if is_plural(words := self.own_words(whole)):
            return f"the number of {' '.join(words)}"
        named = self.noun(whole)
        return named and f"the size of {named}"

    def written(self, term: Term) -> str | None:
        """As code."""
        kind = term.kind
        if kind in CONSTANTS:
            return term.shown.removeprefix(f"{self._own.name}.") or None
        if kind in ("parameter", "this", "class"):
            return term.shown or None
        if kind == "operation":
            operands = [self._operand(part, term) for part in term.parts]
            if not all(operands):
                return None
            return (
                f" {term.name} ".join(map(str, operands))
                if len(operands) > 1
                else f"{term.name}{operands[0]}"
            )
        if kind == "size":
            return self._written_size(term.parts[0])
        if kind not in ("field", "call") or not term.shown:
            return None
        receiver = "" if self.is_own(term) else self._operand(term.parts[0], term)
        arguments = [self.written(part) for part in term.parts[1:]]
        if receiver is None or not all(arguments):
            return None
        member = term.shown if kind == "field" else f"{term.shown}({', '.join(map(str, arguments))})"
        if not receiver and any(member == each.name for each in self.member.method.parameters):
            receiver = "this"
        return f"{receiver}.{member}" if receiver else member

    def _operand(self, part: Term, whole: Term) -> str | None:
        written = self.written(part)
        is_chained = part is whole.parts[0] and {part.name, whole.name} <= {"+", "-"} and len(whole.parts) > 1
        return f"({written})" if written and part.kind == "operation" and not is_chained else written

    def _written_size(self, whole: Term) -> str | None:
        if self.is_own(whole) and (getter := self.member.owner.size_getters.get(whole.name)):
            return f"{getter}()"
        type_, written = self.type_of(whole), self.written(whole)
        if not written or not type_:
            return None
        return written + (
            ".length" if type_.endswith("]") else ".size()" if type_ in CONTAINERS else ".length()"
        )

    def container(self, term: Term) -> str:
        """`list`, `array` and the like, or nothing."""
        return noun_of(self.type_of(term)) or ("collection" if term.flags & CONTAINER else "")


def instance(type_name: str) -> str:
    return with_article(f"`{type_name}`")
