"""`card.json`: what a detector learned, from which model, and how well."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from cupping import __version__
from cupping.cards import CARD_FILE, CardKind, stored_card

FORMAT = 1
GRAPH_FILE, TOKENIZER_FILE = "detector.onnx", "tokenizer.json"
DETECTOR = CardKind(
    "cupping-detector", FORMAT, (GRAPH_FILE, TOKENIZER_FILE), "sha256", "smell detector", "cupping learn"
)


class Card(NamedTuple):
    """`evidence` holds each smell's linear term, and `held_out` its scores from `learn`."""

    smells: list[str]
    language_model: str
    recipe: dict[str, Any]
    examples: int
    held_out: dict[str, Any]
    wording: dict[str, Any]
    mask_id: int
    evidence: list[dict[str, Any]]


def write_card(folder: Path, card: Card) -> None:
    """Writes the card, with the checksums of the folder's other files."""
    content: dict[str, Any] = {"kind": DETECTOR.name, "format": FORMAT, "cupping": __version__}
    content |= {"sha256": DETECTOR.checksums(folder)}
    (folder / CARD_FILE).write_text(json.dumps(content | card._asdict(), indent=1) + "\n", "utf-8")


def read_card(folder: Path) -> Card:
    with DETECTOR.reading(folder) as content:
        card = Card(*(content[name] for name in Card._fields))
        if len(card.smells) != len(card.evidence) or not all(isinstance(name, str) for name in card.smells):
            raise ValueError
    return card


def may_replace(folder: Path) -> bool:
    """Whether writing a detector here would overwrite nothing but an older one."""
    try:
        return bool(stored_card(folder)["kind"] == DETECTOR.name)
    except (OSError, ValueError, KeyError, TypeError):
        return not any((folder / name).exists() for name in (CARD_FILE, GRAPH_FILE, TOKENIZER_FILE))
