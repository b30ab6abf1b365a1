"""Reads a Java file into records."""

import stat
from pathlib import Path

from cupping.errors import SourceError
from cupping.java.doc_comment import MARKDOWN_SINCE
from cupping.java.reading.declarations import declared_types
from cupping.java.reading.generated import is_generated
from cupping.java.reading.tree import tree
from cupping.java.records import SourceFile, Unit, declared_name
from cupping.java.text import Text

MAX_BYTES = 16 * 2**20
_TOO_LARGE = f"is larger than {MAX_BYTES // 2**20} MiB, which is the limit; exclude it"
_SNIFFED = 8000


def read(path: Path, encoding: str = "utf-8", java: int | None = None) -> SourceFile:
    """Read a file, or raise `SourceError`."""
    return parse(decode(load(path), encoding), path, java)


def load(path: Path) -> bytes:
    """The content of a regular file within the size limit, or `SourceError`."""
    try:
        # Opening a named pipe waits for a writer, and a device may never end.
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise SourceError("is not a regular file")
        if status.st_size > MAX_BYTES:
            raise SourceError(_TOO_LARGE)
        with path.open("rb", buffering=0) as file:
            return file.readall()
    except OSError as error:
        raise SourceError(error.strerror or str(error)) from error


def decode(content: bytes, encoding: str = "utf-8") -> str:
    """A file's content as text, or `SourceError`."""
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        if b"\0" in content[:_SNIFFED]:
            raise SourceError(_binary(encoding)) from error
        line = len((content[: error.start] + b".").splitlines())
        raise SourceError(f"is not valid {encoding}; name its encoding with --encoding", line) from error


def parse(
    source: str,
    path: Path = Path(),
    java: int | None = None,
    *,
    tolerant: bool = False,
    skip_generated: bool = False,
) -> SourceFile:
    """Read a file's text, or raise `SourceError`.

    Where the `java` version is unknown, `///` comments are read as doc comments.
    With `tolerant`, text that is still being typed gives the records that can be made out, and only text
    past a limit is refused. With `skip_generated`, a file that a tool wrote is read as if it were empty.
    """
    if len(source) > MAX_BYTES:
        raise SourceError(_TOO_LARGE)
    # A literal may hold a NUL, but no Java file is a quarter NULs or starts with one.
    head = source[:_SNIFFED]
    if head.startswith("\0") or head.count("\0") * 4 > len(head):
        raise SourceError(_binary("this encoding"))
    generated = is_generated(source)
    text = Text("" if generated and skip_generated else source)
    root = tree(text, tolerant)
    package = next(
        (declared_name(node, text) for node in root.children if node.type == "package_declaration"), ""
    )
    unit = Unit(package, generated)
    types = declared_types(root, text, unit, markdown=java is None or java >= MARKDOWN_SINCE)
    methods = [method for type_ in types for method in type_.methods]
    if len(types) > 1:
        methods.sort(key=lambda method: method.node.start_byte)
    return SourceFile(path, text, root, package, unit.generated, tuple(types), tuple(methods), java)


def _binary(encoding: str) -> str:
    return f"is binary, or not in {encoding}; if it is Java, name its encoding with --encoding"
