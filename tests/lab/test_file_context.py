import json
from dataclasses import replace
from itertools import product

import pytest

from cupping.cli.lab.shared.training import train
from cupping.lab.corpus.build import build
from cupping.lab.corpus.projects import Project
from cupping.lab.corpus.store import Corpus
from cupping.lab.networks.architectures import PAPER_ARCHITECTURES, paper_sizes
from cupping.lab.scores import bleu, paper_bleu
from cupping.lab.training.recipe import Recipe
from cupping.summaries.paper_encoding import flattened, tree_of

VERBS = ["open", "paint", "clean", "lift", "turn", "mend", "fold"]
NOUNS = ["drum", "flag", "kettle", "ladder"]
HELD_OUT = {"test": [("mend", noun) for noun in NOUNS], "validation": [("fold", "drum")]}


def tool(verb, noun, comment=True):
    """The verb is in the method, and the noun only in its neighbour."""
    doc = f"/** Will {verb} the {noun}. */" * comment
    return f"class Tool {{ {doc} void {verb}() {{ }} void {noun}() {{ }} }}"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    splits = HELD_OUT | {"train": product(VERBS[:5], NOUNS)}
    for split, pairs in splits.items():
        (folder / split).mkdir()
        for verb, noun in pairs:
            (folder / split / f"{verb}{noun}.java").write_text(tool(verb, noun))
    projects = [Project(folder / split, split, split, "", "") for split in splits]
    build(projects, folder / "corpus", 100, "utf-8", 1, lambda: None)
    return folder / "corpus"


@pytest.mark.parametrize(
    ("arch", "head"), [*product(PAPER_ARCHITECTURES, ["causal"]), ("attendgru+fc", "flatten")]
)
def test_each_model_learns_the_verb_and_only_file_context_learns_the_noun(cli, write, corpus, arch, head):
    sizes = paper_sizes(arch, head=head, context_methods=2, context_words=2)
    sizes = replace(sizes, width=64, embedding=32, layers=min(sizes.layers, 1))
    recipe = Recipe(arch, max_steps=160, batch_size=20, batches_per_step=1, rate=0.01, sizes=sizes)
    for noun in NOUNS:
        model = write(f"{noun}.java", tool("paint", noun, comment=False)).with_name("model")
    train(Corpus(corpus), recipe, model)
    rows = json.loads(cli("summarize", "--model", model, "--format", "json").stdout)
    said = [row["summary"] for row in rows if row["name"] == "paint"]
    assert all(sentence.startswith("Will paint the ") for sentence in said)
    if arch.endswith("+fc"):
        assert said == [f"Will paint the {noun}." for noun in NOUNS]
    else:
        assert len(set(said)) == 1


def test_the_flat_tree_holds_kinds_of_syntax_and_no_words():
    assert " ".join(flattened(tree_of("void stopAll() { return; }"))) == (
        "( <method_declaration> ( <void_type> ) <void_type> ( <identifier> ) <identifier> "
        "( <formal_parameters> ) <formal_parameters> ( <block> ( <return_statement> ) <return_statement> "
        ") <block> ) <method_declaration>"
    )


def test_the_papers_bleu_charges_short_sentences():
    perfect = ["opens the red door", "shuts the door"]
    assert (round(bleu(perfect, perfect), 2), round(paper_bleu(perfect, perfect), 2)) == (100, 84.09)


def test_evaluate_counts_a_missing_prediction_as_empty(cli, write, corpus):
    lines = [f"{row}\t<s> will mend the {noun} </s>\r\n" for row, noun in enumerate(NOUNS)]
    whole, half = (
        write("whole.tsv", "\ufeffid\tsummary\r\n" + "".join(lines)),
        write("half.tsv", "".join(lines[:2])),
    )
    table = cli("lab", "evaluate", "--corpus", corpus, whole, half).stdout
    assert "| whole.tsv | 100.00 |" in table
    assert "| half.tsv | 36.79 |" in table  # The brevity penalty for half the words is 1/e.
    assert "| half.tsv | whole.tsv | -63.21 |" in table


def test_evaluate_names_a_row_that_the_split_lacks(cli, write, corpus):
    result = cli("lab", "evaluate", "--corpus", corpus, write("guesses.tsv", "0\tone\n9\ttwo\n"))
    assert (result.exit_code, "guesses.tsv:2" in result.stderr) == (2, True)


def test_an_experiment_writes_its_figures_and_is_not_trained_twice(cli, corpus, tmp_path):
    arguments = ("lab", "file-context", "effect", "--corpus", corpus, "-o", tmp_path, "--passes", 1)
    first, again = cli(*arguments), cli(*arguments)
    assert "| ast-attendgru+fc | 4 | 4 |" in first.stdout
    assert (again.stdout, "Exporting" in first.stderr, "Exporting" in again.stderr) == (
        first.stdout,
        True,
        False,
    )
    model, image = tmp_path / "ast-attendgru+fc", tmp_path / "map.png"
    drawn = cli("lab", "file-context", "heat-map", 0, "--corpus", corpus, "--model", model, "-o", image)
    assert "author: Will mend the drum." in drawn.stdout
    assert image.read_bytes()[1:4] == (tmp_path / "effect.png").read_bytes()[1:4] == b"PNG"
    assert "another corpus or budget" in cli(*arguments[:-1], 2).stderr
