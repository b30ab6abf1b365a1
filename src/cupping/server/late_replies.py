"""A language model for the editor, where no answer may wait for it, and only the user may start a request."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeVar

from cupping.runner.asking import Asker
from cupping.summaries.llm.address import LanguageModel
from cupping.summaries.llm.prompts import Question
from cupping.summaries.llm.replies import Fault, Reply

_Result = TypeVar("_Result")


class LateReplies:
    """Called with questions, it gives the replies that are already in. Only `fetch` sends code."""

    def __init__(self, model: LanguageModel) -> None:
        self._asker = Asker(model, cache=True)
        self._missed: list[Question] = []
        self._requests: dict[Question, asyncio.Future[Reply]] = {}

    def __call__(self, questions: Sequence[Question]) -> list[Reply]:
        replies = list(map(self._asker.known, questions))
        self._missed += (question for question, reply in zip(questions, replies, strict=True) if not reply)
        return [reply or Reply(fault=Fault.PENDING) for reply in replies]

    def missed_by(self, task: Callable[[], _Result]) -> tuple[_Result, list[Question]]:
        """For the model's thread: a task's result, and the questions that it had no reply to."""
        self._missed = []
        return task(), self._missed[:]

    def fetch(self, question: Question) -> "asyncio.Future[Reply]":
        """A question that is already on its way is not sent again."""
        if question not in self._requests:
            outcome: Future[Reply] = Future()
            self._requests[question] = asyncio.wrap_future(outcome)
            self._requests[question].add_done_callback(lambda _: self._requests.pop(question))
            threading.Thread(target=self._request, args=(question, outcome), daemon=True).start()
        return self._requests[question]

    def _request(self, question: Question, outcome: Future[Reply]) -> None:
        outcome.set_running_or_notify_cancel()
        try:
            outcome.set_result(self._asker.fetch(question))
        except Exception as error:
            outcome.set_exception(error)
