"""Puts questions to a language model side by side, and keeps the replies."""

import json
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from cupping.errors import CuppingError
from cupping.runner.cache import Cache, digest
from cupping.summaries.llm.address import LanguageModel
from cupping.summaries.llm.prompts import Question
from cupping.summaries.llm.replies import Fault, Reply

_REQUESTS, _SECONDS = 4, 300
_MOST_IN_MEMORY = 10_000


class Asker:
    """Call it with questions. `watch` is told how many of the replies are in, and of how many."""

    def __init__(
        self, model: LanguageModel, cache: bool, watch: Callable[[int, int], None] | None = None
    ) -> None:
        try:
            from cupping.summaries.llm.connection import REQUESTS_VARIABLE, TIMEOUT_VARIABLE, Connection
        except ModuleNotFoundError as error:
            raise CuppingError(
                '--llm needs the `llm` extra: run pip install ".[llm]" in a checkout of cupping'
            ) from error
        self._model, self._watch = model, watch
        self._requests = _setting(REQUESTS_VARIABLE, _REQUESTS)
        self._connection = Connection(model, _setting(TIMEOUT_VARIABLE, _SECONDS))
        self._cache = Cache() if cache else None
        self._recent: dict[bytes, Reply] = {}
        self._lock = threading.Lock()

    def __call__(self, questions: Sequence[Question]) -> list[Reply]:
        replies = {question: reply for question in questions if (reply := self.known(question))}
        missing = [question for question in dict.fromkeys(questions) if question not in replies]
        total = len(replies) + len(missing)
        for arrived in self._arrivals(missing):
            replies.update(arrived)
            if self._watch:
                self._watch(len(replies), total)
        return [replies[question] for question in questions]

    def known(self, question: Question) -> Reply | None:
        """The reply, if it can be had without a request."""
        key = self._key(question)
        with self._lock:
            if key in self._recent:
                return self._recent[key]
            cached = self._cache.get(key) if self._cache else None
        return Reply(cached[0], cached[1] and Fault[cached[1]]) if cached else None

    def fetch(self, question: Question) -> Reply:
        """Sends the request, and keeps its reply at once."""
        reply, key = self._connection.ask(question), self._key(question)
        with self._lock:
            if len(self._recent) >= _MOST_IN_MEMORY:
                self._recent.clear()
            self._recent[key] = reply
            # The server may be given a larger context before the next run.
            if self._cache and reply.fault is not Fault.PAST_CONTEXT:
                self._cache.put({key: [reply.sentence, reply.fault and reply.fault.name]})
        return reply

    def _arrivals(self, questions: list[Question]) -> Iterator[dict[Question, Reply]]:
        """Each reply as it comes, and nothing for each second without one."""
        waiting = deque(questions)
        outcomes: SimpleQueue[dict[Question, Reply] | Exception] = SimpleQueue()

        def work() -> None:
            while True:
                try:
                    question = waiting.popleft()
                except IndexError:
                    return
                try:
                    outcomes.put({question: self.fetch(question)})
                except Exception as error:
                    waiting.clear()
                    outcomes.put(error)

        # Not an executor, whose threads would hold up Ctrl-C until their requests end.
        for _ in range(min(self._requests, len(questions))):
            threading.Thread(target=work, daemon=True).start()
        left = len(questions)
        try:
            while left:
                outcome: dict[Question, Reply] | Exception = {}
                with suppress(Empty):
                    outcome = outcomes.get(timeout=1)
                if isinstance(outcome, Exception):
                    raise outcome
                left -= len(outcome)
                yield outcome
        finally:
            waiting.clear()

    def _key(self, question: Question) -> bytes:
        """The key leaves out cupping's version: replies cost time or money, and stay valid while the prompt
        is the same.
        """
        return digest("reply 1", *self._model, json.dumps(question.messages()))


def _setting(variable: str, default: int) -> int:
    text = os.environ.get(variable, "").strip() or str(default)
    if not (text.isdecimal() and len(text) < 6 and int(text)):
        raise CuppingError(f"{variable} must be a whole number from 1 to 99999, not `{text}`")
    return int(text)
