"""Compares swallowed-exception, dead-code and duplicate-code with PMD 7 and its CPD.

    python benchmarks/smells_against_pmd.py PROJECT... --output FOLDER [--pmd PATH-TO-PMD]

It prints the counts. For each smell it writes two files for a reader to judge: a random draw of cupping's
findings, and all that only PMD finds. PMD's reports are kept in the folder, and used again.
"""

import argparse
import json
import random
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import cupping
from cupping.java.reading.generated import is_generated
from cupping.smells import Place

RULES = """<ruleset name="smells" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0"><description>Peers</description>
<rule ref="category/java/errorprone.xml/EmptyCatchBlock"><properties>
<property name="allowCommentedBlocks" value="true"/></properties></rule>
<rule ref="category/java/bestpractices.xml/UnusedPrivateField"/>
<rule ref="category/java/bestpractices.xml/UnusedPrivateMethod"/>
</ruleset>"""
DEFINITIONS = {
    "swallowed-exception": "a `catch` that does nothing, with no comment and no name such as `ignored`",
    "dead-code": (
        "a private method or field that nothing uses. A field that is only assigned is unused. Use by"
        " serialization, reflection, a framework or a method reference counts as use"
    ),
    "duplicate-code": (
        "a run of statements that stands twice or more, perhaps with other variable names and literals."
        " Imports, accessors, `equals` and tables of data are not"
    ),
}
MOST_LINES, MOST_PLACES = 45, 2


class Reported(NamedTuple):
    message: str
    places: list[Place]


def pmd_report(command: list, project: Path, report: Path) -> Path:
    if not report.exists():
        options = ["--no-fail-on-violation", "--no-fail-on-error", "-d", project]
        report.write_bytes(subprocess.run([*command, *options], stdout=subprocess.PIPE, check=True).stdout)
    return report


def by_pmd(pmd: str, project: Path, output: Path) -> dict[str, list[Reported]]:
    rules = output / "rules.xml"
    rules.write_text(RULES, encoding="utf-8")
    found = defaultdict(list)
    check = [pmd, "check", "--no-cache", "--no-progress", "-t", "0", "-f", "json", "-R", rules]
    for file in json.loads(pmd_report(check, project, output / f"{project.name}.json").read_bytes())["files"]:
        for row in file["violations"]:
            place = Place(Path(file["filename"]), row["beginline"], row["endline"])
            smell = "swallowed-exception" if row["rule"] == "EmptyCatchBlock" else "dead-code"
            found[smell].append(Reported(row["description"], [place]))
    cpd = [pmd, "cpd", "--minimum-tokens", "100", "-f", "xml"]
    for group in ElementTree.parse(pmd_report(cpd, project, output / f"{project.name}.xml")).findall(
        "{*}duplication"
    ):
        places = [
            Place(Path(each.get("path")), int(each.get("line")), int(each.get("endline")))
            for each in group.findall("{*}file")
        ]
        found["duplicate-code"].append(Reported(f"{group.get('tokens')} tokens are duplicated", places))
    return found


def text_of(path: Path) -> str:
    return path.read_text("utf-8", "replace")


def is_found(theirs: Reported, ours: list[Reported]) -> bool:
    """Whether one of cupping's findings overlaps its place, or two of its places if it has several."""

    def overlaps(place: Place, others: list[Place]) -> bool:
        return any(
            o.path == place.path and o.line <= place.end_line and place.line <= o.end_line for o in others
        )

    needed = min(2, len(theirs.places))
    return any(sum(overlaps(place, each.places) for place in theirs.places) >= needed for each in ours)


def shown(smell: str, reported: Reported) -> str:
    parts = [reported.message]
    for path, line, end_line in (vars(each).values() for each in reported.places[:MOST_PLACES]):
        lines = text_of(path).split("\n")
        if smell == "dead-code":
            name = re.escape(re.search(r"[`']([\w$]+)", reported.message)[1])
            telling = re.compile(rf"\b{name}\b|^[\w\s]*\b(class|enum|record) \w|^@")
            numbers = [at for at, text in enumerate(lines, 1) if telling.search(text) or at == line - 1]
        elif smell == "swallowed-exception":
            numbers = range(max(line - 6, 1), min(end_line + 2, len(lines)) + 1)
        else:
            numbers = [
                at for at in range(line, end_line + 1) if lines[at - 1].strip()[:2] not in ("", "*", "* ")
            ]
        code = [f"{at}: {lines[at - 1].strip()[:160]}" for at in numbers]
        code[MOST_LINES:] = ["..."] * (len(code) > MOST_LINES)
        parts += (f"{path}:{line}-{end_line}", "\n".join(["````java", *code, "````"]))
    return "\n\n".join(parts)


def write_draw(path: Path, smell: str, drawn: list[Reported]) -> None:
    question = (
        f"Label each item `right` or `wrong`, with a few words for each wrong one. Is it truly {smell}:"
        f" {DEFINITIONS[smell]}? Open the file if the excerpt does not settle it."
    )
    items = (f"## {number}\n\n{shown(smell, each)}" for number, each in enumerate(drawn, 1))
    path.write_text("\n\n".join([question, *items]) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--pmd", default="pmd")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    all_ours, all_missed = defaultdict(list), defaultdict(list)
    for project in map(Path.resolve, options.projects):
        peers = by_pmd(options.pmd, project, options.output)
        findings = cupping.check(project, select=DEFINITIONS, jobs=1)
        for smell in DEFINITIONS:
            ours = [
                Reported(each.message, list(each.places) or [Place(each.path, each.line, each.line)])
                for each in findings
                if each.smell == smell
            ]
            theirs = [each for each in peers[smell] if not is_generated(text_of(each.places[0].path))]
            missed = [each for each in theirs if not is_found(each, ours)]
            print(f"{project.name} {smell}: cupping {len(ours)}, PMD {len(theirs)}, only PMD {len(missed)}")
            all_ours[smell] += ours
            all_missed[smell] += missed
    for smell, ours in all_ours.items():
        drawn = random.Random(options.seed).sample(ours, min(options.count, len(ours)))
        write_draw(options.output / f"{smell}-found.md", smell, drawn)
        write_draw(options.output / f"{smell}-missed.md", smell, all_missed[smell])


if __name__ == "__main__":
    main()
