"""A smell is one file and one line of registration. The toys are added that way to a copy of cupping."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cupping

TOYS = Path(__file__).with_name("toys")
BODY = "{ if (a) { if (b) { if (c) run(); } } }"
DEEP = f"class A {{\n  A() {BODY}\n  void deep() {BODY}\n}}\n"
MESSAGE, ADVICE = "`deep` is nested deeply: nesting 3 (limit 2)", "Return early from `deep`."


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    top = tmp_path_factory.mktemp("extended")
    smells = shutil.copytree(Path(cupping.__file__).parent, top / "cupping") / "smells"
    registry = (smells / "registry.py").read_text("utf-8")
    for toy in TOYS.glob("*.py"):
        shutil.copy(toy, smells)
        registry = registry.replace("_MODULES = (\n", f'_MODULES = (\n    "{toy.stem}",\n')
    (smells / "registry.py").write_text(registry, "utf-8")
    return top


@pytest.fixture
def run(extended, write, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(extended))

    def run(*arguments):
        done = subprocess.run([sys.executable, "-m", "cupping", *arguments], capture_output=True, text=True)
        assert done.returncode < 2 and "Traceback" not in done.stderr, done.stderr
        return done.stdout

    return run


def messages(run, *arguments):
    return [row["message"] for row in json.loads(run("check", "--format=json", *arguments))]


def test_it_is_checked_advised_on_explained_and_reported(run, write):
    write("A.java", DEEP)
    assert messages(run) == [MESSAGE]
    assert ADVICE in run("check", "--advice")
    assert "More than two levels." in run("rule", "deep-nesting")
    assert "deep-nesting: minor\n    nesting=3 (limit 2)" in run("explain", "A.java:3")
    run("report", "-o", "page.html")
    page = Path("page.html").read_text("utf-8")
    assert MESSAGE in page and ADVICE in page
    write("cupping.toml", "limits.deep-nesting = 3")
    assert messages(run) == []


@pytest.mark.parametrize("name", ["cupping:deep-nesting", "java:S134"])
def test_it_can_be_suppressed(run, write, name):
    write("A.java", DEEP.replace("void", f'@SuppressWarnings("{name}") void'))
    assert messages(run) == []


def test_one_that_spans_files_sees_the_whole_project_as_it_is_now(run, write):
    write("cupping.toml", "")
    write("a/A.java", "class A {}")
    other = write("b/A.java", "class A {}")
    assert messages(run) == []
    write("cupping.toml", 'select = ["shared-name"]')
    shared = "`A` shares its name: 2 types have it"
    assert (messages(run), messages(run, "a/A.java")) == ([shared, shared], [shared])
    assert "shared-name: minor" in run("explain", "a/A.java:1")
    run("report", "a", "-o", "page.html")
    assert shared in Path("page.html").read_text("utf-8")
    write(other, "class B {}")
    assert messages(run, "a/A.java") == []


def test_the_editor_shows_both(run, write, start):
    write("cupping.toml", 'select = ["deep-nesting", "shared-name"]')
    other = write("b/A.java", "class A {}")
    editor = start()
    uri = editor.open(write("a/A.java", DEEP), DEEP)
    assert editor.smells(uri) == ["shared-name", "deep-nesting"]
    assert ADVICE in editor.hover(uri, "deep()")
    editor.apply(editor.actions(uri, "deep()")["Suppress deep-nesting for deep"])
    assert editor.smells(uri) == ["shared-name"]
    editor.save(write(other, "class B {}"))
    editor.wait(lambda: not editor.published[uri].diagnostics)
