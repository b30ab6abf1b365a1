"""A stranger's repository runs no code, and leads neither reads nor writes out of itself."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links and any file name")

EVERYTHING = "--include", "all", "--min-confidence", "0"
CUBE = (
    "package {};\nimport {}.Shape;\npublic class Cube implements Shape {{\n"
    "  public int size() {{\n    return 1;\n  }}\n}}\n"
)
SHAPE = "package {};\npublic interface Shape {{ /** Returns the secret of this shape. */ int size(); }}"


@pytest.fixture
def outside(write, tmp_path, monkeypatch):
    """A folder of the user's own, beside the project, which becomes the current folder."""
    write("own/base/Shape.java", SHAPE.format("base"))
    write("own/Shape.java", SHAPE.format("app"))
    write("own/Cube.java", CUBE.format("app", "base"))
    write("own/empty", "")
    Path("project").mkdir()
    monkeypatch.chdir("project")
    return tmp_path / "own"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def all_that_is_said(cli, path):
    said = cli("summarize", path).stdout + cli("explain", f"{path}:4", "--format", "json").stdout
    return said + cli("doc", path, *EVERYTHING).stdout


@pytest.mark.parametrize(
    ("name", "target", "imported"),
    [
        ("app/Shape.java", "Shape.java", "app"),
        ("base/Shape.java", "base/Shape.java", "base"),
        ("base", "base", "base"),
    ],
)
def test_a_link_brings_no_context(cli, write, outside, name, target, imported):
    cube, link = write("app/Cube.java", CUBE.format("app", imported)), Path(name)
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(outside / target)
    assert "secret" not in all_that_is_said(cli, cube)
    link.unlink()
    (outside / target).rename(link)
    assert "secret" in all_that_is_said(cli, cube)


def test_an_import_does_not_lead_into_the_project_next_door(cli, write, outside):
    cube = write("Cube.java", CUBE.format("project", "own.base"))
    assert "secret" not in all_that_is_said(cli, cube)


def test_a_file_that_git_lists_behind_a_link_is_not_touched(cli, write, outside, git):
    write("app/Cube.java", "")
    git("add", ".")
    Path("app/Cube.java").unlink()
    Path("app").rmdir()
    Path("app").symlink_to(outside)
    assert cli("methods").stdout == ""


@pytest.mark.parametrize(
    ("target", "command"),
    [
        ("empty", "report -o link"),
        ("new", "report -o link"),
        (".", "report -o link/more/page.html"),
        ("empty", "check --write-baseline link"),
        (".", f"doc link --write {' '.join(EVERYTHING)}"),
        (".", "lab corpus . -o link"),
        ("../project/.git/config", "report -o link"),
    ],
)
def test_a_link_takes_no_write_out_of_the_project(cli, write, outside, git, target, command):
    write("Cube.java", CUBE.format("app", "base"))
    Path("link").symlink_to(outside / target)
    before = contents(outside.parent)
    result = cli(*command.split())
    assert (result.exit_code, "is a link out of the project" in result.stderr) == (2, True)
    assert contents(outside.parent) == before


def test_no_command_runs_what_git_is_configured_with(cli, write, git):
    write("Cube.java", CUBE.format("app", "base"))
    write(".gitattributes", "* filter=planted diff=planted\n")
    git("add", ".")
    git("commit", "-m", "first")
    for hook in ("post-index-change", "reference-transaction", "fsmonitor-watchman"):
        write(f".git/hooks/{hook}", "#!/bin/sh\ntouch ran").chmod(0o755)
    for key in (
        "core.fsmonitor",
        "filter.planted.process",
        "filter.planted.smudge",
        "diff.external",
        "pager.ls-files",
    ):
        git("config", key, "touch ran; cat")
    write("Cube.java", CUBE.format("app", "base").replace("1", "2"))
    for command in ("summarize --since HEAD", "doc --since HEAD --write", "report -o page.html"):
        assert cli(*command.split()).exit_code == 0
    cli("lab", "corpus", ".", "-o", "out")
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "start",
    [
        ["-m", "cupping", "check", "-j", "2"],
        ["-c", "import sys; first = sys.path.pop(0); import cupping.api, cupping.runner.pool, json, sqlite3;"
         " sys.path.insert(0, first); len(cupping.check(jobs=2, cache=False))"],
    ],
    ids=["module", "notebook"],
)  # fmt: skip
def test_the_projects_python_is_not_imported(write, start):
    for number in range(10):
        write(f"A{number}.java", f"class A {{}}/*{' ' * 270_000}*/")
    for module in ("click", "pickle", "queue", "tree_sitter", "sitecustomize"):
        write(f"{module}.py", "open('ran', 'w')")
    done = subprocess.run([sys.executable, *start], capture_output=True)
    assert (done.returncode, done.stderr, Path("ran").exists()) == (0, b"", False)


def test_no_command_prints_a_control_code(cli, write):
    codes = "\x1b]0;x\x07\x9b\u202e"
    name = f"{codes}\r/A.java"
    write(
        name,
        f"/** Holds {codes} things. */\npublic class A {{\n"
        f"  /** Takes the {codes} size &#27;[2J. */ int size(int a);\n"
        f'  public int si\u202eze() {{ /* {codes} it is */ return f("{codes}"); }}\n}}\n',
    )
    write(f"{codes}\r/B.java", "class {")
    write("bad/cupping.toml", '"\\u001b[2J" = 1')
    write("bad/C.java", "")
    folder = str(Path(name).parent)
    for command in (
        ["methods", folder],
        ["summarize", "--all", folder],
        ["explain", f"{name}:4"],
        ["explain", f"{name}:4", "--format", "json"],
        ["doc", "--interactive", *EVERYTHING, folder],
        ["doc", "--format", "json", *EVERYTHING, folder],
        ["report", "-o", f"{codes}.html", folder],
        ["lab", "corpus", folder, "-o", "out"],
        ["lab", "corpus", name, "-o", "out"],
        ["check", f"-{codes}.java"],
        ["explain", "A.java:1", name],
        ["check", "bad"],
    ):
        printed = cli(*command).output
        assert printed
        assert all(line.isprintable() for line in printed.split("\n")), command
