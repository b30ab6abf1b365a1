"""Label combination: each set of smells is one class, and smell number `i` is bit `i` of the class."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray


def class_of(present: Collection[str], smells: Sequence[str]) -> int:
    return sum(1 << bit for bit, smell in enumerate(smells) if smell in present)


def members(smells: int) -> NDArray[np.float32]:
    """A matrix with a row for each class and a column for each smell: 1 where the class has the smell."""
    return (np.arange(1 << smells)[:, None] >> np.arange(smells) & 1).astype(np.float32)
