"""A system's sentences for the methods of a split, in the split's order."""

from collections.abc import Sequence
from pathlib import Path

from cupping.errors import CuppingError
from cupping.files.safe_write import write_atomically
from cupping.summaries.context import Context
from cupping.summaries.model import Model


def predict(model: Path, contexts: Sequence[Context], threads: int) -> list[str]:
    return [prediction.sentence for prediction in Model(model, threads).predict(contexts)]


def write_predictions(path: Path, sentences: Sequence[str]) -> None:
    write_atomically(path, "".join(f"{row}\t{sentence}\n" for row, sentence in enumerate(sentences)).encode())


def read_predictions(path: Path, count: int) -> list[str]:
    """Each line holds a row's number, a tab and a sentence. A row with no line gets an empty sentence."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise CuppingError(f"{path} is not UTF-8 text") from error
    found: dict[int, str] = {}
    for number, line in enumerate(lines, 1):
        row, *words = line.split() or [""]
        if row.isdecimal() and int(row) < count and int(row) not in found:
            # The paper's scripts drop markers such as <s> and <UNK> in the same way.
            found[int(row)] = " ".join(word for word in words if not (word[0] == "<" and word[-1] == ">"))
        elif row.isdecimal() or (found and row):
            raise CuppingError(
                f"{path}:{number}: expected a new row number below {count}, a tab and a sentence"
            )
    if not found:
        raise CuppingError(f"{path}: no line holds a row number, a tab and a sentence")
    return [found.get(row, "") for row in range(count)]
