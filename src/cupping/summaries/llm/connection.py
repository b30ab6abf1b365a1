"""One question to an OpenAI-compatible server, with all that can go wrong on the way."""

import re
import time
from typing import Any

import httpx2
import openai

from cupping.errors import CuppingError
from cupping.summaries.llm.address import KEY_VARIABLE, LanguageModel
from cupping.summaries.llm.prompts import NAME, Question
from cupping.summaries.llm.replies import Fault, Reply, read_name, read_reply

TIMEOUT_VARIABLE, REQUESTS_VARIABLE = "CUPPING_LLM_TIMEOUT", "CUPPING_LLM_REQUESTS"
# The client retries within seconds, or when the server says. These longer pauses add up to over a minute, to
# outlast a per-minute rate limit.
PAUSES = (5.0, 20.0, 40.0)
_CLIENT_RETRIES = 2
_CONNECT_SECONDS = 10
# A model that reasons spends its tokens before it answers.
_TOKENS, _TOKENS_TO_REASON = 80, 2048
_REMINDER = "\nReply with that sentence alone."
# llama.cpp, vLLM and OpenAI each have their own words for it.
_PAST_CONTEXT = re.compile(r"context[ _](?:size|length|window)|maximum model length", re.IGNORECASE)
_OWN_HEADERS = (
    "host",
    "accept",
    "accept-encoding",
    "connection",
    "content-length",
    "content-type",
    "user-agent",
)
_LONGEST_MESSAGE, _MODELS_LISTED = 300, 10


class _PastContextError(Exception):
    pass


