"""The settings of each file: the nearest cupping.toml above it, then the command line."""

import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from cupping.config.settings_file import Section, SettingsFile, known_encoding, known_smells, read_settings
from cupping.java import LATEST_JAVA
from cupping.smells import SMELLS

FILE_NAME = "cupping.toml"


class Settings(NamedTuple):
    """What applies to one file. `limits` holds only those that replace a default."""

    encoding: str
    java: int
    selected: tuple[str, ...]
    limits: Mapping[str, int]
    excluded: bool


class Configuration:
    """Reads each cupping.toml once, so make a new one to notice changes.

    `encoding` and `select` come from the command line, and win over the file. `learned` are the smells of
    `--model`: only if it is given, even empty, is an unknown smell in a file an error.
    """

    def __init__(
        self,
        encoding: str | None = None,
        select: Iterable[str] | None = None,
        learned: Collection[str] | None = None,
    ) -> None:
        self._learned = learned
        self._encoding = None if encoding is None else known_encoding(encoding)
        self._select = None if select is None else known_smells(select, learned or ())
        self._nearest: dict[str, tuple[str, SettingsFile]] = {}
        self._merged: dict[tuple[str, tuple[int, ...], bool], Settings] = {}

    def settings(self, path: str | os.PathLike[str]) -> Settings:
        """A file's settings. It need not exist."""
        return self.at_real_path(os.path.realpath(path))

    def at_real_path(self, path: str) -> Settings:
        home, file = self._nearest_file(os.path.dirname(path))
        relative = path[len(home) :]
        matched = tuple(at for at, (paths, _) in enumerate(file.overrides) if paths.verdict(relative))
        key = (home, matched, bool(file.exclude.verdict(relative)))
        if key not in self._merged:
            self._merged[key] = self._merge(file.project, [file.overrides[at][1] for at in matched], key[2])
        return self._merged[key]

    def _nearest_file(self, folder: str) -> tuple[str, SettingsFile]:
        passed = []
        while folder not in self._nearest:
            passed.append(folder)
            candidate, parent = os.path.join(folder, FILE_NAME), os.path.dirname(folder)
            if os.path.lexists(candidate):
                self._nearest[folder] = (
                    os.path.join(folder, ""),
                    read_settings(Path(candidate), self._learned),
                )
            elif parent == folder:
                self._nearest[folder] = "", SettingsFile()
            else:
                folder = parent
        self._nearest.update(dict.fromkeys(passed, self._nearest[folder]))
        return self._nearest[folder]

    def _merge(self, project: Section, overrides: list[Section], excluded: bool) -> Settings:
        encoding, java = "utf-8", LATEST_JAVA
        limits: dict[str, int] = {}
        selected = frozenset(name for name, smell in SMELLS.items() if smell.default).union(
            self._learned or ()
        )
        for section in (project, *overrides):
            encoding, java = section.encoding or encoding, section.java or java
            limits.update(section.limits)
            selected = (selected if section.select is None else section.select) - section.ignore
            if self._select is not None:
                # The command line replaces the project's choice, which a path may still narrow.
                selected = self._select if section is project else selected & self._select
        return Settings(self._encoding or encoding, java, tuple(sorted(selected)), limits, excluded)
