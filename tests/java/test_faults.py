import os
import random
from pathlib import Path

import pytest

from cupping.errors import SourceError
from cupping.java import parse, read
from cupping.java.reading.reader import MAX_BYTES
from cupping.smells import SMELLS, find

CASES = Path(__file__).with_name("cases")


def with_line_6(line):
    return f"""class T {{
    void before(int @A ... a) {{
    }}
    void broken() {{
        f();
        {line}
        g("");
    }}
    /** Doc. */
    void after() {{
    }}
}}
"""


BROKEN = [
    ("int x = ;", "unexpected text|something is missing"),
    ("f()", "expected ';'"),
    ("f(a, b;", r"'\(' is never closed"),
    ("f(a));", r"'\)' closes nothing"),
    ("if (a) {", "'{' is never closed"),
    ('s = "open;', "string is never closed"),
    ("c = 'x;", "character literal is never closed"),
    ('s = """', "text block is never closed"),
    ("int # = 1;", "unexpected text"),
    ("s = “quoted”;", r"character U\+201C"),
    ("int\u00a0x;", r"character U\+00A0"),
    ("<<<<<<< HEAD", "unexpected text"),
]


@pytest.mark.parametrize(("line", "message"), BROKEN)
def test_a_broken_file_is_named_with_its_line(line, message):
    with pytest.raises(SourceError, match=message) as refusal:
        parse(with_line_6(line))
    assert refusal.value.line == 6


@pytest.mark.parametrize(
    ("source", "line"),
    [("class T {\n}\n/* open", 3), ("class T { }\nf();", 2), ("\nclass T {\n void m() { }", 2)],
)
def test_faults_at_the_top_level(source, line):
    with pytest.raises(SourceError) as refusal:
        parse(source)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    "line", [*(line for line, _ in BROKEN), "items.", "for (int i = 0; i <", "new A() {"]
)
def test_half_typed_text_keeps_its_methods(line):
    methods = parse(with_line_6(line), tolerant=True).methods
    assert [(method.name, method.line) for method in methods] == [("before", 2), ("broken", 4), ("after", 10)]
    assert methods[-1].doc == "/** Doc. */"


def test_text_cut_short_keeps_its_methods():
    methods = parse("class T {\n  void a() { }\n  void b() {\n    f();", tolerant=True).methods
    assert [(method.name, method.end.line) for method in methods] == [("a", 2), ("b", 4)]


def test_a_method_outside_any_class_in_text_that_is_one_error():
    assert parse("d e()for(n l:){;{{g s=n.", tolerant=True).types[0].kind == "implicit"


def test_damaged_text_never_crashes():
    rng = random.Random(1)
    sources = [
        path.read_text("latin-1") for path in sorted(CASES.glob("*.java")) if path.stat().st_size < 2000
    ]
    pieces = [*"{}()<>@\"';,.\\\0\n", "/*", '"""', "case ", "new ", "record ", "class ", "\\u", "this(", ""]
    refused = 0
    for _ in range(600):
        source = rng.choice(sources)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(1, len(source))
            source = source[:at] + rng.choice(pieces) + source[at + rng.choice((0, 1, 9)) :]
        try:
            parse(source)
        except SourceError as refusal:
            refused += 1
            assert 1 <= refusal.line <= source.count("\n") + 1
        records = parse(source, tolerant=True)
        find(records, SMELLS, dict.fromkeys(SMELLS, 0))
        assert all(
            found.start <= found.end and found.measures for found in (*records.methods, *records.types)
        )
    assert refused > 200


@pytest.mark.parametrize(
    ("content", "message", "line"),
    [
        (b"\xca\xfe\xba\xbe\0\0\0\x41", "binary", None),
        (bytes(1000), "binary", None),
        ("class T { }".encode("utf-16"), "--encoding", None),
        ("class T { }".encode("utf-16-le"), "--encoding", None),
        (b"class T {\r\r// H\xf6he\r}", "not valid utf-8.*--encoding", 3),
    ],
)
def test_what_is_not_text(tmp_path, content, message, line):
    path = tmp_path / "T.java"
    path.write_bytes(content)
    with pytest.raises(SourceError, match=message) as refusal:
        read(path)
    assert refusal.value.line == line


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_a_named_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "T.java")
    with pytest.raises(SourceError, match="not a regular file"):
        read(tmp_path / "T.java")


def test_limits(tmp_path):
    with (tmp_path / "T.java").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(SourceError, match="larger than 16 MiB"):
        read(tmp_path / "T.java")
    with pytest.raises(SourceError, match="brackets more than 10,000 deep"):
        parse(f"class T {{ int x = {'(' * 10_000}1{')' * 10_000}; }}")
    with pytest.raises(SourceError, match="more than 100 `<` in a row"):
        parse(f"class T {{ int x = {'a < ' * 101}; }}")
    assert parse(f"class T {{ int x = {'a << ' * 200}1; boolean y = {'a < 1 || ' * 200}b; }}").types
    with pytest.raises(SourceError, match="types more than 64 deep"):
        parse("class T { " * 65 + "}" * 65)
    assert parse("class T { void m() { " * 64 + "} }" * 64).methods[-1].signature.count("T") == 64


@pytest.mark.parametrize(
    ("body", "cyclomatic"),
    [
        ("if (a) f(); else " * 5000 + ";", 5001),
        ("x = (a ? 1 : 2)" + " + a" * 70_000 + ";", 2),
        ("x = " + "(" * 9000 + "a && b" + ")" * 9000 + ";", 2),
        ("if (a) {" * 5000 + "}" * 5000, 5001),
    ],
    ids=["else if", "sum", "parentheses", "blocks"],
)
def test_deep_code_is_measured(body, cyclomatic):
    assert parse(f"class T {{ void m() {{ {body} }} }}").methods[0].measures.cyclomatic == cyclomatic
