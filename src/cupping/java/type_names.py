"""Takes apart the name of a type as it is written."""

import re
from collections.abc import Iterable

from cupping.java.lexing import without_comments

_ANNOTATION = re.compile(r"@[\w.]+\s*(?:\([^()]*\))?")
_SIMPLE_NAME = re.compile(r"[\w$]++(?!\s*\.\s*[\w$])")
_PIECES = re.compile(r"[<>,]|[^<>,]+")


def erased(type_: str) -> str:
    """A type as written, without its annotations, type arguments and white space."""
    return type_ if type_.isidentifier() else split_type(type_)[0].replace("...", "[]")


def parameter_types(parameters: Iterable[tuple[str, str]], variables: dict[str, str]) -> tuple[str, ...]:
    """The erased types of (type, name) pairs, with these type variables replaced."""
    types = (erased(written).removeprefix("java.lang.").partition("[") for written, _ in parameters)
    return tuple(variables.get(element, element) + bracket + rest for element, bracket, rest in types)


def split_type(type_: str) -> tuple[str, list[str]]:
    """A type's erasure, and the erasures of its type arguments."""
    depth, name, arguments = 0, "", [""]
    for piece in _PIECES.findall("".join(_bare(type_).split())):
        if piece in "<>":
            depth += 1 if piece == "<" else -1
        elif depth == 0:
            name += piece
        elif depth == 1 and piece == ",":
            arguments.append("")
        elif depth == 1:
            arguments[-1] += piece
    return name, [argument for argument in arguments if argument]


def simple_type(type_: str) -> str:
    """`java.util.List<String>` as `List`. An array keeps its brackets."""
    return erased(type_).rpartition(".")[2]


def type_names(type_: str) -> list[str]:
    """The simple names in a type, its own first: `Map`, `String` and `int` for `a.Map<String, int[]>`."""
    names = _SIMPLE_NAME.findall(_bare(type_))
    return [name for name in names if name not in ("extends", "super")] or ["Object"]


def is_array(type_: str) -> bool:
    return erased(type_).endswith("[]")


def _bare(type_: str) -> str:
    return _ANNOTATION.sub(" ", without_comments(type_))
