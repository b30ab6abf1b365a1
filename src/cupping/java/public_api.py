"""Which methods are a project's public API: those that javadoc shows, outside its tests."""

import os
import re
from pathlib import Path

from cupping.java.records import Method, SourceFile, Type
from cupping.java.type_names import simple_type

_TEST_ROOT = re.compile(
    r"/src/(?:tests?|it|test[A-Z]\w*|\w+Tests?|\w+-tests?)(?:/[^/]+)?$|/tests?(?:/(?:java|src|junit[\w-]*|unit))?$"
)
_TEST_ANNOTATIONS = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate")


def is_visible(method: Method | Type) -> bool:
    """Whether the method or type and every type around it are public or protected."""
    member: Method | Type = method
    around: Type | None = method.owner if isinstance(method, Method) else method.outer
    while around:
        implied = around.kind in ("interface", "annotation") and "private" not in member.modifiers
        if around.local or not (implied or member.modifiers & {"public", "protected"}):
            return False
        member, around = around, around.outer
    return "public" in member.modifiers


def is_test(source: SourceFile) -> bool:
    """Whether a file is under a root such as `src/test/java`, or holds a test."""
    return (
        is_under_test_root(source.path, source.package)
        or any(each.annotated(*_TEST_ANNOTATIONS) for each in (*source.methods, *source.types))
        or any(simple_type(name) == "TestCase" for type_ in source.types for name in type_.supertypes)
    )


def is_under_test_root(path: Path, package: str) -> bool:
    folder = Path(os.path.abspath(path)).parent.as_posix()  # noqa: PTH100 - a link may leave the root
    root = folder.removesuffix(f"/{package.replace('.', '/')}")
    return bool(_TEST_ROOT.search(root))
