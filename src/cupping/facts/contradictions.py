"""What a doc comment says that its method's code certainly rules out. It looks at one file."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from cupping.java import Method, SourceFile
from cupping.java.behaviour import Analysis, Behaviour
from cupping.java.behaviour.classes import ancestry
from cupping.java.behaviour.known_types import ERROR, RUNTIME, THROWABLE
from cupping.java.behaviour.logic import compared, is_null
from cupping.java.behaviour.terms import NULL, ZERO, Term
from cupping.java.behaviour.validators import is_empty
from cupping.java.doc_comment import Tag, first_sentence, tags_by_line

_NEVER_NULL = re.compile(
    r"(?i)(?:^|[,;(] ?|\b(?:is|and|but|will|can|-) )(?:never|not|cannot)(?: be)? null\b|^an? non-null "
)
_HEDGED = re.compile(r"(?i)\b(?:if|unless|when|except|otherwise|provided|or)\b")
_GIVES_NULL = re.compile(rb"\breturn\s+(?:null\s*;|[^;]*(?:\?\s*null\s*:|:\s*null\s*;))")
# After a call such as `fail()`, which presumably throws, `return null` only satisfies the compiler.
_AFTER_FAILURE = re.compile(
    rb"(?i)(?:throw|fail|error|fatal|propagate|handle|abort|raise|report)\w*\s*\([^;]*;\s*return\s+null"
)
_STATED = re.compile(
    r"(?i)(?:thrown )?(?:if|when) (?:the |an? )?(?:(?:given|specified|provided|argument|parameter) )?"
    r"(?P<name>[\w$]+)(?: argument| parameter)? (?:is|==) "
    r"(?P<state>null|negative|empty)(?: or (?P<other>null|empty))?"
)


class Contradiction(NamedTuple):
    """The `tag` that is written on `line`, what is wrong with it, and the tag that would be right, if any."""

    line: int
    tag: str
    fault: str
    replacement: str | None = None


def contradictions(source: SourceFile, method: Method) -> Iterator[Contradiction]:
    assert method.doc and method.doc_span
    judge = _Judge(source, method)
    first_line = method.text.line(method.doc_span[0])
    for line, tag in judge.tags:
        if tag.name in ("throws", "exception") and tag.subject:
            written = f"@{tag.name} {tag.subject}"
            if judge.is_undeclared(tag.subject):
                yield Contradiction(
                    first_line + line, written, "names a checked exception that is not declared"
                )
            elif other := judge.thrown_instead(tag):
                fault = f"is for a case in which the code throws `{other}`"
                yield Contradiction(first_line + line, written, fault, f"@{tag.name} {other}")
        elif tag.name == "return" and judge.breaks_promise(tag):
            yield Contradiction(first_line + line, "@return", "rules out null, which the code returns")


class _Judge:
    def __init__(self, source: SourceFile, method: Method) -> None:
        self._analysis = Analysis()
        self._member = self._analysis.member(source, method)
        self._method = method
        self.tags = list(tags_by_line(method.doc or ""))

    @cached_property
    def _behaviour(self) -> Behaviour:
        return self._analysis.behaviour(self._member)

    def _ancestry(self, name: str) -> tuple[str, ...]:
        return ancestry(self._member.owner.typed_as(name).resolved)

    def is_undeclared(self, name: str) -> bool:
        line = self._ancestry(name)
        is_checked = line[-1:] == (THROWABLE,) and RUNTIME not in line and ERROR not in line
        if not is_checked or self._method.annotated("SneakyThrows"):
            return False
        # The name may mean a class of this package, whose file is not read, and not the JDK's class.
        is_assumed = (
            name != line[0] and line[0].startswith("java.") and name not in self._member.owner.file.imported
        )
        if is_assumed and f"new {name}(".encode() in self._method.text.code:
            return False
        # The tag is wrong only if every declared exception is known, and is neither a subclass nor a
        # superclass of the tag's.
        declared = [self._ancestry(each) for each in self._method.throws]
        return all(
            each[-1:] == (THROWABLE,) and each[0] not in line and line[0] not in each for each in declared
        )

    def thrown_instead(self, tag: Tag) -> str | None:
        stated = _STATED.fullmatch(first_sentence(tag.text))
        names = [each.name for each in self._method.parameters]
        line = self._ancestry(tag.subject)
        if not stated or stated["name"] not in names or line[-1:] != (THROWABLE,):
            return None
        states = {state.lower() for state in (stated["state"], stated["other"]) if state}
        for exit_ in self._behaviour.throws:
            if exit_.thrown and len(exit_.when) == 1 and not exit_.implicit:
                is_stated = _state(exit_.when[0], stated["name"]) in states
                theirs = exit_.thrown.ancestry
                if is_stated and theirs[-1] == THROWABLE and line[0] not in theirs:
                    return theirs[0].rpartition(".")[2]
        return None

    def breaks_promise(self, tag: Tag) -> bool:
        text = first_sentence(tag.text.replace(". ", "; "))
        if not _NEVER_NULL.search(text) or _HEDGED.search(text) or text.lower().count("null") > 1:
            return False
        body = self._method.masked_body
        if not _GIVES_NULL.search(body) or _AFTER_FAILURE.search(body):
            return False
        nulls = [each for each in self._behaviour.returns if each.value is NULL]
        # Null for an argument that the comment forbids breaks no promise.
        return any(
            not any(self._is_forbidden(literal) for literal in each.when)
            and not any(literal.kind == "unset" for literal in each.when)
            for each in nulls
        )

    def _is_forbidden(self, literal: Term) -> bool:
        return any(
            tag.name == "param" and "null" in tag.text and _state(literal, tag.subject) == "null"
            for _, tag in self.tags
        )


def _state(literal: Term, name: str) -> str | None:
    """What a test says of the parameter with this name."""
    subject = literal
    while subject.parts:
        subject = subject.parts[0]
    if subject.kind != "parameter" or subject.shown != name:
        return None
    tests = {is_null(subject): "null", is_empty(subject): "empty", compared("<", subject, ZERO): "negative"}
    return tests.get(literal)
