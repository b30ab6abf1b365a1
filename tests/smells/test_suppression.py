from pathlib import Path

import pytest

from cupping.config.settings import Configuration
from cupping.findings.finder import file_findings
from cupping.java import parse

# With these limits the class, and both of its methods, have findings.
SETTINGS = "limits = { god-class = 1, long-method = 1, long-parameter-list = 0 }"
CODE = """\
{above_class}
class A {{ {class_line}
  int field; {field_line}
  {above}
  /** Does it. */
  {annotation}
  void f(int a, {name_line}
         int b) {{ {brace_line}
    g(a); {body}
  }}
  {between}
  void g(int a) {{}}
}}
"""
PLACES = "above_class class_line field_line above annotation name_line brace_line body between".split()
CLASS, LONG, WIDE, OTHER = "A god-class", "f long-method", "f long-parameter-list", "g long-parameter-list"


@pytest.mark.parametrize(
    ("marks", "silenced"),
    [
        ({"annotation": '@SuppressWarnings("cupping:long-method")'}, {LONG}),
        ({"annotation": '@java.lang.SuppressWarnings(value = {"x", "cupping:long-method"})'}, {LONG}),
        ({"annotation": '@SuppressWarnings("cupping")'}, {LONG, WIDE}),
        ({"annotation": '@SuppressWarnings({"unchecked", "cupping:long-methd", "java:S1380"})'}, set()),
        ({"annotation": '@SuppressWarnings("PMD.ExcessiveParameterList")'}, {WIDE}),
        ({"annotation": '@SuppressWarnings({"checkstyle:methodlength", "ParameterNumber"})'}, {LONG, WIDE}),
        ({"annotation": '@SuppressWarnings({"java:S138", "squid:S00107"})'}, {LONG, WIDE}),
        ({"annotation": '@SuppressWarnings(/* "cupping" */ "rawtypes")'}, set()),
        ({"above_class": '@SuppressWarnings("cupping:god-class")'}, {CLASS}),
        ({"above_class": '@SuppressWarnings("PMD.GodClass")'}, {CLASS}),
        ({"above_class": '@SuppressWarnings("cupping")'}, {CLASS}),
        ({"above_class": '@SuppressWarnings("cupping:long-parameter-list")'}, {WIDE, OTHER}),
        ({"above_class": '@SuppressWarnings("PMD")'}, {CLASS, LONG, WIDE, OTHER}),
        ({"above_class": "// cupping: ignore"}, {CLASS}),
        ({"class_line": "// NOPMD"}, {CLASS}),
        ({"above": "// cupping: ignore long-method -- it is a table"}, {LONG}),
        ({"above": "/* cupping: ignore[long-method, long-parameter-list] */"}, {LONG, WIDE}),
        ({"above": "// cupping: ignore -- it is a table"}, {LONG, WIDE}),
        ({"above": "// cupping: ignore long-methd"}, set()),
        ({"above": "// See cupping: it found this."}, set()),
        ({"annotation": "@Deprecated // cupping:long-method"}, {LONG}),
        ({"brace_line": "// cupping: ignore long-method"}, {LONG}),
        ({"name_line": "// NOSONAR as designed"}, {LONG, WIDE}),
        ({"name_line": "// SUPPRESS CHECKSTYLE ParameterNumber"}, {WIDE}),
        ({"field_line": "// cupping: ignore"}, set()),
        ({"body": "// NOSONAR cupping: ignore"}, set()),
        ({"name_line": '@Named("// NOSONAR")'}, set()),
        ({"above": "// CHECKSTYLE:OFF", "between": "// CHECKSTYLE:ON"}, {LONG, WIDE}),
        ({"above": "// CHECKSTYLE.OFF: ParameterNumber"}, {WIDE, OTHER}),
        ({"above": "// CHECKSTYLE: stop MethodLength", "between": "// CHECKSTYLE: resume all"}, {LONG}),
        ({"above": "// CHECKSTYLE:OFF MagicNumber"}, set()),
    ],
    ids=str,
)
def test_a_mark_silences_just_what_it_names(write, marks, silenced):
    write("cupping.toml", SETTINGS)
    source = parse(CODE.format(**dict.fromkeys(PLACES, "") | marks), Path("A.java"))
    left = {f"{each.name} {each.smell}" for each in file_findings(source, Configuration().settings("A.java"))}
    assert left == {CLASS, LONG, WIDE, OTHER} - silenced


def test_a_field_covers_its_anonymous_class(write, java, found):
    field = f"Object field = new Object() {{\n{java.long()}}};\n"
    write("A.java", java.type("A", '@SuppressWarnings("cupping:long-method")\n', field, java.long("next")))
    assert found() == [("next", "long-method")]
