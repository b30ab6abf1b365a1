"""Reads a doc comment as javac does: its description, its block tags and its first sentence."""

from cupping.java.doc_comment.blocks import DocComment, Tag, own_sentence, parse_doc, tags_by_line
from cupping.java.doc_comment.decoration import is_decoration
from cupping.java.doc_comment.sentence import first_sentence

MARKDOWN_SINCE = 23  # The first Java in which `///` starts a doc comment.

__all__ = [
    "MARKDOWN_SINCE",
    "DocComment",
    "Tag",
    "first_sentence",
    "is_decoration",
    "own_sentence",
    "parse_doc",
    "tags_by_line",
]
