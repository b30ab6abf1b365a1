"""What is known of the methods that a class inherits."""

import re

from cupping.java.behaviour.classes import Class
from cupping.java.behaviour.known_types import PARENTS, THROWABLE, words
from cupping.java.lazy import lazy
from cupping.java.type_names import erased, type_names

_OF_THROWABLE = """addSuppressed fillInStackTrace getCause getLocalizedMessage getMessage getStackTrace
    getSuppressed initCause printStackTrace setStackTrace"""
# All the methods of some types that classes often have as their only outside parents.
_METHODS = {
    **dict.fromkeys(("lang.Object", "lang.Cloneable", "io.Serializable", "util.RandomAccess"), ""),
    **dict.fromkeys(("lang.AutoCloseable", "io.Closeable"), "close"),
    **dict.fromkeys(
        ("lang.Throwable", "lang.Exception", "lang.RuntimeException", "lang.Error"), _OF_THROWABLE
    ),
    "io.Externalizable": "readExternal writeExternal",
    "io.Flushable": "flush",
    "lang.Comparable": "compareTo",
    "lang.Iterable": "forEach iterator spliterator",
    "lang.Runnable": "run",
    "util.Comparator": """compare reversed thenComparing thenComparingDouble thenComparingInt
        thenComparingLong""",
    "util.Enumeration": "asIterator hasMoreElements nextElement",
    "util.Iterator": "forEachRemaining hasNext next remove",
    "util.concurrent.Callable": "call",
}
# Java, serialization and Lombok give these a meaning wherever they are declared.
SPECIAL = words(
    """clone equals finalize getClass hashCode notify notifyAll toString wait main compareTo describeConstable
    getDeclaringClass name ordinal valueOf values readObject readObjectNoData readResolve writeObject
    writeReplace builder canEqual toBuilder setUp tearDown"""
)
_KEYWORDS = words(
    """_ abstract assert boolean break byte case catch char class const continue default do double else enum
    extends false final finally float for goto if implements import instanceof int interface long native new
    null package private protected public return short static strictfp super switch synchronized this throw
    throws transient true try void volatile while yield"""
)
_ACCESSORS = ("get", "is", "set", "with")
_WORD = re.compile(rb"[\w$]+")


def in_jdk(name: str, home: Class) -> str:
    """A type's name after `java.`, if it is the JDK's as far as the imports tell. Else it is empty."""
    if "." in name:
        return name[5:] if name.startswith("java.") else ""
    packages = (each[5:] for each in (*home.file.starred, "java.lang") if each.startswith("java."))
    return next((known for each in packages if (known := f"{each}.{name}") in _METHODS), "")


def unseen_methods(owner: Class) -> frozenset[str] | None:
    """The names that a class inherits from outside the project, or None if they could be any."""
    names: set[str] = set()
    for each in owner.lineage():
        for parent in each.parents():
            if isinstance(parent, str):
                if (methods := _METHODS.get(in_jdk(parent, each))) is None:
                    return None
                names.update(methods.split())
    return frozenset(names)


def is_known_exception(name: str) -> bool:
    return name in PARENTS or name == THROWABLE


class Names:
    """Tells which names a new private method of a class can have."""

    def __init__(self, owner: Class) -> None:
        self._owner = owner

    def is_free(self, name: str) -> bool:
        """Whether nothing in the file is called that, and no method that is known to be inherited."""
        is_test = name.startswith("test")  # JUnit 3 fails on a private one.
        return not is_test and name not in self._taken and name.encode() not in self._words

    def may_clash(self, parameter_types: list[str]) -> bool:
        """Whether a supertype that cannot be read could have a method with these parameters.

        One from another library knows none of the project's types, unless it is given them as arguments.
        """
        owner = self._owner
        if unseen_methods(owner) is not None:
            return False
        given = {name for each in owner.lineage() for up in each.type.supertypes for name in type_names(up)}
        own = (owner.type_named(erased(each).rstrip("[]")) for each in parameter_types)
        return not any(isinstance(each, Class) and each.type.name not in given for each in own)

    @lazy
    def _words(self) -> frozenset[bytes]:
        return frozenset(_WORD.findall(self._owner.file.source.text.code))

    @lazy
    def _taken(self) -> frozenset[str]:
        related = [each for scope in self._owner.enclosing() for each in scope.lineage()]
        fields = [name[0].upper() + name[1:] for each in related for name in each.fields]
        return SPECIAL.union(
            _KEYWORDS,
            *(each.methods for each in related),
            unseen_methods(self._owner) or (),
            # Lombok writes no accessor whose name is in use.
            (prefix + field for prefix in _ACCESSORS for field in fields),
        )
