"""Plans the rewriting of a method, so that neither it nor any new method has a finding."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from cupping.errors import SourceError
from cupping.java import Method
from cupping.java.behaviour.classes import Class
from cupping.java.flow.dataflow import Dataflow, dataflow
from cupping.java.flow.effects import Local
from cupping.java.flow.extractable import MOST_INPUTS, Exit, extractable, hazard
from cupping.java.flow.flattening import flattenings
from cupping.java.moving.exceptions import Exceptions
from cupping.java.moving.instance import can_be_static
from cupping.refactoring.choosing import Chooser, Option, total_price
from cupping.refactoring.goal import Goal, Goals, Measures
from cupping.refactoring.layout import Layout
from cupping.refactoring.pieces import Piece, stands_alone
from cupping.refactoring.ranking import FEWEST_LINES, Cut, Ranker
from cupping.refactoring.records import Flattened
from cupping.refactoring.rewriting import Heading, Move, flattened, result_type, without_idle_declarations
from cupping.refactoring.twins import Twins

MOST_HELPERS = 20
PLACEHOLDER = re.compile(r"cupping\$helper\$\d+")
_PRIVATE_IN_INTERFACES = 9
_MOST_FLATTENINGS, _LEAST_GAIN, _FLATTENING_PRICE = 3, 2, 0.4
_PLAIN_LINES, _DENSE_COST = 5, 3
_FEWEST_DENSE_LINES, _SHORT_LIST = 2, 4
_MOST_CLASS_LINES = 25
_MOST_ATTEMPTS, _MOST_SEARCHES = 4, 80
_TABLE_ROWS = 8
_ASKING = (Exit.ASKS, Exit.IF_PRESENT)


class NoPlanError(Exception):
    """Its text completes "The method is left as it is, since"."""


@dataclass(eq=False)
class Helper:
    """A new method. `lines` and its callers' have `placeholder` for its name.

    `comment` is that which headed just this code, if any, and `label` the line that led into its block.
    """

    placeholder: str
    calls: list["Call"]
    comment: str
    label: str
    body: "Rewritten"
    name: str | None = None
    confidence: float | None = None


class Call(NamedTuple):
    """Where a helper's code was, by the lines of the user's file. `verbatim` lines can move as they are."""

    cut: Cut
    line: int
    end_line: int
    verbatim: bool


@dataclass(eq=False)
class Rewritten:
    """A method's new text, and the new methods that it calls."""

    piece: Piece
    helpers: list[Helper] = field(default_factory=list)
    flattenings: list[Flattened] = field(default_factory=list)

    def all_helpers(self) -> Iterator[Helper]:
        """Each before those that it calls."""
        for helper in self.helpers:
            yield helper
            yield from helper.body.all_helpers()


class Plan(NamedTuple):
    host: Method
    layout: Layout
    rewritten: Rewritten


def plan(method: Method, owner: Class, goals: Goals) -> Plan:
    """Raises `NoPlanError` if there is none that is safe and worth a review."""
    if reason := _obstacle(method, owner):
        raise NoPlanError(reason)
    piece = Piece.of(method)
    layout = Layout(piece)
    try:
        planners = (_Planner(owner, layout, goals.helpers, is_lenient) for is_lenient in (False, True))
        rewritten = next(filter(None, (each.rewritten(piece, goals.host) for each in planners)), None)
    except SourceError as error:
        raise NoPlanError("its new version could not be parsed") from error
    if not rewritten:
        raise NoPlanError(_why_not(method))
    if (needed := len(list(rewritten.all_helpers()))) > MOST_HELPERS:
        raise NoPlanError(f"it would take {needed} new methods, and so needs a new design")
    return Plan(method, layout, rewritten)


def loose_helpers(
    method: Method, flow: Dataflow, owner: Class, choose: Callable[[Method, list[Cut]], list[Cut]]
) -> list[Helper]:
    """Methods for some ranges, each on its own, though they do not clear the findings."""
    piece, ranker, helpers = Piece.of(method), Ranker(method), []
    layout, line = Layout(piece), method.text.line
    for cut in choose(method, list(worthwhile(method, flow, ranker, MOST_INPUTS - 1))):
        heading = Heading("unnamed", owner.type.name, "static" in method.modifiers, ())
        move = Move(piece, cut.found, heading, layout, ranker.paragraphs.heading(cut.found))
        call = Call(cut, line(cut.found.start), line(cut.found.end - 1), True)
        comment = ranker.paragraphs.sole_heading(cut.found)
        helpers.append(
            Helper(heading.name, [call], comment, move.label, Rewritten(Piece.parsed(move.method())))
        )
    return helpers


