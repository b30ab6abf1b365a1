"""Values and conditions, in terms of what held when the method was called."""

from collections.abc import Iterator
from typing import NamedTuple

# What a term rests on. A term has these flags if any of its parts does.
OPAQUE = 1  # something that the analysis cannot follow
ON_PARAMETER = 2
ON_STATE = 4  # `this`, or a static field that can change
ON_ELEMENT = 8  # the variable of a loop over a collection
ON_CONTENT = 16  # a field or a query, which a later statement may change
_INHERITED = 31

# What is known of the term itself.
FINAL = 32
UNSET = 64  # a field that a new object leaves null
CONTAINER = 128  # an array, collection or map
ENUM = 256
FLOATING = 512  # a comparison that NaN can fail either way
PLAIN = 1024  # a new object that stands for nothing outside itself, unlike a file or a stream


class Term(NamedTuple):
    """A node of an expression. `shown` is how a caller would write it, and empty for what is private.

    | kind | name | parts |
    |---|---|---|
    | null, true, false, this | | |
    | number, string, constant, class | its value or name | |
    | parameter | its position | |
    | field, call | the member | the receiver, then any arguments |
    | size, element | | a container or string |
    | entry | | a map and a key |
    | operation | the operator | its operands |
    | choice | | a condition, and the values if it holds and if not |
    | new, some, unknown | a serial number; the first two are never null | |
    | empty, copy, frozen, view | a noun, such as `list` | what is copied or viewed |
    | text | a joined string, with dots for what varies | |
    | and, or, not, ==, <, >, <=, >= | | their operands |
    | instanceof, parses | a type | the value |
    | caught | the exception types | |
    | exhausted, iterates, unset, maybe | see `statements` and `outcomes` | |
    """

    kind: str
    name: str = ""
    parts: tuple["Term", ...] = ()
    shown: str = ""
    flags: int = 0
    size: int = 1


NULL = Term("null", shown="null")
TRUE = Term("true", shown="true")
FALSE = Term("false", shown="false")
THIS = Term("this", shown="this", flags=ON_STATE)
ZERO = Term("number", "0", shown="0")
# These three stand in finished results, where one unknown need no longer be told from another.
MAYBE = Term("maybe", flags=OPAQUE)
ANYTHING = Term("unknown", flags=OPAQUE)
SOMETHING = Term("some", flags=OPAQUE)

LITERALS = frozenset(("null", "true", "false", "number", "string"))
CONSTANTS = LITERALS | {"constant"}
COMPARISONS = frozenset(("==", "<", ">", "<=", ">="))
CONDITIONS = COMPARISONS | {"and", "or", "not", "instanceof", "true", "false"}
NEVER_NULL = (
    (CONSTANTS - {"null"})
    | CONDITIONS
    | {"this", "new", "some", "empty", "copy", "frozen", "view", "text", "size", "operation"}
)


def compound(kind: str, name: str, parts: tuple[Term, ...], shown: str = "", flags: int = 0) -> Term:
    size = 1
    for part in parts:
        flags |= part.flags & _INHERITED
        size += part.size
    return tuple.__new__(Term, (kind, name, parts, shown, flags, size))  # Twice as fast as `Term(...)`.


def with_parts(term: Term, parts: tuple[Term, ...]) -> Term:
    """The same field, query or operation on other values."""
    own = term.flags & ~(OPAQUE | ON_PARAMETER | ON_STATE)
    return compound(term.kind, term.name, parts, term.shown, own)


def number(value: float, shown: str = "") -> Term:
    return Term("number", repr(value), shown=shown or repr(value))


def value_of(term: Term) -> float:
    return int(term.name) if term.name.lstrip("-").isdigit() else float(term.name)


def size_of(term: Term) -> Term:
    if term.kind == "empty":
        return ZERO
    if term.kind == "string" and term.name.isascii() and "\\" not in term.name:
        return number(len(term.name))
    return compound("size", "", (term,), flags=ON_CONTENT)


def subterms(term: Term) -> Iterator[Term]:
    yield term
    for part in term.parts:
        yield from subterms(part)


def holders(term: Term) -> Iterator[Term]:
    """The term and the objects through which it is reached: `a.b.c()`, `a.b` and `a`."""
    yield term
    while term.kind in ("field", "call", "entry", "element", "view") and term.parts:
        term = term.parts[0]
        yield term
