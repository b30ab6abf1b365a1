"""The settings of a training run."""

from dataclasses import dataclass, field

from cupping.lab.networks.copying import Sizes
from cupping.lab.networks.paper import PaperSizes


@dataclass(frozen=True)
class Recipe:
    """The run ends at `max_steps` or after `minutes`, whichever is first; with neither, after `passes`.

    A step takes `batches_per_step` batches, divided among the processes. `examples` limits the
    training split to that many with short sentences, the same ones for every architecture. `naming_share`
    of the examples ask for a method's name, if the corpus has such examples.
    """

    arch: str = "cupping"
    max_steps: int | None = None
    minutes: float | None = None
    passes: float = 4.0
    examples: int | None = None
    batch_size: int = 48
    batches_per_step: int = 8
    rate: float = 0.002
    embedding_rate: float = 0.02
    weight_decay: float = 0.1
    cold_share: float = 0.4
    naming_share: float = 0.25
    seed: int = 0
    sizes: Sizes | PaperSizes = field(default_factory=Sizes)

    def progress(self, step: int, seconds: float, examples: int) -> float:
        """How much of the run is done, from 0 to 1."""
        shares = [step / self.max_steps] if self.max_steps else []
        shares += [seconds / 60 / self.minutes] if self.minutes else []
        return max(shares, default=self.passes_done(step, examples) / self.passes)

    def passes_done(self, step: int, examples: int) -> float:
        return step * self.batch_size * self.batches_per_step * (1 - self.naming_share) / examples


def rate_factor(step: int, progress: float) -> float:
    """A short warm-up, a plateau, then a straight fall to zero, which averages the last weights."""
    return min(max((step + 1) / 60, 10 * progress), 1.0, (1 - progress) / 0.7)
