"""The runs of a method's statements that can become a method of their own. docs/fix.md gives the rules."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from cupping.java.flow.dataflow import Dataflow, dataflow
from cupping.java.flow.effects import NOTHING, RETURN, YIELD, Branch, Effect, Local, Statement, positions
from cupping.java.flow.jumps import Jump, Jumps, bare_jump
from cupping.java.lexing import COMMENT
from cupping.java.records import Method

# These two keep the number of ranges in step with the number of statements.
MOST_STATEMENTS = 30
MOST_INPUTS = 7
_BLANK = b" \t\f" + COMMENT
_CONSTRUCTOR_CALLS = ("this", "super")
_PRIMITIVE = re.compile(r"boolean|byte|char|short|int|long|float|double")
_LOMBOK = re.compile(rb"@\s*(?:lombok\s*\.\s*)?(Cleanup|SneakyThrows)\b")
_OWN_STACK = re.compile(
    rb"\b(?:StackWalker|getCallerClass|getEnclosingMethod|getClassContext|new\s+\w+\s*\(\s*\)\s*\.\s*getStackTrace"
    rb"|currentThread\s*\(\s*\)\s*\.\s*getStackTrace|getStackTrace\s*\(\s*\)\s*\[)"
)
_FINALLY = re.compile(rb"\bfinally\b")


class Step(NamedTuple):
    """One statement, between two offsets, with the variables that it `mentions` and `writes` as bits.

    `jump` is its kind if it does nothing but jump.
    """

    kind: str
    start: int
    end: int
    mentions: int
    writes: int
    jump: str | None


class Exit(Enum):
    """What the caller does after the call."""

    GOES_ON = "goes on"
    JUMPS = "jumps"  # Always. With a returned value, it returns the call's.
    ASKS = "asks"  # It jumps if the new method's boolean says so.
    IF_PRESENT = "if present"  # It returns the call's value, unless that is null.


class Extractable(NamedTuple):
    """The statements `steps[first : last + 1]` of a block within a statement of the kind `parent`.

    `leaving` are the jumps out of the range. The caller repeats `jump` as `exit` says, and any other leads
    to where the range's end does. `completes` says that this end can be reached. `spent` are the inputs
    that later statements of the block do not mention. The rest is as in `cupping.advice.Extraction`.
    """

    steps: list[Step]
    first: int
    last: int
    parent: str
    inputs: list[Local]
    output: Local | None
    output_bit: int
    declares_output: bool
    scratch: list[Local]
    written: int
    spent: int
    completes: bool
    leaving: list[Jump]
    exit: Exit
    jump: Jump | None

    @property
    def start(self) -> int:
        return self.steps[self.first].start

    @property
    def end(self) -> int:
        return self.steps[self.last].end

    @property
    def returns(self) -> bool:
        return self.exit is Exit.JUMPS and self.jump is not None and self.jump.kind == RETURN

    @property
    def is_verbatim(self) -> bool:
        """Whether the lines can move as they are."""
        only_returns = all(jump.kind == RETURN for jump in self.leaving)
        return not self.leaving or (
            only_returns and not self.output and self.exit in (Exit.GOES_ON, Exit.JUMPS)
        )


class _Place(NamedTuple):
    """A run of statements within its method.

    `assigned` holds at its start and `live` at its end. `pinned` must not change in another method, since
    they may be read although that method has thrown. The jumps in `ends` do what reaching its end does.
    """

    branch: Branch
    parent: str
    assigned: int
    live: int
    live_at: Mapping[str, int]
    pinned: int
    may_return: bool
    ends: frozenset[str]


class _Around(NamedTuple):
    """The variables declared and assigned before a range, and those live and mentioned after it."""

    older: int
    assigned: int
    live: int
    mentioned_later: int
    ends: frozenset[str]


def hazard(method: Method) -> str | None:
    """Why moving any of a method's code could change what it does, though its source does not show it."""
    if found := _LOMBOK.search(method.masked):
        return f"Lombok's @{found[1].decode()} rewrites its body"
    return "it looks at its own call stack" if _OWN_STACK.search(method.masked_body) else None


def extractable(method: Method, flow: Dataflow | None = None) -> Iterator[Extractable]:
    """Every range of whole lines within the limits, in no particular order."""
    if not hazard(method) and (flow := flow or dataflow(method)):
        yield from _Search(method, flow).ranges()


