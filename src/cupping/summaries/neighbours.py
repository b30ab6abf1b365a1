"""Finds the documented methods whose comments best predict a method's own."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Set
from enum import IntEnum
from operator import attrgetter
from typing import NamedTuple

from cupping.java.type_names import simple_type
from cupping.summaries.library import Library
from cupping.summaries.outline import Index, Member, Outline, Owner
from cupping.summaries.words import name_stems

_CALL = re.compile(r"\b(?:(\w+)\s*\.\s*)?(\w+)\s*\(")
# Caps on the candidates from each source keep the work for one method constant.
_NEARBY = 4
_SAME_NAME = 10
_SAME_WORD = 8
_CALLS = 4
_ANCESTORS = 8


class Relation(IntEnum):
    SAME_FILE = 0
    OVERLOAD = 1
    CALLED = 2
    OVERRIDDEN = 3
    INHERITED = 4
    SAME_PACKAGE = 5
    NAMESAKE = 6


_PRIOR = dict(zip(Relation, (0.09, 0.08, -0.04, -0.03, 0.06, 0.06, 0.03), strict=True))


class Match(NamedTuple):
    """`score` estimates the word overlap of the two methods' comments, from 0 to 1."""

    member: Member
    relation: Relation
    score: float


def best_matches(target: Member, file: Outline, library: Library, most: int) -> list[Match]:
    """The likeliest first. The target's own comment, and verbatim copies of it, are never among them."""
    matches = [
        Match(member, relation, _score(target, member, relation))
        for member, relation in _candidates(target, file, library).items()
    ]
    return sorted(matches, key=attrgetter("score"), reverse=True)[:most]


def _candidates(target: Member, file: Outline, library: Library) -> dict[Member, Relation]:
    found: dict[Member, Relation] = {}
    for ancestor_file, ancestor in ancestors(target.owner, file, library):
        for member in _alike(target, ancestor_file.documented, _SAME_WORD // 2):
            if member.owner is ancestor:
                same = member.name == target.name and len(member.parameters) == len(target.parameters)
                found.setdefault(member, Relation.OVERRIDDEN if same else Relation.INHERITED)
    for member in _called(target, file, library):
        found.setdefault(member, Relation.CALLED)
    own = file.documented
    for member in (
        *_alike(target, own, _SAME_WORD, target.index),
        *_near(own.members, target.index, _NEARBY * 2),
    ):
        overload = member.name == target.name and member.owner is target.owner
        found.setdefault(member, Relation.OVERLOAD if overload else Relation.SAME_FILE)
    for member in _alike(target, library.package(file), _SAME_WORD):
        # Skip the package's copy of this file: it is the saved one, and the editor's text may be newer.
        if member.owner.file_name != file.path.name:
            found.setdefault(
                member, Relation.NAMESAKE if member.name == target.name else Relation.SAME_PACKAGE
            )
    return {
        member: relation for member, relation in found.items() if member.doc != target.doc and member.sentence
    }


def ancestors(owner: Owner, file: Outline, library: Library) -> list[tuple[Outline, Owner]]:
    """The supertypes that the library can find, the nearest first."""
    found = [(file, owner)]
    for holder, type_ in found:
        for name in type_.supertypes:
            resolved = library.resolve(holder, name)
            if resolved and resolved not in found and len(found) <= _ANCESTORS:
                found.append(resolved)
    return found[1:]


def _alike(target: Member, index: Index, most: int, place: int | None = None) -> Iterator[Member]:
    """Methods of the same name, then those that share one of the name's three rarest words."""
    sharing = sorted(filter(None, map(index.by_word.get, name_stems(target.name))), key=len)[:3]
    for members, cap in (
        (index.by_name.get(target.name, []), _SAME_NAME),
        *((each, most) for each in sharing),
    ):
        yield from members[:cap] if place is None else _near(members, place, cap)


def _near(members: list[Member], place: int, most: int) -> list[Member]:
    start = bisect_left(members, place, key=attrgetter("index")) - most // 2
    start = max(0, min(start, len(members) - most))
    return members[start : start + most]


def _called(target: Member, file: Outline, library: Library) -> Iterator[Member]:
    variables = {name: kind for kind, name in target.parameters}
    for receiver, name in list(dict.fromkeys(_CALL.findall(target.body)))[:_CALLS]:
        holder: Outline | None = file
        if name == "this":
            name = target.name
        elif receiver not in ("", "this"):
            kind = variables.get(receiver) or target.owner.fields.get(receiver, (receiver,))[0]
            resolved = library.resolve(file, simple_type(kind)) if kind[:1].isupper() else None
            holder = resolved[0] if resolved else None
        if holder:
            yield from _near(holder.documented.by_name.get(name, []), target.index, _CALLS)


def _overlap(left: Set[str], right: Set[str]) -> float:
    shared = len(left & right)
    return shared / (len(left) + len(right) - shared) if shared else 0.0


def _score(target: Member, other: Member, relation: Relation) -> float:
    """The weights are rounded from a least-squares fit to the comments of training projects."""
    name = _overlap(target.name_words, other.name_words)
    body = _overlap(target.identifiers, other.identifiers)
    ours, theirs = name_stems(target.name), name_stems(other.name)
    said = other.sentence_stems
    are_constructors = not target.return_type and not other.return_type
    score = (
        _PRIOR[relation]
        + 0.14 * name
        + 0.17 * body
        + 0.10 * name * body
        + 0.11 * _overlap(target.parameter_words, other.parameter_words)
        + 0.05 * sum((target.parameters == other.parameters, target.return_type == other.return_type))
        + 0.05 * sum((ours[:1] == theirs[:1], ours[-1:] == theirs[-1:], len(ours) == len(theirs)))
        + (0.17 if are_constructors else 0.0)
        + 0.20 * len(said & target.code_stems) / (len(said) or 1)
        - 0.008 * min(len(said), 24)
    )
    if other.owner is target.owner:
        score += 0.07 / abs(target.index - other.index)
    if relation is Relation.CALLED:  # A short method mostly does what the method that it calls does.
        score += 0.33 / (1 + len(target.identifiers)) ** 0.5
    return score
