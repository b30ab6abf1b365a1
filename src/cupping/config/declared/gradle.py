"""Reads literal values in a Gradle script, and in the `allprojects` and `subprojects` blocks above it."""

import re
from collections.abc import Iterator
from pathlib import Path

from cupping.config.declared.build_file import Stated, text_of
from cupping.java.lexing import without_comments

# As in `x = 17`, `x 17`, `x(17)` and `x.set(17)`. What follows on the line is the value.
_SET_TO = r"(?:[ \t]*+=(?!=)|\.set\(|\(|[ \t]++(?=[\w'\"]))[ \t]*+([^\n;}]{0,200})"
_OPTION = r"\b(?:options|compileOptions)(?:\*?\.|\s*+\{[^{}]{0,500}?\b)"
# In order of precedence. The toolchain comes last, since it may be newer than the language level.
_JAVA = (
    re.compile(rf"{_OPTION}release{_SET_TO}"),
    re.compile(rf"\bsourceCompatibility{_SET_TO}"),
    re.compile(rf"\b(?:languageVersion|jvmToolchain){_SET_TO}"),
)
_ENCODING = re.compile(rf"{_OPTION}encoding{_SET_TO}")
_PLAIN_VERSION = re.compile(
    r"(?:targetCompatibility *= *)?(?:JavaVersion\.(?:VERSION_|toVersion\()|JavaLanguageVersion\.of\()?"
    r"""['"]?(?:1[._])?(\d{1,3})['"]?(?:\.toString\(\))?[)\s]*"""
)
_PLAIN_STRING = re.compile(r"""['"]([\w.-]+)['"][)\s]*""")
_SHARED_BLOCK = re.compile(r"\b(?:allprojects|subprojects)\)?\s*+\{")
_BRACE = re.compile(r"[{}]")


def stated(path: Path) -> Stated:
    scripts = [without_comments(text_of(path)), *_inherited(path.parent)]
    versions = next(filter(None, (_values(setting, scripts, _PLAIN_VERSION) for setting in _JAVA)), [""])
    encodings = {name.lower() for name in _values(_ENCODING, scripts, _PLAIN_STRING)}
    return Stated(
        min(versions, key=int) if all(versions) else "", encodings.pop() if len(encodings) == 1 else ""
    )


def _values(setting: re.Pattern[str], scripts: list[str], plain: re.Pattern[str]) -> list[str]:
    """A setting's values in the nearest script that has it. One that is computed is empty."""
    written: list[str] = next(filter(None, map(setting.findall, scripts)), [])
    return [found[1] if (found := plain.fullmatch(value)) else "" for value in written]


def _inherited(folder: Path) -> Iterator[str]:
    """The blocks that apply to subprojects, from each script up to the build's root."""
    for child, parent in zip((folder, *folder.parents), folder.parents, strict=False):
        if text_of(child / "settings.gradle") or text_of(child / "settings.gradle.kts"):
            return
        script = text_of(parent / "build.gradle.kts") or text_of(parent / "build.gradle")
        yield "\n".join(_shared_blocks(without_comments(script)))


def _shared_blocks(script: str) -> Iterator[str]:
    end = 0
    while opening := _SHARED_BLOCK.search(script, end):
        depth, end = 1, len(script)
        for brace in _BRACE.finditer(script, opening.end()):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                end = brace.start()
                break
        yield script[opening.end() : end]
