"""Code and keys go to the server that the user names, and nowhere else."""

import pytest

import cupping
from cupping.summaries.llm.address import LanguageModel

KEY = "sk-0123456789"


def run_everything(cli, cart):
    commands = ["summarize"], ["doc"], ["explain", f"{cart}:10"], ["report", "-o", "page.html"]
    return [cli(*command) for command in commands]


@pytest.mark.parametrize("settings", ["", 'llm = "{}"\nllm-model = "tiny"\n', '[llm]\nurl = "{}"\n'])
def test_a_repositorys_files_name_no_server(cli, write, cart, bystander, settings):
    names = "CUPPING_LLM", "OPENAI_BASE_URL", "HTTP_PROXY"
    write(".env", "".join(f"{name}={bystander.url}\n" for name in names) + "CUPPING_LLM_MODEL=tiny\n")
    write("cupping.toml", settings.format(bystander.url))
    results = run_everything(cli, cart)
    assert bystander.requests == []
    assert [result.exit_code == 2 for result in results] == [bool(settings)] * 4


def test_the_environment_names_a_server_for_commands_only(cli, cart, server, monkeypatch):
    monkeypatch.setenv("CUPPING_LLM_MODEL", "tiny")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    assert cli("summarize").exit_code == 0
    monkeypatch.setenv("CUPPING_LLM", server.url)
    assert cli("summarize", "--llm", "").exit_code == 0
    assert len(cupping.summarize()) == 2
    assert server.requests == []
    assert server.OF_METHOD in cli("summarize").stdout


def test_proxies_and_the_clients_own_variables_lead_nowhere_else(rows, cart, server, bystander, monkeypatch):
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_BASE_URL"):
        monkeypatch.setenv(name, bystander.url.removesuffix("/v1"))
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(name, "secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: secret\nAuthorization: Bearer secret")
    assert (rows()["prune"]["source"], bystander.requests) == ("llm", [])
    assert "secret" not in str(server.headers[0])


@pytest.mark.parametrize("status", [302, 307, 308])
def test_a_redirect_is_not_followed(cli, cart, server, bystander, status):
    server.answer = lambda _: (status, "", {"location": f"{bystander.url}/chat/completions"})
    assert f"redirects to {bystander.url}" in cli("summarize", *server.options).stderr
    assert bystander.headers == []


def test_the_key_is_sent_and_never_shown(cli, cart, server, monkeypatch):
    monkeypatch.setenv("CUPPING_LLM_KEY", f"{KEY}\n")
    server.answer = lambda _: (401, {"error": {"message": f"Incorrect API key provided: {KEY}"}})
    message = cli("summarize", *server.options).stderr
    assert ("refused the key" in message, KEY in message) == (True, False)
    assert server.headers[0]["authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(
    ("url", "gets_openais_key", "may_use_proxy"),
    [
        ("https://api.openai.com/v1", True, True),
        ("https://api.openai.com.example/v1", False, True),
        ("http://models.example/v1", False, False),
        ("https://localhost:8000/v1", True, False),
        ("http://[::1]:8000/v1", True, False),
    ],
)
def test_what_an_address_is_trusted_with(monkeypatch, url, gets_openais_key, may_use_proxy):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    model = LanguageModel(url, "tiny")
    assert (model.key() == KEY, model.may_use_proxy) == (gets_openais_key, may_use_proxy)