def worthwhile(
    method: Method, flow: Dataflow, ranker: Ranker, most_inputs: int, is_lenient: bool = False
) -> Iterator[Cut]:
    """The ranges that would make a method which a reviewer could accept.

    Where those give no plan, smaller tangled ones will do, and a short list may be parted.
    """
    dense = _FEWEST_DENSE_LINES if is_lenient else FEWEST_LINES
    paragraphs, line = ranker.paragraphs, ranker.paragraphs.line
    classes = [start for start, end in method.class_spans if line(end) - line(start) > _MOST_CLASS_LINES]
    for found in extractable(method, flow):
        steps = found.steps
        if len(found.inputs) > most_inputs or steps[found.last].jump:
            continue
        size, cost = ranker.measures(found)
        if size.lines < (dense if cost.total >= _DENSE_COST else _PLAIN_LINES) + (found.exit in _ASKING):
            continue
        longest = max(
            paragraphs.list_length(steps, at, _SHORT_LIST + 1) for at in (found.first, found.last + 1)
        )
        if longest > (_SHORT_LIST if is_lenient else 0):
            continue
        is_block = found.first == found.last and steps[found.first].kind == "block"
        if not is_block and not any(found.start <= start < found.end for start in classes):
            yield ranker.cut(found)


def _obstacle(method: Method, owner: Class) -> str | None:
    if reason := hazard(method):
        return reason
    if not stands_alone(method) or PLACEHOLDER.search(method.code):
        return "it shares a line with other code"
    if method.owner.kind == "interface" and (owner.file.source.java or 0) < _PRIVATE_IN_INTERFACES:
        is_shown = any("private" in each.modifiers for each in method.owner.methods)
        return (
            None
            if is_shown
            else "an interface has private methods only from Java 9; set `java` if you use that"
        )
    return None


def _why_not(method: Method) -> str:
    if not dataflow(method):
        return "it is too large to analyse"
    body = method.masked_body
    rows = len(re.findall(rb"\b(?:case|if)\b", body))
    if not method.gauge.cognitive or (method.gauge.nesting <= 1 and rows >= _TABLE_ROWS):
        return "it is a flat table of cases or steps, which reads best in one piece"
    if len(re.findall(rb"\belse\s+if\b", body)) >= _TABLE_ROWS:
        return "it is a chain of cases, which reads best in one piece"
    return "its parts share too many variables and exits to become small methods"