class Connection:
    """Threads may share it. A failure that would affect every question raises `CuppingError`."""

    def __init__(self, model: LanguageModel, seconds: float) -> None:
        self._model, self._seconds, self._key = model, seconds, model.key()
        self._refused_parameters: set[str] = set()
        self._tokens = _TOKENS
        try:
            self._client = openai.OpenAI(
                base_url=model.url,
                api_key=self._key or "none",  # The client demands one, and would take OpenAI's.
                timeout=httpx2.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS)),
                max_retries=_CLIENT_RETRIES,
                http_client=httpx2.Client(
                    follow_redirects=False,
                    trust_env=model.may_use_proxy,
                    event_hooks={"request": [self._keep_own_headers]},
                ),
            )
        except (httpx2.InvalidURL, ImportError, OSError, ValueError) as error:
            raise CuppingError(f"cannot connect to {model.url}; check it, and any proxy: {error}") from error

    def ask(self, question: Question) -> Reply:
        """Code that does not fit is shortened, and a reply with no sentence is asked for once more."""
        shorter: Question | None = question
        while shorter:
            try:
                return self._insist(shorter)
            except _PastContextError:
                shorter = shorter.halved()
        return Reply(fault=Fault.PAST_CONTEXT)

    def _insist(self, question: Question) -> Reply:
        messages = question.messages()
        first = self._reply(question.kind, messages, self._tokens)
        if not first.fault:
            return first
        messages[-1]["content"] += " Reply with the name alone." if question.kind == NAME else _REMINDER
        tokens = _TOKENS_TO_REASON if first.fault is Fault.CUT_OFF else self._tokens
        second = self._reply(question.kind, messages, tokens)
        if not second.fault:
            self._tokens = max(self._tokens, tokens)
        return second

    def _reply(self, kind: str, messages: list[dict[str, str]], tokens: int) -> Reply:
        match self._completion(messages, tokens):
            case {"choices": [{"message": {**message}, **choice}, *_]}:
                content = message.get("content")
                text = content if isinstance(content, str) else ""
                read = read_name if kind == NAME else read_reply
                return read(text, choice.get("finish_reason") == "length")
            case other:
                raise self._failure(
                    f"did not answer as an OpenAI-compatible server does: {self._quoted(other)}"
                )

    def _completion(self, messages: list[dict[str, str]], tokens: int) -> object:
        pauses = iter(PAUSES)
        while True:
            # OpenAI's reasoning models refuse both parameters, and Ollama knows only the older name.
            limit = "max_completion_tokens" if "max_tokens" in self._refused_parameters else "max_tokens"
            body: dict[str, Any] = {"model": self._model.name, "messages": messages, limit: tokens}
            if "temperature" not in self._refused_parameters:
                body["temperature"] = 0
            try:
                return self._client.post("/chat/completions", body=body, cast_to=object)
            except openai.APIStatusError as error:
                is_busy = error.status_code in (429, 503) and error.code != "insufficient_quota"
                if is_busy and (pause := next(pauses, None)) is not None:
                    time.sleep(pause)
                elif refused := _refused_parameter(error, body):
                    self._refused_parameters.add(refused)
                elif not is_busy and (error.status_code == 413 or _PAST_CONTEXT.search(str(error.body))):
                    raise _PastContextError from error
                else:
                    raise self._refusal(error) from None  # The cause may repeat the key.
            except openai.APIConnectionError as error:
                raise self._silence(error) from error
            except ValueError as error:
                raise self._failure("did not answer as an OpenAI-compatible server does") from error

    def _refusal(self, error: openai.APIStatusError) -> CuppingError:
        status, body = error.status_code, error.body
        said = (
            f"{status}: {self._quoted(body.get('message', body) if isinstance(body, dict) else body or '')}"
        )
        if 300 <= status < 400:
            elsewhere = self._quoted(error.response.headers.get("location", "another address"))
            return self._failure(f"redirects to {elsewhere}; code is sent only to the address in --llm")
        if status in (401, 403):
            problem = "refused the key" if self._key else "wants a key"
            return self._failure(f"{problem} ({said}); set {KEY_VARIABLE}")
        if status == 404 and (names := self._model_names()) is not None:
            listed = self._quoted(", ".join(names[:_MODELS_LISTED])) or "none"
            return self._failure(
                f"has no model `{self._model.name}` ({said}); for --llm-model it has: {listed}"
            )
        if status in (404, 405):
            return self._failure(f"has no such model or path ({said}); most servers' addresses end in /v1")
        if status == 429 and error.code != "insufficient_quota":
            return self._failure(f"still limits the rate ({said}); lower {REQUESTS_VARIABLE}, and run again")
        return self._failure(f"refused the request ({said})")

    def _silence(self, error: openai.APIConnectionError) -> CuppingError:
        cause = error.__cause__
        if isinstance(error, openai.APITimeoutError) and not isinstance(cause, httpx2.ConnectTimeout):
            remedy = f"raise {TIMEOUT_VARIABLE} or lower {REQUESTS_VARIABLE}"
            return self._failure(f"did not answer in {self._seconds:g} seconds; {remedy}")
        return self._failure(f"cannot be reached ({self._quoted(cause or error)}); is it running?")

    def _model_names(self) -> list[str] | None:
        try:
            listing: Any = self._client.get("/models", cast_to=object)
            return [str(each["id"]) for each in listing["data"] or ()]
        except (openai.APIError, KeyError, TypeError, ValueError):
            return None

    def _failure(self, problem: str) -> CuppingError:
        return CuppingError(f"the model server at {self._model.url} {problem}")

    def _quoted(self, said: object) -> str:
        text = " ".join(str(said).split())
        # A key of a few letters is a placeholder, and would be found in any word.
        return (text.replace(self._key, "***") if len(self._key) > 7 else text)[:_LONGEST_MESSAGE]

    def _keep_own_headers(self, request: httpx2.Request) -> None:
        """The client adds headers from OpenAI's variables, which may hold secrets that are for OpenAI."""
        if self._model.is_openai:
            return
        for name in set(request.headers).difference(_OWN_HEADERS):
            del request.headers[name]
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"


def _refused_parameter(error: openai.APIStatusError, body: dict[str, Any]) -> str | None:
    found = re.search(r"Unsupported (?:parameter|value): \\?'(max_tokens|temperature)\b", str(error.body))
    return found[1] if found and found[1] in body else None
