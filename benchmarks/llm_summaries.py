"""The shipped model beside a language model, with and without context, on the same long methods.

    python benchmarks/llm_summaries.py PROJECTS FOLDER --llm URL --llm-model NAME

PROJECTS has a checkout of each test project of data/projects.tsv, in a folder called owner+name. Requests go
one at a time, and FOLDER keeps each reply with its seconds, so a stopped run goes on.

Sentences with no label go to FOLDER/sheet.md, shuffled and without their source. A judge appends to
FOLDER/labels.txt a pair such as `12 T` for each: T (true and telling), E (true but empty), F (false) or
G (garbled). The next run then prints the table. Needs the `llm` extra.
"""

import argparse
import csv
import json
import random
import time
from collections import Counter
from pathlib import Path
from statistics import fmean

from cupping.errors import SourceError
from cupping.java import Method, SourceFile
from cupping.summaries import Library, Summarizer
from cupping.summaries.choosing import Prediction
from cupping.summaries.confidence import Source
from cupping.summaries.inheriting import inherited_sentence
from cupping.summaries.llm.address import LanguageModel, language_model
from cupping.summaries.llm.connection import Connection
from cupping.summaries.llm.judging import judged
from cupping.summaries.llm.prompts import Question, about_method, is_worth_asking
from cupping.summaries.llm.replies import Fault, Reply
from cupping.terminal import Progress

TABLE = Path(__file__).parents[1] / "data" / "projects.tsv"
LONG_LINES, FILES_READ, TIMEOUT = 10, 200, 900
Drawn = tuple[SourceFile, Method]


class Replies:
    def __init__(self, model: LanguageModel, path: Path) -> None:
        self._model, self._connection, self._path = model, Connection(model, TIMEOUT), path
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        self._known = {key: values for key, *values in map(json.loads, lines)}

    def timed(self, question: Question) -> tuple[Reply, float]:
        key = json.dumps([self._model.name, question.messages()])
        if key not in self._known:
            started = time.monotonic()
            self._known[key] = [*self._connection.ask(question), time.monotonic() - started]
            with self._path.open("a", encoding="utf-8") as file:
                print(json.dumps([key, *self._known[key]]), file=file)
        sentence, fault, seconds = self._known[key]
        return Reply(sentence, fault and Fault(fault)), seconds


def draw(projects: Path, split: str, each: int, library: Library) -> list[Drawn]:
    """Long methods that have no comment and inherit none."""
    drawn = []
    for row in csv.DictReader(TABLE.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        if row["split"] != split:
            continue
        chance = random.Random(row["repository"])
        paths = sorted((projects / row["repository"].replace("/", "+")).rglob("*.java"))
        found = [
            pair
            for path in chance.sample(paths, min(len(paths), FILES_READ))
            for pair in long_methods(path, library)
        ]
        if len(found) < each:
            raise SystemExit(f"{projects} has too few long methods of {row['repository']}")
        drawn += chance.sample(found, each)
    return drawn


def long_methods(path: Path, library: Library) -> list[Drawn]:
    try:
        source = library.source(path)
    except SourceError:
        return []
    file = library.outline(source)
    return [
        (source, method)
        for method, member in zip(source.methods, file.members, strict=True)
        if method.doc is None
        and method.end.line - method.line + 1 >= LONG_LINES
        and is_worth_asking(method)
        and not inherited_sentence(method, member, file, library)
    ]


def columns(
    drawn: list[Drawn], library: Library, replies: Replies
) -> dict[str, list[tuple[Prediction, float]]]:
    """What each system says of each method, and how long it took."""
    summarizer, started = Summarizer(), time.monotonic()
    shipped = [
        summarizer.predict([source], library, lambda _, each, m=method: each is m)[0][2]
        for source, method in drawn
    ]
    found = {"The shipped model": [(said, (time.monotonic() - started) / len(drawn)) for said in shipped]}
    questions = [about_method(method, source, library) for source, method in drawn]
    bare = [question._replace(notes=()) for question in questions]
    with Progress("Asking", 2 * len(drawn)) as progress:
        for label, asked in (("with context", questions), ("without context", bare)):
            shown = found[f"The language model, {label}"] = []
            unchecked = found[f"Its replies {label}, unchecked"] = []
            for question, fallback in zip(asked, shipped, strict=True):
                reply, seconds = replies.timed(question)
                shown.append((judged(reply, fallback), seconds))
                raw = fallback._replace(sentence=reply.sentence, source=Source.LLM)
                unchecked.append((fallback if reply.fault else raw, seconds))
                progress.advance()
    return found


def labels_for(sentences: dict[Method, set[str]], folder: Path) -> dict[tuple[str, str], str] | None:
    """By code and sentence. None if some are missing, which the sheet then lists."""
    numbers_file, labels_file = folder / "sentences.json", folder / "labels.txt"
    numbered = list(map(tuple, json.loads(numbers_file.read_bytes()))) if numbers_file.exists() else []
    words = labels_file.read_text(encoding="utf-8").split() if labels_file.exists() else []
    labels = {numbered[int(number)]: label for number, label in zip(words[::2], words[1::2], strict=True)}
    sheet, chance = [], random.Random(0)
    for method, said in sentences.items():
        missing = sorted(pair for sentence in said if (pair := (method.code, sentence)) not in labels)
        chance.shuffle(missing)
        numbered += [pair for pair in missing if pair not in numbered]
        if missing:
            sheet += [f"### in {method.owner.name}", *filter(None, map(str.strip, method.code.splitlines()))]
            sheet += [*(f">> {numbered.index(pair)}: {pair[1]}" for pair in missing), ""]
    numbers_file.write_text(json.dumps(numbered), encoding="utf-8")
    (folder / "sheet.md").write_text("\n".join(sheet), encoding="utf-8")
    return None if sheet else labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--llm", required=True)
    parser.add_argument("--llm-model", required=True)
    parser.add_argument("--split", default="test", choices=("test", "validation"))
    parser.add_argument("--each", type=int, default=10, help="methods of each project")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    library = Library()
    drawn = draw(options.projects, options.split, options.each, library)
    replies = Replies(language_model(options.llm, options.llm_model), options.folder / "replies.jsonl")
    found = columns(drawn, library, replies)
    sentences = {
        method: {rows[at][0].sentence for rows in found.values()} for at, (_, method) in enumerate(drawn)
    }
    if not (labels := labels_for(sentences, options.folder)):
        print(f"Label the sentences in {options.folder / 'sheet.md'}, and run this again.")
        return
    print(f"| Of {len(drawn)} | True and telling | Empty | False or garbled | From a reply | Seconds each |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, rows in found.items():
        counts = Counter(
            labels[method.code, said.sentence] for (_, method), (said, _) in zip(drawn, rows, strict=True)
        )
        replied = sum(said.source is Source.LLM for said, _ in rows)
        cells = counts["T"], counts["E"], counts["F"] + counts["G"], replied
        print(f"| {name} | {' | '.join(map(str, cells))} | {fmean(seconds for _, seconds in rows):.2g} |")


if __name__ == "__main__":
    main()
