"""`stale-doc`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from cupping.index import FileTables
from cupping.java import Method, SourceFile, Type
from cupping.java.doc_comment import tags_by_line
from cupping.java.text import Text
from cupping.smells.checks import Faults
from cupping.smells.smell import AdviceContext, Adviser, Smell

if TYPE_CHECKING:
    from cupping.facts.contradictions import Contradiction
    from cupping.refactoring.records import TagFix

_RULE = """\
## What it finds

A `@param` that names no parameter, type parameter or record component of its declaration, and a `@return`
on a `void` method or a constructor. It also finds what the code contradicts:

- a `@throws` for a checked exception that the method does not declare;
- a `@throws` "if `name` is null", empty or negative, where the code then throws another exception;
- a `@return` that says "never null", on a method that has a `return null`.

For these it reads only the method's own file, so it knows the JDK's common exceptions and those of that file.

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
_THROWN = re.compile(rb"@(?:throws|exception)\s+(?:[\w.]+\.)?(\w+)([^@]*+(?:@code[^@]*+)*+)")
_UNCHECKED = frozenset(
    b"%bException" % name
    for name in b"""NullPointer IllegalArgument IllegalState IndexOutOfBounds ArrayIndexOutOfBounds Runtime
    UnsupportedOperation ClassCast Security NoSuchElement NumberFormat Arithmetic""".split()
)
_CONDITION = re.compile(rb"null|negative|empty")
_CHECK = re.compile(rb"throw |[cC]heck|[rR]equire|[vV]alid|[vV]erify|[aA]ssert|[eE]nsure|[nN]o[tn]Null")
_OTHER_NULL_CHECK = re.compile(
    rb"(?:== ?null|null ?==)[^;{]{0,200}?\)[\s{]*+throw (?!new NullP)"
    rb"|Assert\b|lang\.Validate|checkArgument|isTrue"
)
_NULL_RESULT = re.compile(rb"(?:return|[?:])\s*+null\b")
_NULL_DENIED = re.compile(rb"(?i)(?:never|not|non)\b[^.@]{0,20}?(?:@code\s+)?null")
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
    """A quick search of the raw bytes, which spares most declarations the parsing of their comment."""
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


def _contradictions(declaration: Method | Type, source: SourceFile | None) -> "list[Contradiction]":
    if not source or not isinstance(declaration, Method) or not _may_be_contradicted(declaration):
        return []
    from cupping.facts.contradictions import contradictions  # Few files need it, and it is slow to import.

    return list(contradictions(source, declaration))


def _may_be_contradicted(method: Method) -> bool:
    """A quick search of the raw bytes, which spares most methods the analysis of their code."""
    assert method.doc_span
    text, (start, end) = method.text, method.doc_span
    doc = text.data[start:end]
    thrown = _THROWN.findall(doc)
    if not thrown and b"null" not in doc:
        return False
    code = text.code[end : method.node.end_byte]
    if b"null" in code and _NULL_RESULT.search(code) and _NULL_DENIED.search(doc.partition(b"@return")[2]):
        return True
    for name, words in thrown:
        if name not in _UNCHECKED:
            is_suspect = name not in code.partition(b"{")[0] and _may_be_checked(name, text)
        else:
            # The usual checks for null throw what the usual tag says.
            may_differ = name != b"NullPointerException" or _has_other_null_check(text)
            is_suspect = (
                may_differ and name not in code and bool(_CONDITION.search(words) and _CHECK.search(code))
            )
        if is_suspect:
            return True
    return False


def _may_be_checked(exception: bytes, text: Text) -> bool:
    """Only the file's own exceptions and the JDK's common ones can be known to be checked."""
    from cupping.java.behaviour.known_types import CHECKED  # Its package is slow to import.

    return exception.decode() in CHECKED or b"class " + exception in text.code


@lru_cache(1)
def _has_other_null_check(text: Text) -> bool:
    return bool(_OTHER_NULL_CHECK.search(text.code))


def _faults(declaration: Method | Type, tables: FileTables) -> list[str]:
    if not declaration.doc_span:
        return []
    is_constructor = isinstance(declaration, Method) and declaration.is_constructor
    lacking = "is on a constructor" if is_constructor else "is on a void method"
    return [
        *(
            f"`{tag.written}` {'names no parameter' if tag.name else lacking}"
            for tag in stale_tags(declaration)
        ),
        *(f"`{each.tag}` {each.fault}" for each in _contradictions(declaration, tables.source)),
    ]


def _advice(declaration: Method | Type, context: AdviceContext) -> "list[TagFix]":
    """Fixes for the stale tags. A contradicted `@return` gets none, since the code may be what is wrong."""
    from cupping.refactoring.records import TagFix

    wrong = [each for each in _contradictions(declaration, context.source) if each.tag != "@return"]
    return [*tag_fixes(declaration), *(TagFix(each.line, each.tag, each.replacement) for each in wrong)]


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
        # If there are as many tags as parameters, a wrong tag probably means the untagged parameter at its
        # position.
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
    adviser=Adviser(_advice),
)
