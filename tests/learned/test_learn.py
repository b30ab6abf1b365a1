import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def source(write, method):
    methods = [
        method("careless", handler="/* never mind */", steps=["total += price;"] * 20),
        method("careful", handler="throw new IllegalStateException(e);"),
        "@Override " + method("wide", 4),
    ]
    return write("src/A.java", "class A {\n" + "\n".join(methods) + "\n}\n")


@pytest.fixture
def check(cli, learned, source):
    def check(*options, model=learned[0]):
        result = cli("check", "src", "--model", model, "--format", "json", *options)
        assert result.exit_code < 2, result.stderr
        return {(each["name"], each["smell"]) for each in json.loads(result.stdout)}

    return check


SWALLOWED, WIDE = ("careless", "swallowed-exception"), ("wide", "long-parameter-list")


def test_learn_shows_progress_and_scores_beside_the_rule(learned, tiny_model):
    folder, result = learned
    table = [line.split() for line in result.stdout.splitlines()]
    assert ["swallowed-exception", "learned", "1.00", "1.00", "1.00"] in [row[:1] + row[3:] for row in table]
    assert ["built-in", "rule", "0.00", "0.00", "0.00"] in [row[3:] for row in table]
    assert "long-parameter-list: the learned detector fits your labels better" in result.stdout
    assert "Holding out part 1" in result.stderr
    assert json.loads((folder / "card.json").read_text())["language_model"] == str(tiny_model)
    assert str(tiny_model) in result.stdout


def test_learn_says_when_the_rule_is_the_better_choice(cli, write, team_labels, tiny_model):
    write("cupping.toml", "limits = { long-parameter-list = 2 }")
    labels = write("labels.jsonl", team_labels.read_text())
    options = ["--plm", tiny_model, "--epochs", 1, "--template", "P3", "--select", "long-parameter-list"]
    result = cli("learn", labels, "-o", "model", *options)
    assert "long-parameter-list: the built-in rule is the better choice" in result.stdout


def test_the_default_model_learns_and_is_scored_on_unseen_methods(cli, write, team_labels):
    lines = team_labels.read_text().splitlines(keepends=True)
    labels = write("labels.jsonl", "".join(lines[:32]))
    result = cli("learn", labels, "-o", "model", "--epochs", 1, "--tokens", 48, "--test", team_labels)
    assert "all-MiniLM-L6-v2" in result.stdout
    assert "On 16 unseen methods" in result.stdout
    assert float(result.stdout.split("weighted F1 ")[1][:5]) > 0.85


def test_findings_follow_the_labels_and_ignore_built_in_exemptions(check, cli, learned):
    assert check() == {SWALLOWED, WIDE}
    assert "see line 13" in cli("check", "src", "--model", learned[0]).stdout


def test_other_smells_keep_their_rules_and_learned_ones_lose_them(check, write):
    write("cupping.toml", "limits = { long-method = 10, long-parameter-list = 0 }")
    assert check() == {SWALLOWED, WIDE, ("careless", "long-method")}


def test_select_settings_and_suppressions_know_a_learned_smell(check, cli, write, source):
    assert check("--select", "swallowed-exception") == {SWALLOWED}
    write("cupping.toml", 'ignore = ["swallowed-exception"]')
    assert check() == {WIDE}
    write("cupping.toml", "")
    write(
        source,
        source.read_text().replace("void careless", "// cupping: ignore swallowed-exception\nvoid careless"),
    )
    assert check() == {WIDE}


def test_a_smell_that_is_not_built_in_needs_its_detector(check, cli, write, learned):
    card = shutil.copytree(learned[0], Path("model")) / "card.json"
    card.write_text(card.read_text().replace("swallowed-exception", "careless-handler"))
    assert check(model=card.parent) == {WIDE, ("careless", "careless-handler")}
    write("cupping.toml", 'ignore = ["careless-handler"]')
    assert check(model=card.parent) == {WIDE}
    assert cli("methods", "src").exit_code == 0
    assert "needs --model" in cli("check", "src").stderr


def test_a_baseline_hides_a_learned_finding(check, cli, learned):
    cli(
        "check",
        "src",
        "--model",
        learned[0],
        "--select",
        "swallowed-exception",
        "--write-baseline",
        "old.json",
    )
    assert check("--baseline", "old.json") == {WIDE}


def test_explain_the_report_and_the_editor_use_the_detector(cli, learned, source, start):
    detector = "--detector", str(learned[0])
    checked = json.loads(cli("check", "src", *detector, "--format=json").stdout)
    assert [(row["name"], row["smell"]) for row in checked] == [SWALLOWED, WIDE]
    for row in checked:
        explained = cli("explain", f"{source}:{row['line']}", *detector).stdout
        assert f"{row['smell']}: {row['severity']}\n    judged by the learned detector" in explained
        assert explained.count("long-parameter-list") == 1
    cli("report", "src", "-o", "page.html", *detector)
    assert all(row["message"] in Path("page.html").read_text("utf-8") for row in checked)
    editor = start(*detector)
    shown = editor.diagnostics(editor.open(source, source.read_text()))
    assert [each.message for each in shown] == [row["message"] for row in checked]


def test_the_cache_tells_detectors_apart(check, learned):
    folder = shutil.copytree(learned[0], Path("model"))
    assert check(model=folder) == check(model=folder) == {SWALLOWED, WIDE}
    card = json.loads((folder / "card.json").read_text())
    card["evidence"][card["smells"].index("swallowed-exception")]["bias"] = -99
    (folder / "card.json").write_text(json.dumps(card))
    assert check(model=folder) == {WIDE}


def test_check_needs_no_pytorch(learned, source):
    script = (
        "import sys; sys.modules.update(torch=None, transformers=None, scipy=None, sklearn=None)\n"
        "from cupping.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "check", "--model", learned[0], "--format", "sarif"]
    results = json.loads(subprocess.run(command, capture_output=True).stdout)["runs"][0]["results"]
    assert {result["ruleId"] for result in results} == {"swallowed-exception", "long-parameter-list"}


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("card.json", lambda old: old.replace(b'"format": 1', b'"format": 99'), "has format 99"),
        ("card.json", lambda old: old[:50], "is damaged"),
        ("card.json", lambda old: old.replace(b'"bias"', b'"bent"'), "is damaged"),
        ("card.json", lambda old: b"{}", "is not a smell detector"),
        ("detector.onnx", lambda old: old[:-1], "is damaged"),
        ("tokenizer.json", None, "is not a whole smell detector"),
    ],
)
def test_a_damaged_detector_is_an_error(cli, learned, source, name, change, message):
    path = shutil.copytree(learned[0], Path("model")) / name
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    result = cli("check", "--model", "model")
    assert result.exit_code == 2 and message in result.stderr


def test_a_model_that_cannot_be_had_is_named_and_never_replaced(cli, write, team_labels):
    write("empty/notes.txt", "")
    result = cli("learn", team_labels, "-o", "model", "--plm", "empty")
    assert result.exit_code == 2 and "`empty` cannot be loaded" in result.stderr
    assert not Path("model").exists()


def test_another_kind_of_model_is_not_overwritten(cli, write, team_labels):
    card = write("model/card.json", '{"format": 1}')
    assert cli("learn", team_labels, "-o", "model").exit_code == 2
    assert card.read_text() == '{"format": 1}'
