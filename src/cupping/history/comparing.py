"""What one commit did to the methods and types of its files."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from cupping.baseline.entry import Entry
from cupping.baseline.matching import Comparison
from cupping.baseline.shape import bare_code, shape
from cupping.errors import SourceError
from cupping.files import git
from cupping.history.log import Touched, Version
from cupping.history.timeline import Edit, key_of
from cupping.java import Declared, Initializer, Method, SourceFile, Type, decode, parse
from cupping.java.differing import Braced, differing
from cupping.java.lexing import without_comments
from cupping.java.measuring.gauges import code_lines

_VERSIONS_KEPT = 256
_FINAL = re.compile(rb"final\s")
_STATEMENT_ENDS = bytes.maketrans(b"{}", b";;")

_Declarations = dict[str, Declared]


class _Found(NamedTuple):
    """A declaration in one version of a file. `later_path` is that file's path after the commit."""

    path: str
    later_path: str
    key: str
    declaration: Declared
    lives_on: bool = False

    def entry(self) -> Entry:
        declaration = self.declaration
        kind = type(declaration).__name__  # In a smell's place, so that only code of one kind is paired.
        return Entry(
            os.path.normpath(self.later_path), self.key, kind, declaration.name, 0, *shape(declaration)
        )


class Task(NamedTuple):
    """A commit's files, and the paths of those whose edits are wanted."""

    files: list[Touched]
    wanted: tuple[str, ...]


@dataclass(frozen=True)
class Comparing:
    """Gives the edits of each of some commits, in whichever process it falls to."""

    top: str
    encoding: str

    def __call__(self, tasks: list[Task]) -> list[list[Edit]]:
        files = (file for task in tasks for file in task.files if not _is_only_renamed(file))
        names = sorted({version.blob for file in files for version in file if version})
        return self.edits(tasks, dict(zip(names, git.blobs(self.top, names), strict=True)))

    def edits(self, tasks: list[Task], contents: Mapping[str, bytes]) -> list[list[Edit]]:
        """`contents` has each version by the name of its blob."""

        @lru_cache(_VERSIONS_KEPT)
        def read(version: Version) -> Braced:
            try:
                return Braced(decode(contents[version.blob], self.encoding))
            except SourceError:  # It may be from before the file was converted.
                return Braced(contents[version.blob].decode("latin-1"))

        return [_edits(task, read, lambda version: len(contents[version.blob])) for task in tasks]


def _edits(task: Task, read: Callable[[Version], Braced], size: Callable[[Version], int]) -> list[Edit]:
    """A new file's declarations are listed only if some may have come from elsewhere."""
    edits: list[Edit] = []
    left: list[_Found] = []
    arrived: list[_Found] = []
    wanted = set(task.wanted)
    edited = [(old, new) for old, new in task.files if old and new and old.blob != new.blob]
    for old, new in edited:
        if new.path in wanted:
            before, after = _differing_declarations(read(old), read(new))
            left += _leaving(old, new, before, after)
            for key, now in after.items():
                if key not in before:
                    arrived.append(_Found(new.path, new.path, key, now))
                elif (growth := _growth(before[key], now)) is not None:
                    edits.append(Edit(new.path, key, growth))
    added = [new for old, new in task.files if new and not old and new.path in wanted]
    if arrived or added:
        left += _all_in([old for old, new in task.files if old and not new], read)
        for old, new in edited:
            if new.path not in wanted and size(new) < size(old):
                left += _leaving(old, new, *_differing_declarations(read(old), read(new)))
    if left:
        arrived += _all_in(added, read)
    return [*edits, *_followed(left, arrived)]


def _is_only_renamed(file: Touched) -> bool:
    return bool(file.old and file.new and file.old.blob == file.new.blob)


def _leaving(old: Version, new: Version, before: _Declarations, after: _Declarations) -> Iterator[_Found]:
    """Those that are gone, and the methods that have lost most of their code, perhaps to a new one."""
    for key, was in before.items():
        if key not in after or (isinstance(was, Method) and 2 * len(after[key].code) < len(was.code)):
            yield _Found(old.path, new.path, key, was, lives_on=key in after)


def _followed(left: list[_Found], arrived: list[_Found]) -> Iterator[Edit]:
    """Code is followed as a baseline follows it."""
    if not left or not arrived:
        yield from (Edit(each.path, each.key, None, is_new=True) for each in arrived)
        return
    sources = {each.entry(): each for each in left}
    targets = {each.entry(): each for each in arrived}
    by_path: dict[str, list[Entry]] = {entry.path: [] for entry in (*sources, *targets)}
    for entry in targets:
        by_path[entry.path].append(entry)
    comparison = Comparison(sources, by_path)
    for path, entries in by_path.items():
        for entry, origin in zip(entries, comparison.origins(path), strict=True):
            now = targets[entry]
            # The changes of a method say little about a small part of it.
            if not origin or (origin.is_part and 2 * entry.words < origin.entry.words):
                yield Edit(now.path, now.key, None, is_new=True)
                continue
            was = sources[origin.entry]
            growth, is_split = _growth(was.declaration, now.declaration), was.lives_on or origin.is_part
            yield Edit(now.path, now.key, growth, origin=(was.path, was.key), is_split=is_split)


def _differing_declarations(old: Braced, new: Braced) -> tuple[_Declarations, _Declarations]:
    """A type among them lacks the members that have not changed."""
    old_code, new_code = map(without_comments, differing(old, new))
    if old_code.split() == new_code.split():
        return {}, {}
    with suppress(SourceError):
        before, after = parse(old_code), parse(new_code)
        # Initializer blocks go by their number, which is known only in the whole file.
        if not any(type_.block_nodes for type_ in (*before.types, *after.types)):
            return _by_key(before), _by_key(after)
    return _declarations(old), _declarations(new)


def _all_in(versions: list[Version], read: Callable[[Version], Braced]) -> Iterator[_Found]:
    for version in versions:
        yield from (
            _Found(version.path, version.path, *each) for each in _declarations(read(version)).items()
        )


def _declarations(version: Braced) -> _Declarations:
    try:
        return _by_key(parse(version.text, tolerant=True))
    except SourceError:
        return {}


def _by_key(source: SourceFile) -> _Declarations:
    declarations: tuple[Declared, ...] = (
        *source.types,
        *source.methods,
        *source.initializers,
        *source.fields,
    )
    return {key_of(each.signature): each for each in declarations}


def _growth(old: Declared, new: Declared) -> int | None:
    """In lines of code. None if the code is the same."""
    was, now = old.masked, new.masked
    # Most changes add or remove a statement, which is quicker to see.
    if was.count(b";") == now.count(b";") and (old.code == new.code or _essence(old) == _essence(new)):
        return None
    return code_lines(now) - code_lines(was)


def _essence(declaration: Declared) -> object:
    """What is left without layout, comments, annotations, `final`, and the order of a type's members."""
    written = declaration.body if isinstance(declaration, Initializer) else declaration.code
    code = b"".join(_FINAL.sub(b"", bare_code(written)).split())
    if not isinstance(declaration, Type):
        return code
    statements = filter(None, code.translate(_STATEMENT_ENDS).split(b";"))
    return sorted(statements), set(map(_essence, declaration.methods))