class _Planner:
    def __init__(self, owner: Class, layout: Layout, for_helpers: Goal, is_lenient: bool) -> None:
        self._is_lenient = is_lenient
        self._owner, self._layout, self._for_helpers = owner, layout, for_helpers
        self._numbers, self._searches = count(), 0

    def rewritten(self, piece: Piece, goal: Goal) -> Rewritten | None:
        if goal.is_met(Measures.of(piece.method)):
            return Rewritten(piece)
        flat = self._flattened(piece, goal)
        if goal.is_met(Measures.of(flat.piece.method)):
            return flat
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return None
        starts = [Rewritten(piece), *([flat] if flat.flattenings else [])]
        searches = [
            _Search(each, flow, self._owner, self._for_helpers, self._is_lenient)
            for each in starts
            if (flow := dataflow(each.piece.method))
        ]
        for _ in range(_MOST_ATTEMPTS):
            choices = [(search, picks) for search in searches if (picks := search.picks(goal))]
            if not choices:
                return None
            search, picks = min(choices, key=lambda pair: pair[0].price(pair[1]))
            if done := self._carried_out(search, picks, goal):
                return done
        return None

    def _flattened(self, piece: Piece, goal: Goal) -> Rewritten:
        done: list[Flattened] = []
        while len(done) < _MOST_FLATTENINGS and piece.method.gauge.cognitive > goal.cognitive:
            method, line = piece.method, piece.method.text.line
            # A class within may have a finding and a plan of its own, so its lines stay as they are.
            classes = [
                line(start)
                for start, end in method.class_spans
                if line(end) - line(start) > _MOST_CLASS_LINES
            ]
            possible = (each for each in flattenings(method) if not any(at in each.lines for at in classes))
            change = next(possible, None)
            if not change or change.gain < min(_LEAST_GAIN, method.gauge.cognitive - goal.cognitive):
                break
            old = piece.on(change.lines)
            done.append(Flattened(change.kind, old[0].origin, old[-1].origin, change.condition))
            piece = Piece.parsed(flattened(piece, change, self._layout), method)
        return Rewritten(piece, [], done)

    def _carried_out(self, search: "_Search", picks: list[Option], goal: Goal) -> Rewritten | None:
        """The estimates may be wrong. Then an option is banned, and the next attempt does without it."""
        piece = search.start.piece
        helpers: dict[Option, tuple[Helper, Heading]] = {}
        lines, done = [], 0
        scratch: list[Local] = []
        taken: set[str] = set()
        for option in picks:
            found, heading = (
                option.cut.found,
                search.heading(option, f"cupping$helper${next(self._numbers):05}"),
            )
            paragraphs = search.ranker.paragraphs
            move = Move(
                piece, found, heading, self._layout, None if option.twins else paragraphs.heading(found)
            )
            twin = next(
                (each for each in option.twins if each in helpers and helpers[each][1][1:] == heading[1:]),
                None,
            )
            if twin:
                helper, arguments = helpers[twin][0], search.arguments(option, twin, helpers[twin][0])
            elif body := self.rewritten(Piece.parsed(move.method()), self._for_helpers):
                comment = "" if option.twins else paragraphs.sole_heading(found)
                helper, arguments = Helper(heading.name, [], comment, move.label, body), move.inputs
                helpers[option] = helper, heading
            else:
                search.ban(option)
                return None
            moved = piece.lines[move.first : move.last + 1]
            is_verbatim = found.is_verbatim and not any(line.edited or line.made for line in moved)
            helper.calls.append(Call(option.cut, moved[0].origin, moved[-1].origin, is_verbatim))
            lines += [*piece.lines[done : move.top], *move.call(helper.placeholder, arguments, taken)]
            done, scratch = move.last + 1, scratch + found.scratch
        result = Piece.parsed(without_idle_declarations(lines + piece.lines[done:], scratch), piece.method)
        if not goal.is_met(Measures.of(result.method)):
            search.ban(min(picks, key=lambda each: each.lines))
            return None
        return Rewritten(result, [helper for helper, _ in helpers.values()], search.start.flattenings)


class _Search:
    """The options within one version of a method."""

    def __init__(
        self, start: Rewritten, flow: Dataflow, owner: Class, for_helpers: Goal, is_lenient: bool
    ) -> None:
        self.start, self._flow, self._owner = start, flow, owner
        self._method = method = start.piece.method
        self.ranker, self._exceptions, self._twins = (
            Ranker(method, for_plan=True),
            Exceptions(method, flow, owner),
            Twins(method, flow),
        )
        cuts = [
            cut
            for cut in worthwhile(method, flow, self.ranker, for_helpers.parameters, is_lenient)
            if self._exceptions.has_clause(cut.found.start, cut.found.end)
        ]
        options = list(map(Option, cuts))
        for group in self._twins.among([cut.found for cut in cuts], [cut.size.lines for cut in cuts]):
            for at in group:
                options[at].twins = [options[other] for other in group if other != at]
        self._chooser = Chooser(options, for_helpers)
        self.ban = self._chooser.ban

    def picks(self, goal: Goal) -> list[Option] | None:
        return self._chooser.choice(Measures.of(self._method), goal)

    def price(self, picks: list[Option]) -> float:
        return total_price(picks) + _FLATTENING_PRICE * len(self.start.flattenings)

    def heading(self, option: Option, name: str) -> Heading:
        found, method = option.cut.found, self._method
        throws = self._exceptions.clause(found.start, found.end) or ()
        types = [
            result_type(found, method),
            *throws,
            *(each.type or "" for each in (*found.inputs, *found.scratch)),
        ]
        is_static = "static" in method.modifiers or can_be_static(
            method, self._flow, self._owner, (found.start, found.end), types
        )
        return Heading(name, self._owner.type.name, is_static, throws)

    def arguments(self, option: Option, twin: Option, helper: Helper) -> list[Local]:
        """An option's inputs, in the order in which its twin's method takes them."""
        own, theirs = option.cut.found, twin.cut.found
        by_place = dict(zip(self._twins.form(own)[1], own.inputs, strict=True))
        places = {
            each.name: place for place, each in zip(self._twins.form(theirs)[1], theirs.inputs, strict=True)
        }
        return [by_place[places[each.name]] for each in helper.body.piece.method.parameters]
