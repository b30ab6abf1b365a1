"""The project's classes, and what the names in their code stand for."""

import os
import re
from collections.abc import Callable, Hashable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cupping.errors import SourceError
from cupping.java.behaviour import known_types, validators
from cupping.java.lazy import lazy
from cupping.java.records import Field, Method, SourceFile, Type, declared_name
from cupping.java.type_names import erased

Read = Callable[[Path], SourceFile]
Listing = Callable[[Path, Path], dict[str, Path]]
_Value = TypeVar("_Value")

_MOST_ANCESTORS = 64
_KNOWN = {*known_types.PARENTS, *validators.CHECKS, *validators.TESTS}
_GETTER = re.compile(rb"\{\s*return\s+(?:this\.)?([\w$]+)\s*;\s*\}")
_SIZE_GETTER = re.compile(rb"\{\s*return\s+(?:this\.)?([\w$]+)\.(?:size|length)(?:\(\))?\s*;\s*\}")


class Project:
    """Reads files when a name leads to them. `consulted` gathers the folders that were looked into."""

    def __init__(self, read: Read | None, listing: Listing | None, other_root: Path | None = None) -> None:
        self._read, self._listing, self.other_root = read, listing, other_root
        self.files: dict[Path, File | None] = {}
        self._folders: dict[Path, dict[str, Path]] = {}
        self.consulted: set[Path] = set()

    def recall(self, memo: dict[Any, Any], key: Hashable, find: Callable[[], _Value]) -> _Value:
        """`find()`, worked out once. The folders that it consulted count as consulted every time."""
        if key not in memo:
            outer, self.consulted = self.consulted, set()
            try:
                memo[key] = find(), self.consulted
            finally:
                self.consulted = outer
        value: _Value
        value, folders = memo[key]
        self.consulted |= folders
        return value

    def file_in(self, folder: Path, root: Path, stem: str) -> "File | None":
        if not self._read or not self._listing:
            return None
        self.consulted.add(folder)
        if folder not in self._folders:
            self._folders[folder] = self._listing(folder, root)
        if not (path := self._folders[folder].get(stem)):
            return None
        if path not in self.files:
            try:
                self.files[path] = File(self._read(path), self)
            except SourceError:
                self.files[path] = None  # Its fault is reported when it is asked for itself.
        return self.files[path]


class File:
    def __init__(self, source: SourceFile, project: Project) -> None:
        self.source, self.project = source, project
        self.classes: dict[Type, Class] = {}
        for type_ in source.types:
            self.classes[type_] = Class(type_, self, self.classes[type_.outer] if type_.outer else None)
        self.top = {type_.name: self.classes[type_] for type_ in source.types if not type_.outer}
        self.imported = {name.rpartition(".")[2]: name for name in source.imports}
        self.starred = [name[:-2] for name in source.imports if name.endswith(".*")]

    @lazy
    def method_at(self) -> dict[int, Method]:
        return {method.node.start_byte: method for method in self.source.methods}

    @lazy
    def static_imports(self) -> list[tuple[str, str]]:
        """Pairs of a class and a member, which may be `*`."""
        return [
            declared_name(node, self.source.text).rpartition(".")[::2]
            for node in self.source.root.children
            if node.type == "import_declaration" and node.children[1].type == "static"
        ]

    @lazy
    def _folder(self) -> Path:
        return Path(os.path.abspath(self.source.path)).parent  # noqa: PTH100 - a link may leave the root

    @lazy
    def root(self) -> Path | None:
        package = tuple(self.source.package.split("."))
        return (
            self._folder.parents[len(package) - 1] if self._folder.parts[-len(package) :] == package else None
        )

    def in_package(self, package: str, name: str) -> "Class | None":
        is_own = package == self.source.package
        if is_own and name in self.top:
            return self.top[name]
        if package.startswith("java.") and not self.source.package.startswith("java."):
            return None
        roots = filter(None, (None if is_own else self.root, self.project.other_root))
        places = [(self._folder, self._folder)] if is_own else []
        for folder, root in (*places, *((root.joinpath(*package.split(".")), root) for root in roots)):
            file = self.project.file_in(folder, root, name)
            if file and file.source.package == package:
                return file.top.get(name)
        return None

    def qualified(self, name: str) -> "Class | str":
        """The class with a qualified name, or the name again if the project lacks it."""
        parts = name.split(".")
        at = next((at for at, part in enumerate(parts) if part[:1].isupper()), len(parts) - 1)
        found = self.in_package(".".join(parts[:at]), parts[at]) if at else None
        for part in parts[at + 1 :]:
            found = found and found.nested(part)
        return found or name


