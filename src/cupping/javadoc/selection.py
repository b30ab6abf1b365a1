"""What the source alone says against documenting a method."""

import re
from collections.abc import Iterator
from functools import cached_property

from cupping.java import Method, SourceFile, Type
from cupping.java.public_api import is_test, is_visible
from cupping.javadoc.phrases import word_set
from cupping.javadoc.placement import place_for
from cupping.javadoc.skips import Skip
from cupping.summaries import Library
from cupping.summaries.inheriting import overridden
from cupping.summaries.neighbours import ancestors

# Methods of common JDK types, which older code overrides without saying so.
_JDK_METHODS = {
    "Runnable Thread TimerTask": "run",
    "Callable": "call",
    "Comparable": "compareTo",
    "Comparator": "compare",
    "Closeable AutoCloseable": "close",
    "Iterable": "iterator",
    "Iterator": "hasNext next remove",
    "Enumeration": "hasMoreElements nextElement",
    "Externalizable": "readExternal writeExternal",
    "InputStream FilterInputStream Reader FilterReader": "available close mark markSupported read reset skip",
    "OutputStream FilterOutputStream Writer FilterWriter": "close flush write",
    "Throwable Exception RuntimeException": "getCause getMessage printStackTrace",
    "ActionListener AbstractAction": "actionPerformed",
    "Collection List Set AbstractCollection AbstractList AbstractSet": (
        "add addAll clear contains containsAll get indexOf isEmpty iterator listIterator remove removeAll"
        " retainAll set size subList toArray"
    ),
    "Map AbstractMap": "clear containsKey containsValue entrySet get isEmpty keySet put putAll remove size",
}
_INHERITED = {name: word_set(methods) for names, methods in _JDK_METHODS.items() for name in names.split()}


class Selection:
    """Answers for the methods of one file."""

    def __init__(self, source: SourceFile, library: Library) -> None:
        self._source, self._library = source, library

    def objections(self, method: Method, index: int) -> Iterator[Skip]:
        """Each reason that holds, worked out when it is asked for. `index` is the method's in the file."""
        if method.doc is not None:
            yield Skip.DOCUMENTED
        if any(type_.local for type_ in _enclosing(method)):
            yield Skip.LOCAL
        if not is_visible(method):
            yield Skip.PRIVATE
        if method.generated:
            yield Skip.GENERATED
        if self._is_test:
            yield Skip.TESTS
        if method.overrides or self._inherits(method, index):
            yield Skip.OVERRIDES
        if _is_stub(method):
            yield Skip.STUBS
        if not (place := place_for(method)):
            yield Skip.NO_ROOM
        elif place.commented:
            yield Skip.COMMENTED

    @cached_property
    def _is_test(self) -> bool:
        return is_test(self._source)

    def _inherits(self, method: Method, index: int) -> bool:
        """Whether a supertype in another file has the method, where `@Override` is not written."""
        if method.is_constructor or "static" in method.modifiers or not method.owner.supertypes:
            return False
        file = self._library.outline(self._source)
        member = file.members[index]
        above = ancestors(member.owner, file, self._library)
        names = [
            name for owner in (member.owner, *(owner for _, owner in above)) for name in owner.supertypes
        ]
        return any(method.name in _INHERITED.get(name, ()) for name in names) or any(
            overridden(method, member, file, self._library)
        )


def _enclosing(method: Method) -> Iterator[Type]:
    type_: Type | None = method.owner
    while type_:
        yield type_
        type_ = type_.outer


def _is_stub(method: Method) -> bool:
    statements = method.masked_body[1:-1].strip()
    if not statements:
        return bool(method.body) and not method.is_constructor
    return bool(re.fullmatch(rb"throw\s[^;]*;", statements))
