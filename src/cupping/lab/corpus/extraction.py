"""The examples of one project."""

import zlib
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from cupping.errors import SourceError
from cupping.files.discovery import find_files
from cupping.index import ProjectIndex, java_files
from cupping.java import Method, SourceFile, decode, load, parse
from cupping.java.lexing import without_comments
from cupping.lab.corpus.cleaning import is_good_sentence, is_like_a_helper, is_main_source
from cupping.lab.corpus.duplicates import fingerprint, wording
from cupping.runner.remote_disk import on_client
from cupping.summaries.context import Context, gather, with_file_code
from cupping.summaries.library import Library
from cupping.summaries.naming import naming_context

# More than the model reads, so that training can hide some.
_NEIGHBOURS_STORED = 8
_MOST_FROM_A_FILE = 80
_MOST_REPEATS = 3


class Extractor:
    """Gathers distinct examples of both tasks: up to `most` summaries, and half as many names."""

    def __init__(self, folder: Path, encoding: str, most: int) -> None:
        self._folder, self._most = folder, most
        self._library = Library(
            ProjectIndex(
                lambda path: parse(decode(on_client(load, path), encoding), path),
                listing=partial(on_client, java_files),
            )
        )
        self._wordings: set[str] = set()
        self._sentences = Counter[str]()
        self._names = Counter[str]()
        self.unreadable = 0

    def examples(self) -> list[dict[str, Any]]:
        summaries: list[dict[str, Any]] = []
        names: list[dict[str, Any]] = []
        tasks = ((summaries, self._most, self._summaries_in), (names, self._most // 2, self._names_in))
        for path, source in self._sources():
            for rows, most, examples_in in tasks:
                room = min(most - len(rows), _MOST_FROM_A_FILE)
                rows += (row | {"path": path.as_posix()} for row in islice(examples_in(source), room))
            if all(len(rows) == most for rows, most, _ in tasks):
                break
        return summaries + names if summaries else []

    def _sources(self) -> Iterator[tuple[Path, SourceFile]]:
        """Main sources, with the packages shuffled in a fixed way, so that stopping early still gives a
        varied sample.
        """
        files, failures = on_client(find_files, [self._folder])
        self.unreadable += len(failures)
        paths = [Path(file.shown).relative_to(self._folder) for file in files]
        for path in sorted(paths, key=lambda path: zlib.crc32(path.parent.as_posix().encode())):
            if is_main_source(path.as_posix()):
                try:
                    yield path, self._library.source(self._folder / path)
                except SourceError:
                    self.unreadable += 1

    def _summaries_in(self, source: SourceFile) -> Iterator[dict[str, Any]]:
        if not any(method.doc_span for method in source.methods):
            return
        file = self._library.outline(source)
        for method, member in zip(source.methods, file.members, strict=True):
            if not (member.comment and member.comment.description and is_good_sentence(member.sentence)):
                continue
            key = wording(member.name, member.sentence)
            if key in self._wordings or self._sentences[member.sentence] >= _MOST_REPEATS or method.generated:
                continue
            self._wordings.add(key)
            self._sentences[member.sentence] += 1
            context = gather(method, member, file, self._library, _NEIGHBOURS_STORED)
            context = with_file_code(context, source, member.index)
            yield _row(method, context, member.sentence, key, context.code)

    def _names_in(self, source: SourceFile) -> Iterator[dict[str, Any]]:
        for index, method in enumerate(source.methods):
            if is_like_a_helper(method) and self._names[method.name] < _MOST_REPEATS:
                self._names[method.name] += 1
                file = self._library.outline(source)
                context = naming_context(source, method, file.members[index], file)
                key = wording(method.name, context.body)
                yield _row(method, context, method.name, key, without_comments(method.code))


def _row(method: Method, context: Context, answer: str, key: str, code: str) -> dict[str, Any]:
    return context._asdict() | {
        "line": method.line,
        "sentence": answer,
        "neighbours": [neighbour._asdict() for neighbour in context.neighbours],
        "wording": key,
        "fingerprint": fingerprint(code),
    }
