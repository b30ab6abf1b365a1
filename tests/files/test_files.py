import json
import os
import random
from pathlib import Path

import pytest

from cupping.files.discovery import find_files

CODE = "class A { void f() {} }"
posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


@pytest.fixture
def listed(cli):
    def listed(*paths):
        result = cli("methods", "--format", "json", *paths)
        assert result.exit_code == 0, result.stderr
        return [row["path"] for row in json.loads(result.stdout)]

    return listed


@pytest.fixture(params=["repository", "no repository", "no git"])
def tree(request, write, monkeypatch):
    if request.param != "no repository":
        request.getfixturevalue("git")
    if request.param == "no git":
        monkeypatch.setenv("PATH", "")
    write(".gitignore", "\ufefftarget/\r\n*Gen.java\r\n!\r\n/Top.java\r\n")
    write("src/.gitignore", "!KeptGen.java\n")
    for name in ("Top", "target/x/T", "src/Top", "src/AGen", "src/KeptGen", "src/b c/É", "src/dir.java/D"):
        write(f"{name}.java", CODE)
    write("src/notes.txt", "")
    return request.param


def test_ignored_files_are_skipped(tree, listed):
    assert listed() == ["src/KeptGen.java", "src/Top.java", "src/b c/É.java", "src/dir.java/D.java"]
    if tree != "no repository":
        assert listed("src") == listed()


def test_what_is_named_is_read_though_ignored(tree, listed):
    assert listed("Top.java", "target") == ["Top.java", "target/x/T.java"]
    assert listed("target/x") == ["target/x/T.java"]


def test_archetype_templates_are_read_only_when_named(tree, write, listed, cli):
    before = listed()
    write("kit/archetype-resources/src/App.java", "package ${package};")
    assert listed() == before
    assert listed("kit") == []
    assert cli("methods", "kit/archetype-resources").exit_code == 2


def test_overlapping_paths_give_each_file_once(tree, listed):
    assert listed(".", "src/Top.java", Path("src/b c").absolute(), "src/../src/b c") == listed()


@posix
def test_links_below_a_folder_are_not_followed(tree, listed, cli):
    before = listed()
    Path("src/loop").symlink_to("..")
    Path("src/Self.java").symlink_to("Self.java")
    Path("src/Link.java").symlink_to("../Top.java")
    assert listed() == before
    assert listed("src/Link.java") == ["src/Link.java"]
    result = cli("methods", "src/Self.java")
    assert (result.exit_code, "symbolic links" in result.stderr) == (2, True)


@posix
def test_a_named_pipe_is_refused(write, cli):
    os.mkfifo("Pipe.java")
    result = cli("check")
    assert (result.exit_code, "Pipe.java: is not a regular file" in result.stderr) == (2, True)


def test_git_decides_for_tracked_and_deleted_files(git, write, listed):
    write(".gitignore", "build/\n")
    for name in ("org/build/Tracked", "org/build/Loose", "Deleted"):
        write(f"{name}.java", CODE)
    git("add", "--force", "org/build/Tracked.java", "Deleted.java")
    Path("Deleted.java").unlink()
    assert listed() == ["org/build/Tracked.java"]


def test_nested_repositories_are_read_when_named_and_by_their_own_rules(git, write, listed):
    write(".gitignore", "B.java\n")
    for name in ("clone", "module"):
        git("init", name)
        write(f"{name}/.gitignore", "A.java\n")
        write(f"{name}/A.java", CODE)
        write(f"{name}/B.java", CODE)
    git("-C", "module", "commit", "--allow-empty", "-m", "first")
    git("add", "module")
    assert listed() == ["module/B.java"]
    assert listed(".", "clone", "module") == ["clone/B.java", "module/B.java"]


def test_a_hooks_environment_does_not_mislead(git, write, listed, monkeypatch):
    write(".gitignore", "B.java\n")
    write("src/A.java", CODE)
    write("src/B.java", CODE)
    monkeypatch.setenv("GIT_DIR", str(Path(".git").absolute()))
    assert listed("src") == ["src/A.java"]


@posix
def test_a_repositorys_configuration_runs_nothing(git, write, cli):
    write("A.java", CODE)
    write(".gitattributes", "*.java filter=planted diff=planted\n")
    git("add", ".")
    git("commit", "-m", "first")
    for key in ("core.fsmonitor", "filter.planted.clean", "diff.planted.textconv", "core.pager"):
        git("config", key, "touch ran; cat")
    write("A.java", CODE + "\n")
    assert cli("check", "--since", "HEAD").exit_code == 0
    assert not Path("ran").exists()


def test_a_file_is_taken_back_from_a_folders_contents(tree, write, listed):
    write(".gitignore", "*.java\n!/gen/*.java\ngen/**\n!gen/Keep.java\nout/\n!out/Keep.java\n")
    for name in ("gen/Keep", "gen/Drop", "gen/deep/Keep", "out/Keep"):
        write(f"{name}.java", CODE)
    assert listed() == ["gen/Keep.java", "src/KeptGen.java"]


def test_patterns_without_git_agree_with_git(git, write):
    chance = random.Random(0)
    names = ["a", "b", "ab", "aab", "b a", "!a", "[a"]
    for _ in range(80):
        write("/".join(chance.choices(names, k=chance.randint(1, 4))) + ".java", "")
    parts = (
        "a b * ** ? a* *b *a*b* *.java a.java [a-b]* [!a]* [^b].java []a] [[:lower:]]b \\!a* \\[a*".split()
    )
    for _ in range(150):
        lines = [
            chance.choice(["", "", "/", "!", "!/"])
            + "/".join(chance.choices(parts, k=chance.randint(1, 3)))
            + chance.choice(["", "", "/", "  "])
            for _ in range(4)
        ]
        write(".gitignore", "\n".join(lines))
        by_git = {file.shown for file in find_files(["."])[0]}
        Path(".git").rename("hidden")
        by_us = {file.shown for file in find_files(["."])[0]}
        Path("hidden").rename(".git")
        assert by_us == by_git, lines


@pytest.mark.parametrize("pattern", ["*a" * 40 + "*b", "**/a/" * 20 + "b", "**/*a*a*a*a/" * 12 + "b"])
def test_many_stars_do_not_stall_a_run(write, listed, pattern):
    write(".gitignore", pattern)
    write("cupping.toml", f"exclude = ['{pattern}']")
    path = write("a/aaaaa/" * 12 + "a" * 60 + ".java", CODE)
    assert listed() == [path.as_posix()]
