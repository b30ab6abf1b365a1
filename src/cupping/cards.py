"""`card.json` says what kind of model a folder holds, and has the checksums of its other files."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from cupping.errors import CuppingError

CARD_FILE = "card.json"


class CardKind(NamedTuple):
    """One kind of model. Error messages call it `noun`, and name `command` as the way to make one."""

    name: str
    format: int
    files: tuple[str, ...]
    checksums_key: str
    noun: str
    command: str

    def checksums(self, folder: Path) -> dict[str, str]:
        return {name: hashlib.sha256(_content(folder / name)).hexdigest() for name in self.files}

    def damaged(self, folder: Path) -> CuppingError:
        return CuppingError(f"{folder / CARD_FILE} is damaged; run `{self.command}` again")

    @contextmanager
    def reading(self, folder: Path) -> Iterator[dict[str, Any]]:
        """Yields the card, once its kind, format and checksums are checked.

        An error such as `KeyError` within the `with` block is reported as a damaged card.
        """
        try:
            card = stored_card(folder)
            if card.get("kind") != self.name:
                raise CuppingError(f"{folder} is not a {self.noun}; make one with `{self.command}`")
            if card["format"] != self.format:
                raise CuppingError(
                    f"{folder} has format {card['format']!r}, and this cupping reads {self.format}:"
                    f" upgrade cupping, or run `{self.command}` again"
                )
            for name, checksum in self.checksums(folder).items():
                if card[self.checksums_key][name] != checksum:
                    raise CuppingError(f"{folder / name} is damaged, or belongs to another {self.noun}")
            yield card
        except OSError as error:
            raise CuppingError(
                f"{folder} is not a whole {self.noun} ({error.filename}: {error.strerror})"
            ) from error
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise self.damaged(folder) from error


def stored_card(folder: Path) -> Any:
    return json.loads(_content(folder / CARD_FILE))


def _content(path: Path) -> bytes:
    if path.exists() and not path.is_file():  # Reading a named pipe would wait for ever.
        raise CuppingError(f"{path} is not a regular file")
    return path.read_bytes()