class Typed(NamedTuple):
    """An erased type as it is written, and the class in whose code it stands."""

    name: str
    written_in: "Class | None" = None

    @property
    def resolved(self) -> "Class | str":
        if not self.written_in or self.name in known_types.PRIMITIVES or self.name.endswith("]"):
            return self.name
        return self.written_in.type_named(self.name)

    @property
    def outside_name(self) -> str:
        """The simple name of a type from outside the project, and empty for one of its own."""
        found = self.resolved
        return found.rpartition(".")[2] if isinstance(found, str) else ""


UNTYPED = Typed("")


class Member(NamedTuple):
    method: Method
    owner: "Class"

    @property
    def is_static(self) -> bool:
        return "static" in self.method.modifiers

    @property
    def is_visible(self) -> bool:
        return self.owner.shows(self.method)

    @property
    def is_overridable(self) -> bool:
        method = self.method
        is_bound = method.is_constructor or method.modifiers & {"static", "private", "final"}
        return not is_bound and not self.owner.is_final


class Class:
    """A type of the project."""

    def __init__(self, type_: Type, file: File, outer: "Class | None") -> None:
        self.type, self.file, self.outer = type_, file, outer
        self.memo: dict[Hashable, Any] = {}

    def recall(self, key: Hashable, find: Callable[[], _Value]) -> _Value:
        return self.file.project.recall(self.memo, key, find)

    @lazy
    def typed(self) -> Typed:
        return Typed(self.type.name or "<anonymous>", self)

    def typed_as(self, written: str) -> Typed:
        return Typed(erased(written), self)

    def enclosing(self) -> Iterator["Class"]:
        """Itself, and then the classes around it."""
        scope: Class | None = self
        while scope:
            yield scope
            scope = scope.outer

    def nested(self, name: str) -> "Class | None":
        inner = self.type.inner.get(name)
        return self.file.classes[inner] if inner else None

    def type_named(self, name: str) -> "Class | str":
        """A class of the project, or else a name: qualified, wherever the imports tell the package."""
        return self.recall(("type", name), lambda: self._type_named(name, inherits=True))

    def _type_named(self, name: str, inherits: bool) -> "Class | str":
        if name == self.typed.name:
            return self
        first, *rest = name.split(".")
        if rest and first[:1].islower():
            return self.file.qualified(name)
        found = self._simple_type(first, inherits)
        for part in rest:
            found = f"{found}.{part}" if isinstance(found, str) else found.nested(part) or name
        return found

    def _simple_type(self, name: str, inherits: bool) -> "Class | str":
        file = self.file
        for scope in self.enclosing():
            if found := scope.nested(name):
                return found
        if name in file.imported:
            return file.qualified(file.imported[name])
        if found := file.in_package(file.source.package, name):
            return found
        if name in known_types.JAVA_LANG:
            return f"java.lang.{name}"
        for scope in self.enclosing() if inherits else ():
            for ancestor in scope.lineage():
                if found := ancestor.nested(name):
                    return found
        for package in file.starred:
            imported = file.qualified(f"{package}.{name}")
            if isinstance(imported, Class) or imported in _KNOWN:
                return imported
        return name

    def parents(self) -> list["Class | str"]:
        """Its direct supertypes, the superclass first."""
        return self.recall(
            ("parents",), lambda: [self._type_named(erased(name), False) for name in self.type.supertypes]
        )

    def lineage(self) -> list["Class"]:
        """Itself and its supertypes in the project: classes before interfaces, and the nearest first."""
        return self.recall(("lineage",), self._lineage)

    def _lineage(self) -> list["Class"]:
        found = [self]
        for each in found:
            if len(found) < _MOST_ANCESTORS:
                found += [up for up in each.parents() if isinstance(up, Class) and up not in found]
        return [self, *sorted(found[1:], key=lambda each: each.type.kind == "interface")]

    def outside_parents(self) -> list[str]:
        return [up for each in self.lineage() for up in each.parents() if isinstance(up, str)]

    def methods_named(self, name: str) -> list[Member]:
        """Those that it declares or inherits, without the ones that they override."""
        return self.recall(("methods", name), lambda: self._methods_named(name))

    def _methods_named(self, name: str) -> list[Member]:
        found: dict[tuple[str, ...], Member] = {}
        for owner in self.lineage():
            for method in owner.methods.get(name, ()):
                if owner is self or "private" not in method.modifiers:
                    types = tuple(each.name for each in owner.parameter_types(method))
                    found.setdefault(types, Member(method, owner))
        return list(found.values())

    def parameter_types(self, method: Method) -> list[Typed]:
        if method not in self.memo:
            self.memo[method] = [self.typed_as(each.type) for each in method.parameters]
        types: list[Typed] = self.memo[method]
        return types

    def field_named(self, name: str) -> "tuple[Field, Class] | None":
        if name in self.fields:
            return self.fields[name], self
        return next(((each.fields[name], each) for each in self.lineage() if name in each.fields), None)

    def shows(self, member: Method | Field) -> bool:
        """Whether a caller in another package could name the member."""
        is_open = self.type.kind == "interface" or member.node.type == "enum_constant"
        modifiers = member.modifiers
        return bool(modifiers & {"public", "protected"}) or (is_open and "private" not in modifiers)

    @lazy
    def is_public(self) -> bool:
        outer = self.outer
        if not outer:
            return "public" in self.type.modifiers
        is_open = outer.type.kind == "interface" or bool(self.type.modifiers & {"public", "protected"})
        return is_open and outer.is_public

    @lazy
    def is_final(self) -> bool:
        """Whether no class can extend it."""
        type_ = self.type
        if "final" in type_.modifiers or type_.kind in ("record", "anonymous"):
            return True
        is_closed = type_.kind == "enum" or "private" in type_.modifiers
        is_closed |= bool(type_.constructors) and all("private" in c.modifiers for c in type_.constructors)
        return is_closed and not any(
            erased(name) == type_.name for other in self.file.source.types for name in other.supertypes
        )

    @lazy
    def methods(self) -> dict[str, list[Method]]:
        found: dict[str, list[Method]] = {}
        for method in self.type.methods:
            if not method.is_constructor:
                found.setdefault(method.name, []).append(method)
        return found

    @lazy
    def fields(self) -> dict[str, Field]:
        return {field.name: field for field in self.type.fields}

    @lazy
    def getters(self) -> dict[str, str]:
        """For a field, the public or protected method that does nothing but return it."""
        return self._returning(_GETTER)

    @lazy
    def size_getters(self) -> dict[str, str]:
        """The same for a field's size."""
        return self._returning(_SIZE_GETTER)

    def _returning(self, body: re.Pattern[bytes]) -> dict[str, str]:
        found: dict[str, str] = {}
        for method in self.type.methods:
            getter = body.fullmatch(method.masked_body)
            if getter and not method.parameters and self.shows(method):
                found.setdefault(getter[1].decode(), method.name)
        return found


def ancestry(exception: Class | str) -> tuple[str, ...]:
    """An exception's qualified name and its superclasses'. It ends in `Throwable` if all are known."""
    names: list[str] = []
    while isinstance(exception, Class) and len(names) < _MOST_ANCESTORS:
        names.append(exception.type.signature)
        exception = next(iter(exception.parents()), "")
    while exception and isinstance(exception, str):
        names.append(exception)
        exception = known_types.PARENTS.get(exception, "")
    return tuple(names)
