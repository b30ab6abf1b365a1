import pytest

from cupping.java.type_names import erased, is_array, simple_type, type_names


@pytest.mark.parametrize(
    ("written", "erasure", "simple", "names"),
    [
        ("int", "int", "int", "int"),
        ("a.Map<String, ? extends b.C<int[]>>", "a.Map", "Map", "Map String C int"),
        ("a . @B(1) /* c.D */ E", "a.E", "E", "E"),
        ("List<T> @A [ ]", "List[]", "List[]", "List T"),
        ("a.B...", "a.B[]", "B[]", "B"),
    ],
)
def test_a_type_is_taken_apart(written, erasure, simple, names):
    assert (erased(written), simple_type(written), type_names(written)) == (erasure, simple, names.split())
    assert is_array(written) == erasure.endswith("]")
