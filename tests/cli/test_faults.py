"""Each fault through each command: a message, the right exit code, and nothing lost."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cupping.files import git as asking_git
from cupping.runner import scan
from cupping.summaries.model import SHIPPED

COMMAND = [sys.executable, "-m", "cupping"]
CODE = "public class Good {\n  public int countApples(int basket) {\n    return basket;\n  }\n}\n"
EVERYTHING = "--include all --min-confidence 0"
READERS = ["check", "methods", "summarize", f"doc --write {EVERYTHING}", "report -o page.html"]
MODEL_USERS = ["summarize", "doc", "explain Good.java:2", "report -o page.html"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and signals")


def unreadable(path, monkeypatch):
    """No mode keeps root out, and tests may run as root."""

    def refusing(self, *rest, opening=Path.open, **named):
        if self.name == path.name:
            raise PermissionError(errno.EACCES, "Permission denied")
        return opening(self, *rest, **named)

    path.write_text(CODE)
    monkeypatch.setattr(Path, "open", refusing)


def vanishing(path, monkeypatch):
    def find_files(paths, submodules, find=scan.find_files):
        path.write_text(CODE)
        found = find(paths, submodules)
        path.unlink()
        return found

    monkeypatch.setattr(scan, "find_files", find_files)


BAD_FILES = {
    "is binary": lambda path, _: path.write_bytes(b"\xca\xfe\xba\xbe\0\0\0\x41"),
    "Permission denied": unreadable,
    "No such file": vanishing,
    "levels of symbolic links": lambda path, _: path.symlink_to(path.name),
    "not a regular file": lambda path, _: os.mkfifo(path),
}


@pytest.fixture(autouse=True)
def good(write):
    return write("Good.java", CODE)


@posix
@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_named_and_the_others_are_read(cli, good, monkeypatch, cause):
    BAD_FILES[cause](Path("Bad.java"), monkeypatch)
    shown = ""
    for command in [*(f"{reader} . Bad.java" for reader in READERS), "explain Bad.java:2"]:
        result = cli(*command.split())
        assert (result.exit_code, "Bad.java: " in result.stderr, cause in result.stderr) == (2, True, True)
        shown += result.stdout
    assert shown.count("countApples") == 2
    assert "/**" in good.read_text()
    assert Path("page.html").exists()


@posix
@pytest.mark.parametrize("cause", ["is binary", "Permission denied", "not a regular file"])
def test_a_corpus_counts_a_bad_file(cli, projects, monkeypatch, cause):
    BAD_FILES[cause](Path("apple/Bad.java"), monkeypatch)
    Path("apple/loop").symlink_to("loop")
    result = cli("lab", "corpus", *projects, "-o", "out", "-j", 1)
    assert (result.exit_code, "Skipped 1 unreadable file" in result.stderr) == (0, True)


@pytest.fixture
def projects(write):
    nouns = "apple", "brick", "candle"
    for noun in nouns:
        write(
            f"{noun}/A.java", f"class A {{ /** Weighs each {noun} in turn. */ void weigh() {{ {noun}(); }} }}"
        )
    return nouns


@pytest.mark.parametrize("name", ["card.json", "encoder.onnx", "tokenizer.json"])
@pytest.mark.parametrize("damage", ["cut", "nested", "missing"])
def test_a_damaged_model(cli, name, damage):
    path = Path(shutil.copytree(SHIPPED, "model"), name)
    content = path.read_bytes()
    path.unlink()
    if damage != "missing":
        path.write_bytes(content[:100] if damage == "cut" else b"[" * 100_000)
    for command in MODEL_USERS:
        result = cli(*command.split(), *(EVERYTHING.split() if command == "doc" else ()), "--model", "model")
        assert (result.exit_code, name in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("corpus.json", "{"),
        ("corpus.json", "[" * 100_000),
        ("corpus.json", '{"format": 1, "projects": [1]}'),
        ("train.parquet", "PAR1"),
        ("validation.parquet", ""),
    ],
    ids=range(5),
)
def test_a_damaged_corpus(cli, write, projects, name, content):
    cli("lab", "corpus", *projects, "-o", "corpus", "-j", 1)
    write(f"corpus/{name}", content)
    result = cli("lab", "train", "--corpus", "corpus", "--max-steps", 1, "-o", "model")
    assert (result.exit_code, name in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "settings",
    [
        b"\xff\0",
        "select = [",
        "a = " + "[" * 5000,
        'encoding = "punycode"',
        'encoding = "undefined"',
        'java = "²"',
    ],
    ids=range(6),
)
def test_damaged_settings(cli, write, good, settings):
    write("cupping.toml", settings)
    for command in [*READERS, "explain Good.java:2"]:
        result = cli(*command.split())
        assert (result.exit_code, "cupping.toml: " in result.stderr) == (2, True)
    assert good.read_text() == CODE


@pytest.mark.parametrize("command", ["report -o kept", "check --write-baseline kept", READERS[3]])
def test_a_full_disk_leaves_what_was_there(cli, write, monkeypatch, command):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write("kept", '[{"cupping-baseline": 1}]')
    before = {path: path.read_bytes() for path in Path().iterdir()}
    monkeypatch.setattr(os, "fsync", fail)
    result = cli(*command.split())
    assert (result.exit_code, "No space left" in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@posix
@pytest.mark.parametrize("command", ["methods", f"doc {EVERYTHING}", "explain Good.java:2"])
def test_a_closed_pipe_is_quiet(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *command.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
def test_a_git_that_never_answers(cli, git, monkeypatch):
    monkeypatch.setattr(asking_git, "_MOST_SECONDS", 0.3)
    Path(".git/config").unlink()
    os.mkfifo(".git/config")
    result = cli("check")
    assert (result.exit_code, "git has not answered" in result.stderr) == (2, True)


@pytest.mark.parametrize("usable", [True, False])
def test_summaries_need_no_home_and_leave_nothing_in_it(good, tmp_path, usable):
    """ONNX Runtime's telemetry would store an identifier there, or warn that it cannot."""
    home = tmp_path / "home"
    home.mkdir() if usable else home.touch()
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "PYTHONPATH", "SYSTEMROOT")}
    done = subprocess.run(
        [*COMMAND, "summarize", *["--no-cache"] * usable],
        capture_output=True,
        env=kept | dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(home)),
    )
    assert (done.returncode, done.stderr, list(home.glob("*"))) == (0, b"", [])


def test_training_names_a_damaged_tokenizer(cli, write, projects):
    cli("lab", "corpus", *projects, "-o", "corpus", "-j", 1)
    write("resumed/checkpoint.safetensors", "")
    write("resumed/tokenizer.json", "{")
    train = "lab", "train", "--corpus", "corpus", "--max-steps", 1, "-o"
    result = cli(*train, "resumed")
    assert (result.exit_code, "tokenizer.json is damaged" in result.stderr) == (2, True)


def test_a_flipped_bit_in_a_corpus(cli, projects):
    cli("lab", "corpus", *projects, "-o", "corpus", "-j", 1)
    path = Path("corpus/train.parquet")
    content = path.read_bytes()
    path.write_bytes(content.replace(b"each", b"dach", 3))
    result = cli("lab", "train", "--corpus", "corpus", "--max-steps", 1, "-o", "model")
    assert (result.exit_code, "train.parquet is missing or damaged" in result.stderr) == (2, True)
