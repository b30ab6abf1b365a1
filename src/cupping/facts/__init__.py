"""What a method's code proves and its signature does not tell, in English."""

from cupping.facts.fact import Fact
from cupping.facts.prover import Prover

__all__ = ["Fact", "Prover"]
