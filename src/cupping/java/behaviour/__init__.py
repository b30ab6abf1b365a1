"""What a method does, found by running it on symbols: how it can end, when, and what it changes."""

from cupping.java.behaviour.analysis import Analysis
from cupping.java.behaviour.outcomes import Behaviour, Exit

__all__ = ["Analysis", "Behaviour", "Exit"]
