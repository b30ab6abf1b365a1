"""The settings of each file: its build file, the nearest cupping.toml, then the command line."""

import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from cupping.config.declared import BuildFiles
from cupping.config.settings_file import Section, SettingsFile, known_encoding, known_smells, read_settings
from cupping.smells import SMELLS
from cupping.smells.smell import Rules

FILE_NAME = "cupping.toml"


class Settings(NamedTuple):
    """What applies to one file. `java` is None if unknown. `limits` holds those that replace a default."""

    encoding: str
    java: int | None
    selected: tuple[str, ...]
    limits: Mapping[str, int]
    excluded: bool

    @property
    def rules(self) -> Rules:
        return Rules(self.selected, self.limits)


class Configuration:
    """Reads each settings file once, so make a new one to notice changes.

    `encoding` and `select` come from the command line, and win over the file. `learned` are the smells of
    `--model`. If it is None, a file may name any smell, since that may be a learned one. Otherwise an unknown
    smell is an error. An `overview`, such as the report, has more smells by default than a check.
    """

    def __init__(
        self,
        encoding: str | None = None,
        select: Iterable[str] | None = None,
        learned: Collection[str] | None = None,
        overview: bool = False,
    ) -> None:
        self._defaults = frozenset(
            name for name, smell in SMELLS.items() if smell.default or (overview and smell.in_overviews)
        )
        self._learned = learned
        self._encoding = None if encoding is None else known_encoding(encoding)
        self._select = None if select is None else known_smells(select, learned or ())
        self._nearest: dict[str, tuple[str, SettingsFile]] = {}
        self._merged: dict[tuple[str, tuple[int, ...], bool, str | None, int | None], Settings] = {}
        self._build_files = BuildFiles()

    def settings(self, path: str | os.PathLike[str]) -> Settings:
        """A file's settings. It need not exist."""
        return self.at_real_path(os.path.realpath(path))

    def at_real_path(self, path: str) -> Settings:
        folder = os.path.dirname(path)
        settings_folder, file = self._nearest_file(folder)
        declared = self._build_files.declared(folder)
        relative = path[len(settings_folder) :]
        matched = tuple(at for at, (paths, _) in enumerate(file.overrides) if paths.cover(relative))
        excluded = file.exclude.cover(relative)
        key = (settings_folder, matched, excluded, declared.encoding, declared.java)
        if key not in self._merged:
            overrides = [file.overrides[at][1] for at in matched]
            self._merged[key] = self._merge(declared, file.project, overrides, excluded)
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

    def _merge(
        self, declared: Section, project: Section, overrides: list[Section], excluded: bool
    ) -> Settings:
        encoding, java = declared.encoding or "utf-8", declared.java
        limits: dict[str, int] = {}
        selected = self._defaults.union(self._learned or ())
        for section in (project, *overrides):
            encoding, java = section.encoding or encoding, section.java or java
            limits.update(section.limits)
            selected = (selected if section.select is None else section.select) - section.ignore
            if self._select is not None:
                # `--select` replaces the project's selection. An override can still turn smells off for its
                # paths.
                selected = self._select if section is project else selected & self._select
        return Settings(self._encoding or encoding, java, tuple(sorted(selected)), limits, excluded)
