"""How much of what authors documented the facts find, and what they cost.

Usage: python benchmarks/facts.py [--cost] PROJECT...

Facts never depend on comments, so the authors' comments can stay where they are. Two kinds are counted on
methods with a body: a `@throws` for an exception that is not declared, and a `@return` that allows null.
With `--cost`, every method is analysed and timed, and otherwise only those.
"""

import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cupping.errors import SourceError
from cupping.facts import Fact, Prover
from cupping.index import ProjectIndex
from cupping.java import Method
from cupping.java.doc_comment import parse_doc

_DENIED = re.compile(r"(?i)\b(?:never|not|non|cannot|can't|no)\b\W*(?:be\W+)?(?:code\W+)?null")


def documented(method: Method) -> Iterator[tuple[str, str]]:
    for name, subject, text in parse_doc(method.doc).tags if method.doc and method.body else ():
        simple = subject.rpartition(".")[2]
        if name in ("throws", "exception") and simple not in " ".join(method.throws):
            yield "throws", simple
        is_object = method.return_type and not method.return_type.islower()
        if name == "return" and is_object and re.search(r"\bnull\b", _DENIED.sub("", text)):
            yield "returns", "null"


def count(project: Path, everything: bool) -> Counter[str]:
    index = ProjectIndex()
    prover, counts = Prover(index), Counter()
    for path in sorted(project.absolute().rglob("*.java")):
        with suppress(SourceError):
            source = index.source(path)
            methods = [method for method in source.methods if everything or any(documented(method))]
            started = time.process_time()
            facts: list[list[Fact]] = [prover.facts(source, method) for method in methods]
            counts["seconds"] += time.process_time() - started
            counts["methods"] += len(facts)
            for method, own in zip(methods, facts, strict=True):
                found = {(fact.kind, fact.subject.rpartition(".")[2]) for fact in own}
                for kind, subject in set(documented(method)):
                    counts[kind] += 1
                    counts[f"{kind} found"] += (kind, subject) in found
    return counts


def show(name: str, counts: Counter[str]) -> None:
    recall = (f"{kind} {counts[f'{kind} found']:4} of {counts[kind]:4}" for kind in ("throws", "returns"))
    cost = 1000 * counts["seconds"] / max(counts["methods"], 1)
    print(f"{name:28}", *recall, f"{counts['methods']:7,} methods, {cost:.2f} ms each", sep="   ", flush=True)


def main() -> None:
    total: Counter[str] = Counter()
    for name in (each for each in sys.argv[1:] if each != "--cost"):
        counts = count(Path(name), "--cost" in sys.argv)
        show(Path(name).name, counts)
        total += counts
    show("all", total)


if __name__ == "__main__":
    main()
