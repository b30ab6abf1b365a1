"""The manual's recipes, with the environment and the arguments that each system gives them."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs" / "ci.md").read_text("utf-8")
TEMPLATE = "kit/archetype-resources/App.java"


@pytest.fixture
def commit(git):
    return lambda: git("add", ".") + git("commit", "-m", "work")


@pytest.fixture
def history(write, java, commit):
    write("A.java", java.type("A", java.wide("old")))
    write("B.java", java.type("B"))
    commit()
    write("A.java", java.type("A", java.wide("old"), java.wide("pushed")))
    write(TEMPLATE, "package ${package};")
    commit()


@pytest.fixture
def hook(history, found, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT", "1")
    return lambda *files: [name for name, _ in found("--since", "HEAD", *files)]


def test_pre_commit_blames_staged_files_for_what_is_new(hook, git, write, java, monkeypatch):
    write("A.java", java.type("A", java.wide("old"), java.wide("pushed"), java.wide("fresh")))
    with monkeypatch.context() as during:
        during.setenv("GIT_INDEX_FILE", ".git/index.lock")  # As in `git commit -a`.
        assert hook("A.java") == ["fresh"]
    git("add", ".")
    assert hook("A.java") == hook() == ["fresh"]


def test_pre_commit_on_all_files(hook, cli, monkeypatch):
    assert hook("A.java", "B.java", TEMPLATE) == ["old", "pushed"]
    cli("check", "--write-baseline", "baseline.json")
    assert (
        hook("--baseline", "baseline.json", "A.java") == hook("--baseline", "baseline.json", TEMPLATE) == []
    )
    monkeypatch.delenv("PRE_COMMIT")
    assert hook("A.java") == []


def test_pre_commit_on_a_range(hook, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~1")
    assert hook("A.java", TEMPLATE) == ["pushed"]
    assert hook(TEMPLATE) == []


def test_the_doc_hook_keeps_to_changed_methods(hook, cli, monkeypatch):
    def drafted():
        options = "--since", "HEAD", "--include", "all", "--min-confidence", "0", "--format", "json"
        result = cli("doc", *options, "A.java", TEMPLATE)
        assert result.exit_code < 2
        return [row["name"] for row in json.loads(result.stdout)]

    assert drafted() == []
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~1")
    assert drafted() == ["pushed"]


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
def test_gitlab_blames_a_merged_result_for_its_own_branch(history, git, write, java, commit, found):
    def blamed(**variables):
        [revision] = re.findall(r'--since ("\$\{CI_.*")', MANUAL)
        since = subprocess.check_output(
            [shutil.which("sh"), "-c", f"echo {revision}"], env=variables, text=True
        )
        return [name for name, _ in found("--since", since.strip())]

    fork, target = git("rev-parse", "HEAD~1", "HEAD").split()
    git("switch", "--create", "feature", fork)
    write("B.java", java.type("B", java.wide("mine")))
    commit()
    assert blamed(CI_MERGE_REQUEST_DIFF_BASE_SHA=fork, CI_MERGE_REQUEST_TARGET_BRANCH_SHA="") == ["mine"]
    git("merge", "main")
    assert blamed(CI_MERGE_REQUEST_DIFF_BASE_SHA=fork, CI_MERGE_REQUEST_TARGET_BRANCH_SHA=target) == ["mine"]
    assert blamed() == []
