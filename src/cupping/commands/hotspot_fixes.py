"""Whether `fix` can clear a hotspot. Only making the repair in memory tells, so the answers are cached."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from cupping.errors import SourceError
from cupping.java import load
from cupping.runner.cache import Cache, code_version, digest
from cupping.runner.jobs import Target
from cupping.runner.scan import Scan


class Spot(NamedTuple):
    """Where a declaration's name is. `real` is its file's real path."""

    real: str
    line: int
    column: int


def cleared_smells(spots: list[Spot], scan: Scan, encoding: str | None, cache: bool) -> dict[Spot, list[str]]:
    """For each, the smells that `cupping fix FILE:LINE` would clear."""
    if not cache:
        return _tried(spots, scan, encoding)
    store, targets = Cache(), {target.real: target for target in scan.targets}
    keys = {spot: _key(targets[spot.real], spot) for spot in spots}
    known = {spot: store.get(key) for spot, key in keys.items()}
    fresh = _tried([spot for spot in spots if known[spot] is None], scan, encoding)
    store.put({keys[spot]: smells for spot, smells in fresh.items()})
    return known | fresh


def _key(target: Target, spot: Spot) -> bytes:
    try:
        content = load(Path(target.real))
    except SourceError:
        content = b""
    code = code_version("tree_sitter", "tree_sitter_java")
    return digest("fixable", code, repr(spot), repr(target.settings), content)


def _tried(spots: list[Spot], scan: Scan, encoding: str | None) -> dict[Spot, list[str]]:
    if not spots:
        return {}
    from cupping.commands.fix import Fixes, Places  # It brings the summarizer, which is slow to import.

    places = Places.of([f"{spot.real}:{spot.line}" for spot in spots])
    fixes = Fixes(Scan(places.paths, scan.configuration, scan.jobs), places, None, encoding, False, None)
    cleared: dict[Spot, list[str]] = defaultdict(list)
    for file in fixes.by_file():
        for fix in file.rows:
            cleared[Spot(str(file.path), fix.line, fix.column)] += fix.smells
    return {spot: cleared[spot] for spot in spots}
