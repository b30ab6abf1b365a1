import json
import os
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from cupping.cli import main

ODD = "a&b, [c] 100% é" + (' <"d">::' if os.name == "posix" else "")
PATH = f"module/{ODD}/A.java"


@pytest.fixture
def report(git, write, java, cli, monkeypatch):
    """Runs in a subfolder of the repository, from which code hosts need the whole path."""
    write(PATH, java.type("A", java.wide("some", 8), java.wide("many", 14)))
    write("module/Broken.java", "\nclass B { int = ; }")
    monkeypatch.chdir("module")
    return lambda output_format, *more: cli("check", "--format", output_format, *more).stdout


def test_sarif(report):
    log = json.loads(report("sarif"))
    (run,) = log["runs"]
    assert log["version"] == "2.1.0"
    assert [result["level"] for result in run["results"]] == ["warning", "error"]
    first = run["results"][0]
    place = first["locations"][0]["physicalLocation"]
    assert " " not in place["artifactLocation"]["uri"]
    assert unquote(place["artifactLocation"]["uri"]) == PATH
    assert place["region"] == {"startLine": 2, "startColumn": 6, "endColumn": 10}
    assert first["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    (invocation,) = run["invocations"]
    assert invocation["executionSuccessful"]
    assert [each["level"] for each in invocation["toolExecutionNotifications"]] == ["warning"]
    assert [each["partialFingerprints"]["primaryLocationLineHash"] for each in run["results"]] == [
        issue["fingerprint"] for issue in json.loads(report("gitlab"))
    ]


def test_the_region_of_an_initializer_stays_within_its_line(write, java, cli):
    write("A.java", java.type("A", java.long(statements=300).replace("void tall()", "static")))
    (result,) = json.loads(cli("check", "--format", "sarif").stdout)["runs"][0]["results"]
    region = result["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 2, "startColumn": 1, "endColumn": 2}


def test_gitlab(report):
    issues = json.loads(report("gitlab"))
    assert [(each["check_name"], each["severity"], each["location"]) for each in issues] == [
        ("long-parameter-list", "minor", {"path": PATH, "lines": {"begin": 2}}),
        ("long-parameter-list", "major", {"path": PATH, "lines": {"begin": 4}}),
    ]


def test_github(report):
    commands = []
    for line in report("github").splitlines():
        _, head, _ = line.split("::", 2)
        level, properties = head.split(" ", 1)
        values = dict(each.split("=", 1) for each in properties.split(","))
        commands.append((level, unquote(values["file"]), values["line"]))
    assert commands == [("error", "module/Broken.java", "2"), ("error", PATH, "4"), ("warning", PATH, "2")]


def test_github_gets_the_worst_of_each_smell_first(write, java, cli):
    write("A.java", java.type("A", java.wide("mild"), *(java.wide(f"w{n}_", n) for n in range(20, 32))))
    write("Z.java", java.type("Z", java.long("tall", 300), java.long("tallest", 400)))
    printed = cli("check", "--format", "github", "--select", "long-method,long-parameter-list").stdout
    names = re.findall(r"`(\w+)`", printed)
    assert (names[:5], names[-1]) == (["tallest", "w31_", "tall", "w30_", "w29_"], "mild")


def test_github_is_utf_8_whatever_the_pipes_encoding(write, java):
    write("é日/A.java", java.type("A", java.wide()))
    result = CliRunner(charset="cp1252").invoke(main, ["check", "--format", "github"])
    assert "file=é日/A.java,".encode() in result.stdout_bytes


def test_checkstyle(report):
    broken, file = ElementTree.fromstring(report("checkstyle"))
    assert (broken.get("name"), file.get("name")) == ("Broken.java", f"{ODD}{os.sep}A.java")
    assert [(each.get("line"), each.get("severity"), each.get("source")) for each in file] == [
        ("2", "warning", "cupping.long-parameter-list"),
        ("4", "error", "cupping.long-parameter-list"),
    ]


def test_a_clean_run_is_still_a_whole_document(report):
    clean = ("--select", "god-class", ODD)
    assert json.loads(report("sarif", *clean))["runs"][0]["results"] == []
    assert json.loads(report("gitlab", *clean)) == json.loads(report("json", *clean)) == []
    assert len(ElementTree.fromstring(report("checkstyle", *clean))) == 0
    assert report("github", *clean) == ""


def test_fingerprints_are_unique_and_outlast_edits(write, java, cli):
    def fingerprints(statements, padding):
        twin = f"Object field = new Object() {{\n{java.long('run', statements)}}};\n"
        for name in "AB":
            write(f"{name}.java", padding + java.type("A", twin, twin))
        issues = json.loads(cli("check", "--format", "gitlab", "--select", "long-method").stdout)
        return [issue["fingerprint"] for issue in issues]

    assert fingerprints(80, "") == fingerprints(90, "\n\n")
    assert len(set(fingerprints(80, ""))) == 4
