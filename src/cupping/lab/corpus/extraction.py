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
from cupping.java import SourceFile, decode, load, parse
from cupping.lab.corpus.cleaning import is_good_sentence, is_main_source
from cupping.lab.corpus.duplicates import fingerprint, wording
from cupping.runner.remote_disk import at_home
from cupping.summaries.context import gather, with_file_code
from cupping.summaries.library import Library

# More than the model reads, so that training can hide some.
_NEIGHBOURS_STORED = 8
_MOST_FROM_A_FILE = 80
_MOST_REPEATS = 3


class Extractor:
    """`unreadable` counts the files skipped so far."""

    def __init__(self, folder: Path, encoding: str) -> None:
        self._folder = folder
        self._library = Library(
            ProjectIndex(
                lambda path: parse(decode(at_home(load, path), encoding), path),
                listing=partial(at_home, java_files),
            )
        )
        self._wordings: set[str] = set()
        self._sentences = Counter[str]()
        self.unreadable = 0

    def examples(self) -> Iterator[dict[str, Any]]:
        """Distinct examples, from the packages in a fixed shuffle, so that any first part is varied."""
        files, failures = at_home(find_files, [self._folder])
        self.unreadable += len(failures)
        paths = [Path(file.shown).relative_to(self._folder) for file in files]
        for path in sorted(paths, key=lambda path: zlib.crc32(path.parent.as_posix().encode())):
            if not is_main_source(path.as_posix()):
                continue
            try:
                source = self._library.source(self._folder / path)
            except SourceError:
                self.unreadable += 1
                continue
            for example in islice(self._from_file(source), _MOST_FROM_A_FILE):
                yield example | {"path": path.as_posix()}

    def _from_file(self, source: SourceFile) -> Iterator[dict[str, Any]]:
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
            yield context._asdict() | {
                "line": method.line,
                "sentence": member.sentence,
                "neighbours": [neighbour._asdict() for neighbour in context.neighbours],
                "wording": key,
                "fingerprint": fingerprint(context.code),
            }
