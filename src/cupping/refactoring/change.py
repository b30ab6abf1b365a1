"""A plan as edits to the user's file. Its new methods can still be renamed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cupping.edits import Edit
from cupping.java import Method
from cupping.java.text import Position
from cupping.refactoring.layout import Layout
from cupping.refactoring.pieces import Line, Piece, stands_alone
from cupping.refactoring.planning import PLACEHOLDER, Plan


class Swap(NamedTuple):
    """`new` takes the place of the file's lines with the numbers `old`, or goes before its start."""

    old: range
    new: list[Line]


class Change(NamedTuple):
    """`names` has a name for each placeholder, in the order of the new methods."""

    swaps: list[Swap]
    names: Mapping[str, str] = {}
    layout: Layout | None = None

    @classmethod
    def of(cls, plan: Plan) -> "Change":
        helpers = list(plan.rewritten.all_helpers())
        swaps = list(_differences(Piece.of(plan.host).lines, plan.rewritten.piece.lines))
        if helpers:
            below = _last_overload(plan.host).end.line + 1
            added = [line for each in helpers for line in (Line("", below), *each.body.piece.lines)]
            swaps.append(Swap(range(below, below), added))
        return cls(swaps, {each.placeholder: each.name or "" for each in helpers}, plan.layout)

    def renamed(self, old: str, new: str) -> "Change":
        return self._replace(names={key: new if name == old else name for key, name in self.names.items()})

    def edits(self) -> list[Edit]:
        return [
            Edit(
                Position(old.start, 1),
                Position(old.stop, 1),
                "".join(f"{row}\n" for line in new for row in self._rows(line)),
            )
            for old, new in self.swaps
        ]

    def _rows(self, line: Line) -> list[str]:
        if not line.made or not self.layout:
            return [line.text]
        return self.layout.wrapped(PLACEHOLDER.sub(lambda found: self.names[found[0]], line.text))


def _differences(old: list[Line], new: list[Line]) -> Iterator[Swap]:
    """A method's last line is always kept."""
    texts = {line.origin: line.text for line in old}
    done, added = old[0].origin, []
    for line in new:
        if line.made or line.edited or line.origin < done or line.text != texts[line.origin]:
            added.append(line)
            continue
        if added or line.origin > done:
            yield Swap(range(done, line.origin), added)
        done, added = line.origin + 1, []


def _last_overload(host: Method) -> Method:
    """Overloads that stand together are not parted."""
    methods, last = host.owner.methods, host
    for method in methods[methods.index(host) + 1 :]:
        if method.name != host.name:
            break
        last = method if stands_alone(method) else last
    return last
