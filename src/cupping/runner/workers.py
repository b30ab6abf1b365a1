"""Runs a function over tasks in several processes, this one included, or on a cluster.

Workers are fresh interpreters that import only the function's module. Unlike multiprocessing's, they never
run the caller's main script, so that script needs no `__main__` guard.
"""

import os
import sys
from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

from cupping.errors import CuppingError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# The parent handles every result, and cannot keep up with more workers than this. They would only cost
# memory.
_MOST_BY_DEFAULT = 16


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_BY_DEFAULT)


def process_count(tasks: int, jobs: int | None, tasks_per_process: int) -> int:
    """How many processes a local run uses, this one included."""
    return max(min(jobs or default_jobs(), tasks // tasks_per_process), 1)


def run(
    function: Callable[[_Task], _Result],
    tasks: Sequence[_Task],
    jobs: int | None = None,
    *,
    tasks_per_process: int = 1,
    cluster: str | None = None,
) -> Generator[_Result, None, None]:
    """Yield `function(task)` for each task, in order, holding only a few results at a time.

    `function` must be picklable, and defined outside the main script. Each worker is sent it once, so a
    callable object can keep state, such as a loaded model. `tasks_per_process` is how many tasks it takes to
    repay starting a process. With the address of a `cluster`, it must reach the disk through `on_client`.
    """
    processes = process_count(len(tasks), jobs, tasks_per_process)
    if cluster is not None:
        try:
            from cupping.runner.cluster import results
        except ModuleNotFoundError as error:
            raise CuppingError(
                'a cluster needs the `cluster` extra: run pip install ".[cluster]" in a checkout of cupping'
            ) from error

        yield from results(function, tasks, cluster)
    elif processes < 2 or not sys.executable:
        yield from map(function, tasks)
    else:
        from cupping.runner.pool import Pool

        yield from Pool(function, tasks, processes - 1).results()
