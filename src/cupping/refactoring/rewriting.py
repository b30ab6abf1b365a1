"""The lines that result from one extraction, guard clause or merged `if`."""

import re
from itertools import chain, count
from typing import NamedTuple

from cupping.java import Method
from cupping.java.flow.effects import Local
from cupping.java.flow.extractable import Exit, Extractable, Step
from cupping.java.flow.flattening import Flattening
from cupping.java.flow.jumps import Jump
from cupping.java.lexing import masked
from cupping.java.moving.generics import TypeParameters
from cupping.refactoring.layout import Layout
from cupping.refactoring.paragraphs import Gap
from cupping.refactoring.pieces import Line, Piece, indentation, shifted

_WORD = re.compile(r"[\w$]+")
_MOST_OF_BLOCK = 0.75
_FAILURES = ("false", "null")
_RESULTS = ("result", "found", "outcome", "answer")
_IDLE_DECLARATION = (
    r"""\s*(?:final )?[\w$.<>\[\], ?]+[\w>\]] +%s(?: *= *(?:null|true|false|""|-?[\d.]+[dfL]?))?;\s*"""
)


class Heading(NamedTuple):
    """What a new method declares, beyond what its range shows. `holder` is its class's name."""

    name: str
    holder: str
    is_static: bool
    throws: tuple[str, ...]


