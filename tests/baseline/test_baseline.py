import json
import random
import shutil
from pathlib import Path

import pytest

from cupping.baseline.file import Baseline

USE = ("--baseline", "known.json")


def recorded():
    return [(row["path"], row["name"]) for row in json.loads(Path("known.json").read_bytes())[:-1]]


@pytest.fixture
def adopted(write, java, cli):
    write(
        "src/A.java",
        "package a;\n" + java.type("A", java.wide(), java.long(), java.wide("A").removeprefix("void")),
    )
    write("src/B.java", java.type("B", java.wide("other")))
    result = cli("check", "--write-baseline", "known.json")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "Recorded 4 findings in known.json.\n")
    return Path("src/A.java").read_text()


def test_only_a_new_finding_is_reported(adopted, write, java, found, cli):
    assert cli("check", *USE).exit_code == 0
    write("src/B.java", java.type("B", java.wide("fresh"), java.wide("other")))
    assert found(*USE) == [("fresh", "long-parameter-list")]


def test_entries_survive_any_layout(adopted, write, found):
    chance = random.Random(1)
    for _ in range(5):
        gaps = (" ", "\n", "\r\n\t", " /* note */ ")
        write(
            "src/A.java",
            "".join(word + chance.choice(gaps) for word in adopted.replace("+=", "+=\n").split()),
        )
        assert ("tall", "long-method") in found()
        assert ("tall", "long-method") not in found(*USE)
        assert ("wide", "long-parameter-list") not in found(*USE)


@pytest.mark.parametrize("name", ["A", "Renamed"])
def test_entries_follow_a_moved_and_renamed_class(adopted, write, found, cli, name):
    Path("src/A.java").unlink()
    moved = (
        adopted.replace("package a", "package b")
        .replace("class A", f"class {name}")
        .replace("A(", f"{name}(")
    )
    path = write(f"src/b/{name}.java", moved)
    assert found(*USE) == found(path, *USE) == []
    assert "fixed" not in cli("check", *USE).stderr
    cli("check", *USE, "--prune-baseline")
    assert {path for path, _ in recorded()} == {"src/B.java", path.as_posix()}


def test_a_copy_or_a_mere_namesake_is_new(adopted, write, java, found):
    write("src/Copy.java", java.type("Copy", java.wide("other")))
    Path("src/A.java").unlink()
    write(
        "src/C.java",
        java.type("C", java.wide("unrelated").replace("unrelated(", "wide(").replace("int", "long")),
    )
    assert [name for name, _ in found(*USE)] == ["wide", "other"]


@pytest.mark.parametrize(("parameters", "statements", "back"), [(9, 100, []), (10, 101, ["wide", "tall"])])
def test_a_finding_that_has_grown_by_a_quarter_comes_back(
    adopted, write, java, found, parameters, statements, back
):
    write(
        "src/A.java",
        "package a;\n" + java.type("A", java.wide("wide", parameters), java.long("tall", statements)),
    )
    assert [name for name, _ in found(*USE)] == back


def test_pruning_does_not_let_a_method_creep(adopted, write, java, found, cli):
    write("src/B.java", java.type("B", java.wide("other", 9)))
    cli("check", *USE, "--prune-baseline")
    write("src/B.java", java.type("B", java.wide("other", 10)))
    assert found(*USE) == [("other", "long-parameter-list")]


def test_fixed_entries_are_counted_and_pruned(adopted, write, java, cli):
    write("src/A.java", "package a;\n" + java.type("A", java.long()))
    Path("src/B.java").unlink()
    assert "3 fixed entries" in cli("check", *USE).stderr
    assert cli("check", *USE, "--prune-baseline").exit_code == 0
    assert recorded() == [("src/A.java", "tall")]


@pytest.mark.parametrize("rewrite", [(*USE, "--prune-baseline"), ("--write-baseline", "known.json")])
def test_a_partial_run_keeps_what_it_did_not_see(adopted, write, cli, rewrite):
    before = Path("known.json").read_bytes()
    cli("check", "src/B.java", *rewrite)
    cli("check", "--select", "long-method", *rewrite)
    cli("check", "--severity", "major", *rewrite)
    write("src/A.java", "class A {")
    assert cli("check", *rewrite).exit_code == 2
    assert Path("known.json").read_bytes() == before


def test_it_works_from_another_folder_and_in_another_checkout(adopted, found, monkeypatch, tmp_path_factory):
    copy = shutil.copytree(".", tmp_path_factory.mktemp("other") / "checkout")
    monkeypatch.chdir(copy / "src")
    assert found("--baseline", "../known.json") == []


def test_two_branches_merge(git, adopted, write, java, cli, found):
    git("add", ".")
    git("commit", "-m", "adopt")
    for branch, name in (("one", "AA"), ("two", "C")):
        git("switch", "-c", branch, "main")
        write(f"src/{name}.java", java.type(name, java.wide(branch)))
        cli("check", "--write-baseline", "known.json")
        git("add", ".")
        git("commit", "-m", branch)
    git("merge", "one")
    assert (len(recorded()), found(*USE)) == (6, [])


def test_it_is_read_as_editors_save_it(adopted, write):
    baseline = Baseline(Path("known.json"), [Path.cwd()])
    entries = baseline.read()
    write(
        "known.json",
        "\ufeff" + json.dumps(json.loads(Path("known.json").read_bytes()), indent=2).replace("\n", "\r\n"),
    )
    assert baseline.read() == entries != []


@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("class A {}", "is no baseline"),
        ("[]", "is no baseline"),
        ('{"a": 1}', "is no baseline"),
        ('[{"path": 1}, {"cupping-baseline": 1}]', "is damaged"),
        ("[\n<<<<<<< HEAD\n", "known.json:2: has merge conflicts"),
        ('[{"cupping-baseline": 3}]', "upgrade cupping"),
    ],
)
def test_another_file_is_refused_and_left_alone(write, cli, option, text, message):
    path = write("known.json", text)
    result = cli("check", option, path)
    assert (result.exit_code, message in result.stderr, path.read_text()) == (2, True, text)


def test_explain_and_the_report_hide_what_check_hides(cli, git, write, java):
    write("A.java", java.type("A", java.wide("old")))
    cli("check", "--write-baseline", "known.json")
    write("A.java", java.type("A", java.wide("old"), java.wide("fresh")))
    old, fresh = (cli("explain", f"A.java:{line}", "--baseline", "known.json").stdout for line in (2, 4))
    assert "long-parameter-list: minor, but not reported, since it is in the baseline" in old
    assert "long-parameter-list: minor\n" in fresh
    assert cli("report", "-o", "page.html", "--baseline", "known.json").exit_code == 0
    page = Path("page.html").read_text("utf-8")
    assert ("`old` has too many" in page, "`fresh` has too many" in page) == (False, True)
