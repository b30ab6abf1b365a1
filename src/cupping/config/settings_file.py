"""Reads and validates one cupping.toml."""

import codecs
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cupping.errors import CuppingError
from cupping.files.patterns import Patterns
from cupping.files.text_file import read_text
from cupping.smells import SMELLS

_FORMAT = 1
_MOST_BYTES = 1 << 20
# Python has these codecs for host names and literals, not for files. Some take quadratic time, and some would
# decode text in a comment into code.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")
_SECTION_KEYS = ("select", "ignore", "limits", "encoding", "java")


class Section(NamedTuple):
    """The top of the file, or one override. None stands for a key that is left out."""

    select: frozenset[str] | None = None
    ignore: frozenset[str] = frozenset()
    limits: Mapping[str, int] = {}
    encoding: str | None = None
    java: int | None = None


class SettingsFile(NamedTuple):
    project: Section = Section()
    overrides: tuple[tuple[Patterns, Section], ...] = ()
    exclude: Patterns = Patterns(())


def read_settings(path: Path, learned: Collection[str] | None = None) -> SettingsFile:
    """`learned` are the smells of `--model`. With None, any name in `select` and `ignore` may be one."""
    import tomllib

    text = read_text(path, _MOST_BYTES)
    try:
        file = _file(tomllib.loads(text))
        if learned is not None:
            for section in (file.project, *(override for _, override in file.overrides)):
                known_smells(sorted(section.ignore.union(section.select or ())), learned)
        return file
    except RecursionError:
        raise CuppingError(f"{path}: is nested too deeply") from None
    except (ValueError, CuppingError) as error:
        raise CuppingError(f"{path}: {error}") from error


def known_smells(names: Iterable[str], learned: Collection[str] = ()) -> frozenset[str]:
    choices = dict.fromkeys((*SMELLS, *learned))
    try:
        return frozenset(_one_of(name.strip().lower(), choices, "smell") for name in names)
    except CuppingError as error:
        raise CuppingError(f"{error}{'' if learned else ' (a learned smell needs --model)'}") from None


def known_encoding(name: str) -> str:
    try:
        "".encode(name)
        if codecs.lookup(name).name in _NOT_FOR_FILES:
            raise LookupError
    except (LookupError, ValueError):
        raise CuppingError(f"unknown encoding `{name}`; give a name such as utf-8 or windows-1252") from None
    return name


def _one_of(name: str, names: Collection[str], kind: str) -> str:
    if name in names:
        return name
    from difflib import get_close_matches

    nearest = get_close_matches(name.lower(), names, 1, cutoff=0)[0]
    raise CuppingError(f"unknown {kind} `{name}`; the nearest is `{nearest}`, of: {', '.join(names)}")


def _file(table: dict[str, Any]) -> SettingsFile:
    version = table.get("format-version", _FORMAT)
    if version != _FORMAT:
        raise CuppingError(
            f"has format-version {version!r}, and this cupping reads {_FORMAT}: upgrade cupping"
        )
    project = _section(table, "exclude", "overrides", "format-version")
    overrides = table.get("overrides", [])
    if not isinstance(overrides, list) or not all(isinstance(each, dict) for each in overrides):
        raise CuppingError("write each override as a table under `[[overrides]]`, with double brackets")
    return SettingsFile(project, tuple(map(_override, overrides)), _patterns(table, "exclude"))


def _override(table: dict[str, Any]) -> tuple[Patterns, Section]:
    section = _section(table, "paths")
    if not table.get("paths"):
        raise CuppingError('an override needs `paths`, such as paths = ["src/test/"]')
    return _patterns(table, "paths"), section


def _section(table: dict[str, Any], *other_keys: str) -> Section:
    for key in table:
        if key in SMELLS:
            raise CuppingError(f"the limit for `{key}` belongs in the table `limits`")
        _one_of(key, (*_SECTION_KEYS, *other_keys), "key")
    if not isinstance(table.get("encoding", ""), str):
        raise CuppingError('`encoding` must be a name, such as "windows-1252"')
    return Section(
        _names(table, "select") if "select" in table else None,
        _names(table, "ignore"),
        _limits(table.get("limits", {})),
        known_encoding(table["encoding"]) if "encoding" in table else None,
        known_release(table["java"]) if "java" in table else None,
    )


def _strings(table: dict[str, Any], key: str) -> list[str]:
    value = table.get(key, [])
    if isinstance(value, str):
        return [value]
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise CuppingError(f"`{key}` must be a list of strings")
    return value


def _names(table: dict[str, Any], key: str) -> frozenset[str]:
    return frozenset(name.strip().lower() for name in _strings(table, key))


def _patterns(table: dict[str, Any], key: str) -> Patterns:
    patterns = [pattern.replace("\\", "/") for pattern in _strings(table, key)]
    return Patterns(pattern[1:] if pattern.startswith("./") else pattern for pattern in patterns)


def _limits(table: object) -> dict[str, int]:
    if not isinstance(table, dict):
        raise CuppingError("`limits` must be a table, such as limits = { long-method = 60 }")
    for name, limit in table.items():
        if name in (*_SECTION_KEYS, "exclude", "paths"):
            raise CuppingError(
                f"`{name}` stands inside the table `limits`; move it above that table's heading"
            )
        _one_of(name, SMELLS, "smell")
        if type(limit) is not int or limit < 0:
            raise CuppingError(f"the limit for `{name}` must be a whole number, not {limit!r}")
    return table


def known_release(version: object) -> int:
    release = str(version).removeprefix("1.")  # Build files still call Java 8 "1.8".
    if not (release.isdecimal() and len(release) <= 3 and int(release)):
        raise CuppingError(f"`java` must be a release number such as 17, not {version!r}")
    return int(release)
