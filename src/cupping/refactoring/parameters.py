"""The parameters of a long list that travel together elsewhere."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import log2
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cupping.index import Table
from cupping.java import Method, SourceFile
from cupping.java.type_names import erased

if TYPE_CHECKING:
    from cupping.refactoring.records import ParameterGroup

_MOST_GROUPS = 3
_EXAMPLES = 2
# These two keep the work for one method the same in a project of any size.
_METHODS_PER_PARAMETER = 1000
_CANDIDATES = 64
_PAIR_SIGHTINGS = 3
_PAIR_LOYALTY = 0.6


class ParameterList(NamedTuple):
    """`method` is qualified, and the same for all its overloads. `parameters` are as in `String name`."""

    method: str
    parameters: tuple[str, ...]


def parameter_lists(source: SourceFile) -> list[ParameterList]:
    """The lists of two or more that the file's authors chose."""
    return [
        _list_of(method)
        for method in source.methods
        if len(method.parameters) > 1 and not (method.overrides or method.generated)
    ]


class ParameterIndex:
    """Which methods of a project take each parameter."""

    def __init__(self, files: Iterable[tuple[Path, list[ParameterList]]]) -> None:
        self._lists = list(dict.fromkeys(each for _, lists in files for each in lists))
        self._takers: dict[str, list[int]] = defaultdict(list)
        for at, each in enumerate(self._lists):
            for parameter in each.parameters:
                self._takers[parameter].append(at)

    def groups(self, method: Method) -> Iterator["ParameterGroup"]:
        """The best groups of a method's parameters. No parameter is in two."""
        # `check` imports this module for `PARAMETERS`, and the records are slow to import.
        from cupping.refactoring.records import ParameterGroup, Variable

        sharers = self._sharers(_list_of(method))
        for _ in range(_MOST_GROUPS):
            group, others = _best(sharers)
            if not group:
                return
            chosen = (each for at, each in enumerate(method.parameters) if group >> at & 1)
            examples = tuple(map(_short, others[:_EXAMPLES]))
            yield ParameterGroup(
                tuple(Variable(" ".join(kind.split()), name) for kind, name in chosen), len(others), examples
            )
            sharers = [(shared & ~group, other) for shared, other in sharers if shared & ~group]

    def _sharers(self, own: ParameterList) -> list[tuple[int, str]]:
        """Other methods, each with a bit for every parameter that it shares."""
        shared: dict[int, int] = defaultdict(int)
        for position, parameter in enumerate(own.parameters):
            for at in self._takers.get(parameter, [])[:_METHODS_PER_PARAMETER]:
                shared[at] |= 1 << position
        sharers = ((bits, self._lists[at].method) for at, bits in sorted(shared.items()))
        return [(bits, other) for bits, other in sharers if other != own.method]


def _restored(cached: Any) -> ParameterList:
    method, parameters = cached
    return ParameterList(method, tuple(parameters))


PARAMETERS = Table("parameters", parameter_lists, _restored, ParameterIndex)


def _best(sharers: list[tuple[int, str]]) -> tuple[int, list[str]]:
    """The group that is largest, most often seen and least often seen in part, and who takes it."""
    takers = defaultdict(list)
    for shared, other in sharers:
        takers[shared].append(other)
    several = [shared for shared in takers if shared.bit_count() > 1]
    several.sort(key=lambda shared: -len(takers[shared]) * shared.bit_count())
    best: tuple[float, int, list[str]] = (0, 0, [])
    for group in several[:_CANDIDATES]:
        size = group.bit_count()
        whole = sorted({other for shared in takers if shared & group == group for other in takers[shared]})
        partly = {
            other for shared in takers if 2 * (shared & group).bit_count() >= size for other in takers[shared]
        }
        loyalty = len(whole) / len(partly)
        if size > 2 or (len(whole) >= _PAIR_SIGHTINGS and loyalty >= _PAIR_LOYALTY):
            best = max(best, (log2(size) * log2(1 + len(whole)) * loyalty**0.5, group, whole))
    return best[1:]


def _list_of(method: Method) -> ParameterList:
    parameters = tuple(f"{erased(kind)} {name}" for kind, name in method.parameters)
    return ParameterList(f"{method.owner.signature}.{method.name}".removeprefix("."), parameters)


def _short(method: str) -> str:
    *owner, name = method.rsplit(".", 2)[-2:]
    return f"new {name}" if owner == [name] else ".".join((*owner, name))
