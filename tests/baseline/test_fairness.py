"""One rule for `--since` and for baselines. Each test runs under both."""

import json
import random
from pathlib import Path

import pytest

import cupping


@pytest.fixture(params=["since", "baseline"])
def gate(request, git, write):
    """`gate(before, after, *paths)` gives what is reported once some files are replaced by others."""

    def gate(before, after, *paths):
        for name, text in before.items():
            write(name, text)
        cupping.check().write_baseline("known.json")
        git("add", ".")
        git("commit", "-m", "before")
        for name in before:
            Path(name).unlink()
        for name, text in after.items():
            write(name, text)
        earlier = {"since": "HEAD"} if request.param == "since" else {"baseline": "known.json"}
        return list(cupping.check(paths or ".", **earlier))

    return gate


def names(findings):
    return [finding.name for finding in findings]


def steps(first, last):
    return "".join(f"  config.put(Option.OPTION_{n}, defaults.get({n}));\n" for n in range(first, last))


def method(name, body):
    return f"void {name}(Config config) {{\n{body}}}\n"


def files(**members):
    return {f"{name}.java": f"class {name} {{\n{''.join(own)}}}\n" for name, own in members.items()}


def branches(count):
    return method("choose", "".join(f"  if (a{n}) f{n}();\n" for n in range(count)))


LOAD = method("load", steps(0, 120))


@pytest.mark.parametrize(
    ("before", "after", "ending"),
    [
        (20, 24, None),
        (24, 20, None),
        (20, 25, "(limit 15); it has grown from 20 to 25"),
        (29, 30, "(limit 15); it has grown from 29 to 30 and become major"),
        (15, 16, "(limit 15)"),
    ],
)
def test_a_finding_returns_when_it_has_clearly_grown_or_become_major(gate, before, after, ending):
    found = gate(files(A=branches(before)), files(A=branches(after)))
    messages = [each.message for each in found if each.smell == "complex-method"]
    assert [message.partition(f"complexity {after} ")[2] for message in messages] == (
        [ending] if ending else []
    )


def test_a_renamed_method_that_has_grown_gives_both_values(gate):
    (finding,) = gate(files(A=LOAD), files(A=method("fill", steps(0, 160))))
    assert (finding.before, finding.measure) == (122, 162)
    assert finding.message.endswith("; it has grown from 122 to 162 lines")


def test_line_breaks_do_not_make_a_hint_major(gate):
    short = method("load", steps(0, 40))
    assert gate(files(A=short), files(A=short.replace(", ", ",\n").replace(".", "\n."))) == []
    assert [each.severity for each in cupping.check()] == ["major"]


@pytest.mark.parametrize("named", [(), ("B.java",)])
@pytest.mark.parametrize("name", ["load", "fill"])
def test_a_method_is_followed_to_another_file(gate, name, named):
    assert gate(files(A=LOAD, B=""), files(A="", B=LOAD.replace("load", name)), *named) == []


@pytest.mark.parametrize("named", [(), ("A.java",)])
def test_a_copy_is_new(gate, named):
    (copy,) = gate(files(A="", B=LOAD), files(A=LOAD, B=LOAD + "int more;"), *named)
    assert copy.path.name == "A.java"


def test_of_a_renamed_method_and_its_copy_one_is_new(gate):
    assert len(gate(files(A=LOAD), files(A=[LOAD.replace("load", name) for name in ("one", "two")]))) == 1


def test_other_code_in_place_of_a_long_method_is_new(gate, java):
    assert names(gate(files(A=java.long("old", 120)), files(A=java.long("fresh", 120)))) == ["fresh"]


def test_a_class_is_followed_when_an_interface_takes_its_name(gate):
    jobs = [
        method(f"job{n}", f"  Part{n} part = make();\n  part.run();\n  done(part);\n") for n in range(170)
    ]
    assert gate(files(Shop=jobs), files(ShopImpl=jobs) | {"Shop.java": "interface Shop {}"}) == []
    assert names(cupping.check()) == ["ShopImpl"]


@pytest.mark.parametrize("seed", range(4))
def test_a_split_is_an_improvement(gate, seed):
    chance = random.Random(seed)
    cuts = [0]
    for _ in range(seed + 2):
        cuts.append(cuts[-1] + chance.randint(70, 150))
    parts = [method(f"part{at}", steps(cuts[at], cuts[at + 1])) for at in range(len(cuts) - 1)]
    calls = method("load", "".join(f"  part{at}(config);\n" for at in range(len(parts))))
    assert gate(files(A=method("load", steps(0, cuts[-1]))), files(A=[calls, *parts[1:]], B=parts[0])) == []
    assert len(cupping.check(select="long-method")) == len(parts)


def test_a_split_does_not_excuse_a_copy(gate):
    halves = [
        method("load", steps(0, 120)),
        method("rest", steps(120, 240)),
        method("again", steps(120, 240)),
    ]
    assert names(gate(files(A=method("load", steps(0, 240))), files(A=halves))) == ["again"]


def test_the_parts_of_a_split_outlast_pruning(write):
    write("A.java", files(A=method("load", steps(0, 360)))["A.java"])
    cupping.check().write_baseline("known.json")
    write("A.java", files(A=[method(f"part{n}", steps(n, n + 120)) for n in (0, 120, 240)])["A.java"])
    assert cupping.check(baseline="known.json").prune_baseline() == 0
    assert cupping.check(baseline="known.json") == []
    assert len(json.loads(Path("known.json").read_bytes())[:-1]) == 3


def test_explain_follows_a_method_to_another_file(write, cli):
    write("A.java", files(A=LOAD)["A.java"])
    cupping.check().write_baseline("known.json")
    write("B.java", files(B=LOAD)["B.java"])
    assert "in the baseline" not in cli("explain", "B.java:2", "--baseline", "known.json").stdout
    write("A.java", "class A {}")
    assert "in the baseline" in cli("explain", "B.java:2", "--baseline", "known.json").stdout
