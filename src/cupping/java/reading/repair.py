"""Rewrites legal Java that the grammar rejects into Java that it accepts.

Every byte keeps its offset, so the tree of the rewritten text describes the original. No rewrite adds or
removes a declaration, a statement or a branch.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property

from cupping.java.lexing import masked, with_plain_literals

_DIGITS = rb"\d(?:[\d_]*\d)?"
_HEX = rb"[\da-f](?:[\da-f_]*[\da-f])?"
_NUMBER = (
    rb"(?i:0x(?:%(hex)b)?(?:\.(?:%(hex)b)?)?(?:p[+-]?%(digits)b)?[fdl]?|0b[01_]+l?"
    rb"|(?:%(digits)b(?:\.(?:%(digits)b)?)?|\.%(digits)b)(?:e[+-]?%(digits)b)?[fdl]?)"
) % {b"hex": _HEX, b"digits": _DIGITS}
_TOKEN = re.compile(
    rb'(%b)|[\w$\x80-\xff][\w$\x80-\xff\0-\x08\x0e-\x1b\x7f]*|"+|\.\.\.|->|::|&&|\|\||(?:[-+*/%%&|^=!]|<<?|>{1,3})=|\S'
    % _NUMBER
)
_CLOSERS = {b"(": b")", b"[": b"]", b"{": b"}"}
_ASSIGNMENTS = frozenset(b"= += -= *= /= %= &= |= ^= <<= >>= >>>=".split())
_TYPE_PUNCTUATION = frozenset(b". , ? & < > [ ]".split())
_AFTER_SEALED = frozenset(b"class interface public protected private abstract static strictfp @".split())
# What `Character.isJavaIdentifierPart` accepts. Unassigned characters may be letters of a later Unicode.
_IDENTIFIER_CATEGORIES = ("L", "Mn", "Mc", "Nd", "Nl", "Sc", "Pc", "Cf", "Cc", "Cn")
_MARGIN = 4


def repaired(data: bytes) -> bytes:
    """The text, with each construct that the grammar is known to reject rewritten."""
    return _Repair(data).run()


def _is_word(token: bytes) -> bool:
    return token[:1].isalpha() or token[:1] in (b"_", b"$") or token[:1] >= b"\x80"


class _Repair:
    """The tokens of a file, with empty ones around them so that looking ahead or back needs no check."""

    def __init__(self, data: bytes) -> None:
        self.out = bytearray(with_plain_literals(data))
        self.tokens = [b""] * _MARGIN
        self.starts = [0] * _MARGIN
        self.partners: dict[int, int] = {}
        self.enclosing = [0] * _MARGIN
        self._tokenize(masked(data).code)

    def run(self) -> bytes:
        rules = {
            b"case": self._case,
            b"instanceof": self._instanceof,
            b"this": self._constructor_call,
            b"super": self._constructor_call,
            b"import": self._module_import,
            b")": self._closing_parenthesis,
            b"record": self._record,
            b"sealed": self._sealed,
            b"yield": self._yield,
            b"_": self._underscore,
            **dict.fromkeys((b"open", b"module", b"with", b"transitive"), self._module_word),
        }
        self._drop_type_annotations()
        for at, token in enumerate(self.tokens):
            if rule := rules.get(token):
                rule(at)
        return bytes(self.out)

    def _tokenize(self, code: bytes) -> None:
        """Also simplifies what the grammar cannot lex: numbers such as `0_7`, and names such as `€uro`."""
        opened = [0]
        for found in _TOKEN.finditer(code):
            token, at = found[0], len(self.tokens)
            if token == b"\x1a":  # Ctrl-Z ends the file.
                self.out[found.start() :] = b" " * (len(code) - found.start())
                break
            self.tokens.append(token)
            self.starts.append(found.start())
            if token == _CLOSERS.get(self.tokens[opened[-1]]):
                opener = opened.pop()
                self.partners[opener], self.partners[at] = at, opener
            self.enclosing.append(opened[-1])
            if token in _CLOSERS:
                opened.append(at)
            elif found[1]:
                self._fill(at, at, b"1")
            elif _is_word(token) and not token.isalnum() and _has_odd_letters(token):
                self._fill(at, at, b"$")
        self.tokens += [b""] * _MARGIN

    def _fill(self, first: int, last: int, byte: bytes) -> None:
        """Overwrite everything from one token to another."""
        start, end = self.starts[first], self.starts[last] + len(self.tokens[last])
        self.out[start:end] = byte * (end - start)

    def _blank(self, first: int, last: int) -> None:
        """Remove tokens, and keep the comments between them."""
        for at in range(first, last + 1):
            self._fill(at, at, b" ")

    def _write(self, at: int, text: bytes) -> None:
        self.out[self.starts[at] : self.starts[at] + len(text)] = text

    def _rename(self, at: int) -> None:
        self._write(at, b"$")

    def _past_name(self, at: int) -> int:
        """The token after the qualified name that starts here."""
        while self.tokens[at + 1] == b"." and _is_word(self.tokens[at + 2]):
            at += 2
        return at + 1

    def _past_annotations(self, at: int) -> int:
        while self.tokens[at] == b"@" and self.tokens[at + 1] != b"interface":
            at = self._past_name(at + 1)
            if self.tokens[at] == b"(":
                at = self.partners.get(at, at) + 1
        return at

    def _past_type_arguments(self, at: int) -> int:
        depth = 0
        while (depth or self.tokens[at] == b"<") and self._is_type_part(at):
            if self.tokens[at] == b"<":
                depth += 1
            elif self.tokens[at] == b">":
                depth -= 1
            at = self._past_annotations(at + 1)
        return at

    def _is_type_part(self, at: int) -> bool:
        token = self.tokens[at]
        return token in _TYPE_PUNCTUATION or (_is_word(token) and token not in (b"case", b"instanceof"))

    def _drop_type_annotations(self) -> None:
        """Mends `String @A ... rest` and `catch (X | @A Y e)`. Also joins `@ interface`."""
        at = _MARGIN
        while token := self.tokens[at]:
            if token != b"@":
                at += 1
            elif self.tokens[at + 1] == b"interface":
                self._fill(at, at + 1, b" ")
                self._write(at, b"@interface")
                at += 2
            else:
                past = self._past_annotations(at)
                if self.tokens[past] == b"..." or self.tokens[at - 1] == b"|":
                    self._blank(at, past - 1)
                at = past

    def _case(self, at: int) -> None:
        """Mends `case String _, Long _ ->`. Such patterns bind nothing, so each can pass for a constant."""
        patterns = []
        while (past := self._pattern(at + 1)) is not None:
            patterns.append((at + 1, past - 1))
            at = past
            if self.tokens[at] != b",":
                break
        if len(patterns) > 1:
            for first, last in patterns:
                self._fill(first, last, b"$")
                if self.out[self.starts[first] - 1] == ord("e"):  # As in `case@A B _`.
                    self._write(first, b" ")

    def _instanceof(self, at: int) -> None:
        """Mends `o instanceof a.Point(final int x)` and `o instanceof @A final String s`."""
        self._pattern(at + 1)

    def _pattern(self, at: int) -> int | None:
        """Simplify the pattern that starts here and return the token after it, if there is one."""
        depth = 0
        while True:
            at = self._pattern_type(at)
            if self.tokens[at] == b"(":
                depth, at = depth + 1, at + 1
                continue
            if _is_word(self.tokens[at]) and self.tokens[at] != b"instanceof":
                if self.tokens[at] == b"when":
                    self._rename(at)
                at += 1
            elif not depth:
                return None
            while depth and self.tokens[at] == b")":
                depth, at = depth - 1, at + 1
            if not depth:
                return at
            if self.tokens[at] != b",":
                return None
            at += 1

    def _pattern_type(self, at: int) -> int:
        """Drop a pattern's modifiers, make its record's name a simple one, and return the next token."""
        first = self._past_annotations(at)
        if self.tokens[first] == b"final":
            first = self._past_annotations(first + 1)
        self._blank(at, first - 1)
        at = first
        while _is_word(self.tokens[at]):
            at = self._past_type_arguments(at + 1)
            if self.tokens[at] != b".":
                break
            at = self._past_annotations(at + 1)
        if self.tokens[at] == b"(" and at > first + 1:
            self._fill(first, at - 1, b"$")
        while self.tokens[(bracket := self._past_annotations(at))] == b"[":
            at = self.partners.get(bracket, bracket) + 1
        return at

    def _constructor_call(self, at: int) -> None:
        """Mends `T() { check(); super(); }` by making a plain call of it."""
        if self.tokens[at + 1] != b"(":
            return
        self._rename(at)
        if self.tokens[at - 1] == b">":
            first = at - 1
            while self.tokens[first - 1] not in (b"", b";", b"{", b"}", b"this", b"super"):
                first -= 1
            if self.tokens[first] == b"<":
                self._blank(first, at - 1)

    def _module_import(self, at: int) -> None:
        """Mends `import module java.base;` by making a static import of it."""
        if self.tokens[at + 1] == b"module" and _is_word(self.tokens[at + 2]):
            self._write(at + 1, b"static")

    def _closing_parenthesis(self, at: int) -> None:
        opener = self.partners.get(at)
        if opener is None:
            return
        if self.tokens[at + 1] in _ASSIGNMENTS:
            self._assigned_variable(opener, at)
        elif self.tokens[at + 1] in (b"(", b"switch") and self.tokens[opener - 1] not in (b"if", b"while"):
            self._intersection_cast(opener, at)

    def _assigned_variable(self, opener: int, closer: int) -> None:
        """Mends `(x) = 1` by dropping the parentheses."""
        if _is_word(self.tokens[opener - 1]) and self.tokens[opener - 1] not in (b"return", b"else", b"do"):
            return
        while self.tokens[opener] == b"(" and self.partners.get(opener) == closer:
            self._blank(opener, opener)
            self._blank(closer, closer)
            opener, closer = opener + 1, closer - 1

    def _intersection_cast(self, opener: int, closer: int) -> None:
        """Mends `(A & B) (C) o` by dropping `& B`: the grammar lets `(A)` cast any expression."""
        inside = list(self._outside_brackets(opener + 1, closer))
        if all(self._is_type_part(at) or self.tokens[at] == b"@" for at in inside):
            self._blank(next((at for at in inside if self.tokens[at] == b"&"), closer), closer - 1)

    def _outside_brackets(self, at: int, end: int) -> Iterator[int]:
        while at < end:
            yield at
            at = max(at, self.partners.get(at, at)) + 1

    def _record(self, at: int) -> None:
        """Mends `record.Type a;`, where the word is a name, and a record within an annotation type."""
        if not (_is_word(self.tokens[at + 1]) and self.tokens[at + 2] in (b"(", b"<")):
            self._rename(at)
        elif self.tokens[self.enclosing[at] - 3 : self.enclosing[at] - 1] == [b"@", b"interface"]:
            self._annotation_as_interface(self.enclosing[at])

    def _annotation_as_interface(self, body: int) -> None:
        """Mends `@interface N { record R() { } }` by making an interface of it, without its elements."""
        if not self.out.startswith(b"@", self.starts[body - 3]):
            return
        self._write(body - 3, b"interface ")
        first, is_element, has_value = body + 1, False, False
        for at in self._outside_brackets(first, self.partners.get(body, body)):
            token = self.tokens[at]
            has_value |= token in (b"=", b"default")
            is_element |= (
                token == b"("
                and not has_value
                and self.tokens[at + 1] == b")"
                and self.tokens[at + 2] in (b";", b"[", b"default")
            )
            if token == b";" and is_element:
                self._blank(first, at - 1)
            if token == b";" or (token == b"{" and not has_value):
                first, is_element, has_value = self.partners.get(at, at) + 1, False, False

    def _sealed(self, at: int) -> None:
        """Mends `sealed a;` and `sealed.Type b;`, where the word is a name."""
        if self.tokens[at + 1] not in _AFTER_SEALED:
            self._rename(at)

    def _yield(self, at: int) -> None:
        """Mends `yield.Type a;` and `yield: for (;;)`, where the word is a name."""
        if self.tokens[at + 1] in (b".", b":", b"::", b"[", b"->") or self.tokens[at - 1] == b"@":
            self._rename(at)

    def _underscore(self, at: int) -> None:
        """Mends `_ f(_ a) { }`, which was legal until Java 9. Alone in a list, `_` may be a pattern."""
        if self.tokens[at - 1] not in (b"(", b",") or self.tokens[at + 1] not in (b")", b","):
            self._rename(at)

    def _module_word(self, at: int) -> None:
        """Mends `open.Type a;` and `with: for (;;)`. Only module declarations have these keywords."""
        if self.tokens[at - 1] == b"import" and _is_word(self.tokens[at + 1]):
            return
        if not (self._declares_module and _is_word(self.tokens[at + 1])):
            self._rename(at)

    @cached_property
    def _declares_module(self) -> bool:
        return any(
            token == b"module"
            and not self.enclosing[at]
            and self.tokens[at - 1] not in (b"class", b"interface", b"enum")
            and _is_word(self.tokens[at + 1])
            and self.tokens[self._past_name(at + 1)] == b"{"
            for at, token in enumerate(self.tokens)
        )


def _has_odd_letters(word: bytes) -> bool:
    """Whether a word is a Java identifier with more than ASCII letters, digits, `_` and `$` in it."""
    text = word.decode(errors="replace")
    return not (text.isascii() and text.isprintable()) and all(
        unicodedata.category(letter).startswith(_IDENTIFIER_CATEGORIES) for letter in text
    )
