import os
import signal
import subprocess
import sys
import time
from importlib import import_module

import pytest

from cupping.errors import CuppingError
from cupping.runner import workers

TASKS = """
import os, time

def square(task):
    parent, number, fault = task
    if os.getpid() == parent:
        time.sleep(0.01)
    elif fault:
        exec(fault)
    return number * number, os.getpid()
"""


@pytest.fixture
def squares(write, monkeypatch, tmp_path):
    write("worker_tasks.py", TASKS)
    monkeypatch.syspath_prepend(tmp_path)
    square = import_module("worker_tasks").square
    return lambda count, fault="", **options: workers.run(
        square, [(os.getpid(), number, fault) for number in range(count)], 3, **options
    )


def test_results_keep_their_order_whoever_works(squares, capfd):
    results = list(squares(2000, "print('stray')"))
    assert [square for square, _ in results] == [number**2 for number in range(2000)]
    assert len({process for _, process in results}) > 1
    assert capfd.readouterr().out == ""


def test_no_thread_of_a_worker_waits_on_standard_input(squares):
    """On Windows, importing NumPy would then hang."""
    probe = "assert os.path.samestat(os.fstat(0), os.stat(os.devnull)) and not os.read(0, 1)"
    assert len({process for _, process in squares(2000, probe)}) > 1


def test_a_small_job_starts_no_process(squares):
    assert {process for _, process in squares(30, tasks_per_process=16)} == {os.getpid()}


def test_a_workers_exception_reaches_the_caller(squares):
    with pytest.raises(ZeroDivisionError):
        list(squares(2000, "1 / 0"))


def test_a_killed_worker_is_an_error(squares):
    with pytest.raises(CuppingError, match="worker process was killed"):
        list(squares(2000, "os._exit(9)"))


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(
    ("stop", "status", "said"), [("SIGINT", 130, b"error: interrupted\n"), ("SIGKILL", -9, b"")]
)
def test_workers_end_quietly_with_their_parent(write, stop, status, said):
    write("worker_tasks.py", TASKS)
    script = write(
        "stuck.py",
        "import os, signal, cupping, worker_tasks\n"
        "from cupping.cli import main\nfrom cupping.runner import workers\n"
        "task = os.getpid(), 1, 'os.write(2, b\"!\"); time.sleep(600)'\n"
        "cupping.methods = lambda *_, **__: list(workers.run(worker_tasks.square, [task] * 9999, 2))\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\nmain(['methods'])",
    )
    parent = subprocess.Popen(
        [sys.executable, script], stderr=subprocess.PIPE, start_new_session=True, bufsize=0
    )
    assert parent.stderr.read(1) == b"!"
    time.sleep(0.05)
    os.killpg(parent.pid, getattr(signal, stop))
    # The pipe ends only when the worker, which shares it, has gone too.
    assert (parent.communicate(timeout=30)[1], parent.returncode) == (said, status)
