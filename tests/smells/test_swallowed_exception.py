import json
from pathlib import Path

import pytest

import cupping
from cupping.java import parse
from cupping.smells import find

EMPTY = "try { save(); } catch (IOException e) { }"
OTHER = "try { socket.close(); pool.release(socket); } catch (IOException e) { }"


def swallowed(member):
    return [each.name for each in find(parse(f"class T {{\n{member}\n}}"), ["swallowed-exception"], {})]


def file(*statements):
    return "class A {\n  void run() {\n" + "".join(f"    {each}\n" for each in statements) + "  }\n}\n"


def lines(**options):
    return [each.places[0].line for each in cupping.check(**options)]


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        (f"void f() {{ {EMPTY} }}", ["f"]),
        (f"T() {{ {EMPTY} {EMPTY} }}", ["T", "T"]),
        (f"static {{ {EMPTY} }}", ["static initializer"]),
        (f"Runnable r = () -> {{ {EMPTY} }};", ["r"]),
        (f"void f() {{ each(x -> {{ {EMPTY} }}); }}", ["f"]),
        (f"void f() {{ new Thread() {{ public void run() {{ {EMPTY} }} }}; {EMPTY} }}", ["f", "run"]),
        (
            "void f() { try (var in = open()) { } catch(final A | b.B unexpected) {\n;\n} finally { g(); } }",
            ["f"],
        ),
        ("void f() { try { /* Reads. */ g(); } catch (A e) { }\n// The next step.\nh(); }", ["f"]),
        ("void f() { try { failover(); } catch (A e) { log(e); } catch (B e) { } }", ["f"]),
    ],
)
def test_found(member, expected):
    assert swallowed(member) == expected


@pytest.mark.parametrize(
    "code",
    [
        "try { g(); } catch (A e) { return; }",
        "try { g(); } catch (A e) { /* Already closed. */ }",
        "try { g(); } catch (A e) { } // Already closed.\n",
        "try { g(); } catch (A e) /* Already closed. */ { }",
        "try { g(); }\n// Already closed.\ncatch (A e) { }",
        'try { g(); } catch (@SuppressWarnings("unused") A e) { }',
        *(
            f"try {{ g(); }} catch (A {name}) {{ }}"
            for name in ("ignored", "eIgnore", "expected", "unused", "_")
        ),
        'try { g(); Assert.fail("no exception"); } catch (A e) { }',
        "try { g(); throw new AssertionError(); } catch (A e) { }",
        'g("catch (A e) { }"); // catch (A e) { }\n',
        "class Local { void mycatch(int e) { } }",
    ],
)
def test_not_found(code):
    assert swallowed(f"void f() {{ {code} }}") == []


def test_each_catch_is_placed_in_every_format(write, cli):
    write("A.java", file(EMPTY, OTHER.replace("{ }", "{\n}")))
    message = "`run` swallows an exception: the catch of `IOException` on line 4 does nothing"
    assert f"A.java:2:8: swallowed-exception [minor] {message}" in cli("check").stdout.splitlines()
    for output_format in ("github", "gitlab", "checkstyle"):
        assert message in cli("check", "--format", output_format).stdout
    row = json.loads(cli("check", "--format=json").stdout)[1]
    assert row["places"] == [{"path": "A.java", "line": 4, "end_line": 5}]
    result = json.loads(cli("check", "--format=sarif").stdout)["runs"][0]["results"][1]
    assert result["relatedLocations"][0]["physicalLocation"]["region"] == {"startLine": 4, "endLine": 5}
    assert message in cli("explain", "A.java:4").stdout


@pytest.mark.parametrize(
    "name", ["cupping:swallowed-exception", "PMD.EmptyCatchBlock", "checkstyle:EmptyCatchBlock", "java:S108"]
)
def test_an_annotation_silences_it(write, name):
    write("A.java", file(EMPTY).replace("void", f'@SuppressWarnings("{name}") void'))
    assert lines() == []


def test_one_catch_can_be_switched_off(write):
    write("A.java", file("// CHECKSTYLE:OFF EmptyCatchBlock", EMPTY, "// CHECKSTYLE:ON", OTHER))
    assert lines() == [6]


@pytest.mark.parametrize("earlier", [{"since": "HEAD"}, {"baseline": "known.json"}])
def test_only_the_added_catch_is_new(write, git, earlier):
    write("A.java", file(*[EMPTY] * 5))
    cupping.check().write_baseline("known.json")
    git("add", ".")
    git("commit", "-m", "before")
    write("A.java", file(OTHER, *[EMPTY] * 5))
    assert lines(**earlier) == [3]
    write("A.java", file(*[EMPTY] * 5).replace("run", "walk"))
    assert lines(**earlier) == []
    write("A.java", file(OTHER).replace("run", "walk"))
    assert lines(**earlier) == [3]


def test_a_baseline_of_the_first_format_covers_it_only_if_it_was_learned(write):
    write("A.java", file(EMPTY))
    cupping.check().write_baseline("known.json")
    entry = json.loads(Path("known.json").read_bytes())[0]
    write("A.java", file(EMPTY, OTHER))
    write("known.json", json.dumps([{"cupping-baseline": 1}]))
    assert lines(baseline="known.json") == []
    write("known.json", json.dumps([entry, {"cupping-baseline": 1}]))
    assert lines(baseline="known.json") == [4]
