"""Fits the ranking of ranges to where developers cut their methods.

    python benchmarks/fit_cuts.py PROJECTS [--files N] [--write]

PROJECTS has a folder OWNER+NAME for each project of data/projects.tsv. A private method that is called once
is put back in the place of its call, and the ranking learns to find it among the other ranges. It is fitted
to the `train` projects, and scored on the `validation` ones.
"""

import argparse
import csv
import json
import random
import re
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from cupping import java
from cupping.errors import SourceError
from cupping.java.flow.dataflow import dataflow
from cupping.java.flow.extractable import MOST_INPUTS, extractable
from cupping.java.flow.steps import parts_of
from cupping.refactoring.extraction import likeliest
from cupping.refactoring.planning import worthwhile
from cupping.refactoring.ranking import FEWEST_LINES, WEIGHTS_FILE, Ranker, shipped_ranking

SPLITS = Path(__file__).parents[1] / "data" / "projects.tsv"
FEWEST_HOST_LINES, MOST_HOST_LINES = 15, 150
LARGEST_FILE = 60_000
PENALTY = 2.0
CALL = r"\s*(?:(return) |((?:final )?[\w.<>\[\], ?]+ )?(\w+) = )?(?:this\.)?%s\(.*\);\s*"


def renamed(code, names):
    return re.sub(r"(?<![\w.])\w+\b(?!\()", lambda word: names.get(word[0], word[0]), code)


def inlined(host, helper):
    """The host's lines with the helper's in the place of the call, and the indexes of those. Or None."""
    lines, body = host.code.split("\n"), helper.body.split("\n")[1:-1]
    calls = ((at, re.fullmatch(CALL % helper.name, line)) for at, line in enumerate(lines))
    at, call = next(((at, call) for at, call in calls if call), (0, None))
    if not call or len(body) < FEWEST_LINES:
        return None
    start = host.node.start_byte + host.masked.index(helper.name.encode() + b"(")
    node = host.node.descendant_for_byte_range(start, start + 1).parent
    arguments = node.type == "method_invocation" and parts_of(node.child_by_field_name("arguments"))
    if (
        arguments is False
        or len(arguments) != len(helper.parameters)
        or node.parent.parent.type == "if_statement"  # It has no braces.
    ):
        return None
    names, before = {}, []
    for (kind, name), argument in zip(helper.parameters, map(host.text.of, arguments), strict=True):
        if "(" in argument and len(re.findall(rf"\b{name}\b", helper.body)) > 1:
            before.append(f"{kind} {name} = {argument};")
        else:
            names[name] = argument
    is_returned, declared, target = call.groups()
    code = "\n".join(body).strip("\n")
    if not is_returned:
        if len(re.findall(rb"\breturn\b", helper.masked_body)) != bool(target):
            return None
        if target:
            code, _, value = code.rpartition("return ")
            value = value.strip().removesuffix(";")
            local = value.isidentifier() and re.search(
                rf"(?:final )?[\w.<>\[\], ?]+[\w>\]] ({value})(?= =|;)", code
            )
            if local:
                names[value] = target
                code = code if declared else code[: local.start()] + code[local.start(1) :]
            else:
                code += f"{declared or ''}\0 = {value};"
    body = renamed(code.rstrip(), names).replace("\0", target or "").split("\n")
    first = at + len(before)
    return [*lines[:at], *before, *body, *lines[at + 1 :]], range(first, first + len(body))


