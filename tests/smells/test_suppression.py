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
        ({"above": "// CHECKSTYLE:OFF: Indentation"}, set()),
        ({"above": "// checkstyle:off parameternumber|methodlength"}, {LONG, WIDE, OTHER}),
        ({"above": "// CHECKSTYLE:OFF", "between": "// CHECKSTYLE:ON - the vendor's end"}, {LONG, WIDE}),
        ({"above": "/* CHECKSTYLE:OFF */", "between": "/* So.\n * CHECKSTYLE:ON again */"}, {LONG, WIDE}),
        ({"above": "// CHECKSTYLE:OFF", "between": "// CHECKSTYLE:ON: ParameterNumber"}, {LONG, WIDE}),
        ({"above": "// CHECKSTYLE:OFF - MagicNumber and more"}, {LONG, WIDE, OTHER}),
        ({"above": "// CHECKSTYLE:OFF Vendor API"}, {LONG, WIDE, OTHER}),
        ({"above": "/* CHECKSTYLE:OFF\n CHECKSTYLE:ON */"}, set()),
        ({"above": "// Theirs, so CHECKSTYLE:OFF", "between": "// Ours, so CHECKSTYLE:ON"}, {LONG, WIDE}),
        ({"above": "// Never write CHECKSTYLE:OFF"}, set()),
        ({"above": "// We ran checkstyle. Stop."}, set()),
        ({"above": "// checkstyle: off by default in this module"}, set()),
        (
            {"annotation": "@SuppressWarnings(R)", "between": 'static final String R = "PMD.NcssCount";'},
            {LONG},
        ),
        ({"annotation": "@SuppressWarnings(R)", "between": 'static final String R = "unchecked";'}, set()),
        (
            {"annotation": '@SuppressWarnings({"x", A.P + "S107"})', "between": 'final String P = "java:";'},
            {WIDE},
        ),
        (
            {"annotation": "@SuppressWarnings(I.R)", "between": 'interface I { String S = "S138", R = S; }'},
            {LONG},
        ),
        ({"annotation": "@SuppressWarnings(R)", "between": "static final String R = S + S, S = R;"}, set()),
        ({"annotation": '@SuppressWarnings("PMD" + FAR)'}, set()),
        ({"annotation": '@SuppressWarnings("PMD" + ".MagicNumber")'}, set()),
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


@pytest.mark.parametrize(
    ("package", "heading", "constant"),
    [
        ("a", "class A", "Rules.WIDE"),
        ("a", "class A implements Rules", "WIDE"),
        ("b.c", "class A", "b.c.Rules.WIDE"),
        ("b", "import b.Rules; class A", "Rules.WIDE"),
        ("b", "import b.*; class A", "Rules.WIDE"),
        ("b", "import static b.Rules.WIDE; class A", "WIDE"),
        ("b", "import static b.Rules.*; class A", "WIDE"),
    ],
)
def test_a_constant_is_followed_into_another_file(write, java, found, package, heading, constant):
    path = write("src/a/A.java", f"package a; {heading} {{ @SuppressWarnings({constant}) {java.wide()} }}")
    rules = f'package {package}; interface Rules {{ String WIDE = "PMD.%s"; }}'
    assert found(path) == [("wide", "long-parameter-list")]
    for rule, left in (("ExcessiveParameterList", []), ("GodClass", [("wide", "long-parameter-list")])):
        write(f"src/{package.replace('.', '/')}/Rules.java", rules % rule)
        assert found(path) == left
