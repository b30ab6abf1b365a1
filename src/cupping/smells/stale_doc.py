"""`stale-doc`."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from cupping.index import FileTables
from cupping.java import Method, Type
from cupping.java.doc_comment import tags_by_line
from cupping.smells.checks import Faults
from cupping.smells.smell import Adviser, Smell

if TYPE_CHECKING:
    from cupping.refactoring.records import TagFix

_RULE = """\
## What it finds

A `@param` that names no parameter, type parameter or record component of its declaration, and a `@return`
on a `void` method or a constructor.

It reports only what is certain. Tags within `{@code ...}`, HTML comments and Markdown's code blocks are
examples. As for javac, one that starts a line within a bare `<pre>` is a real tag. A comment that only lacks
a tag is not stale.

## Why it matters

The code has changed and its comment has not, so the rest of the comment is in doubt too.

## Example

```java
/**
 * @param name the account to close
 * @return whether it was open
 */
void close(long id)
```

Say what the method takes and gives now:

```java
/** @param id the account to close */
void close(long id)
```

## Limit

The limit counts the stale tags that one comment may have.
"""

_NAMED = re.compile(rb"@param\s+([^\s*]*+)")
_HEADING = re.compile(rb"[^{;]*+")


class DocTag(NamedTuple):
    """`name` is what a `@param` names, and empty for `@return`."""

    line: int
    name: str

    @property
    def written(self) -> str:
        return f"@param {self.name}" if self.name else "@return"


def documentable(declaration: Method | Type) -> list[str]:
    """What a `@param` of its comment may name."""
    parameters = declaration.parameters if isinstance(declaration, Method) else declaration.components
    return [*(f"<{name}>" for name in declaration.type_parameters), *(each.name for each in parameters)]


def doc_tags(declaration: Method | Type) -> Iterator[DocTag]:
    """The `@param` and `@return` tags of its comment, stale or not."""
    if not declaration.doc_span or not (doc := declaration.doc):
        return
    first_line = declaration.text.line(declaration.doc_span[0])
    for line, tag in tags_by_line(doc):
        if tag.name == "return" or (tag.name == "param" and tag.subject):
            yield DocTag(first_line + line, tag.subject)


def stale_tags(declaration: Method | Type) -> list[DocTag]:
    if not _may_be_stale(declaration):
        return []
    names = set(documentable(declaration))
    # `@param T` is ill-formed, but does name the type parameter.
    names |= {name.strip("<>") for name in names}
    if not _returns_nothing(declaration):
        names.add("")
    return [tag for tag in doc_tags(declaration) if tag.name not in names]


def _may_be_stale(declaration: Method | Type) -> bool:
    """Looks at little but bytes, since it is asked of every declaration."""
    if not (span := declaration.doc_span):
        return False
    text, (start, end) = declaration.text, span
    doc = text.data[start:end]
    if b"@return" in doc and _returns_nothing(declaration):
        return True
    named = _NAMED.findall(doc)
    if not named:
        return False
    found = _HEADING.match(text.code, end)
    heading = found[0].replace(b")", b",") if found else b""
    unseen = [name for name in named if b" %b," % name not in heading]
    return bool(unseen) and not {name.encode() for name in documentable(declaration)}.issuperset(unseen)


def _returns_nothing(declaration: Method | Type) -> bool:
    return isinstance(declaration, Method) and declaration.return_type in ("", "void")


def _faults(declaration: Method | Type, _: FileTables) -> list[str]:
    if not declaration.doc_span or not (stale := stale_tags(declaration)):
        return []
    is_constructor = isinstance(declaration, Method) and declaration.is_constructor
    lacking = "is on a constructor" if is_constructor else "is on a void method"
    return [f"`{tag.written}` {'names no parameter' if tag.name else lacking}" for tag in stale]


def tag_fixes(declaration: Method | Type) -> "list[TagFix]":
    """A tag is renamed where the parameter that it meant is plain, and otherwise removed."""
    from cupping.refactoring.records import TagFix

    stale = stale_tags(declaration)
    tagged = [tag.name for tag in doc_tags(declaration) if tag.name]
    documented = {name.strip("<>") for name in tagged}
    wrong = {tag.name for tag in stale}
    renamed: dict[str, str] = {}
    for generic in (True, False):
        tags = [name for name in tagged if name.startswith("<") == generic]
        declared = [name for name in documentable(declaration) if name.startswith("<") == generic]
        lacking = {name.lower(): name for name in declared if name.strip("<>") not in documented}
        # With a tag for every parameter, one in the place of an untagged parameter meant that one.
        for tag, name in zip(tags, declared, strict=True) if len(tags) == len(declared) else ():
            if (
                tag in wrong
                and name.lower() in lacking
                and tag.lower() not in lacking.keys() - {name.lower()}
            ):
                renamed[tag] = lacking.pop(name.lower())
        for tag in tags:
            if tag in wrong and tag not in renamed and tag.lower() in lacking:
                renamed[tag] = lacking.pop(tag.lower())
    documented.update(renamed.values())
    untagged = tuple(name for name in documentable(declaration) if name not in documented and name[0] != "<")
    return [
        TagFix(tag.line, tag.written, f"@param {renamed.pop(tag.name)}")
        if tag.name in renamed
        else TagFix(tag.line, tag.written, None, untagged if tag.name else ())
        for tag in stale
    ]


SMELL = Smell(
    name="stale-doc",
    subjects=(Type, Method),
    check=Faults("stale_tags", _faults),
    title="has a stale comment",
    rule=_RULE,
    adviser=Adviser(lambda declaration, _: tag_fixes(declaration)),
)
