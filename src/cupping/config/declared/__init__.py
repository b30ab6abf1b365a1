"""The Java version and encoding that a project's build file states plainly. Nothing is run or downloaded."""

import os
from pathlib import Path

from cupping.config.settings_file import Section, known_encoding, known_release
from cupping.errors import CuppingError

_POM = "pom.xml"
_GRADLE_FILES = ("build.gradle.kts", "build.gradle")
# ASCII is read as UTF-8, so that a stray accent in a comment is no error. Python knows Java's windows-31j as
# cp932.
_CODECS = {"us-ascii": "utf-8", "ascii": "utf-8", "windows-31j": "cp932"}


class BuildFiles:
    """Reads each build file once, so make a new one to notice changes."""

    def __init__(self) -> None:
        self._by_folder: dict[str, Section] = {}

    def declared(self, folder: str) -> Section:
        """What the nearest build file above a folder says. A value that makes no sense is left out."""
        passed = []
        while folder not in self._by_folder:
            passed.append(folder)
            parent = os.path.dirname(folder)
            if (found := _declared_in(folder)) or parent == folder:
                self._by_folder[folder] = found or Section()
            else:
                folder = parent
        self._by_folder.update(dict.fromkeys(passed, self._by_folder[folder]))
        return self._by_folder[folder]


def _declared_in(folder: str) -> Section | None:
    names = [name for name in (_POM, *_GRADLE_FILES) if os.path.isfile(os.path.join(folder, name))]
    if not names:
        return None
    from cupping.config.declared import gradle, maven

    stated = [(maven if name == _POM else gradle).stated(Path(folder, name)) for name in names]
    releases = [release for each in stated if (release := _release(each.java))]
    encodings = [encoding for each in stated if (encoding := _encoding(each.encoding))]
    return Section(java=min(releases, default=None), encoding=next(iter(encodings), None))


def _release(stated: str) -> int | None:
    try:
        return known_release(stated)
    except CuppingError:
        return None


def _encoding(stated: str) -> str | None:
    try:
        return known_encoding(_CODECS.get(stated.lower(), stated))
    except CuppingError:
        return None
