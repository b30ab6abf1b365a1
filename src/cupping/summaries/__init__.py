"""One sentence for a method, from its code and from the comments in its file and in related files."""

from cupping.summaries.library import Library
from cupping.summaries.summarizer import Summarizer, Summary

__all__ = ["Library", "Summarizer", "Summary"]
