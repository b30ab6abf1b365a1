"""Java source to records. The only package that imports tree-sitter."""

from cupping.java.measuring.gauges import MethodMeasures, TypeMeasures
from cupping.java.reading.reader import decode, load, parse, read
from cupping.java.records import Declared, Field, Initializer, Method, Parameter, SourceFile, Type

__all__ = [
    "Declared",
    "Field",
    "Initializer",
    "Method",
    "MethodMeasures",
    "Parameter",
    "SourceFile",
    "Type",
    "TypeMeasures",
    "decode",
    "load",
    "parse",
    "read",
]
