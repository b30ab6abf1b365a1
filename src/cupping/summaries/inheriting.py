"""The methods that a method overrides, in its own file or in others."""

from collections.abc import Iterator

from cupping.java import Method
from cupping.java.doc_comment import own_sentence
from cupping.java.type_names import parameter_types
from cupping.summaries.library import Library
from cupping.summaries.neighbours import ancestors
from cupping.summaries.outline import Member, Outline


def overridden(method: Method, member: Member, file: Outline, library: Library) -> Iterator[Member]:
    """The nearest first, whether or not `@Override` is written."""
    if method.is_constructor or method.modifiers & {"static", "private"} or not member.owner.supertypes:
        return
    for holder, owner in ancestors(member.owner, file, library):
        namesakes = [
            other for other in holder.named(member.name) if other.owner is owner and not other.is_private
        ]
        exact = [other for other in namesakes if _types(other) == _types(member)]
        generic = [other for other in namesakes if _fits_type_variables(member, other)]
        # Where several generic methods would fit, the source does not say which it is.
        yield from exact or (generic if len(generic) == 1 else ())


def inherited_sentence(method: Method, member: Member, file: Outline, library: Library) -> str:
    """The first sentence of the nearest overridden method that has one, or nothing."""
    sentences = (own_sentence(other.doc) for other in overridden(method, member, file, library))
    return next(filter(None, sentences), "")


def _types(member: Member) -> list[str]:
    return [name.rpartition(".")[2] for name in parameter_types(member.parameters, {})]


def _fits_type_variables(member: Member, inherited: Member) -> bool:
    """A supertype's type variable stands for any type."""
    return len(member.parameters) == len(inherited.parameters) and all(
        ours == theirs or (theirs.isupper() and len(theirs) <= 2 and not ours.islower())
        for ours, theirs in zip(_types(member), _types(inherited), strict=True)
    )
