"""The model's second task: to name a method from its body."""

import re
from functools import lru_cache

from cupping.java import Method, SourceFile
from cupping.summaries.context import UNNAMED, Context, first_remark, nearby_names, own_code
from cupping.summaries.outline import Member, Outline

_CALLED = re.compile(rb"(\w+)\s*\(|::\s*(\w+)")
_MOST_CALLERS = 2


def naming_context(source: SourceFile, method: Method, member: Member, file: Outline) -> Context:
    """What the model is told of a method whose name is hidden. Its callers come first among its siblings."""
    callers = [name for name in _callers(source).get(member.name, ()) if name != member.name]
    siblings = (*callers[:_MOST_CALLERS], *nearby_names(member, file))
    # A recursive call or a log message would give the name away.
    body = re.sub(rf"\b{re.escape(member.name)}\b", "", method.body)
    return own_code(method, member, body)._replace(
        name=UNNAMED, siblings=" ".join(dict.fromkeys(siblings)), remark=first_remark(body)
    )


@lru_cache(1)
def _callers(source: SourceFile) -> dict[str, list[str]]:
    """For each name that is called in the file, the methods that call it."""
    callers: dict[str, list[str]] = {}
    for method in source.methods:
        for called in {call or reference for call, reference in _CALLED.findall(method.masked_body)}:
            callers.setdefault(called.decode(), []).append(method.name)
    return callers
