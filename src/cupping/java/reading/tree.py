"""Text to a syntax tree, or to the reason why there is none."""

import re
import threading

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from cupping.errors import SourceError
from cupping.java.lexing import with_plain_literals
from cupping.java.reading.faults import Fault, bracket_fault, mended, nests_deeper, tree_fault, unclosed_fault
from cupping.java.text import Text

MAX_BRACKET_DEPTH = 10_000
# Each `<` may open type arguments or compare, and the parser's memory is quadratic in those left open.
MAX_ANGLE_DEPTH = 100
_ALL_BUT_ANGLES_AND_ENDS = bytes(byte for byte in range(256) if byte not in b"<>;,{}&|=:")
_JAVA = Language(tree_sitter_java.language())
# What may stand at the top of a file. The grammar also accepts loose statements there, which Java does not.
_TOP_LEVEL = ("_declaration", "_comment", ";")
# The grammar misreads `@ interface`, with a space, as an annotation.
_SPACED_AT = re.compile(rb"@\s")


class _PerThread(threading.local):
    """A parser keeps its buffers from one file to the next."""

    def __init__(self) -> None:
        self.parser = Parser(_JAVA)


_PER_THREAD = _PerThread()


def tree(text: Text, tolerant: bool) -> Node:
    """The root of the text's tree. Only a tolerant one may have errors in it."""
    if len(text.code) > MAX_BRACKET_DEPTH and nests_deeper(text.code, MAX_BRACKET_DEPTH):
        raise SourceError(f"nests brackets more than {MAX_BRACKET_DEPTH:,} deep, which is the limit")
    if text.code.count(b"<") > MAX_ANGLE_DEPTH:
        angles = text.code.replace(b"<<", b"").translate(None, _ALL_BUT_ANGLES_AND_ENDS)
        if b"<" * (MAX_ANGLE_DEPTH + 1) in angles:
            raise SourceError(f"opens more than {MAX_ANGLE_DEPTH} `<` in a row, which is the limit")
    found = _tree_or_fault(text, tolerant)
    if isinstance(found, Node):
        return found
    if tolerant:
        return _repaired_tree(mended(text.data))
    raise SourceError(f"syntax error: {found.message}", text.line(found.offset))


def _tree_or_fault(text: Text, tolerant: bool) -> Node | Fault:
    if text.unclosed is not None:
        return unclosed_fault(text.data, text.unclosed)
    # The grammar ends a file at NUL, and can take `//` in a text block for a comment.
    misleading = b"\0" in text.data or (b'"""' in text.data and b'"""\n' in text.code)
    root = _parsed(with_plain_literals(text.data) if misleading else text.data)
    if root.has_error and tolerant:
        return _repaired_tree(mended(text.data))
    if root.has_error or _SPACED_AT.search(text.code):
        root = _repaired_tree(text.data)
    if root.has_error:
        return _likeliest(text, tree_fault(root, text.code), bracket_fault(text.code))
    for node in root.children:
        if not node.type.endswith(_TOP_LEVEL):
            return Fault("expected a declaration", node.start_byte, node.start_byte, node.end_byte)
    return root


def _likeliest(text: Text, in_tree: Fault, in_brackets: Fault | None) -> Fault:
    """Chooses which fault to report.

    The parser's is trusted only if it comes first and spans at most two lines.
    """
    if not in_brackets:
        return in_tree
    is_narrow = text.code.count(b"\n", in_tree.start, in_tree.end) <= 1
    return in_tree if is_narrow and text.line(in_tree.offset) < text.line(in_brackets.offset) else in_brackets


def _repaired_tree(data: bytes) -> Node:
    # Imported here, since few files need it and compiling its patterns would slow every run.
    from cupping.java.reading.repair import repaired

    return _parsed(repaired(data))


def _parsed(data: bytes) -> Node:
    return _PER_THREAD.parser.parse(data).root_node
