import os
import sys
from pathlib import Path

import pytest

import cupping
from cupping.config.settings import Configuration
from cupping.runner.scan import Scan


@pytest.fixture
def commit(git):
    def commit():
        git("add", ".")
        git("commit", "-m", "work")

    return commit


@pytest.fixture
def history(write, java, commit):
    write("src/A.java", java.type("A", java.wide("old"), java.long()))
    write("src/B.java", java.type("B", java.wide("other")))
    commit()


def names(findings):
    return [name for name, _ in findings]


def test_committed_uncommitted_and_untracked_work_counts(history, write, java, commit, found):
    assert found("--since", "HEAD") == []
    write("src/A.java", java.type("A", java.wide("committed"), java.wide("old"), java.long()))
    commit()
    write("src/B.java", java.type("B", java.wide("edited"), java.wide("other")))
    write("src/C.java", java.type("C", java.wide("untracked")))
    assert names(found("--since", "HEAD~1")) == ["committed", "edited", "untracked"]
    assert names(found("--since", "HEAD", "src/B.java")) == ["edited"]


def test_moving_and_reformatting_are_no_change(history, write, found):
    moved = Path("src/A.java").read_text().replace("class A", "class Z").replace(" {", "\n{")
    Path("src/A.java").unlink()
    write("lib/Z.java", moved.replace("\n", "\r\n"))
    assert found("--since", "HEAD") == found("--since", "HEAD", "lib") == []


def test_later_work_on_the_base_branch_is_not_blamed(history, git, write, java, commit, found):
    git("branch", "feature")
    write("src/B.java", java.type("B"))
    commit()
    git("switch", "feature")
    assert found("--since", "main") == []


def test_before_the_first_commit_everything_is_new(git, write, java, found):
    write("A.java", java.type("A", java.wide()))
    assert names(found("--since", "HEAD")) == ["wide"]


def test_a_submodule_is_compared_with_its_recorded_commit(git, write, java, commit, found):
    git("init", "module")
    write("module/A.java", java.type("A", java.wide("old")))
    git("-C", "module", "add", ".")
    git("-C", "module", "commit", "-m", "first")
    commit()
    write("module/A.java", java.type("A", java.wide("old"), java.wide("fresh")))
    assert names(found("--since", "main")) == names(found("--since", "main", ".", "module")) == ["fresh"]


@pytest.mark.parametrize("revision", ["main..HEAD", "main...HEAD", "main.."])
def test_a_range_is_refused_with_what_to_give(history, cli, revision):
    result = cli("check", f"--since={revision}")
    assert (result.exit_code, "is a range; try --since main\n" in result.stderr) == (2, True)


@pytest.mark.parametrize("revision", ["nowhere", "--output=x", ""])
def test_an_unknown_revision(history, cli, revision):
    result = cli("check", f"--since={revision}")
    assert (result.exit_code, "knows no commit" in result.stderr, "git fetch" in result.stderr) == (
        2,
        True,
        True,
    )


def test_a_shallow_clone(history, git, write, commit, cli):
    write("more.txt", "")
    commit()
    git("clone", "--depth=1", Path.cwd().as_uri(), "shallow")
    result = cli("check", "shallow", "--since", "HEAD~1")
    assert (result.exit_code, "git fetch --unshallow" in result.stderr) == (2, True)


def test_a_partial_clone_downloads_nothing(history, git, write, java, commit, cli):
    write("src/B.java", java.type("B"))
    commit()
    git("config", "uploadpack.allowFilter", "true")
    git("clone", "--filter=blob:none", Path.cwd().as_uri(), "partial")
    packs = sorted(Path("partial/.git/objects/pack").iterdir())
    result = cli("check", "partial", "--since", "HEAD~1")
    assert (result.exit_code, "--filter" in result.stderr) == (2, True)
    assert sorted(Path("partial/.git/objects/pack").iterdir()) == packs


def test_a_sparse_blobless_clone(history, git, write, java, commit, found):
    write("lib/Away.java", java.type("Away", java.wide("away")))
    write("lib/Dropped.java", java.type("Dropped"))
    commit()
    git("rm", "lib/Dropped.java")
    commit()
    git("config", "uploadpack.allowFilter", "true")
    git("clone", "--filter=blob:none", "--sparse", Path.cwd().as_uri(), "partial")
    git("-C", "partial", "sparse-checkout", "set", "src")
    write("partial/src/B.java", java.type("B", java.wide("other"), java.wide("away")))
    assert names(found("partial", "--since", "HEAD~1")) == ["away"]


@pytest.mark.parametrize(("attribute", "encoding"), [("UTF-16LE-BOM", "utf-16"), ("ISO-8859-1", "latin-1")])
def test_a_working_tree_encoding(git, write, java, commit, found, attribute, encoding):
    write(".gitattributes", f"*.java working-tree-encoding={attribute}\n")
    write("cupping.toml", f'encoding = "{encoding}"')
    write("A.java", java.type("A", java.wide("café")).encode(encoding))
    commit()
    assert cupping.check(since="HEAD").files == 0
    write("A.java", java.type("A", java.wide("café"), java.wide("fresh")).encode(encoding))
    assert names(found("--since", "HEAD")) == ["fresh"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: f"// café\n{text}".encode("latin-1"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("}", "", 1),
        lambda text: f"/* never closed\n{text}",
        lambda text: f"<<<<<<< HEAD\n{text}=======\n>>>>>>> other\n",
    ],
)
def test_an_unreadable_old_version_was_not_clean(git, write, java, commit, found, spoil):
    members = java.wide("old"), java.long()
    write("A.java", spoil(java.type("A", *members)))
    commit()
    write("A.java", java.type("A", *members, java.wide("old").replace("old(", "fresh(")))
    assert names(found("--since", "HEAD")) == ["fresh"]


@pytest.fixture
def forked(history, git, write, java, commit):
    """Each side has added a smell to one file, and the feature branch is checked out."""
    git("branch", "feature")
    write("src/B.java", java.type("B", java.wide("other"), java.wide("theirs")))
    write("src/Theirs.java", java.type("Theirs", java.wide("added")))
    commit()
    git("switch", "feature")
    write("src/B.java", java.type("B", java.wide("ours"), java.wide("other")))
    commit()


@pytest.mark.parametrize(("revision", "blamed"), [("main", ["ours", "fresh"]), ("HEAD", ["fresh"])])
def test_during_a_merge_the_other_side_is_not_blamed(forked, git, write, java, found, revision, blamed):
    git("merge", "--no-commit", "main")
    write("src/C.java", java.type("C", java.wide("fresh")))
    assert names(found("--since", revision)) == blamed


@pytest.mark.skipif(os.name != "posix", reason="needs a shell script")
def test_nor_in_the_hook_that_runs_before_a_merge_commit(forked, git, write):
    script = f'#!/bin/sh\n"{sys.executable}" -m cupping check --since HEAD > .git/said\n'
    write(".git/hooks/pre-merge-commit", script).chmod(0o755)
    git("merge", "--no-edit", "main")
    assert Path(".git/said").read_text().startswith("Nothing to report")


def test_a_moved_file_is_given_only_its_own_earlier_methods(history):
    Path("src").rename("lib")
    targets = Scan(".", Configuration(), since="HEAD").narrowed_to_methods()
    assert [len(target.earlier_methods) for target in targets] == [2, 1]


def test_no_repository(write, cli):
    result = cli("check", "--since", "HEAD")
    assert (result.exit_code, "needs a git repository" in result.stderr) == (2, True)
