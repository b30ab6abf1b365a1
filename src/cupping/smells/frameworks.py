"""Tells tests by the marks that JUnit, TestNG and their like need to run them."""

from cupping.java import Method, Type

_TESTS = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory")
_FIXTURES = ("BeforeEach", "AfterEach", "BeforeAll", "AfterAll", "BeforeClass", "BeforeMethod")
_RUNNERS = ("RunWith", "ExtendWith", "ParameterizedClass", "Nested")


def is_test(method: Method) -> bool:
    """On a class, TestNG's `@Test` makes a test of every public method."""
    return method.annotated(*_TESTS) or ("public" in method.modifiers and method.owner.annotated("Test"))


def is_test_class(type_: Type) -> bool:
    # JUnit 3 has no annotations, and goes by the names of a subclass's methods.
    by_name = any("Test" in parent for parent in type_.supertypes)
    return type_.annotated(*_RUNNERS) or any(
        is_test(method) or method.annotated(*_FIXTURES) or (by_name and method.name.startswith("test"))
        for method in type_.methods
    )