class _Search:
    def __init__(self, method: Method, flow: Dataflow) -> None:
        assert method.body_node
        self._method, self._flow, self._jumps = method, flow, Jumps(method, method.body_node)
        self._is_void = method.return_type in ("", "void")
        # Up to the end of `this(...)` or `super(...)` there is no object to call a method on.
        calls = (each.node.end_byte for each in flow.body.statements if self._calls_constructor(each))
        self._earliest = max(calls, default=0)

    def ranges(self) -> Iterator[Extractable]:
        flow = self._flow
        stored = flow.parameters if self._method.is_compact_constructor else 0
        ends = frozenset([RETURN] * self._is_void)
        pending = [_Place(flow.body, "method", flow.parameters, stored, {}, 0, True, ends)]
        for branch, outer in flow.inner:
            # What follows such code is unknown here, so no variable from around it may be assigned.
            assigned, needed = outer | branch.assigned, branch.rest.needs & ~outer
            pending.append(_Place(branch, "expression", assigned, needed, {}, outer, False, frozenset()))
        while pending:
            yield from self._ranges_in(pending.pop(), pending)

    def _ranges_in(self, place: _Place, pending: list[_Place]) -> Iterator[Extractable]:
        statements = place.branch.statements
        assigned, live, later = _along(place)
        steps = list(map(self._step, statements))
        ends = [*(frozenset(filter(None, [step.jump])) for step in steps[1:]), place.ends]
        ends_line = [self._ends_line(step.end) for step in steps]
        tails = _tails(statements)
        for first, statement in enumerate(statements):
            pending += (
                _within(place, statement, branch, assigned[first], live[first], ends[first])
                for branch in statement.branches
            )
            if steps[first].start < self._earliest or not self._starts_line(steps[first].start):
                continue
            for last, effect in _runs(statements, first, tails):
                if effect.rooted or YIELD in effect.jumps or effect.writes & place.pinned:
                    break
                around = _Around(statement.older, assigned[first], live[last], later[last], ends[last])
                if ends_line[last] and (found := self._range(place, steps, first, last, effect, around)):
                    yield found

    def _range(
        self, place: _Place, steps: list[Step], first: int, last: int, effect: Effect, around: _Around
    ) -> Extractable | None:
        if last == len(steps) - 1 and place.branch.statements[last].effect.doubtful:
            return None
        repeated = effect.jumps.keys() - around.ends
        if len(repeated) > 1 or (RETURN in effect.jumps and not place.may_return):
            return None
        completes, written, older = effect.completes, effect.writes, around.older
        effect = effect.landing(around.ends)
        kind, live = next(iter(repeated), None), around.live if effect.completes else 0
        if kind:
            if not place.branch.braced:
                return None
            live |= place.live_at.get(kind, 0)
        elif not effect.completes:
            return None
        asks, effect = effect.completes, effect.landing(repeated)
        declared = effect.mentions & ~older & around.mentioned_later
        output = declared | written & older & live
        inputs = (effect.needs | output & ~effect.sets) & older
        if output.bit_count() > (0 if kind and asks else 1) or inputs.bit_count() > MOST_INPUTS:
            return None
        # The compiler must still find every variable assigned, in the new method and after the call.
        if declared & ~effect.sets or (inputs | live & older & ~output) & ~around.assigned:
            return None
        # A rethrown exception counts as the types that were caught, and a parameter would not.
        if inputs & effect.throws:
            return None
        taken, given, scratch = map(self._locals, (inputs, output, effect.mentions & older & ~inputs))
        if any(local.type is None for local in (*taken, *given, *scratch)):
            return None
        start, end = steps[first].start, steps[last].end
        leaving = self._jumps.leaving(start, end)
        # A `finally` could still change the output after a `return` has taken its value.
        if output and leaving and _FINALLY.search(self._method.text.code, start, end):
            return None
        jumps = [jump for jump in leaving if jump.kind == kind]
        exit_ = self._exit(jumps, asks, inputs & ~written)
        if not exit_ or (kind and not jumps) or (output and jumps and jumps[0].value):
            return None
        return Extractable(
            *(steps, first, last, place.parent, taken, next(iter(given), None), output, bool(declared)),
            *(scratch, written, inputs & ~around.mentioned_later, completes, leaving, exit_),
            next(iter(jumps), None),
        )

    def _exit(self, jumps: list[Jump], asks: bool, unchanged: int) -> Exit | None:
        if not jumps or not asks:
            return Exit.JUMPS if jumps else Exit.GOES_ON
        value = jumps[0].value
        if not value:
            return Exit.ASKS
        if all(jump.steady and jump.value == value for jump in jumps) and "\n" not in value:
            is_name = value.strip("()").replace("$", "_").isidentifier()
            is_name &= value not in ("true", "false", "null")
            is_input = any(local.name == value for local in self._locals(unchanged))
            if not is_name or is_input:
                return Exit.ASKS
        is_object = not _PRIMITIVE.fullmatch(self._method.return_type)
        is_present = all(jump.present and jump.name not in self._flow.names for jump in jumps)
        return Exit.IF_PRESENT if is_object and is_present else None

    def _step(self, statement: Statement) -> Step:
        node, effect = statement.node, statement.effect
        jump = bare_jump(node, self._method) if effect.jumps else None
        return Step(node.type, *node.byte_range, effect.mentions, effect.writes, jump)

    def _locals(self, variables: int) -> list[Local]:
        return [self._flow.locals[position] for position in positions(variables)]

    def _calls_constructor(self, statement: Statement) -> bool:
        node = statement.node
        name = node.children[0].child_by_field_name("name") if node.type == "expression_statement" else None
        return node.type == "explicit_constructor_invocation" or bool(
            name and self._method.text.of(name) in _CONSTRUCTOR_CALLS
        )

    def _starts_line(self, offset: int) -> bool:
        data = self._method.text.data
        while data[offset - 1] in _BLANK:
            offset -= 1
        return self._is_line_end(offset - 1)

    def _ends_line(self, offset: int) -> bool:
        """A comment may follow, unless it goes on in the next line."""
        text, start = self._method.text, offset
        while text.code[offset] in _BLANK:
            offset += 1
        remark = text.data[start:offset].strip()
        is_closed = not remark or remark.startswith(b"//") or remark.find(b"*/", 2) == len(remark) - 2
        return is_closed and self._is_line_end(offset)

    def _is_line_end(self, offset: int) -> bool:
        """One that is written as an escape is none to the user."""
        text = self._method.text
        return text.data[offset] == ord("\n") and text.line(offset) != text.line(offset + 1)


