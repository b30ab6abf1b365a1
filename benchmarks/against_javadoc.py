"""Compares the block tags and first sentences that cupping reads with those of javac's own parser.

Usage: python benchmarks/against_javadoc.py FOLDER... [--java PATH-TO-JAVA-25] [--every N]
"""

import argparse
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from cupping.errors import SourceError
from cupping.java import read
from cupping.java.doc_comment import Tag, parse_doc
from cupping.java.doc_comment.sentence import _plain


def by_javac(java: str, paths: list[Path]) -> dict[Path, dict[int, tuple[list[str], str]]]:
    listing = subprocess.run(
        [java, "-Xss64m", Path(__file__).with_name("ListComments.java")],
        input="\n".join(map(str, paths)),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    found = defaultdict(dict)
    for row in listing.stdout.split("\n")[:-1]:
        path, line, tags, sentence = row.split("\t", 3)
        found[Path(path)][int(line)] = tags.split(), unescaped(sentence).replace("\0", "\n")
    return found


def unescaped(text: str) -> str:
    """javac prints what is beyond ASCII as escapes."""
    return re.sub(r"\\u([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), text)


def same_tags(ours: tuple[Tag, ...], theirs: list[str]) -> bool:
    names = [f"param:{tag.subject.strip('<>')}" if tag.name == "param" else tag.name for tag in ours]
    return len(names) == len(theirs) and all(
        their in ("?", our) for our, their in zip(names, theirs, strict=True)
    )


def comparison(ours: str, their_markup: str, markdown: bool) -> str:
    """Where the sentences end. Both lose their markup by the same code, so that is not compared."""
    theirs = "".join(_plain(their_markup, markdown).split()).rstrip(".")
    ours = "".join(ours.split()).rstrip(".")
    if ours == theirs:
        return "same sentence"
    if ours.startswith(theirs) and theirs.lower().endswith(("e.g", "i.e", "vs")):
        return "goes on past an abbreviation"
    return "ends sooner" if theirs.startswith(ours) else "another sentence"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--java", default="java")
    parser.add_argument("--every", type=int, default=1, help="take every Nth file")
    options = parser.parse_args()
    paths = sorted(path for folder in options.folders for path in folder.rglob("*.java"))[:: options.every]
    counts = Counter()
    for path, comments in by_javac(options.java, paths).items():
        try:
            methods = [
                method for method in read(path).methods if method.doc and method.start.line in comments
            ]
        except SourceError:
            continue
        for method in methods:
            ours, (tags, sentence) = parse_doc(method.doc), comments[method.start.line]
            outcome = comparison(ours.sentence, sentence, ours.markdown)
            if outcome != "same sentence":
                print(f"{path}:{method.line}: {outcome}: {ours.sentence!r}, javac {sentence!r}")
            if not (tags_agree := same_tags(ours.tags, tags)):
                print(f"{path}:{method.line}: other tags: {[tag[:2] for tag in ours.tags]}, javac {tags}")
            counts.update(["comments", outcome, "same tags" if tags_agree else "other tags"])
    for outcome, count in counts.most_common():
        print(f"{count:8,} {outcome}")


if __name__ == "__main__":
    main()
