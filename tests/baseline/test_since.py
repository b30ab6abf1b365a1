from pathlib import Path

import pytest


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


@pytest.mark.parametrize(("parameters", "statements", "worse"), [(9, 81, ["old", "tall"]), (8, 79, [])])
def test_any_worsening_counts(history, write, java, found, parameters, statements, worse):
    write("src/A.java", java.type("A", java.wide("old", parameters), java.long("tall", statements)))
    assert names(found("--since", "HEAD")) == worse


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
    assert names(found("--since", "main", ".", "module")) == ["fresh"]


@pytest.mark.parametrize("revision", ["nowhere", "--output=x", "HEAD..main", ""])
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


def test_no_repository(write, cli):
    result = cli("check", "--since", "HEAD")
    assert (result.exit_code, "needs a git repository" in result.stderr) == (2, True)
