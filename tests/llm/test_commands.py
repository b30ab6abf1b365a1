import json
import re
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner

import cupping
from cupping.cli import main
from cupping.summaries.llm import judging
from cupping.terminal import Progress

EVERYTHING = "--include", "all", "--min-confidence", "0"


def many_methods(write, count):
    body = "int sum = 0;\nfor (int each : values) {\nsum += each;\n}\nreturn sum;\n"
    methods = "".join(f"int sum{number}(int[] values) {{\n{body}}}\n" for number in range(count))
    return write("Sums.java", f"/** Adds up. */ class Sums {{\n{methods}}}\n")


def test_long_methods_and_classes_go_to_the_server_and_short_methods_stay(cli, rows, server, cart):
    found = rows(cart)
    assert [(name, row["kind"]) for name, row in found.items()] == [
        ("Cart", "class"),
        ("size", "method"),
        ("prune", "method"),
    ]
    assert (found["prune"]["summary"], found["prune"]["source"]) == (server.OF_METHOD, "llm")
    assert (found["Cart"]["summary"], found["Cart"]["source"]) == (server.OF_CLASS, "llm")
    assert found["size"]["source"] != "llm"
    result = cli("summarize", *server.options, cart)
    assert f"prune: {server.OF_METHOD} (llm 0." in result.stdout
    assert result.stderr.startswith("3 sentences: 2 by the language model, 1 ")


def test_the_prompt_has_the_method_its_context_and_its_facts(rows, server, one_method):
    rows(one_method)
    [prompt] = server.prompts
    for part in ("items.remove(item);", "customer means to buy", "offer has run out", "Throws `Illegal"):
        assert part in prompt


def test_a_class_is_described_from_its_members(rows, server, cart):
    rows(cart)
    assert "int prune(long today);" in server.prompts[-1]
    assert "removed++" not in server.prompts[-1]


def test_a_class_sentence_need_not_repeat_the_name(rows, server, write, cart):
    write(cart, cart.read_text().replace("class Cart", "class AbstractCartImpl"))
    assert rows(cart)["AbstractCartImpl"]["summary"] == server.OF_CLASS


def test_an_inherited_sentence_stays_the_authors(rows, server, write, one_method):
    write(
        "shop/Pruned.java", "package shop; interface Pruned { /** Drops what is old. */ int prune(long t); }"
    )
    write(one_method, one_method.read_text().replace("class Cart", "class Cart implements Pruned"))
    assert (rows(one_method)["prune"]["source"], server.requests) == ("inherited", [])


def test_an_unlikely_reply_is_set_aside_and_not_in_silence(cli, rows, server, one_method):
    server.answer = lambda _: "Sends mail mail mail to the given customer."
    row = rows(one_method)["prune"]
    assert row["source"] in ("model", "name")
    assert "not likely" in row["llm_fault"]
    result = cli("summarize", *server.options, one_method)
    assert "not the llm's, since the reply is not likely" in result.stdout
    assert "0 by the language model" in result.stderr
    assert "Did without the language model for 1: 1 since" in result.stderr
    assert "Rejected, since" in cli("explain", f"{one_method}:11", "--wording", *server.options).stdout


def test_a_reply_loses_a_last_phrase_that_speaks_against_it(rows, server, one_method):
    server.answer = lambda _: "Prunes the expired items using the given mail mail mail server."
    assert rows(one_method)["prune"]["summary"] == "Prunes the expired items."


def test_requests_run_side_by_side_and_move_the_bar(rows, server, write, monkeypatch):
    together, notes = threading.Barrier(4, timeout=30), []
    server.answer = lambda _: f"Adds up values in thread {together.wait()}."
    monkeypatch.setattr(Progress, "show_part", lambda _, steps, note: notes.append((steps, note)))
    assert len(rows(many_methods(write, 8))) == len(server.requests) == 8
    assert {(0.5, "4 of 8 replies"), (1, "8 of 8 replies")} < set(notes)


def test_a_stopped_run_goes_on(cli, rows, server, write, monkeypatch):
    monkeypatch.setenv("CUPPING_LLM_REQUESTS", "1")
    path = many_methods(write, 5)
    server.script = ["Adds up the values.", "Adds up the values.", (400, {"error": {"message": "no"}})]
    assert cli("summarize", *server.options, path).exit_code == 2
    first = rows(path)
    assert (first, len(server.requests)) == (rows(path), 6)
    rows(path, "--no-cache")
    rows(path, "--llm-model", "another")
    assert len(server.requests) == 16


def test_results_with_and_without_the_server_are_not_mixed_up(cli, rows, cart):
    alone = cli("summarize", "--format", "json", cart).stdout
    assert rows(cart)["prune"]["source"] == "llm"
    assert cli("summarize", "--format", "json", cart).stdout == alone


def test_doc_writes_for_methods_and_classes_and_then_nothing_more(cli, server, cart):
    result = cli("doc", "--write", *server.options, cart)
    written = cart.read_text()
    assert f"/**\n * {server.OF_CLASS}\n */\npublic class" in written
    assert f"     * {server.OF_METHOD}" in written
    assert "2 by the language model" in result.stderr
    assert (cli("doc", *server.options, cart).exit_code, cart.read_text()) == (0, written)


def test_a_drafted_class_comment_is_no_context_for_the_next_run(cli, server, cart):
    cart.write_text(cart.read_text().replace("throw new IllegalArgumentException();", "today = 0;"))
    server.script = ["", ""]
    for _ in range(2):
        cli("doc", "--write", *server.options, cart)
    assert server.OF_CLASS in cart.read_text()
    assert (server.OF_METHOD in cart.read_text(), len(server.requests)) == (False, 3)


