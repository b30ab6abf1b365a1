"""The runs of a method's statements that can become a method of their own. docs/advice.md gives the rules."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cupping.java.flow.dataflow import Dataflow, dataflow
from cupping.java.flow.effects import NOTHING, RETURN, Branch, Effect, Local, Statement, positions
from cupping.java.lexing import COMMENT
from cupping.java.records import Method

# These two keep the number of ranges in step with the number of statements.
MOST_STATEMENTS = 30
MOST_INPUTS = 6
_BLANK = b" \t\f" + COMMENT
_CONSTRUCTOR_CALLS = ("this", "super")


class Step(NamedTuple):
    """One statement, between two offsets, with the variables that it `mentions` and `writes` as bits."""

    kind: str
    start: int
    end: int
    mentions: int
    writes: int


class Extractable(NamedTuple):
    """The statements `steps[first : last + 1]` of a block. The rest is as in `cupping.advice.Extraction`."""

    steps: list[Step]
    first: int
    last: int
    inputs: list[Local]
    output: Local | None
    output_bit: int
    declares_output: bool
    returns: bool
    scratch: list[Local]


class _Place(NamedTuple):
    """A run of statements within its method.

    `assigned` holds at its start and `live` at its end. `pinned` must not change in another method, since
    they may be read although that method has thrown. `ends_method` says that nothing follows the run.
    """

    branch: Branch
    assigned: int
    live: int
    live_at: Mapping[str, int]
    pinned: int
    may_return: bool
    ends_method: bool


def extractable(method: Method) -> Iterator[Extractable]:
    """Every range of whole lines within the limits, in no particular order."""
    if flow := dataflow(method):
        yield from _Search(method, flow).ranges()


class _Search:
    def __init__(self, method: Method, flow: Dataflow) -> None:
        self._method, self._flow = method, flow
        self._is_void = method.return_type in ("", "void")
        # Up to the end of `this(...)` or `super(...)` there is no object to call a method on.
        calls = (each.node.end_byte for each in flow.body.statements if self._calls_constructor(each))
        self._earliest = max(calls, default=0)

    def ranges(self) -> Iterator[Extractable]:
        flow = self._flow
        stored = flow.parameters if self._method.is_compact_constructor else 0
        pending = [_Place(flow.body, flow.parameters, stored, {}, 0, True, True)]
        for branch, outer in flow.inner:
            # What follows such code is unknown here, so no variable from around it may be assigned.
            needed = branch.rest.needs & ~outer
            pending.append(_Place(branch, outer | branch.assigned, needed, {}, outer, False, False))
        while pending:
            place = pending.pop()
            statements = place.branch.statements
            assigned, live, later = _along(place)
            steps = [
                Step(each.node.type, *each.node.byte_range, each.effect.mentions, each.effect.writes)
                for each in statements
            ]
            ends_line = [self._ends_line(step.end) for step in steps]
            for first, statement in enumerate(statements):
                is_last = first == len(statements) - 1
                pending += (
                    _within(place, each, assigned[first], live[first], is_last) for each in statement.branches
                )
                if steps[first].start < self._earliest or not self._starts_line(steps[first].start):
                    continue
                effect = NOTHING
                for last in range(first, min(first + MOST_STATEMENTS, len(statements))):
                    effect = effect.then(statements[last].effect)
                    if effect.rooted or effect.jumps.keys() - {RETURN} or effect.writes & place.pinned:
                        break
                    around = _Around(statement.older, assigned[first], live[last], later[last])
                    if ends_line[last] and (found := self._range(place, steps, first, last, effect, around)):
                        yield found

    def _range(
        self, place: _Place, steps: list[Step], first: int, last: int, effect: Effect, around: "_Around"
    ) -> Extractable | None:
        is_last = last == len(steps) - 1
        if is_last and place.branch.statements[last].effect.doubtful:
            return None
        returns = bool(effect.jumps)
        if returns and self._is_void and is_last and place.ends_method:
            returns = False  # Returning from the new method ends the old one too.
        elif returns == effect.completes or (returns and not (place.may_return and place.branch.braced)):
            return None
        older, live = around.older, around.live if effect.completes else 0
        declared = effect.mentions & ~older & around.mentioned_later
        output = declared | effect.writes & older & live
        inputs = (effect.needs | output & ~effect.sets) & older
        if output.bit_count() > 1 or inputs.bit_count() > MOST_INPUTS or (output and effect.jumps):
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
        return Extractable(
            steps, first, last, taken, next(iter(given), None), output, bool(declared), returns, scratch
        )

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


class _Around(NamedTuple):
    """The variables declared and assigned before a range, and those live and mentioned after it."""

    older: int
    assigned: int
    live: int
    mentioned_later: int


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


def _within(outer: _Place, branch: Branch, assigned: int, live_after: int, is_last: bool) -> _Place:
    live_at = {**outer.live_at, **dict.fromkeys(branch.exits, live_after)}
    live = branch.rest.live_before(live_after, live_at)
    pinned = outer.pinned | branch.handlers.live_before(live_after, live_at)
    live_at |= dict.fromkeys(branch.repeats, live)
    ends_method = outer.ends_method and is_last and branch.last
    return _Place(branch, assigned | branch.assigned, live, live_at, pinned, outer.may_return, ends_method)
