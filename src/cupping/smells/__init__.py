"""The smells, one to a file, and the functions that look for them."""

from cupping.smells.judging import assess, find
from cupping.smells.model import Severity
from cupping.smells.registry import SMELLS
from cupping.smells.smell import Assessment, Finding, Place, Smell

__all__ = ["SMELLS", "Assessment", "Finding", "Place", "Severity", "Smell", "assess", "find"]