def test_doc_holds_replies_to_a_confidence_that_is_given(cli, server, cart):
    result = cli("doc", *server.options, "--min-confidence", "0.99", cart)
    assert server.OF_METHOD not in result.stdout
    assert "2 since the reply is not likely" in result.stderr


@pytest.mark.parametrize(
    "reply",
    [
        "Prunes items */ int evil; /* now.",
        "Prunes items \\u002a\\u002f int evil; now.",
        "Prunes <script>alert(1)</script> items {@docRoot} @deprecated now.",
        "Prunes \x1b[2Jitems\u202e\ud800 now.",
    ],
)
def test_a_reply_is_only_ever_text(cli, server, one_method, reply, monkeypatch):
    monkeypatch.setattr(judging, "_LEAST_CONFIDENCE", 0)
    server.answer = lambda _: reply
    assert "(llm " in (shown := cli("summarize", *server.options, one_method).stdout)
    assert shown.replace("\n", "").isprintable()
    assert cli("report", "-o", "page.html", *server.options, one_method).exit_code == 0
    assert "<script>alert" not in Path("page.html").read_text(encoding="utf-8")
    assert cli("doc", "--write", *EVERYTHING, *server.options, one_method).exit_code == 0
    [comment] = [
        each for each in re.findall(r"/\*\*.*?\*/", one_method.read_text(), re.S) if "Prunes" in each
    ]
    assert "now." in comment
    assert not re.search(r"\\u|<script|@deprecated|\{@docRoot", comment)


@pytest.mark.skipif(not shutil.which("javac"), reason="needs javac")
def test_a_generic_records_comment_satisfies_doclint(cli, server, write):
    path = write("Box.java", "public record Box<T>(T content, boolean open) {}\n")
    server.answer = lambda _: "Holds content in a box that may be open."
    cli("doc", "--write", *EVERYTHING, *server.options, path)
    assert subprocess.run(["javac", "-Xdoclint:all/protected", "-Werror", "-d", "out", path]).returncode == 0


def test_a_class_comment_can_be_edited_before_it_is_written(server, cart):
    CliRunner().invoke(
        main, ["doc", "-i", *server.options, str(cart)], "e\nA basket\na\nq\n", catch_exceptions=False
    )
    assert "/**\n * A basket.\n */\npublic class" in cart.read_text()


def test_explain_says_what_the_language_model_was_told(cli, server, cart):
    shown = cli("explain", f"{cart}:10", "--wording", *server.options).stdout
    assert "The language model wrote it" in shown
    assert "offer has run out" in shown
    [of_class] = json.loads(cli("explain", f"{cart}:3", "--format", "json", *server.options).stdout)
    assert (of_class["summary"], of_class["source"]) == (server.OF_CLASS, "llm")


def test_the_report_asks_only_about_what_it_shows(cli, server, cart):
    result = cli("report", "-o", "page.html", *server.options, cart)
    assert server.OF_METHOD in Path("page.html").read_text(encoding="utf-8")
    assert ("1 by the language model" in result.stderr, len(server.requests)) == (True, 1)


def test_the_api_takes_a_server(server, cart):
    asked = {"llm": server.url, "llm_model": "tiny"}
    assert cupping.summarize(cart, **asked)[-1].summary == server.OF_METHOD
    assert [draft.source for draft in cupping.doc(cart, **asked)] == ["llm", "llm"]
    assert cupping.explain(cart, 10, **asked).source == "llm"


def test_an_editor_sends_code_only_on_a_hover_or_a_chosen_action(start, server, cart):
    editor = start(*server.options)
    uri = editor.open(cart, cart.read_text())
    assert "language model" not in editor.hover(uri, "size")
    assert "Add Javadoc to prune" in editor.actions(uri, "prune")
    assert server.requests == []
    editor.execute("cupping.addJavadoc", uri, "shop.Cart.prune(long)")
    assert server.OF_METHOD in editor.texts[uri]
    editor.wait(lambda: "Holds the list of items" in editor.hover(uri, "Cart"))
    assert len(server.requests) == 2

    server.answer = lambda _: (401, {"error": {"message": "Invalid API Key"}})
    editor.type(uri, cart.read_text().replace("removed", "gone"))
    assert "not the language model" in editor.hover(uri, "prune")
    editor.execute("cupping.addJavadoc", uri, "shop.Cart.prune(long)")
    assert sum("wants a key" in message for message in editor.messages) == 1
    assert "@param" not in editor.texts[uri]


@pytest.mark.parametrize(
    ("reply", "is_used"),
    [("Sure! `fastenLooseParts`.", True), ("hashCode", False), ("x(); System.exit(1)", False), ("", False)],
)
def test_fix_takes_only_a_free_name_from_a_reply(cli, server, write, reply, is_used):
    loop = "for (Part part : parts) {\nif (part.isLoose()) {\npart.fasten();\npart.oil();\n}\n}\n"
    write("cupping.toml", "limits = { complex-method = 3 }")
    path = write(
        "A.java", f"class A {{\nvoid mend(Part[] parts) {{\n{loop}\nif (a) b();\nif (c) d(1);\n}}\n}}\n"
    )
    server.answer = lambda _: reply
    assert cli("fix", "--write", *server.options).exit_code == 0
    text = path.read_text()
    assert "part.oil()" in server.prompts[0] and "private" in text
    assert ("fastenLooseParts(parts);" in text, "hashCode" in text or "exit" in text) == (is_used, False)
