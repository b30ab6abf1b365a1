import json
import random
import shutil
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cupping.cli import main

NOUNS = (
    "apple brick candle drum engine flag glove hammer island jacket kettle ladder magnet nail oven".split()
)
PLACES = "attic barn cellar dock garden harbour kitchen lobby meadow office porch quarry roof shed".split()
SMALL = ("--batch-size", "16", "--batches-per-step", "1")


def store(noun, place, documented=False):
    """Only the neighbour's comment tells where the thing is kept."""
    comment = f"/** Puts the {noun} into the {place}. */" if documented else ""
    return f"""class Store {{
        /** Takes the {noun} from the {place}. */ void take{noun.title()}() {{ }}
        {comment} void put{noun.title()}() {{ }}
    }}"""


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    pairs = [(noun, place) for noun in NOUNS for place in PLACES if (noun, place) != ("drum", "shed")]
    random.Random(0).shuffle(pairs)
    for number, (noun, place) in enumerate(pairs):
        split = "test" if number == 0 else "validation" if number < 4 else "train"
        path = folder / split / f"p{number}" / "Store.java"
        path.parent.mkdir(parents=True)
        # Unlike parameters keep the methods from being near-duplicates of the held-out ones.
        path.write_text(store(noun, place, documented=True).replace("()", f"(int {split})"))
    (folder / "list.tsv").write_text("repository\tsplit\ntrain\ttrain\nvalidation\tvalidation\ntest\ttest\n")
    projects = [folder / split for split in ("train", "validation", "test")]
    run("lab", "corpus", *projects, "--projects", folder / "list.tsv", "-o", folder / "corpus")
    result = run(
        "lab", "train", "--corpus", folder / "corpus", "-o", folder / "model", "--max-steps", 70, *SMALL
    )
    assert result.exit_code == 0
    return folder


def test_a_trained_model_copies_a_word_that_only_a_neighbour_holds(cli, write, trained):
    path = write("Store.java", store("drum", "shed").replace("()", "(int train)"))
    result = cli("summarize", "--model", trained / "model", "--format", "json", path)
    assert [row["summary"] for row in json.loads(result.stdout)] == ["Puts the drum into the shed."]


def test_training_goes_on_from_its_checkpoint_and_writes_a_card(cli, trained, tmp_path):
    model = shutil.copytree(trained / "model", tmp_path / "model")
    result = cli("lab", "train", "--corpus", trained / "corpus", "-o", model, "--max-steps", 72, *SMALL)
    assert "Going on from step 70" in result.stderr
    card = json.loads((model / "card.json").read_text())
    assert card["trained"]["steps"] == 72
    assert card["validation"]["warm"]["bleu"] > card["validation"]["cold"]["bleu"]
    assert [project["repository"] for project in card["projects"]] == ["validation", "train"]


def test_another_run_does_not_overwrite_a_checkpoint(cli, trained):
    result = cli("lab", "train", "--corpus", trained / "corpus", "-o", trained / "model", "--seed", 1)
    assert result.exit_code == 2
    assert "name another folder" in result.stderr


def test_a_folder_that_is_no_corpus_is_named(cli, tmp_path):
    result = cli("lab", "train", "--corpus", tmp_path, "-o", tmp_path / "model")
    assert result.exit_code == 2
    assert "cupping lab corpus" in result.stderr


def test_two_processes_train_one_model(trained, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    launch = [
        "torch.distributed.run",
        "--nproc-per-node",
        "2",
        "--master-addr",
        "127.0.0.1",
        "--master-port",
        port,
    ]
    train = [
        "-m",
        "cupping",
        "lab",
        "train",
        "--corpus",
        trained / "corpus",
        "-o",
        tmp_path,
        "--max-steps",
        "2",
    ]
    result = subprocess.run(
        [sys.executable, "-m", *launch, *train, *SMALL], capture_output=True, text=True, check=True
    )
    assert result.stdout.count("2 steps; validation BLEU") == 1
    assert len((tmp_path / "training.jsonl").read_text().splitlines()) == 1


def losses(model):
    return [json.loads(line) for line in (model / "training.jsonl").read_text().splitlines()]


def test_a_released_model_is_trained_further_without_its_checkpoint(cli, trained, tmp_path):
    released = shutil.copytree(
        trained / "model", tmp_path / "old", ignore=shutil.ignore_patterns("*.safetensors")
    )
    tuning = ("lab", "train", "--corpus", trained / "corpus", "--from", released, "--max-steps", 2, *SMALL)
    assert cli(*tuning, "-o", released).exit_code == 2
    assert cli(*tuning, "--rate", 5, "-o", tmp_path / "new").exit_code == 0
    start, end = losses(tmp_path / "new")
    best = min(losses(released), key=lambda entry: entry["warm_loss"] + entry["cold_loss"])
    assert start["warm_loss"] == pytest.approx(best["warm_loss"], abs=0.05)
    # That rate ruins the network, so the weights that it started with are the best, and are released.
    card, old = (json.loads((folder / "card.json").read_text()) for folder in (tmp_path / "new", released))
    assert not end["warm_loss"] < start["warm_loss"] + 1
    assert card["trained"]["best_step"] == 0
    assert card["validation"]["warm"]["bleu"] == pytest.approx(old["validation"]["warm"]["bleu"], abs=10)
    assert card["earlier_runs"] == [old["trained"]]
