"""What a file offers as context, in plain values that outlive its syntax tree."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cupping.java import Method, SourceFile, Type
from cupping.java.doc_comment import DocComment, first_sentence, parse_doc
from cupping.java.lexing import without_comments
from cupping.java.records import Parameter
from cupping.java.type_names import simple_type
from cupping.summaries.words import IDENTIFIER, name_stems, stems

Trust = Callable[[Method], bool]
TypeTrust = Callable[[Type], bool]

_BODY_CHARACTERS = 1500
_LONGEST_SENTENCE = 200
_NOT_PROSE = re.compile(r"TODO|FIXME|XXX|\{@|[Aa]uto-?generated|DOCUMENT ME|non-Javadoc|[;{}]$")


def usable(sentence: str) -> str:
    """The sentence if it is English prose that could teach the model something, else nothing."""
    fit = " " in sentence and sentence.isascii() and not _NOT_PROSE.search(sentence)
    return sentence[:_LONGEST_SENTENCE] if fit else ""


@dataclass(frozen=True, eq=False)
class Owner:
    """A type. `fields` maps each field's name to its type and its doc comment."""

    name: str
    file_name: str
    supertypes: tuple[str, ...]
    doc: str | None
    fields: dict[str, tuple[str, str | None]]

    @cached_property
    def sentence(self) -> str:
        return usable(parse_doc(self.doc).sentence) if self.doc else ""


@dataclass(frozen=True, eq=False)
class Member:
    """A method. `index` is its place in the file, and `opening` the start of its body."""

    index: int
    name: str
    owner: Owner
    parameters: tuple[Parameter, ...]
    return_type: str
    opening: str
    doc: str | None
    is_private: bool

    @cached_property
    def comment(self) -> DocComment | None:
        return parse_doc(self.doc) if self.doc else None

    @cached_property
    def sentence(self) -> str:
        """The first sentence, or else the `@return` text worded as one."""
        if not self.comment:
            return ""
        returned = (
            f"Returns {first_sentence(tag.text)}" for tag in self.comment.tags if tag.name == "return"
        )
        return usable(self.comment.sentence or next(returned, "").strip())

    @cached_property
    def body(self) -> str:
        return without_comments(self.opening)

    @cached_property
    def name_words(self) -> frozenset[str]:
        return frozenset(name_stems(self.name))

    @cached_property
    def parameter_words(self) -> frozenset[str]:
        return frozenset(part for parameter in self.parameters for part in parameter)

    @cached_property
    def identifiers(self) -> frozenset[str]:
        return frozenset(IDENTIFIER.findall(self.body))

    @cached_property
    def heading_stems(self) -> set[str]:
        return stems(" ".join((self.name, self.owner.name, self.return_type, *self.parameter_words)))

    @cached_property
    def code_stems(self) -> set[str]:
        return self.heading_stems.union(*map(name_stems, self.identifiers))

    @cached_property
    def sentence_stems(self) -> set[str]:
        return stems(self.sentence)


class Index:
    """Documented methods, found by name or by a word of the name."""

    def __init__(self, members: list[Member]) -> None:
        self.members = members
        self.by_name: dict[str, list[Member]] = {}
        self.by_word: dict[str, list[Member]] = {}
        for member in members:
            self.by_name.setdefault(member.name, []).append(member)
            for word in member.name_words:
                self.by_word.setdefault(word, []).append(member)


@dataclass(frozen=True, eq=False)
class Outline:
    """`members` stands in the order of `SourceFile.methods`."""

    path: Path
    package: str
    imports: tuple[str, ...]
    owners: dict[str, Owner]
    members: tuple[Member, ...]

    def named(self, name: str) -> list[Member]:
        """Its methods of that name, documented or not."""
        return self._by_name.get(name, [])

    @cached_property
    def _by_name(self) -> dict[str, list[Member]]:
        by_name: dict[str, list[Member]] = {}
        for member in self.members:
            by_name.setdefault(member.name, []).append(member)
        return by_name

    @cached_property
    def documented(self) -> Index:
        return Index([member for member in self.members if member.doc])

    @cached_property
    def parameter_texts(self) -> dict[str, list[tuple[Member, str]]]:
        """Each `@param` description and its method, by the parameter's name in lower case."""
        texts: dict[str, list[tuple[Member, str]]] = {}
        for member in self.documented.members:
            for tag in member.comment.tags if member.comment else ():
                if tag.name == "param" and tag.text:
                    texts.setdefault(tag.subject.lower(), []).append((member, tag.text))
        return texts


def outline(source: SourceFile, trusts: Trust | None = None, trusts_type: TypeTrust | None = None) -> Outline:
    """Outline a file. A comment that `trusts` or `trusts_type` rejects is left out."""
    owners = {type_: _owner(type_, source, trusts_type) for type_ in source.types}
    members = tuple(
        Member(
            index,
            method.name,
            owners[method.owner],
            method.parameters,
            method.return_type,
            method.body[:_BODY_CHARACTERS],
            method.doc if method.doc and (not trusts or trusts(method)) else None,
            b"private" in source.text.code[slice(*method.before_name)].split(),
        )
        for index, method in enumerate(source.methods)
    )
    named = {type_.name: owners[type_] for type_ in reversed(source.types) if type_.name}
    return Outline(source.path, source.package, source.imports, named, members)


def _owner(type_: Type, source: SourceFile, trusts: TypeTrust | None) -> Owner:
    supertypes = tuple(map(simple_type, type_.supertypes))
    name = type_.name or (supertypes[0] if supertypes else source.path.stem)
    fields = {field.name: (field.type, field.doc) for field in type_.fields}
    doc = type_.doc if not trusts or trusts(type_) else None
    return Owner(name, source.path.name, supertypes, doc, fields)
