import json

HEADING = "project\tpath\tline\tname\tsource\tcomments\tlabel\tsentence\twords\tsurprises\n"


def row(project, label, words, line=1):
    return f"{project}\tA.java\t{line}\taddTag\tmodel\tread\t{label}\t\t{words}\t0.1 0.1 0.1 0.1\n"


def test_a_sign_that_marks_the_false_sentences_gets_a_weight_against_them(cli, write):
    table = HEADING
    for project in ("x/one", "x/two"):
        write(f"projects/{project.replace('/', '+')}/A.java", "class A { void addTag() {} }")
        table += 10 * (row(project, "empty", "adds a tag") + row(project, "false", "adds a label"))
    fitted = json.loads(cli("lab", "fit-confidence", write("labels.tsv", table), "projects").stdout)
    assert fitted["weights"]["model"]["unsaid"] < -1 < fitted["weights"]["model"]["repeats"]
    assert fitted["scores"]["model"]["auc"] == 1

    moved = cli(
        "lab", "fit-confidence", write("labels.tsv", table + row("x/one", "empty", "a", 7)), "projects"
    )
    assert (moved.exit_code, "labels.tsv:42" in moved.stderr) == (2, True)
