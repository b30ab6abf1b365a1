"""Submodules, worktrees, nested clones and junctions: the places that belong to someone else."""

import os
import stat
from pathlib import Path
from types import SimpleNamespace

import pytest

import cupping
from cupping.files import links
from cupping.files.safe_write import write_atomically
from cupping.index import java_files

OTHERS = "libs/module", "libs/clone", "trees/fix"


@pytest.fixture
def nested(git, write, java):
    for folder in OTHERS[:2]:
        git("init", folder)
        write(f"{folder}/B.java", java.type("B", java.wide("theirs")))
        git("-C", folder, "add", ".")
        git("-C", folder, "commit", "-m", "first")
    write("A.java", "class A {\n  int size() { return 1; }\n" + java.wide("ours") + "}")
    git("add", "A.java", "libs/module")
    git("commit", "-m", "first")
    git("worktree", "add", "-b", "fix", "trees/fix")


def paths(*named):
    return sorted({row.path.as_posix() for row in cupping.methods(named)})


@pytest.mark.parametrize("has_git", [True, False])
def test_a_submodule_is_read_and_any_other_checkout_only_when_named(nested, monkeypatch, has_git):
    if not has_git:
        monkeypatch.setenv("PATH", "")
    own = ["A.java", "libs/module/B.java"] if has_git else ["A.java"]
    assert paths(".") == paths(".", "libs", "trees") == own
    assert paths(*OTHERS) == ["libs/clone/B.java", "libs/module/B.java", "trees/fix/A.java"]


def test_doc_writes_only_into_this_checkout(nested, git, cli):
    assert cli("doc", "--write", "--include", "all", "--min-confidence", "0").exit_code == 0
    assert "/**" in Path("A.java").read_text()
    assert [git("-C", folder, "status", "--short") for folder in OTHERS] == ["", "", ""]


def test_other_checkouts_are_no_change(nested, git, found):
    git("update-index", "--cacheinfo", f"160000,{'1' * 40},libs/module")  # A commit that is not fetched.
    git("commit", "-m", "move the submodule on")
    assert found("--since", "HEAD") == []


def test_a_plain_folder_of_clones_is_read(write, java):
    for folder in ("one", "two", "two/inner"):
        Path(folder, ".git").mkdir(parents=True)
        write(f"{folder}/A.java", java.type("A", java.wide()))
    assert paths(".") == ["one/A.java", "two/A.java"]


@pytest.fixture
def junction(write, monkeypatch):
    """Whatever is named `junction` looks as one does on Windows: a folder with a tag, and no link."""

    def lstat(path):
        if Path(path).name == "junction":
            return SimpleNamespace(st_mode=stat.S_IFDIR, st_reparse_tag=0xA0000003)
        return os.lstat(path)

    monkeypatch.setattr(links, "os", SimpleNamespace(lstat=lstat))
    monkeypatch.setattr(os.path, "islink", lambda _: False)


def test_a_junction_is_not_followed(junction, write, java, tmp_path):
    for folder in ("plain", "junction"):
        write(f"{folder}/A.java", java.type("A", java.wide()))
    assert paths(".") == ["plain/A.java"]
    assert [len(java_files(tmp_path / folder, tmp_path)) for folder in ("plain", "junction")] == [1, 0]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_junction_takes_no_write_out_of_the_project(junction, tmp_path_factory):
    Path("junction").symlink_to(outside := tmp_path_factory.mktemp("outside"))
    with pytest.raises(cupping.CuppingError, match="out of the project"):
        write_atomically(Path("junction/report.html"), b"")
    assert list(outside.iterdir()) == []
