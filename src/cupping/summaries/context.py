"""Everything that the model is told about one method, as text. Corpora store these records."""

import re
from functools import lru_cache
from typing import NamedTuple

from cupping.java import Method, SourceFile
from cupping.java.doc_comment import first_sentence, parse_doc
from cupping.java.lexing import comments_in, without_comments
from cupping.summaries.digest import digest, tokens
from cupping.summaries.library import Library
from cupping.summaries.neighbours import Match, best_matches
from cupping.summaries.outline import Member, Outline, usable
from cupping.summaries.words import IDENTIFIER, name_stems

NEIGHBOURS_READ = 2  # The network has room for a third, which costs a tenth more time for 0.1 BLEU.
UNNAMED = "?"  # In place of the name, it asks the model for a name rather than a summary.
_SIBLINGS = 3
FILE_METHODS, FILE_METHOD_NAMES = 24, 50


class Neighbour(NamedTuple):
    """A documented method that is like the target, the method being summarized.

    `foreign` lists the stems that its sentence shares with its own code but not with the target's: the model
    should leave them out. `missing` lists the stems of the target's heading that its code lacks: the model
    should add them.
    """

    name: str
    owner: str
    sentence: str
    relation: int
    score: float
    foreign: str
    missing: str


class Context(NamedTuple):
    """Only the paper's models read the last two fields. Sentences are checked against the whole `code`."""

    name: str
    returns: str
    parameters: str
    body: str
    owner: str
    siblings: str
    class_comment: str = ""
    field_comment: str = ""
    parameter_comment: str = ""
    remark: str = ""
    neighbours: tuple[Neighbour, ...] = ()
    code: str = ""
    file_methods: tuple[str, ...] = ()

    def text(self) -> str:
        """All that the `cupping` architecture reads, in one string."""
        return " ".join([*self[:10], *(f"{each.name} {each.sentence}" for each in self.neighbours)])

    def cold(self) -> "Context":
        """The context as it would be in a project with no comments."""
        return self._replace(
            class_comment="", field_comment="", parameter_comment="", remark="", neighbours=()
        )


def gather(
    method: Method, member: Member, file: Outline, library: Library, most: int = NEIGHBOURS_READ
) -> Context:
    """A method's context, with up to `most` neighbours. Its own comment is no part of it."""
    subject = _subject(member)
    return own_code(method, member, method.body)._replace(
        code=without_comments(method.code),
        siblings=" ".join(nearby_names(member, file)),
        class_comment=member.owner.sentence,
        field_comment=_field_comment(member, subject),
        parameter_comment=_parameter_comment(member, subject, file),
        remark=first_remark(member.opening),
        neighbours=tuple(_neighbour(member, match) for match in best_matches(member, file, library, most)),
    )


def own_code(method: Method, member: Member, body: str) -> Context:
    """The part of a context that the method and its class's heading give."""
    marks: list[str] = [mark for mark in ("static", "private") if mark in method.modifiers]
    marks += [annotation.name for annotation in method.annotations if annotation.name == "Test"]
    names = (parameter.name for parameter in member.parameters)
    return Context(
        name=member.name,
        returns=" ".join([*marks, *tokens(member.return_type or "constructor", "<>")]),
        parameters=" , ".join(" ".join(tokens(f"{kind} {name}", "<>")) for kind, name in member.parameters),
        body=digest(without_comments(body), names) if body else "abstract",
        owner=" ".join((member.owner.name, *member.owner.supertypes[:2])),
        siblings="",
    )


def nearby_names(member: Member, file: Outline) -> list[str]:
    """The names of the methods around this one, the nearest first."""
    nearby = file.members[max(member.index - _SIBLINGS, 0) : member.index + _SIBLINGS + 1]
    nearest = sorted(nearby, key=lambda other: abs(other.index - member.index))
    return list(dict.fromkeys(other.name for other in nearest if other.name != member.name))


def first_remark(code: str) -> str:
    """The first line of prose among the code's comments."""
    if "/" not in code:
        return ""
    for comment in comments_in(code.encode(errors="replace")):
        first_line = comment[0].decode().lstrip("/*").partition("\n")[0].partition("*")[0]
        if remark := usable(first_line.strip()):
            return remark
    return ""


def with_file_code(context: Context, source: SourceFile, index: int) -> Context:
    """Add the first identifiers of each of the file's first methods, except the method at `index`."""
    others = (opening for at, opening in enumerate(_openings(source)) if at != index)
    return context._replace(file_methods=tuple(others)[:FILE_METHODS])


@lru_cache(1)
def _openings(source: SourceFile) -> list[str]:
    codes = (without_comments(method.code) for method in source.methods[: FILE_METHODS + 1])
    return [" ".join(IDENTIFIER.findall(code)[:FILE_METHOD_NAMES]) for code in codes]


def _subject(member: Member) -> str:
    """The field that a method is most about: the one its name ends with, else the first that it touches."""
    touched: list[str] = [name for name in IDENTIFIER.findall(member.body) if name in member.owner.fields]
    if not touched:
        return re.sub(r"^(?:get|set|is|has|with|add)(?=[A-Z])", "", member.name)
    return max(touched, key=lambda name: len(member.name_words.intersection(name_stems(name))))


def _field_comment(member: Member, subject: str) -> str:
    _, doc = member.owner.fields.get(subject, ("", None))
    return usable(parse_doc(doc).sentence) if doc else ""


def _parameter_comment(member: Member, subject: str, file: Outline) -> str:
    """How another method's `@param` describes the subject or the first parameter."""
    for name in (subject, *(parameter.name for parameter in member.parameters[:1])):
        for other, text in file.parameter_texts.get(name.lower(), ())[:4]:
            if other.doc != member.doc and (sentence := usable(first_sentence(text))):
                return sentence
    return ""


def _neighbour(target: Member, match: Match) -> Neighbour:
    other = match.member
    return Neighbour(
        other.name,
        other.owner.name,
        other.sentence,
        int(match.relation),
        round(match.score, 3),
        " ".join(sorted((other.sentence_stems & other.code_stems) - target.code_stems)),
        " ".join(sorted(target.heading_stems - other.code_stems)),
    )
