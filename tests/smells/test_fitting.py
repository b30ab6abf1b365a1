import json
import random

import pytest

from cupping.lab.smell_fitting.fitting import cross_validate, fit
from cupping.lab.smell_fitting.samples import Sample

METHOD_MEASURES = ("lines", "characters", "cognitive")


def severities(size):
    return ["major" if size > 30 else "minor" if size > 20 else "none"] * 3


def rows():
    for size in range(1, 41):
        fields = "".join(f"int f{n};\n" for n in range(size))
        jobs = "".join(f"void job{n}() {{\n new Part{n}();\n done();\n}}\n" for n in range(size))
        codes = {
            "long method": "void m() {\n" + "step();\n" * size + "}",
            "blob": f"class C {{\n{jobs}}}",
            "data class": f"class C {{\n{fields}}}",
            "feature envy": "",
        }
        for smell, code in codes.items():
            for copy in range(3):
                yield {
                    "smell": smell,
                    "repository": f"r{size}-{copy}",
                    "severities": severities(size),
                    "code": code,
                }


def test_the_command_recovers_a_clean_rule(cli, write):
    samples = write("samples.jsonl", "\n".join(map(json.dumps, rows())))
    assert cli("lab", "fit-smells", samples, "--repeats", 1, "-o", "models.json").exit_code == 0
    models = json.loads(samples.with_name("models.json").read_bytes())["models"]
    assert list(models) == ["long-method", "god-class", "data-class"]
    assert all(model["cross_validated"]["f1"] > 0.85 for model in models.values())


@pytest.mark.parametrize(
    ("content", "message"),
    [("not json", "cannot read"), ('{"smell": "blob"}', "lacks the field"), ("", "needs")],
)
def test_bad_samples_get_a_message(cli, write, content, message):
    result = cli("lab", "fit-smells", write("samples.jsonl", content))
    assert (result.exit_code, message in result.stderr) == (2, True)


def noise(label):
    rng = random.Random(1)
    for number in range(400):
        measures = {name: rng.randint(15, 49) for name in METHOD_MEASURES}
        smelly = label(measures, rng)
        yield Sample(f"r{number % 40}", measures, smelly, smelly and rng.random() < 0.5)


def test_no_weight_takes_the_wrong_sign():
    model = fit("long-method", list(noise(lambda measures, _: measures["lines"] > measures["cognitive"] + 5)))
    assert model.weights["lines"] > 0
    assert "cognitive" not in model.weights


def test_random_labels_score_no_better_than_chance():
    scores = cross_validate("long-method", list(noise(lambda _, rng: rng.random() < 0.2)), repeats=1)
    assert scores["precision"] < 0.3