def cases_in(path):
    """Pairs of a method and the offsets of the code that its author had extracted."""
    try:
        source = java.read(path)
    except SourceError:
        return
    uses = Counter(re.findall(rb"\w+", source.text.code))
    for helper in () if source.generated else source.methods:
        if "private" not in helper.modifiers or helper.is_constructor or uses[helper.name.encode()] != 2:
            continue
        call = helper.name.encode() + b"("
        host = next((each for each in helper.owner.methods if call in each.masked_body), helper)
        if host is helper or not (made := inlined(host, helper)):
            continue
        lines, moved = made
        try:
            method = java.parse("\n".join(["class Holder {", *lines, "}"])).methods[0]
        except SourceError:
            continue
        code = method.text.code.split(b"\n")
        numbers = [at + 2 for at in moved if code[at + 1].strip(b" \t\v")]
        is_part = len(numbers) >= FEWEST_LINES and method.gauge.lines - len(numbers) >= 5
        if is_part and FEWEST_HOST_LINES <= method.gauge.lines <= MOST_HOST_LINES:
            yield method, (numbers[0], numbers[-1])


def cases_of(root, split, files):
    with SPLITS.open(encoding="utf-8") as table:
        projects = [
            row["repository"] for row in csv.DictReader(table, delimiter="\t") if row["split"] == split
        ]
    for project in projects:
        paths = sorted((root / project.replace("/", "+")).rglob("*.java"))
        random.Random(0).shuffle(paths)
        sizable = (path for path in paths if 4000 < path.stat().st_size < LARGEST_FILE)
        for _, path in zip(range(files), sizable, strict=False):
            yield from cases_in(path)


def lines_of(method, found):
    return method.text.line(found.start), method.text.line(found.end - 1)


def choices(cases):
    """For each case whose range is extractable, the traits of every range, that one's first."""
    for method, truth in cases:
        ranker, rows = Ranker(method), []
        for found in extractable(method):
            size, cost = ranker.measures(found)
            if found.is_verbatim and size.lines >= FEWEST_LINES:
                rows.append((lines_of(method, found) != truth, list(ranker.traits(found, size, cost))))
        rows.sort()
        if len(rows) > 1 and not rows[0][0]:
            yield [traits for _, traits in rows]


def fitted(groups):
    """A conditional logit: within each method, the chance of a range goes with the exponent of its score."""
    names = sorted({trait for group in groups for traits in group for trait in traits})
    columns = {name: at for at, name in enumerate(names)}
    rows = [[columns[trait] for trait in traits] for group in groups for traits in group]
    pointers = np.cumsum([0, *map(len, rows)])
    traits = csr_matrix((np.ones(pointers[-1]), np.concatenate(rows), pointers))
    sizes = np.array(list(map(len, groups)))
    firsts = np.cumsum(sizes) - sizes

    def loss(weights):
        scores = traits @ weights
        totals = np.add.reduceat(np.exp(scores), firsts)
        chances = np.exp(scores) / np.repeat(totals, sizes)
        chances[firsts] -= 1
        value = np.sum(np.log(totals) - scores[firsts]) + PENALTY / 2 * weights @ weights
        return value, traits.T @ chances + PENALTY * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    usual = round(float(np.median((traits @ weights)[firsts])), 2)
    return {
        "cuts": len(groups),
        "usual": usual,
        "weights": dict(zip(names, weights.round(2).tolist(), strict=True)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", type=Path)
    parser.add_argument("--files", type=int, default=20, help="how many of each training project's to read")
    parser.add_argument("--write", action="store_true", help="fit, and replace the shipped weights")
    options = parser.parse_args()
    if options.write:
        ranking = fitted(list(choices(cases_of(options.projects, "train", options.files))))
        WEIGHTS_FILE.write_text(json.dumps(ranking, indent=1) + "\n", encoding="utf-8")
        shipped_ranking.cache_clear()
        print(f"Fitted to {ranking['cuts']} cuts.")
    found = total = 0
    for method, truth in cases_of(options.projects, "validation", 4 * options.files):
        flow = dataflow(method)
        cuts = list(worthwhile(method, flow, Ranker(method), MOST_INPUTS - 1)) if flow else []
        found += truth in [lines_of(method, cut.found) for cut in likeliest(method, cuts)]
        total += 1
    print(f"One of three proposals is exactly the author's cut in {found} of {total} methods.")


if __name__ == "__main__":
    main()
