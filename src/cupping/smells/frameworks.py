"""Tells tests by the marks that JUnit, TestNG and their like need to run them."""

from functools import lru_cache

from cupping.java import Method, Type

_TESTS = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory")
_FIXTURES = ("BeforeEach", "AfterEach", "BeforeAll", "AfterAll", "BeforeClass", "BeforeMethod")
_RUNNERS = ("RunWith", "ExtendWith", "ParameterizedClass", "Nested")


def is_test(method: Method) -> bool:
    owner = method.owner
    # On a class, TestNG's `@Test` makes a test of every public method.
    if method.annotated(*_TESTS) or ("public" in method.modifiers and owner.annotated("Test")):
        return True
    # JUnit 3 has no annotations, and goes by the names of a subclass's methods.
    is_named = method.name.startswith("test") and not method.parameters
    return is_named and any("Test" in parent for parent in owner.supertypes)


@lru_cache(8)  # It is asked again for each long method.
def is_test_class(type_: Type) -> bool:
    return type_.annotated(*_RUNNERS) or any(
        is_test(method) or method.annotated(*_FIXTURES) for method in type_.methods
    )


def is_in_test_class(method: Method) -> bool:
    """Also in a class that a test class declares, such as a stub."""
    type_: Type | None = method.owner
    while type_ and not is_test_class(type_):
        type_ = type_.outer
    return type_ is not None
