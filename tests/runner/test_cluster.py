"""A real scheduler and two workers on loopback. The workers cannot see the tests' files."""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client

import cupping
from cupping.runner import cluster
from cupping.runner.jobs import Job
from cupping.runner.model_job import ModelJob
from cupping.summaries.model import SHIPPED

SHAPE = "package base;\npublic interface Shape {{ /** Returns the {} of this shape. */ int size(); }}"
CUBE = "package app;\nimport base.*;\nclass Cube implements Shape { public int size() { return 1; } }"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    return tmp_path_factory.mktemp("elsewhere")


@pytest.fixture(scope="module")
def address(tmp_path_factory, elsewhere):
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    scheduler = f"-m dask scheduler --host 127.0.0.1 --port {port} --no-dashboard"
    hidden = tmp_path_factory.getbasetemp() / "test_"
    worker = [Path(__file__).with_name("blind_worker.py"), address, hidden, elsewhere / "trap"]
    commands = [*scheduler.split(), "--dashboard-address", "127.0.0.1:0"], worker, worker
    processes = [subprocess.Popen([sys.executable, *command], cwd=elsewhere) for command in commands]
    try:
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture
def project(write, java, monkeypatch):
    """Its results depend on settings, on a package's other files and on a type in another package."""
    monkeypatch.setattr(Job, "batch_bytes", 1)
    monkeypatch.setattr(ModelJob, "batch_bytes", 1)
    write("cupping.toml", 'limits = { long-parameter-list = 2 }\nencoding = "latin-1"')
    write("base/Shape.java", f"// \xe9\n{SHAPE.format('volume')}".encode("latin-1"))
    write("app/Cube.java", CUBE)
    write("app/Broken.java", "class Broken {")
    write("app/Told.java", "package app;\nclass Told { /** Drains the old boiler. */ void drain() {} }")
    for number in range(6):
        members = java.wide(parameters=3), "void drain() {}"
        write(f"app/Wide{number}.java", "package app;\n" + java.type(f"Wide{number}", *members))


@pytest.fixture
def agreed(cli, address):
    """`agreed(*arguments)` runs a command here and on the cluster, and gives the outcome of both."""

    def agreed(*arguments):
        here, there = cli(*arguments), cli(*arguments, "--cluster", address)
        assert (there.stdout, there.stderr, there.exit_code) == (here.stdout, here.stderr, here.exit_code)
        return there

    return agreed


def test_the_workers_cannot_see_the_project(project, address, tmp_path):
    with Client(address, set_as_default=False) as client:
        assert set(client.run(Path.exists, tmp_path / "app").values()) == {False}
        with pytest.raises(FileNotFoundError):
            client.run(Path.read_bytes, tmp_path / "app" / "Cube.java")


def test_check(project, agreed):
    result = agreed("check", "--format", "json")
    assert (len(json.loads(result.stdout)), result.exit_code, "Broken" in result.stderr) == (6, 2, True)


def test_check_since(project, git, write, java, agreed):
    git("add", ".")
    git("commit", "-m", "first")
    write("app/Wide0.java", java.type("Wide0", java.wide(parameters=3), java.wide("fresh", 4)))
    [row] = json.loads(agreed("check", "--since", "HEAD", "--format", "json").stdout)
    assert row["name"] == "fresh"


def test_summarize_has_the_context_of_this_run(project, write, agreed):
    before = agreed("summarize", "app").stdout
    write("base/Shape.java", SHAPE.format("weight"))
    assert agreed("summarize", "app").stdout != before


def test_a_model_is_sent_and_its_damage_is_named(project, write, agreed, address):
    shutil.copytree(SHIPPED, "model")
    assert cupping.summarize("app/Cube.java", model="model", cluster=address) == cupping.summarize(
        "app/Cube.java"
    )
    write("model/encoder.onnx", "damaged")
    assert "encoder.onnx is damaged" in agreed("summarize", "--model", "model").stderr


def test_lab_corpus(write, cli, address):
    nouns = "apple", "brick", "candle"
    for noun in nouns:
        write(f"{noun}/base/Shape.java", SHAPE.format(f"{noun} count"))
        write(
            f"{noun}/app/Cube.java",
            CUBE.replace("public", f"/** Weighs each {noun} in turn. */ public").replace(
                "1", f"{noun}s.weigh({noun})"
            ),
        )
    assert cli("lab", "corpus", *nouns, "-o", "here").exit_code == 0
    assert cli("lab", "corpus", *nouns, "-o", "there", "--cluster", address).exit_code == 0
    here, there = (
        {file.name: file.read_bytes() for file in Path(top).iterdir()} for top in ("here", "there")
    )
    assert here == there


def test_another_version_is_refused(project, cli, address, monkeypatch):
    monkeypatch.setattr(cluster, "own_code", lambda: b"other")
    result = cli("check", "--cluster", address)
    assert (result.exit_code, "another version of cupping" in result.stderr) == (2, True)


def test_a_worker_killed_midway_changes_nothing(project, agreed, elsewhere):
    (elsewhere / "trap").touch()
    assert "Wide5" in agreed("summarize").stdout
    assert not (elsewhere / "trap").exists()


def test_a_cluster_that_loses_its_last_worker(project, cli, address, elsewhere, monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0)
    with Client(address, set_as_default=False) as client:
        client.retire_workers(list(client.nthreads())[1:], close_workers=True)
    (elsewhere / "trap").touch()
    result = cli("check", "--cluster", address)
    assert (result.exit_code, "has no workers" in result.stderr) == (2, True)


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "nothing://127.0.0.1:{}", ""])
def test_an_unreachable_address(project, cli, monkeypatch, form):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    result = cli("check", "--cluster", form.format(free_port()))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "no Dask scheduler answers" in result.stderr


def test_settings_cannot_name_a_cluster(project, write, cli):
    write("cupping.toml", f'cluster = "tcp://127.0.0.1:{free_port()}"')
    result = cli("check")
    assert (result.exit_code, "unknown key `cluster`" in result.stderr) == (2, True)


def test_the_extra_is_named(project, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "cupping.runner.cluster")
    assert ".[cluster]" in cli("check", "--cluster", f"tcp://127.0.0.1:{free_port()}").stderr
