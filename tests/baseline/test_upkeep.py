"""Pruning and rewriting lose no live entry, and a baseline outlasts an upgrade."""

import json
import os
import shutil
from pathlib import Path

import pytest

USE = ("--baseline", "known.json")
REWRITES = pytest.mark.parametrize(
    "rewrite", [(*USE, "--prune-baseline"), ("--write-baseline", "known.json")]
)


def rows():
    return json.loads(Path("known.json").read_bytes())


def paths():
    return [row["path"] for row in rows()[:-1]]


@pytest.fixture
def adopted(git, write, java, cli):
    write("one/A.java", java.type("A", java.wide("first")))
    write("two/B.java", java.type("B", java.wide("second")))
    write("one/Clean.java", java.type("Clean"))
    cli("check", "--write-baseline", "known.json")
    git("add", ".")
    git("commit", "-m", "adopt")


@REWRITES
def test_a_sparse_checkout(adopted, git, cli, rewrite):
    git("sparse-checkout", "set", "one")
    Path("one/A.java").unlink()
    cli("check", *rewrite)
    assert paths() == ["two/B.java"]


@REWRITES
def test_a_submodule_that_is_not_initialised(adopted, git, write, java, cli, rewrite):
    git("init", "module")
    write("module/src/C.java", java.type("C", java.wide("third")))
    git("-C", "module", "add", ".")
    git("-C", "module", "commit", "-m", "first")
    git("add", "module")
    cli("check", "--write-baseline", "known.json")
    Path("module/.git").rename(".git/put-away")
    shutil.rmtree("module/src")
    cli("check", *rewrite)
    assert paths() == ["module/src/C.java", "one/A.java", "two/B.java"]


@REWRITES
@pytest.mark.parametrize("whole_file", [True, False])
def test_a_move_out_of_the_checked_folder(adopted, write, java, cli, found, rewrite, whole_file):
    write("two/A.java", java.type("A", java.wide("first")))
    write("one/A.java", java.type("A"))
    if whole_file:
        Path("one/A.java").unlink()
    cli("check", "one", *rewrite)
    assert (paths(), found(*USE)) == (["two/A.java", "two/B.java"], [])


@REWRITES
def test_a_file_that_is_deleted_from_the_checked_folder_is_fixed(adopted, cli, rewrite):
    Path("one/A.java").unlink()
    cli("check", "one", *rewrite)
    assert paths() == ["two/B.java"]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("earlier", [USE, ("--since", "HEAD")])
def test_a_path_in_the_wrong_letter_case(adopted, write, java, found, monkeypatch, earlier):
    if not Path("ONE").exists():  # As on macOS: the name opens, but is neither listed nor resolved.
        Path("ONE").symlink_to("one")
        listdir = os.listdir
        monkeypatch.setattr(os, "listdir", lambda folder: [name for name in listdir(folder) if name != "ONE"])
        monkeypatch.setattr(os.path, "realpath", lambda path, **_: os.path.abspath(path))  # noqa: PTH100
    write("one/A.java", java.type("A", java.wide("first"), java.wide("fresh")))
    assert found("ONE", *earlier) == found("ONE/A.java", *earlier) == [("fresh", "long-parameter-list")]


@pytest.fixture
def first_format(write):
    """A file, and the baseline that version 0.1.0 wrote for it."""
    cases = Path(__file__).with_name("format1")
    write("known.json", (cases / "known.json").read_bytes())
    return write("Old.java", (cases / "Old.java").read_bytes()).read_text()


def test_the_first_format_hides_all_that_was_there(first_format, cli):
    result = cli("check", *USE, "--severity", "minor")
    assert (result.exit_code, "hides 3 findings" in result.stderr, "fixed" in result.stderr) == (
        0,
        True,
        False,
    )
    assert "did not record complex-method in initializers" in result.stderr


def test_a_hint_that_only_the_refitted_model_gives_waits_for_a_new_baseline(first_format, write, java, cli):
    write("Near.java", java.type("Near", java.long(statements=32)))
    assert cli("check", "Near.java", "--severity", "minor").exit_code == 1
    result = cli("check", *USE, "--severity", "minor")
    assert (result.exit_code, "long-method hints" in result.stderr) == (0, True)


def test_the_first_format_follows_code_and_sees_growth(first_format, write, found):
    Path("Old.java").unlink()
    grown = first_format.replace("int h)", "int h, int i, int j)")
    write("moved/New.java", grown.replace("class Old", "class New").replace("void load", "void fill"))
    assert found(*USE) == [("wide", "long-parameter-list")]


def test_only_writing_it_again_covers_what_is_new(first_format, write, cli, found):
    write("other/Other.java", "class Other {}")
    cli("check", *USE, "--prune-baseline")
    cli("check", "other", "--write-baseline", "known.json")
    assert (len(paths()), found(*USE)) == (3, [])
    cli("check", "--write-baseline", "known.json")
    assert {"god-class", "long-method in initializers"} <= set(rows()[-1]["covers"])
    write("Copy.java", f"class Copy {{ {first_format[first_format.index('static {') :]}")
    assert found(*USE) == [("static initializer", "complex-method")]


@pytest.mark.parametrize(("pruned_at", "recorded", "returns"), [(70, 72, True), (130, 122, False)])
def test_pruning_records_an_improvement_but_no_growth(write, java, cli, pruned_at, recorded, returns):
    def check(statements, *options):
        write("A.java", java.type("A", java.long(statements=statements)))
        return cli("check", *options)

    check(120, "--write-baseline", "known.json")
    check(pruned_at, *USE, "--prune-baseline")
    assert rows()[0]["measure"] == recorded
    assert ("grown from 72 to 122 lines" in check(120, *USE).stdout) == returns


def test_pruning_does_not_take_joined_lines_for_an_improvement(write, java, cli):
    write("A.java", java.type("A", java.long(statements=80)))
    cli("check", "--write-baseline", "known.json")
    write("A.java", java.type("A", java.long(statements=120).replace(";\n", ";", 50)))
    cli("check", *USE, "--prune-baseline")
    assert (rows()[0]["measure"], rows()[0]["statements"]) == (82, 80)
