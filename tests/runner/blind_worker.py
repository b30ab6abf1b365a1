"""A Dask worker that stands for another machine: every path below FOLDER is missing to it.

    python blind_worker.py SCHEDULER FOLDER TRAP

The first worker that finds the file TRAP removes it, and dies in the middle of its task.
"""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path

from distributed import Worker

from cupping.runner import cluster

scheduler, folder, trap = sys.argv[1:]


def refuse(path):
    if isinstance(path, str | os.PathLike) and os.fspath(path).startswith(folder):
        raise FileNotFoundError(2, "This worker has no such path", path)


def blinded(function):
    return lambda path, *rest, **named: refuse(path) or function(path, *rest, **named)


def ask_or_die(*arguments, ask=cluster._ask):
    answer = ask(*arguments)
    with suppress(OSError):
        Path(trap).unlink()
        os._exit(9)
    return answer


async def main():
    async with Worker(scheduler, nthreads=2, host="127.0.0.1", dashboard_address="127.0.0.1:0") as worker:
        await worker.finished()


sys.addaudithook(lambda event, given: event in ("open", "os.listdir", "os.scandir") and refuse(given[0]))
os.stat, os.lstat = blinded(os.stat), blinded(os.lstat)
cluster._ask = ask_or_die
asyncio.run(main())
