"""Records of a file's declarations.

A record works a fact out when first asked, since each command needs few of them. `node` is for
`cupping.java` alone.
"""

from cupping.java.records.declaration import COMMENTS, Annotation, Declaration, Parameter, Span
from cupping.java.records.initializers import Initializer
from cupping.java.records.members import TYPE_KINDS, Declared, Field, Method, Type, Unit
from cupping.java.records.source_file import SourceFile, declared_name

__all__ = [
    "COMMENTS",
    "TYPE_KINDS",
    "Annotation",
    "Declaration",
    "Declared",
    "Field",
    "Initializer",
    "Method",
    "Parameter",
    "SourceFile",
    "Span",
    "Type",
    "Unit",
    "declared_name",
]
