import pytest

from cupping.learned.snippets import parse_damaged


@pytest.mark.parametrize("noise", ["// a } and a (", "/* ) { */", 's = """\n } """;', "c = '{';"])
def test_only_brackets_in_code_are_closed(noise):
    (method,) = parse_damaged(f"void f() {{ try {{ {noise}\n if (b) {{ g();").methods
    assert "g();" in method.body
