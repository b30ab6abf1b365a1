import json
import os
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from cupping.cli import main


@pytest.fixture(autouse=True)
def _isolated(tmp_path_factory, monkeypatch):
    """No test sees the developer's cache, git configuration, model server or colour preferences."""
    monkeypatch.setenv("CUPPING_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    for name in [
        name
        for name in os.environ
        if name.startswith(("GIT_", "PRE_COMMIT", "CUPPING_LLM")) or name.endswith("_COLOR")
    ]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


@pytest.fixture
def cli():
    """`cli("check", path)` runs the command in this process: see `.exit_code`, `.stdout` and `.stderr`."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """`write("a/B.java", text)` makes a file below a fresh current folder, and returns its relative path."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def git(write):
    """`git("commit", ...)` runs git in a new repository, which is the current folder."""

    def git(*arguments):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    git("init", "--initial-branch=main")
    return git


@pytest.fixture
def found(cli):
    """`found(*arguments)` runs `check`, and gives each finding's name and smell."""

    def found(*arguments):
        result = cli("check", "--format", "json", *arguments)
        assert result.exit_code in (0, 1), result.stderr
        return [(row["name"], row["smell"]) for row in json.loads(result.stdout)]

    return found


class JavaText:
    """Methods that have just one smell."""

    @staticmethod
    def wide(name="wide", parameters=8):
        listed = ", ".join(f"int {name}{number}" for number in range(parameters))
        return f"void {name}({listed}) {{\n}}\n"

    @staticmethod
    def long(name="tall", statements=80):
        body = "".join(f"  {name}Total += {name}Step({number});\n" for number in range(statements))
        return f"void {name}() {{\n{body}}}\n"

    @staticmethod
    def type(name, *members):
        return f"class {name} {{\n{''.join(members)}}}\n"


@pytest.fixture
def java():
    return JavaText


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """`start(*options)` gives an editor with a server of its own, which must end with status 0."""
    from editor import Editor  # pygls is slow to import.

    started = []

    def start(*options, encoding="utf-16", folder=None, lacks=()):
        started.append(Editor(folder or tmp_path_factory.mktemp("workspace"), options, encoding, lacks))
        return started[-1]

    yield start
    assert [editor.quit() for editor in started] == [0] * len(started)