class Move:
    """One range on its way to a method of its own, with the `comment` above it.

    `first` and `last` are the indexes of its lines, and `top` is that of the comment's first.
    """

    def __init__(
        self, piece: Piece, found: Extractable, heading: Heading, layout: Layout, comment: Gap | None
    ) -> None:
        self._piece, self._found, self._heading, self._layout = piece, found, heading, layout
        self.first, self.last = piece.row(found.start), piece.row(found.end - 1)
        self.top = self.first - (comment.attached if comment else 0)
        self._margin = indentation(piece.lines[self.first].text)
        self._body = self._moved_lines()
        words = set(_WORD.findall(" ".join(line.text for line in self._body)))
        # One that was only returned stays with the caller.
        self.inputs = [each for each in found.inputs if each.name in words or found.exit is not Exit.ASKS]
        self.result = result_type(found, piece.method)
        self._taken = [each.type or "" for each in self.inputs]
        others = [self.result, *heading.throws, *(each.type or "" for each in found.scratch)]
        self._generics = TypeParameters(
            piece.method, words.union(_WORD.findall(" ".join(self._taken + others)))
        )

    def call(self, name: str, arguments: list[Local], taken: set[str]) -> list[Line]:
        """`taken` gathers the variables that the calls in one method declare."""
        found, layout, margin, heading = self._found, self._layout, self._margin, self._heading
        call = name + layout.bracketed(each.name for each in arguments)
        if self._generics.must_be_given(self._taken, heading.throws):
            target = heading.holder if heading.is_static else "this"
            call = f"{target}.<{', '.join(self._generics.names)}>{call}"
        jump = f"{found.jump.kind} {found.jump.value}".strip() + ";" if found.jump else ""
        if found.exit is Exit.ASKS:
            rows = layout.guard(margin, call if self._true_means_jump else f"!{call}", jump)
        elif found.exit is Exit.IF_PRESENT:
            used = taken.union(_WORD.findall(self._piece.method.code))
            result = next(
                each for each in chain(_RESULTS, map("result{}".format, count(2))) if each not in used
            )
            taken.add(result)
            rows = [f"{margin}{self.result} {result} = {call};"]
            rows += layout.guard(margin, f"{result} != null", f"return {result};")
        elif found.jump and found.jump.value:
            rows = [f"{margin}return {call};"]
        else:
            rows = [f"{margin}{self._receiver()}{call};", *([margin + jump] if jump else [])]
        origins = self._piece.lines[self.first].origin, self._piece.lines[self.last].origin
        return [Line(row, origins[at > 0], made=True) for at, row in enumerate(rows)]

    @property
    def label(self) -> str:
        """The line that leads into the range's block, if the range is most of that block.

        A `case` comes with the line of its `switch`.
        """
        found, piece = self._found, self._piece
        if found.end - found.start < _MOST_OF_BLOCK * (found.steps[-1].end - found.steps[0].start):
            return ""
        above = [line.text for line in reversed(piece.lines[: piece.row(found.steps[0].start)])]
        label = next(
            (text for text in above if text.strip(" \t{") and not text.lstrip().startswith(("/", "*"))), ""
        )
        if not label.lstrip().startswith("case"):
            return label.strip()
        outer = (text for text in above if len(indentation(text)) <= len(indentation(label)))
        return f"{next((text.strip() for text in outer if 'switch' in text), '')}\n{label.strip()}"

    def method(self) -> list[Line]:
        found, layout, lines = self._found, self._layout, self._piece.lines
        inside, body = layout.margin + layout.step, list(self._body)
        opening = [*self._annotations(), *layout.method_opening(self._signature())]
        opening += [
            f"{inside}{each.type} {each.name};" for each in found.scratch if not self._declares(each, body)
        ]
        closing = [layout.margin + "}"]
        if found.completes and (value := self._value(None)) and not self._returns_at_once(body):
            closing.insert(0, f"{inside}return {value};")
        return [
            *(Line(row, lines[self.first].origin, made=True) for row in opening),
            *shifted([*lines[self.top : self.first], *body], self._margin, inside),
            *(Line(row, lines[self.last].origin, made=True) for row in closing),
        ]

    @property
    def _true_means_jump(self) -> bool:
        """False where the jumps are for failures, or guard the work that follows them."""
        found = self._found
        assert found.jump
        if found.jump.value:
            return found.jump.value not in _FAILURES
        return found.leaving[-1].start >= found.steps[found.last].start

    def _value(self, jump: Jump | None) -> str:
        """What the new method returns for a jump, or with None at its end."""
        found = self._found
        is_repeated = bool(jump and found.jump and jump.kind == found.jump.kind)
        if found.exit is Exit.ASKS:
            return "true" if is_repeated == self._true_means_jump else "false"
        if jump and jump.value:
            return jump.value
        return "null" if found.exit is Exit.IF_PRESENT else found.output.name if found.output else ""

    def _moved_lines(self) -> list[Line]:
        piece, text = self._piece, self._piece.method.text
        lines = piece.lines[self.first : self.last + 1]
        for jump in reversed(self._found.leaving):
            value = self._value(jump)
            if jump.kind == "return" and value == jump.value:
                continue
            (top, start), (bottom, end) = map(text.position, (jump.start, jump.end))
            first, last = (number - piece.top - self.first for number in (top, bottom))
            written = (
                f"{lines[first].text[: start - 1]}{f'return {value}'.strip()};{lines[last].text[end - 1 :]}"
            )
            lines[first : last + 1] = [lines[first]._replace(text=written, edited=True)]
        return lines

    def _declares(self, variable: Local, body: list[Line]) -> bool:
        """Turns a first `x = value;` into `T x = value;`, and says whether it could."""
        found, name = self._found, variable.name
        steps = found.steps[found.first : found.last + 1]
        step = next((each for each in steps if name in self._words(each)), None)
        if not step or step.kind != "expression_statement" or self._words(step).count(name) > 1:
            return False
        at = self._index_in(body, step)
        # A jump before it may have come to return the variable.
        is_first = not any(jump.start < step.start for jump in found.leaving)
        if at is None or not is_first or not re.match(rf"\s*{re.escape(name)} *=(?!=)", body[at].text):
            return False
        text = body[at].text
        body[at] = body[at]._replace(text=f"{indentation(text)}{variable.type} {text.lstrip()}")
        return True

    def _returns_at_once(self, body: list[Line]) -> bool:
        """Turns a last `T x = value;` into `return value;`, and says whether it could."""
        step, output = self._found.steps[self._found.last], self._found.output
        if (
            not output
            or (at := self._index_in(body, step)) is None
            or self._words(step).count(output.name) != 1
        ):
            return False
        start = rf"(\s*)(?:final )?{re.escape(f'{output.type} {output.name}')} *= +(?=[^{{/ ])"
        declared = re.match(start, body[at].text)
        if not declared or _declares_several(self._piece.method.text.code[step.start : step.end]):
            return False
        body[at] = body[at]._replace(text=f"{declared[1]}return {body[at].text[declared.end() :]}")
        return True

    def _words(self, step: Step) -> list[str]:
        return _WORD.findall(self._piece.method.text.code[step.start : step.end].decode(errors="replace"))

    def _index_in(self, body: list[Line], step: Step) -> int | None:
        """That of the line which a statement starts. None if it starts none, or lines have been joined."""
        data = self._piece.method.text.data
        is_first = not data[data.rfind(b"\n", 0, step.start) : step.start].strip()
        is_aligned = len(body) == self.last - self.first + 1
        return self._piece.row(step.start) - self.first if is_first and is_aligned else None

    def _receiver(self) -> str:
        output = self._found.output
        if not output:
            return ""
        declaration = f"{'final ' * output.final}{output.type} " if self._found.declares_output else ""
        return f"{declaration}{output.name} = "

    def _signature(self) -> str:
        heading, host, layout = self._heading, self._piece.method, self._layout
        body = masked("\n".join(line.text for line in self._body).encode()).code.decode()
        parameters = [
            "final " * (layout.has_final_parameters and not _may_change(each.name, body))
            + f"{each.type} {each.name}"
            for each in self.inputs
        ]
        parts = [
            "private",
            "static" * heading.is_static,
            "strictfp" * ("strictfp" in host.modifiers),
            self._generics.declaration,
            self.result,
            heading.name + layout.bracketed(parameters),
            f"throws {', '.join(heading.throws)}" if heading.throws else "",
        ]
        return " ".join(filter(None, parts))

    def _annotations(self) -> list[str]:
        """A build may treat the warnings that were suppressed as errors."""
        return [
            f"{self._layout.margin}@SuppressWarnings{' '.join(each.arguments.split())}"
            for each in self._piece.method.annotations
            if each.name == "SuppressWarnings" and "//" not in each.arguments
        ]


