"""`swallowed-exception`."""

import re

from cupping.index import FileTables
from cupping.java import Initializer, Method
from cupping.java.catches import EmptyCatch, empty_catches, may_have_empty_catch
from cupping.smells.checks import Site, Sites
from cupping.smells.smell import Smell

_RULE = """\
## What it finds

A `catch` that does nothing, and does not say why. Each one is a finding on its method.

It is quiet where the author shows that it is meant:

- A comment stands in the `catch`, just before it, or after it on the same line.
- The variable has a name such as `ignored`, `expected`, `unused` or `_`, or has `@SuppressWarnings`.
- The `try` block ends by failing a test, as with `fail()`, so the exception is the right outcome.

## Why it matters

The program goes on as if the work had been done. The fault shows later and elsewhere, with no trace of its
cause.

## Example

```java
try {
    store.save(order);
} catch (IOException e) {
}
```

Handle the exception, pass it on, or say why it does no harm:

```java
try {
    store.save(order);
} catch (IOException e) {
    throw new UncheckedIOException("cannot save " + order.id(), e);
}
```

## Limit

Each finding counts one `catch`, so any limit above 0 turns the smell off.
"""

_DELIBERATE = re.compile(
    r"ignor|(?<!un)expected|unused|tolerat|swallow|suppress|discard|harmless|impossible|care|^(?:_+|ok)$",
    re.IGNORECASE,
)
_FAILS_TEST = re.compile(rb"(?:[\w.]+\.)?fail(?:[A-Z]\w*)?\s*\(|throw\s+new\s+[\w.]*Assertion\w*Error\b")


def _is_deliberate(catch: EmptyCatch) -> bool:
    return bool(
        catch.remarked
        or _DELIBERATE.search(catch.variable.name)
        or catch.variable.annotated("SuppressWarnings")
        or _FAILS_TEST.match(catch.variable.text.code, *catch.last_tried)
    )


def _sites(method: Method, _: FileTables) -> list[Site]:
    return [
        Site(
            f"the catch of `{catch.types}` on line {catch.line} does nothing", 1, (catch.line, catch.end_line)
        )
        for catch in empty_catches(method)
        if not _is_deliberate(catch)
    ]


def _tried_code(method: Method, lines: tuple[int, int]) -> str:
    """Empty catches all look alike, so a baseline identifies one by its `try` block and exception types."""
    catches = (catch for catch in empty_catches(method) if catch.line == lines[0])
    return " ".join(f"{method.text.between(*catch.try_block)} {catch.types}" for catch in catches)


SMELL = Smell(
    name="swallowed-exception",
    subjects=(Method, Initializer),
    check=Sites("empty_catches", _sites, sieve=may_have_empty_catch, code=_tried_code),
    title="swallows an exception",
    rule=_RULE,
    remedy="Handle the exception, pass it on, or say in a comment why it does no harm.",
    other_names="EmptyCatchBlock EmptyBlock EmptyCatch CatchMayIgnoreException S108 S00108 S1166 S2486",
)
