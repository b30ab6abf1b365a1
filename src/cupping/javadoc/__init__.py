"""Whole doc comments for the methods that deserve one, and their safe insertion."""

from cupping.javadoc.drafter import MIN_CONFIDENCE, Draft, Drafter
from cupping.javadoc.skips import Skip

__all__ = ["MIN_CONFIDENCE", "Draft", "Drafter", "Skip"]
