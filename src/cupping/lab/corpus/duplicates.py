"""Finds methods of which another split has a copy, exact or lightly edited."""

import zlib
from collections.abc import Iterator

import numpy as np

from cupping.summaries.words import IDENTIFIER, plain_words

_HASHES, _BAND = 32, 4
# Two methods are copies from this share of equal hashes on. The share estimates how many runs of three
# identifiers they have in common.
_NEAR = 0.7
_FACTORS = np.random.default_rng(0).integers(1, 2**63, _HASHES, dtype=np.uint64) * np.uint64(2) + np.uint64(1)


def fingerprint(code: str) -> bytes:
    """A MinHash of the code's runs of three identifiers."""
    names = IDENTIFIER.findall(code)
    runs = [zlib.crc32(" ".join(names[at : at + 3]).encode()) for at in range(max(len(names) - 2, 1))]
    hashes = (np.array(runs, np.uint64)[:, None] * _FACTORS) >> np.uint64(32)
    return bytes(hashes.min(axis=0).astype(np.uint32).tobytes())


def wording(name: str, sentence: str) -> str:
    """Equal for methods of the same name that are described in the same words."""
    return " ".join((name, *plain_words(sentence)))


class HeldOut:
    """The methods of the splits that a later split must not repeat."""

    def __init__(self) -> None:
        self._wordings: set[str] = set()
        self._bands: dict[bytes, list[bytes]] = {}

    def add(self, wording: str, fingerprint: bytes) -> None:
        self._wordings.add(wording)
        for band in _bands(fingerprint):
            self._bands.setdefault(band, []).append(fingerprint)

    def repeats(self, wording: str, fingerprint: bytes) -> bool:
        return wording in self._wordings or any(
            np.mean(np.frombuffer(other, np.uint32) == np.frombuffer(fingerprint, np.uint32)) >= _NEAR
            for band in _bands(fingerprint)
            for other in self._bands.get(band, ())
        )


def _bands(fingerprint: bytes) -> Iterator[bytes]:
    size = 4 * _BAND
    return (fingerprint[start : start + size] for start in range(0, len(fingerprint), size))
