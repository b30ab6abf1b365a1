"""Cuts out the members that two versions of a file share, so that only the rest need be parsed.

It goes by braces alone. Odd code can leave text that does not parse, and then the whole file has to be.
"""

import re

from cupping.java.lexing import COMMENT_OR_LITERAL, without_comments

_UP_TO_BRACE = re.compile(rf"""(?:[^{{}}/"']++|{COMMENT_OR_LITERAL}|/)*+.?""", re.DOTALL)
# A closing brace ends a member if another begins next. The comma is that of an enum constant.
_END_OF_MEMBER = re.compile(r",?(?=\s*+[\w@/<{}])|(?=\s*+\Z)")
_TYPE_NAME = re.compile(r"(?<![\w$.])(?:class|interface|enum|record)\s++([\w$]++)[^;{}=]*+\{\Z")
_MOST_DEPTH = 8

# The offsets between a pair of braces, and the blocks directly within them.
_Block = tuple[int, int, list["_Block"]]
# Text that runs up to the end of a member, with its offset and its last block.
_Member = tuple[str, int, _Block]


class Braced:
    """A file's text, with its blocks."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._members: dict[int, tuple[list[_Member], str]] = {}
        inner: list[_Block] = []
        around: list[tuple[int, list[_Block]]] = []
        for end in map(re.Match.end, _UP_TO_BRACE.finditer(text)):
            last = text[end - 1 : end]
            if last == "{":
                around.append((end, inner))
                inner = []
            elif last == "}" and around:
                start, siblings = around.pop()
                siblings.append((start, end - 1, inner))
                inner = siblings
        self.whole: _Block = (0, len(text), [] if around else inner)

    def members(self, block: _Block) -> tuple[list[_Member], str]:
        """A block's text in pieces, and what is left after the last. Fields go with the member after them."""
        start, end, bodies = block
        if block[0] not in self._members:
            members = []
            for body in bodies:
                if ending := _END_OF_MEMBER.match(self.text, body[1] + 1):
                    members.append((self.text[start : ending.end()], start, body))
                    start = ending.end()
            self._members[block[0]] = members, self.text[start:end]
        return self._members[block[0]]


def differing(old: Braced, new: Braced) -> tuple[str, str]:
    """Both versions without the members that they share, wherever in their type those stand."""
    return _differing(old, old.whole, new, new.whole, 0)


def _differing(old: Braced, old_body: _Block, new: Braced, new_body: _Block, depth: int) -> tuple[str, str]:
    (before, old_rest), (after, new_rest) = old.members(old_body), new.members(new_body)
    shared = {text for text, _, _ in before} & {text for text, _, _ in after}
    old_texts, old_types = _unshared(before, shared, depth)
    new_texts, new_types = _unshared(after, shared, depth)
    for name in old_types.keys() & new_types.keys() if depth < _MOST_DEPTH else ():
        (old_at, old_heading), (new_at, new_heading) = old_types[name], new_types[name]
        was, now = _differing(old, before[old_at][2], new, after[new_at][2], depth + 1)
        old_texts[old_at], new_texts[new_at] = f"{old_heading}{was}}}", f"{new_heading}{now}}}"
    return "".join(old_texts) + old_rest, "".join(new_texts) + new_rest


def _unshared(
    members: list[_Member], shared: set[str], depth: int
) -> tuple[list[str], dict[str, tuple[int, str]]]:
    """What stands in for each member, and by name the place and heading of each type that differs."""
    texts, types = [], {}
    for at, (text, start, body) in enumerate(members):
        if text in shared:
            # A semicolon is an empty member, and also ends an enum's constants.
            texts.append("" if text.endswith(",") else ";")
            continue
        texts.append(text)
        heading = without_comments(text[: body[0] - start])
        if found := _TYPE_NAME.search(heading):
            types[found[1]] = at, heading if depth else found[0]  # Imports are part of no type.
    return texts, types
