"""Runs only where CUPPING_TEST_LLM and CUPPING_TEST_LLM_MODEL name a server. The smallest model will do."""

import json
import os

import pytest

URL, MODEL = os.environ.get("CUPPING_TEST_LLM"), os.environ.get("CUPPING_TEST_LLM_MODEL")
KEY = os.environ.get("CUPPING_LLM_KEY", "")  # Read now, since it is hidden from each test.
pytestmark = pytest.mark.skipif(not URL, reason="needs a model server")


def test_a_real_server_answers_and_a_second_run_changes_nothing(cli, cart, monkeypatch):
    monkeypatch.setenv("CUPPING_LLM_KEY", KEY)
    options = "--llm", URL, "--llm-model", MODEL, cart
    result = cli("summarize", "--format", "json", *options)
    assert result.exit_code == 0, result.stderr
    asked = [row for row in json.loads(result.stdout) if row["name"] != "size"]
    # A small model may well be wrong, but it must have been understood.
    assert [row["source"] == "llm" or "not likely" in row["llm_fault"] for row in asked] == [True, True]
    assert cli("doc", "--write", *options).exit_code == 0
    assert cli("doc", *options).exit_code == 0
