"""The released model that a run starts from."""

from pathlib import Path
from typing import Any, NamedTuple

from cupping.errors import CuppingError
from cupping.lab.networks.copying import Sizes
from cupping.summaries.model import SUMMARIZER


class Origin(NamedTuple):
    """`history` lists the runs that made the model, the first one first."""

    folder: Path
    sizes: Sizes
    checksums: dict[str, str]
    history: list[dict[str, Any]]
    projects: list[dict[str, Any]]


def read_origin(folder: Path) -> Origin:
    with SUMMARIZER.reading(folder) as card:
        if card.get("paper_input"):
            raise CuppingError(f"{folder} has one of the paper's architectures, which --from cannot take")
        history = [*card.get("earlier_runs", ()), card["trained"]]
        return Origin(folder, Sizes(**card["recipe"]["sizes"]), card["checksums"], history, card["projects"])
