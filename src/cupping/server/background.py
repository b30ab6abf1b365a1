"""The thread that holds the model, so that no answer waits long for it."""

import asyncio
import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from cupping.server.answerer import Answerer
    from cupping.server.late_replies import LateReplies

_Result = TypeVar("_Result")

_FREEZES_PER_THAW = 50


class Background:
    """Starts loading at once. If that fails, so does every task, with the same `CuppingError`."""

    def __init__(self, model: Path | None, replies: "LateReplies | None" = None) -> None:
        self.replies = replies
        self._thread = ThreadPoolExecutor(1, "cupping-model")
        self._answerer = self._thread.submit(_load, model, replies)
        self._freezes = 0

    async def run(self, task: Callable[["Answerer"], _Result], seconds: float | None = None) -> _Result:
        """Past `seconds` this raises `TimeoutError`. A task that has begun by then still runs to its end."""
        future = self._thread.submit(lambda: task(self._answerer.result()))
        return await asyncio.wait_for(asyncio.wrap_future(future), seconds)

    def settle(self, answerer: "Answerer") -> None:
        """A task that hides what has been read from the garbage collector, with `gc.freeze`.

        Scanning a large package would otherwise stall one keystroke in a few dozen. Frozen objects are never
        collected, even once an edit has made them garbage, so now and then all are unfrozen.
        """
        answerer.drop_sources()
        self._freezes += 1
        if not self._freezes % _FREEZES_PER_THAW:
            gc.unfreeze()
        gc.collect()
        gc.freeze()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


def _load(model: Path | None, replies: "LateReplies | None") -> "Answerer":
    from cupping.server.answerer import Answerer

    return Answerer(model, replies)
