import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cupping
from cupping import java as reader
from cupping.runner import cache


@pytest.fixture
def parsed(monkeypatch):
    """The names of the files that have been parsed."""
    names, parse = [], reader.parse
    monkeypatch.setattr(
        reader,
        "parse",
        lambda text, path, *rest, **named: names.append(path.name) or parse(text, path, *rest, **named),
    )
    return names


@pytest.fixture
def project(write, java):
    for name in "ABC":
        write(f"{name}.java", java.type(name, java.wide(), java.long()))


def cache_files():
    return list(Path(cache.cache_folder()).iterdir())


@pytest.mark.parametrize("run", [cupping.check, cupping.methods])
def test_only_a_changed_file_is_parsed_again(project, write, parsed, run):
    first = list(run())
    assert run() == first
    status = Path("B.java").stat()
    write("B.java", Path("B.java").read_text().replace("wide", "vast"))
    os.utime("B.java", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "vast" in [row.name for row in run()]
    assert parsed == ["A.java", "B.java", "C.java", "B.java"]
    assert sorted(os.listdir()) == ["A.java", "B.java", "C.java"]  # noqa: PTH208


def test_settings_are_part_of_the_key(project, write):
    assert len(cupping.check()) == 6
    write("cupping.toml", "limits.long-parameter-list = 8")
    assert len(cupping.check()) == 3


@pytest.mark.parametrize(
    ("command", "module", "wording"),
    [("check", "smells/long_method.py", "is long"), ("doc", "javadoc/layout.py", "{indent}/**")],
)
def test_an_upgrade_is_not_served_old_results(write, java, tmp_path_factory, command, module, wording):
    installed = tmp_path_factory.mktemp("installed")
    shutil.copytree(Path(cupping.__file__).parent, installed / "cupping")
    write("A.java", java.type("A", java.long()))
    options = ["--include", "all", "--min-confidence", "0"] if command == "doc" else []

    def output():
        arguments = [sys.executable, "-m", "cupping", command, *options]
        environment = os.environ | {"PYTHONPATH": str(installed)}
        done = subprocess.run(arguments, env=environment, capture_output=True, text=True)
        assert done.returncode == 1, done.stderr
        return done.stdout

    assert "upgraded" not in output()
    code = installed / "cupping" / module
    code.write_text(code.read_text("utf-8").replace(wording, f"{wording} upgraded"), "utf-8")
    assert "upgraded" in output()


def test_no_cache_neither_reads_nor_writes(project, cli, parsed):
    cli("check", "--no-cache")
    assert cache_files() == []
    cli("check")
    cli("check", "--no-cache")
    assert len(parsed) == 9


def test_damage_never_changes_a_result(project, parsed):
    expected = list(cupping.check())
    (path,) = cache_files()
    intact, chance = path.read_bytes(), random.Random(7)
    used = [at for at, byte in enumerate(intact) if byte]
    flipped = [intact[:at] + chance.randbytes(1) + intact[at + 1 :] for at in chance.sample(used, 60)]
    for damaged in (*flipped, intact.replace(b"wide", b"vast"), intact[:5000], b"not a database" * 99):
        path.write_bytes(damaged)
        assert cupping.check() == expected
    parsed.clear()
    assert (cupping.check(), parsed) == (expected, [])


def test_a_folder_that_cannot_be_written_counts_as_empty(project, cli, monkeypatch):
    monkeypatch.setenv("CUPPING_CACHE_DIR", "A.java/cache")
    assert cli("check").output == cli("check", "--no-cache").output


def test_runs_at_once_agree(project, cli):
    runs = [
        subprocess.Popen([sys.executable, "-m", "cupping", "check"], stdout=subprocess.PIPE, text=True)
        for _ in "123"
    ]
    assert {run.communicate()[0] for run in runs} == {cli("check").stdout, cli("check", "--no-cache").stdout}


def test_the_oldest_entries_make_way(monkeypatch):
    monkeypatch.setattr(cache, "_MOST_BYTES", 100_000)
    store = cache.Cache()
    for number in range(400):
        store.put({b"%d" % number: "x" * 2000})
    assert (store.get(b"0"), store.get(b"399")) == (None, "x" * 2000)
    store.close()
    assert sum(path.stat().st_size for path in cache_files()) < 130_000
