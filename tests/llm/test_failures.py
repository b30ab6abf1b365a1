"""The errors are worded as Ollama, llama.cpp, vLLM and OpenAI word them."""

import socket
import sys
import time

import pytest


def error(status, message, **fields):
    return status, {"error": {"message": message, **fields}}


RATE_LIMIT = error(429, "Rate limit reached for requests", type="requests", code="rate_limit_exceeded")
PAST_CONTEXT = {
    "llama.cpp": error(
        400,
        "request (410 tokens) exceeds the available context size (256 tokens), try increasing it",
        type="exceed_context_size_error",
    ),
    "vllm": (400, {"object": "error", "message": "This model's maximum context length is 2048 tokens."}),
    "openai": error(400, "Input tokens exceed the configured limit.", code="context_length_exceeded"),
}


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (error(401, "Invalid API Key", type="authentication_error", code=401), "set CUPPING_LLM_KEY"),
        (error(404, "model 'x' not found", type="not_found_error"), "for --llm-model it has: tiny"),
        (RATE_LIMIT, "still limits the rate"),
        (error(429, "You exceeded your current quota", code="insufficient_quota"), "current quota"),
        (error(500, "llama runner process has terminated"), "500: llama runner"),
        ((200, "<html>Sign in</html>"), "OpenAI-compatible"),
        ((200, {"choices": []}), "OpenAI-compatible"),
        ((200, "{", {"content-type": "application/json"}), "OpenAI-compatible"),
    ],
)
def test_a_refusal_stops_the_run_with_its_cause(cli, server, one_method, answer, message):
    server.answer, before = lambda _: answer, one_method.read_text()
    result = cli("doc", "--write", *server.options, one_method)
    assert (result.exit_code, one_method.read_text()) == (2, before)
    assert message in result.stderr


def test_a_server_that_is_down_or_at_another_path_is_named(cli, server, one_method):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        assert f"{url} cannot be reached" in cli("summarize", *server.options, "--llm", url).stderr
    assert "end in /v1" in cli("summarize", *server.options, "--llm", f"{server.url}/api").stderr


@pytest.mark.parametrize("ending", ["", "/", "/v1/", "/v1/chat/completions"])
def test_the_address_may_be_given_as_the_servers_print_it(rows, server, one_method, ending):
    assert rows("--llm", server.url.removesuffix("/v1") + ending)["prune"]["source"] == "llm"


def test_a_time_out_is_tried_again_and_then_named(cli, server, one_method, monkeypatch):
    monkeypatch.setenv("CUPPING_LLM_TIMEOUT", "1")
    server.answer = lambda _: time.sleep(3) or ""
    assert "raise CUPPING_LLM_TIMEOUT" in cli("summarize", *server.options).stderr
    assert len(server.requests) == 3


@pytest.mark.parametrize("busy", [RATE_LIMIT, error(503, "Loading model", type="unavailable_error")])
def test_a_busy_server_is_waited_for(rows, server, one_method, busy):
    server.script = [busy] * 5
    assert rows()["prune"]["source"] == "llm"


@pytest.mark.parametrize("kind", PAST_CONTEXT)
def test_code_past_the_context_loses_its_middle(rows, server, write, one_method, kind):
    write(one_method, one_method.read_text().replace("removed++;", "removed++;\n" * 3000))
    server.answer = lambda prompt: PAST_CONTEXT[kind] if len(prompt) > 1500 else server.OF_METHOD
    assert rows()["prune"]["source"] == "llm"
    assert len(server.prompts[0]) < 9000
    assert "int prune(" in server.prompts[-1]
    assert "return removed;" in server.prompts[-1]


def test_code_that_never_fits_is_counted_and_asked_about_again(rows, server, one_method):
    server.script = [PAST_CONTEXT["vllm"]] * 2
    assert "does not fit" in rows()["prune"]["llm_fault"]
    assert rows()["prune"]["source"] == "llm"


@pytest.mark.parametrize(
    ("text", "finish_reason", "fault"),
    [
        (None, "stop", "empty"),
        ("Prunes the", "length", "cut off"),
        ("Sure! How can I help?", "stop", "no summary"),
    ],
)
def test_a_reply_with_no_sentence_is_asked_for_once_more(
    rows, server, one_method, text, finish_reason, fault
):
    server.script = [server.completion(text, finish_reason)] * 3
    assert fault in rows("--no-cache")["prune"]["llm_fault"]
    assert rows("--no-cache")["prune"]["source"] == "llm"
    assert len(server.requests) == 4


def test_a_model_that_reasons_gets_its_own_parameters_and_room(rows, server, cart):
    server.script = [
        error(400, "Unsupported parameter: 'max_tokens' is not supported with this model."),
        error(400, "Unsupported value: 'temperature' does not support 0 with this model."),
        server.completion("", "length"),
    ]
    assert [row["source"] for row in rows().values()].count("llm") == 2
    assert set(server.requests[-1]) == {"model", "messages", "max_completion_tokens"}
    assert server.requests[-1]["max_completion_tokens"] > 1000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--llm", "localhost:1", "--llm-model", "m"], "an address such as"),
        (["--llm", "http://localhost:port", "--llm-model", "m"], "an address such as"),
        (["--llm", "http://me:secret@localhost:1", "--llm-model", "m"], "no user"),
        (["--llm", "http://localhost:1"], "needs --llm-model"),
        (["--llm-model", "m"], "needs --llm,"),
    ],
)
def test_bad_options_are_refused(cli, cart, options, message):
    result = cli("summarize", *options)
    assert (result.exit_code, message in result.stderr, "secret" in result.stderr) == (2, True, False)


def test_a_cluster_is_not_sent_the_key(cli, server, bystander, cart):
    address = f"tcp://127.0.0.1:{bystander.server_port}"
    assert "cannot be used with --cluster" in cli("summarize", *server.options, "--cluster", address).stderr


def test_the_missing_extra_is_named(cli, server, cart, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    monkeypatch.delitem(sys.modules, "cupping.summaries.llm.connection")
    assert "`llm` extra" in cli("summarize", *server.options).stderr