def result_type(found: Extractable, host: Method) -> str:
    if found.exit is Exit.ASKS:
        return "boolean"
    if found.jump and found.jump.value:
        return " ".join(host.return_type.split())
    return found.output.type or "" if found.output else "void"


def flattened(piece: Piece, change: Flattening, layout: Layout) -> list[Line]:
    old = piece.on(change.lines)
    margin, origin = indentation(old[0].text), old[0].origin
    inside, after = piece.on(change.inside), piece.on(change.after)
    opening = layout.if_opening(margin, change.condition)
    opening += [margin + layout.step + change.jump] if change.jump else []
    return [
        *piece.lines[: change.lines.start - piece.top],
        *(Line(row, origin, edited=True) for row in opening),
        *shifted(inside, _margin_of(inside), margin + layout.step),
        Line(margin + "}", inside[-1].origin + 1 if inside else origin, edited=True),
        *shifted(after, _margin_of(after), margin),
        *piece.lines[change.lines.stop - piece.top :],
    ]


def without_idle_declarations(lines: list[Line], variables: list[Local]) -> list[Line]:
    """Drops the declaration of each of these variables that nothing else mentions any more."""
    if not variables:
        return lines
    code = masked("\n".join(line.text for line in lines).encode()).code.decode().split("\n")
    idle = set()
    for variable in variables:
        places = [at for at, line in enumerate(code) if variable.name in _WORD.findall(line)]
        if len(places) == 1 and (text := lines[at := places[0]].text).strip().startswith(
            variable.type or "?"
        ):
            is_whole = code[at - 1].rstrip(" \t\v")[-1:] in ("", ";", "{", "}")
            is_plain = re.fullmatch(_IDLE_DECLARATION % re.escape(variable.name), text)
            if is_whole and is_plain and not _declares_several(text.encode()) and "\v" not in code[at - 1]:
                idle.add(at)
    return [line for at, line in enumerate(lines) if at not in idle]


def _declares_several(code: bytes) -> bool:
    depth = 0
    for sign in re.findall(rb"[(\[{<,>}\])]", code.replace(b"->", b"")):
        depth += (sign in b"([{<") - (sign in b">}])")
        if sign == b"," and depth <= 0:
            return True
    return depth != 0


def _may_change(name: str, code: str) -> bool:
    word = rf"(?<![\w$.]){re.escape(name)}(?![\w$])"
    return bool(
        re.search(rf"{word}[\s\v)]*(?:[-+*/%&|^]?=(?!=)|<<=|>>>?=|\+\+|--)|(?:\+\+|--)[\s\v(]*{word}", code)
    )


def _margin_of(lines: list[Line]) -> str:
    margins = (indentation(line.text) for line in lines if line.text.strip() and line.text[0] in " \t")
    return next(margins, "")
