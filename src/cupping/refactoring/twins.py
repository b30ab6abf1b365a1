"""Finds the ranges that differ only in the names of their variables, so that one method can serve them."""

import re
from collections import defaultdict
from collections.abc import Hashable

from cupping.java import Method
from cupping.java.flow.dataflow import Dataflow
from cupping.java.flow.extractable import Extractable
from cupping.java.lexing import masked

# In masked code: a comment or literal, a member's name, any other word, or a sign.
_TOKEN = re.compile(
    rb'["\v]+|(?:\.|::)\s*[\w$\x80-\xff]+|([\w$\x80-\xff]++)(?!\s*\()|[\w$\x80-\xff]+|\n|\S+?'
)
# After these a word may be an enum's constant, an annotation's element or a label, and not the variable.
_OTHER_WORDS = re.compile(rb"\bcase\b|@|\b(?:break|continue)\s+\w")


class Twins:
    def __init__(self, method: Method, flow: Dataflow) -> None:
        self._method = method
        self._variables = {each.name.encode() for each in flow.locals if each.name not in flow.names}

    def among(self, ranges: list[Extractable], lines: list[int]) -> list[list[int]]:
        """Groups of indexes into `ranges`, whose sizes are `lines`."""
        similar = defaultdict(list)
        for at, found in enumerate(ranges):
            kinds = found.steps[found.first].kind, found.steps[found.last].kind
            similar[lines[at], found.last - found.first, len(found.inputs), found.exit, kinds].append(at)
        equal = defaultdict(list)
        for at in (at for group in similar.values() if len(group) > 1 for at in group):
            equal[self.form(ranges[at])[0]].append(at)
        return [group for group in equal.values() if len(group) > 1]

    def form(self, found: Extractable) -> tuple[Hashable, list[int]]:
        """What twins have in common, and the order of each input's first use."""
        text, method = self._method.text, self._method
        data = text.data[found.start : text.data.index(b"\n", found.end)]
        code = masked(data).code
        holds_class = any(found.start <= start < found.end for start, _ in method.class_spans)
        renames = not holds_class and not _OTHER_WORDS.search(code)
        numbers: dict[bytes, int] = {}
        tokens: list[int | bytes] = []
        for token in _TOKEN.finditer(code):
            if renames and token[1] in self._variables and token[1][:1].islower():
                tokens.append(numbers.setdefault(token[1], len(numbers)))
            else:
                tokens.append(data[token.start() : token.end()])

        def alias(name: str) -> str:
            return str(numbers.get(name.encode(), name))

        inputs = [(alias(each.name), each.type) for each in found.inputs]
        others = [(alias(each.name), each.type) for each in (*found.scratch, found.output) if each]
        ending = found.exit, found.jump and found.jump.kind, found.declares_output, bool(found.output)
        form = tuple(tokens), frozenset(inputs), tuple(others), ending
        return form, [sorted(inputs).index(each) for each in inputs]
