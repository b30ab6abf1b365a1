"""Worker processes, and the pipes to them. Use `workers.run`."""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, Generic, TypeVar

from cupping.errors import CuppingError
from cupping.runner.streams import private_streams

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# -P keeps the current folder, which may be a stranger's repository, off the import path.
_WORKER = ("-P", "-c", f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()")
# A worker is sent a spare task, so that it has work while the parent is busy with a task of its own.
_IN_FLIGHT = 2
_AHEAD_PER_PROCESS = 16


class Pool(Generic[_Task, _Result]):
    """Runs tasks in worker processes, with one thread for each to send it tasks and read its results.

    The calling thread runs tasks too, whenever the result that it needs next is not ready.
    """

    def __init__(self, function: Callable[[_Task], _Result], tasks: Sequence[_Task], workers: int) -> None:
        self._function, self._tasks, self._workers = function, tasks, workers
        self._changed = threading.Condition()
        self._replies: dict[int, tuple[_Result, None] | tuple[None, Exception]] = {}
        self._taken = self._yielded = 0
        self._closed = False
        self._failure: Exception | None = None

    def results(self) -> Iterator[_Result]:
        function = pickle.dumps(self._function)
        started = []
        try:
            for _ in range(self._workers):
                process = _start_worker()
                feeder = threading.Thread(target=self._feed, args=(process, function), daemon=True)
                feeder.start()
                started.append((process, feeder))
            for index in range(len(self._tasks)):
                yield self._result(index)
        finally:
            with self._changed:
                self._closed = True
                self._changed.notify_all()
            for process, _ in started:
                process.kill()
            for _, feeder in started:
                feeder.join()

    def _result(self, index: int) -> _Result:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: index in self._replies or self._failure or self._can_take())
                if index in self._replies:
                    reply = self._replies.pop(index)
                    self._yielded += 1
                    self._changed.notify_all()
                    if reply[1] is not None:
                        raise reply[1]
                    return reply[0]
                if self._failure:
                    raise self._failure
                own = self._take()
            self._store(own, attempt(self._function, self._tasks[own]))

    def _can_take(self, leaving: int = 0) -> bool:
        window = self._yielded + _AHEAD_PER_PROCESS * (self._workers + 1)
        return self._taken < min(len(self._tasks) - leaving, window)

    def _take(self) -> int:
        self._taken += 1
        return self._taken - 1

    def _store(self, index: int, reply: Any) -> None:
        with self._changed:
            self._replies[index] = reply
            self._changed.notify_all()

    def _feed(self, process: "subprocess.Popen[bytes]", function: bytes) -> None:
        assert process.stdin and process.stdout
        failure: Exception | None = None
        try:
            _send(function, process.stdin)
            pickle.load(process.stdout)  # Until the worker is ready, the others take its share.
            self._exchange(process.stdin, process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            process.kill()
            failure = CuppingError(
                f"a worker process was killed (status {process.wait()}); if memory ran out, lower --jobs"
            )
        except Exception as error:
            failure = error
        with self._changed:
            self._failure = self._failure or failure
            self._changed.notify_all()
        with suppress(OSError), process:
            process.kill()

    def _exchange(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        sent: deque[int] = deque()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: sent or self._closed or self._can_take())
                if self._closed:
                    return
                # Near the end, send no spare task: another process could start on it sooner.
                wanted = len(sent) < _IN_FLIGHT and self._can_take(self._workers if sent else 0)
                index = self._take() if wanted else None
            if index is None:
                self._store(sent.popleft(), pickle.load(replies))
            else:
                _send(self._tasks[index], requests)
                sent.append(index)


def _start_worker() -> "subprocess.Popen[bytes]":
    # Under `python -c` or in a notebook, "" stands for the current folder here too.
    search_path = [*filter(os.path.isabs, map(str, sys.path)), str(Path(__file__).parents[2])]
    # In a process group of its own, a worker does not see Ctrl-C: the parent stops it.
    return subprocess.Popen(
        [sys.executable, *_WORKER, *search_path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def attempt(function: Callable[[_Task], _Result], task: _Task) -> tuple[_Result | None, Exception | None]:
    try:
        return function(task), None
    except Exception as error:
        return None, error


def serve() -> None:
    """The main loop of a worker process. It runs tasks until the parent closes the pipe or dies."""
    incoming, replies = private_streams()
    requests: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            with suppress(EOFError):
                while True:
                    requests.put(pickle.load(incoming))
        finally:
            os._exit(1)

    function = pickle.loads(pickle.load(incoming))
    threading.Thread(target=listen, daemon=True).start()
    try:
        _send(None, replies)
        while True:
            result, error = attempt(function, requests.get())
            if error and not isinstance(error, CuppingError):
                import traceback

                error.add_note("".join(["In a worker:\n", *traceback.format_tb(error.__traceback__)]))
            _send((result, error), replies)
    except BrokenPipeError:
        os._exit(1)
