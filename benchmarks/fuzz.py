"""Fuzzes the reader or the comment writer with atheris: `pip install atheris`.

    python benchmarks/fuzz.py reader|writer FOLDER [libFuzzer options, such as -max_total_time=60]

FOLDER keeps the inputs that reached new code, and any that failed. It starts from the tests' Java files.
"""

import codecs
import re
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cupping"]):
    from cupping import java
    from cupping.advice import advise
    from cupping.errors import SourceError
    from cupping.java import repair  # noqa: F401 - it would be imported too late to be instrumented
    from cupping.javadoc import Draft
    from cupping.javadoc.drafter import reworded
    from cupping.javadoc.insertion import patch_for
    from cupping.smells import SMELLS, find
    from cupping.summaries import Library
    from cupping.summaries.context import gather

ROOT = Path(__file__).parents[1]
WORDS = r'''/* */ /** // /// """ " ' \u \u000a \u002a \\ { } ( ) < > @ ; -> :: ... ? case class record enum
interface new this super switch yield when if else for try catch return throws throw static @param {@code'''
LINE_ENDS = b"\n", b"\r\n", b"\r"
ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "gb18030"
LONGEST = 2500


def read(data: bytes) -> None:
    """Any bytes give a refusal, or records that can be measured, judged and turned into context."""
    try:
        source = java.parse(java.decode(data), Path("/nowhere/A.java"))
    except SourceError as refusal:
        assert refusal.line is None or 1 <= refusal.line <= len(data.splitlines()) + 1
        try:
            source = java.parse(data.decode("latin-1"), Path("/nowhere/A.java"), tolerant=True)
        except SourceError:
            return
    for declared in (*source.types, *source.methods):
        assert declared.start <= declared.end
        assert declared.measures
    for finding in find(source, SMELLS, dict.fromkeys(SMELLS, 0)):
        advise(source, finding)
    library = Library()
    file = library.outline(source)
    for method, member in zip(source.methods, file.members, strict=True):
        gather(method, member, file, library)


def write(data: bytes) -> None:
    """The first line is a summary and the rest is Java. Documenting it changes no token of its tree."""
    sentence, _, code = data.partition(b"\n")
    encoding = ENCODINGS[len(sentence) % len(ENCODINGS)]
    try:
        text = java.decode(code.replace(b"\n", LINE_ENDS[len(data) % len(LINE_ENDS)]))
        before = java.parse(text)
    except SourceError:
        return
    blanks = (
        Draft(before.path, each.line, each.column, each.name) for each in before.methods if not each.doc
    )
    drafts = [reworded(blank, before, sentence.decode(errors="replace")) for blank in blanks]
    drafts = [draft for draft in drafts if not draft.skipped]
    content = codecs.encode(text, encoding)
    # The writer's own check may refuse a file, but that too would be a fault of ours.
    after = java.parse(java.decode(patch_for(content, encoding, 25, drafts).result, encoding))
    assert tokens(after) == tokens(before)
    assert sum(bool(each.doc) for each in after.methods) - len(drafts) == sum(
        bool(each.doc) for each in before.methods
    )


def tokens(source: java.SourceFile) -> list[str]:
    found, waiting = [], [source.root]
    while waiting:
        node = waiting.pop()
        waiting += node.children
        if not node.children and not node.type.endswith(("comment", "program")):
            found.append(source.text.of(node))
    return found


def main() -> None:
    _, target, name, *options = sys.argv
    folder = Path(name, target)
    folder.mkdir(parents=True, exist_ok=True)
    for path in (*ROOT.glob("tests/java/cases/*.java"), *ROOT.glob("examples/**/*.java")):
        if len(seed := path.read_bytes()) < LONGEST:
            (folder / path.name).write_bytes(b"Returns the <b> */ size\n" * (target == "writer") + seed)
    words = Path(name, "words.txt")
    words.write_text("".join('"{}"\n'.format(re.sub(r'["\\]', r"\\\g<0>", word)) for word in WORDS.split()))
    own = [f"-dict={words}", f"-artifact_prefix={folder}-", f"-max_len={LONGEST}", "-timeout=20"]
    atheris.Setup([sys.argv[0], str(folder), *own, *options], {"reader": read, "writer": write}[target])
    atheris.Fuzz()


if __name__ == "__main__":
    main()
