import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from cupping.smells import SMELLS

ROOT = Path(__file__).parents[2]
COMMAND = (sys.executable, "-m", "cupping")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file names, devices or terminals")


@pytest.fixture
def two_severities(write, java):
    write("A.java", java.type("A", java.wide("some", 8), java.wide("many", 14)))


def test_text_names_the_place_and_closes_with_a_count(cli, two_severities):
    result = cli("check")
    *rows, closing = result.stdout.splitlines()
    assert [row.partition("`")[0] for row in rows] == [
        "A.java:2:6: long-parameter-list [minor] ",
        "A.java:4:6: long-parameter-list [major] ",
    ]
    assert closing == "Found 2 smells (1 major) in 1 file. --advice says what to do."
    assert (result.stderr, result.exit_code) == ("", 1)


def test_severity_cuts_the_list(found, two_severities):
    assert found("--severity", "major") == [("many", "long-parameter-list")]


@pytest.mark.parametrize(
    ("parameters", "options", "status"),
    [(7, "", 0), (8, "", 1), (8, "--fail-on major", 0), (14, "--fail-on major", 1), (14, "--exit-zero", 0)],
)
def test_exit_code(cli, write, java, parameters, options, status):
    write("A.java", java.type("A", java.wide(parameters=parameters)))
    assert cli("check", *options.split()).exit_code == status


def test_select_takes_lists_and_names_the_nearest_smell(cli, found, write, java):
    write("A.java", java.type("A", java.wide(), java.long()))
    assert found("--select", "long-method") == [("tall", "long-method")]
    assert len(found("--select", "Long-Method, god-class", "--select", "long-parameter-list")) == 2
    result = cli("check", "--select", "long-methods")
    assert (result.exit_code, "nearest is `long-method`" in result.stderr) == (2, True)


@pytest.mark.parametrize("command", ["check", "methods"])
def test_unreadable_files_are_named_and_the_others_reported(cli, write, java, command):
    write("Broken.java", "class Broken {\n  void f() { int = ; }\n}\n")
    write("Good.java", java.type("Good", java.wide()))
    write("Latin.java", "// é\nclass Latin {}".encode("latin-1"))
    result = cli(command, ".", "Missing.java", "--format", "json")
    assert [row["name"] for row in json.loads(result.stdout)] == ["wide"]
    assert result.exit_code == 2
    for expected in ("Broken.java:2:", "Latin.java:1:", "--encoding", "Missing.java:"):
        assert expected in result.stderr
    assert cli("check", "--exit-zero").exit_code == 2
    assert cli(command, "Latin.java", "--encoding", "latin-1").exit_code == 0


def test_no_files_is_said_and_is_no_failure(cli, write):
    result = cli("check", "--format", "json")
    assert (result.stdout, result.stderr, result.exit_code) == ("[]\n", "No Java files to read.\n", 0)


def test_methods_gives_the_documented_fields(cli, write):
    write("a/A.java", "class A {\n  /** Makes one. */\n  A(int x) {}\n  void f() { if (a && b) g(); }\n}\n")
    rows = json.loads(cli("methods", "--format", "json").stdout)
    fields = ("path", "line", "name", "parameters", "documented", "cognitive")
    assert [[row[field] for field in fields] for row in rows] == [
        ["a/A.java", 3, "A", 1, True, 0],
        ["a/A.java", 4, "f", 0, False, 2],
    ]


def test_rule_lists_and_explains(cli):
    assert [line.split()[0] for line in cli("rule").stdout.splitlines()] == list(SMELLS)
    assert "```java" in cli("rule", "god-class").stdout
    assert "`god-class`" in cli("rule", "GodClass").stderr


def test_version_is_the_packages(cli):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert cli("--version").stdout == f"cupping {declared}\n"


def test_the_example_shows_each_smell(found):
    smells = ["complex-method", "data-class", "god-class", "long-method", "long-parameter-list"]
    findings = found(ROOT / "examples", "--severity", "minor", "--select", ",".join(smells))
    assert sorted({smell for _, smell in findings}) == smells


def test_a_missing_extra_is_named(write):
    script = (
        "import sys; sys.modules.update(torch=None, pyarrow=None); import cupping.cli; cupping.cli.main()"
    )
    command = [sys.executable, "-c", script, "lab", "corpus", ".", ".", ".", "-o", "out"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, 'pip install ".[lab]"' in done.stderr) == (2, True)


@posix
@pytest.mark.parametrize("output_format", ["text", "json", "sarif", "github", "gitlab", "checkstyle"])
def test_no_control_code_reaches_the_terminal(cli, write, java, output_format):
    write("\x1b]0;title\x07\r\x9b\u202eA.java", java.type("A", java.wide("f\u202e")))
    write("\x1b]0;\nB.java", "class \x1b]0; {")
    result = cli("check", "--format", output_format)
    assert "A.java" in result.stdout
    assert "B.java" in result.stderr
    assert all(line.isprintable() for line in (result.stdout + result.stderr).split("\n"))


def test_a_console_that_lacks_a_character_gets_an_escape(write, java):
    write("A.java", java.type("A", java.wide("计算")))
    done = subprocess.run(
        [*COMMAND, "check"], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert (done.returncode, done.stderr, rb"\u8ba1\u7b97" in done.stdout) == (1, b"", True)


@posix
def test_a_closed_pipe_is_quiet(two_severities):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "check"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error(two_severities):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, "check"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"error: No space left on device\n")


def test_the_closing_line_counts_generated_files(write, java, cli):
    write("Own.java", "/** A code that is generated by the server. */ class Own {}")
    write("Made.java", "// Generated by protoc. DO NOT EDIT!\n" + java.type("Made", java.wide()))
    write("Marked.java", "@Generated " + java.type("Marked", java.wide()))
    for _ in ("fresh", "cached"):
        assert cli("check").stdout == "Nothing to report in 1 file. Skipped 2 generated files.\n"
