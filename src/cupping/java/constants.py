"""Works out the strings in an annotation's arguments, where constants may stand for them."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from cupping.java.lexing import without_comments
from cupping.java.records import Field, SourceFile, Type
from cupping.java.type_names import erased

# Given a package and the name of a top-level type, the file that declares it.
FindFile = Callable[[str, str], SourceFile | None]

_TOKEN = re.compile(r'"((?:[^"\\]|\\.)*+)"|([\w$.]++)(?!\s*+=)|,')
_QUALIFIED = re.compile(r"(?P<package>(?:[a-z][\w$]*+\.)*+)(?P<types>.*)")
_UNKNOWN = "?"
_DEEPEST = 16
_LONGEST = 1000


class Constants:
    """A name is looked up in the types around it, their direct supertypes, and the file's imports."""

    def __init__(self, find_file: FindFile) -> None:
        self._find_file = cache(find_file)
        self._fields = cache(lambda type_: {field.name: field for field in type_.fields})
        self._values: dict[Field, str] = {}

    def strings(self, code: str, scope: Type, source: SourceFile, depth: int = 0) -> list[str]:
        """Each value of `(A)` or `({"a", B + "c"})`. What cannot be worked out becomes a question mark."""
        values = [""]
        for token in _TOKEN.finditer(without_comments(code)):
            literal, name = token.groups()
            if token[0] == ",":
                values.append("")
            else:
                values[-1] += self._value(name, scope, source, depth) if name else literal
        return values

    def _value(self, name: str, scope: Type, source: SourceFile, depth: int) -> str:
        qualifier, _, member = name.rpartition(".")
        holders = self._named(qualifier, source) if qualifier else self._in_scope(member, scope, source)
        for holder, file in holders:
            if field := self._fields(holder).get(member):
                if field not in self._values and depth < _DEEPEST:
                    self._values[field] = _UNKNOWN  # In case it refers to itself.
                    self._values[field] = self.strings(field.value, holder, file, depth + 1)[0][:_LONGEST]
                return self._values.get(field, _UNKNOWN)
        return _UNKNOWN

    def _in_scope(self, member: str, scope: Type, source: SourceFile) -> Iterator[tuple[Type, SourceFile]]:
        """The types that a field with no qualifier may belong to, the nearest first."""
        around: Type | None = scope
        while around:
            yield around, source
            for supertype in around.supertypes:
                yield from self._named(erased(supertype), source)
            around = around.outer
        for last in (f".{member}", ".*"):
            for name in source.static_imports:
                if name.endswith(last):
                    yield from self._named(name.removesuffix(last), source)

    def _named(self, name: str, source: SourceFile) -> Iterator[tuple[Type, SourceFile]]:
        """The type that a name means in a file, with the file that declares it."""
        first, simple = name.partition(".")[0], name.rpartition(".")[2]
        for file in self._files_of(name, source) if first not in source.types_by_name else [source]:
            if file and simple in file.types_by_name:
                yield file.types_by_name[simple], file
                return

    def _files_of(self, name: str, source: SourceFile) -> Iterator[SourceFile | None]:
        first = name.partition(".")[0]
        imported = [each for each in source.imports if each.endswith(f".{first}")]
        starred = [each.removesuffix("*") + first for each in source.imports if each.endswith("*")]
        in_package = f"{source.package}.{first}".removeprefix(".")
        for qualified in [name] if first.islower() else imported or [in_package, *starred]:
            if parts := _QUALIFIED.match(qualified):
                yield self._find_file(parts["package"].removesuffix("."), parts["types"].partition(".")[0])
