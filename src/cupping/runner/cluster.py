"""Runs tasks on Dask distributed. Use `workers.run`.

The workers need not share this machine's disk: their calls of `on_client` come back through a queue on the
scheduler. Everything travels as bytes, so that Dask neither looks into nor changes it.
"""

import logging
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from functools import partial
from math import inf
from typing import Any, TypeVar

from distributed import Client, Future, KilledWorker, Queue, get_client, get_worker

from cupping.errors import CuppingError
from cupping.runner.cache import own_code
from cupping.runner.pool import attempt
from cupping.runner.remote_disk import ask_client

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

CONNECT_SECONDS = 10
WORKERLESS_SECONDS = 60
_POLL_SECONDS = 2
_AHEAD_PER_THREAD = 16
_ANSWERING_THREADS = 4

# Jobs are not thread-safe, so each thread of a worker has its own copy. It keeps that copy, with any model
# that it has loaded, until a task of another run arrives.
_kept = threading.local()


def results(function: Callable[[_Task], _Result], tasks: Sequence[_Task], address: str) -> Iterator[_Result]:
    with _connected(address) as client, _answering(client) as questions:
        job = pickle.dumps(function)
        waiting = deque(tasks)
        pending: deque[Future[bytes]] = deque()
        counted = -inf
        while waiting or pending:
            with _explained(address):
                if time.monotonic() > counted + _POLL_SECONDS:  # Workers come and go.
                    threads, counted = _threads(client, address), time.monotonic()
                while waiting and len(pending) < _AHEAD_PER_THREAD * threads:
                    task = pickle.dumps(waiting.popleft())
                    pending.append(client.submit(_work, own_code(), questions, job, task, pure=False))
                try:
                    reply = pending[0].result(_POLL_SECONDS)
                except TimeoutError:
                    continue
            pending.popleft()
            yield _opened(reply)


@contextmanager
def _connected(address: str) -> Iterator[Client]:
    # Dask would log a traceback for each failure that is reported here in a line.
    levels = {log: log.level for log in map(logging.getLogger, ("distributed", "distributed.client"))}
    for log in levels:
        log.setLevel(logging.CRITICAL + 1)
    try:
        try:
            if not address.strip():  # Dask would start a cluster of its own.
                raise ValueError("it is empty")
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False, name="cupping")
        except Exception as error:
            raise CuppingError(
                f"no Dask scheduler answers at `{address}` ({error});"
                " give the address that `dask scheduler` prints, such as tcp://HOST:8786"
            ) from error
        with closing(client):
            yield client
    finally:
        for log, level in levels.items():
            log.setLevel(level)


@contextmanager
def _explained(address: str) -> Iterator[None]:
    try:
        yield
    except CuppingError:
        raise
    except KilledWorker as error:
        raise CuppingError(
            f"several workers of {address} died on the same files; if memory ran out, give each more"
        ) from error
    except (CancelledError, OSError) as error:
        raise CuppingError(f"the scheduler at {address} has gone, or has cancelled the run") from error
    except Exception as error:
        remedy = "; install cupping and its extras there" if isinstance(error, ImportError) else ""
        reason = " ".join(str(error).split()) or type(error).__name__
        raise CuppingError(f"the cluster at {address} has failed: {reason}{remedy}") from error


def _threads(client: Client, address: str) -> int:
    """Waits a while for a cluster that has no worker, since one may be starting."""
    deadline = time.monotonic() + WORKERLESS_SECONDS
    while not (threads := int(sum(client.nthreads().values()))):
        if time.monotonic() > deadline:
            raise CuppingError(f"{address} has no workers; start some with `dask worker {address}`")
        time.sleep(0.2)
    return threads


def _opened(reply: bytes) -> Any:
    result, error = pickle.loads(reply)
    if error:
        raise error
    return result


@contextmanager
def _answering(client: Client) -> Iterator[str]:
    """Runs the calls that workers send back, while the block lasts. Yields the name of their queue."""
    questions = Queue(client=client)

    def answer() -> None:
        # This raises only if the scheduler is lost, and `results` reports that.
        with suppress(Exception):
            while question := questions.get():
                sender, call = question
                reply = pickle.dumps(attempt(lambda call: pickle.loads(call)(), call))
                with closing(Queue(sender, client)) as answers:
                    answers.put(reply)

    threads = [threading.Thread(target=answer, daemon=True) for _ in range(_ANSWERING_THREADS)]
    for thread in threads:
        thread.start()
    try:
        yield questions.name
    finally:
        if client.status == "running":
            with suppress(OSError):
                for _ in threads:
                    questions.put(None)
                questions.close()


def _work(version: bytes, run: str, job: bytes, task: bytes) -> bytes:
    """One task, on a worker."""
    if version != own_code():
        raise CuppingError(f"the worker {get_worker().address} has another version of cupping than this one")
    if getattr(_kept, "run", None) != run:
        _kept.job, _kept.run = pickle.loads(job), run
    client = get_client()
    with closing(Queue(run, client)) as questions, closing(Queue(client=client)) as answers:
        token = ask_client.set(partial(_ask, questions, answers))
        try:
            return pickle.dumps(attempt(_kept.job, pickle.loads(task)))
        finally:
            ask_client.reset(token)


def _ask(questions: Queue, answers: Queue, call: Callable[[], Any]) -> Any:
    questions.put((answers.name, pickle.dumps(call)))
    while True:
        with suppress(TimeoutError):
            reply = answers.get(_POLL_SECONDS)
            break
        # Dask cannot stop a running task. Once the run has ended no answer will come, so the task must stop
        # itself.
        worker = get_worker()
        if worker.state.tasks[worker.get_current_task()].state == "cancelled":
            raise CuppingError("the run has ended")
    return _opened(reply)