def _tails(statements: list[Statement]) -> list[Effect]:
    """For each statement, the effect of it and all that follow."""
    tails = [NOTHING]
    for statement in reversed(statements if len(statements) > MOST_STATEMENTS else []):
        tails.append(statement.effect.then(tails[-1]))
    return tails[::-1]


def _runs(statements: list[Statement], first: int, tails: list[Effect]) -> Iterator[tuple[int, Effect]]:
    """The last statement and the effect of each run from `first`. Only the rest of a block may be long."""
    effect = NOTHING
    for last in range(first, min(first + MOST_STATEMENTS, len(statements))):
        effect = effect.then(statements[last].effect)
        yield last, effect
    if first + MOST_STATEMENTS < len(statements):
        yield len(statements) - 1, tails[first]


def _along(place: _Place) -> tuple[list[int], list[int], list[int]]:
    """What is assigned before each statement, and what is live and mentioned after it."""
    branch = place.branch
    assigned, live, later = (
        [place.assigned],
        [place.live],
        [branch.rest.mentions if branch.shares_scope else 0],
    )
    for statement in branch.statements[:-1]:
        assigned.append(assigned[-1] | statement.effect.sets)
    for statement in branch.statements[:0:-1]:
        live.append(statement.effect.live_before(live[-1], place.live_at))
        later.append(later[-1] | statement.effect.mentions)
    return assigned, live[::-1], later[::-1]


def _within(
    outer: _Place, statement: Statement, branch: Branch, assigned: int, live_after: int, ends: frozenset[str]
) -> _Place:
    live_at = {**outer.live_at, **dict.fromkeys(branch.exits, live_after)}
    live = branch.rest.live_before(live_after, live_at)
    pinned = outer.pinned | branch.handlers.live_before(live_after, live_at)
    live_at |= dict.fromkeys(branch.repeats, live)
    ends = ends.union(branch.exits) if branch.last else frozenset(branch.repeats)
    parent = statement.node.type
    return _Place(branch, parent, assigned | branch.assigned, live, live_at, pinned, outer.may_return, ends)
