"""Applies every range that the advice proposes to a copy of a project, and compiles the result.

    python benchmarks/extract_and_compile.py SOURCES... [--classpath PATH] [--every SEED] [-o FOLDER]

Each SOURCES folder must compile with the javac on PATH. The new methods are written from the advice's fields
alone. As in an IDE, the compiler supplies one thing: the checked exceptions that a new method must declare.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from cupping import java, smells
from cupping.advice import Extraction, advise
from cupping.errors import SourceError
from cupping.java.flow.extractable import extractable
from cupping.refactoring.extraction import described

ERROR = re.compile(r"^(.+\.java):(\d+): error: (.*)", re.MULTILINE)
UNREPORTED = re.compile(r"unreported exception (?:capture#\d+ of \? extends )?([\w.$]+)")
JAVAC_OPTIONS = """
    -proc:none -implicit:none -nowarn -encoding UTF-8 -Xmaxerrs 100000 -XDshould-stop.ifError=FLOW
    -XDdiags.formatterOptions=-simpleNames,-where
    -J-Duser.language=en -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC
"""


@dataclass
class Move:
    method: java.Method
    advice: Extraction
    name: str
    throws: set[str] = field(default_factory=set)

    def call(self):
        advice, output = self.advice, self.advice.output
        call = f"{self.name}({', '.join(each.name for each in advice.inputs)});"
        if variables := self.method.type_parameters:
            target = self.method.owner.name if "static" in self.method.modifiers else "this"
            call = f"{target}.<{', '.join(variables)}>{call}"
        if advice.returns:
            return f"{call} return;" if self.result() == "void" else f"return {call}"
        if output:
            return f"{output.type if advice.declares_output else ''} {output.name} = {call}"
        return call

    def result(self):
        if self.advice.returns:
            return self.method.return_type or "void"
        return self.advice.output.type if self.advice.output else "void"

    def declaration(self, lines):
        advice, method = self.advice, self.method
        generics = method.node.child_by_field_name("type_parameters")
        heading = [
            "private static" if "static" in method.modifiers else "private",
            method.text.of(generics) if generics else "",
            self.result(),
            f"{self.name}({', '.join(f'{each.type} {each.name}' for each in advice.inputs)})",
            f"throws {', '.join(sorted(self.throws))}" if self.throws else "",
        ]
        return [
            *f"{' '.join(heading)} {{".split("\n"),
            *(f"{each.type} {each.name};" for each in advice.scratch),
            *lines[advice.line - 1 : advice.end_line],
            f"return {advice.output.name}; }}" if advice.output else "}",
        ]


def proposed(source):
    """What `check --advice` gives for the file."""
    methods = {(method.line, method.column): method for method in source.methods}
    findings = smells.find(source, ["long-method", "complex-method"], {})
    pairs = (
        (methods[each.line, each.column], advice) for each in findings for advice in advise(source, each)
    )
    return [(method, advice) for method, advice in dict.fromkeys(pairs) if advice.kind == "extract"]


def sampled(source, seed):
    """Ranges at random from all that are held to be extractable, however poor, in methods of any length."""
    pairs = []
    for method in source.methods:
        ranges = [each for each in extractable(method) if each.is_verbatim]
        random.Random(seed).shuffle(ranges)
        pairs += ((method, each) for each in described(method, ranges[:20]))
    return pairs


def moves_of(pairs):
    """Leaves out a range that overlaps an earlier one, or holds a method that has one."""
    moves, taken = [], set()
    for method, advice in sorted(pairs, key=lambda pair: pair[0].end):
        if taken.isdisjoint(lines := range(advice.line, advice.end_line + 1)):
            taken.update(lines)
            moves.append(Move(method, advice, f"extracted{advice.line}"))
    return moves


def rewritten(source, moves):
    """The new text's lines, each with the move whose method it is in."""
    lines = source.text.written.decode().split("\n")
    kept = {number: [(line, None)] for number, line in enumerate(lines, 1)}
    added = defaultdict(list)
    for move in moves:
        kept |= {number: [] for number in range(move.advice.line, move.advice.end_line + 1)}
        kept[move.advice.line] = [(move.call(), None)]
        added[move.method.end] += [(line, move) for line in move.declaration(lines)]
    for (number, column), new in sorted(added.items(), reverse=True):
        (line, _), *later = kept[number]
        kept[number] = [(line[: column - 1], None), *new, (line[column - 1 :], None), *later]
    return [pair for number in sorted(kept) for pair in kept[number]]


def errors(paths, work, classpath):
    """What javac objects to in these files. It reads the project's others as it needs them."""
    listing = work / "sources.txt"
    listing.write_text("\n".join(f'"{path.as_posix()}"' for path in paths), encoding="utf-8")
    command = ["javac", *JAVAC_OPTIONS.split(), "-sourcepath", str(work / "src"), "-d", str(work / "classes")]
    command += ["-cp", classpath] if classpath else []
    done = subprocess.run([*command, f"@{listing}"], capture_output=True, text=True, errors="replace")
    found = [(Path(path), int(line), message) for path, line, message in ERROR.findall(done.stderr)]
    if done.returncode and not found:
        raise SystemExit(done.stderr)
    return found


def prove(root, work, choose=proposed, classpath=None):
    """The ranges that were applied, and the errors from compiling the whole project with them."""
    paths = [path for path in sorted(root.rglob("*.java")) if not path.name.endswith("-info.java")]
    sources = {work / "src" / path.relative_to(root): java.read(path) for path in paths}
    moves = {path: moves_of(choose(source)) for path, source in sources.items()}
    changed = set(sources)
    while changed:
        texts = {path: rewritten(sources[path], moves[path]) for path in changed}
        for path, lines in texts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(line for line, _ in lines), encoding="utf-8")
        found, is_whole, changed = errors(changed, work, classpath), len(changed) == len(sources), set()
        for path, line, message in found:
            move = texts[path][line - 1][1] if path in texts else None
            if move and (thrown := UNREPORTED.match(message)) and thrown[1] not in move.throws:
                move.throws.add(thrown[1])
                changed.add(path)
    return [move for each in moves.values() for move in each], found if is_whole else errors(
        sources, work, classpath
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sources", nargs="+", type=Path)
    parser.add_argument("--classpath")
    parser.add_argument("--every", type=int, metavar="SEED", help="sample all extractable ranges instead")
    parser.add_argument("-o", type=Path, metavar="FOLDER", help="keep the rewritten sources and classes")
    options = parser.parse_args()
    choose = proposed if options.every is None else lambda source: sampled(source, options.every)
    failed = False
    for number, root in enumerate(options.sources):
        with tempfile.TemporaryDirectory() as folder:
            work = options.o / str(number) if options.o else Path(folder)
            try:
                moves, found = prove(root, work, choose, options.classpath)
            except SourceError as error:
                raise SystemExit(f"{root}: a file {error}") from error
        outputs = sum(bool(move.advice.output) for move in moves)
        returns = sum(move.advice.returns for move in moves)
        kinds = f"{outputs} with an output, {returns} that return"
        print(f"{root}: {len(moves)} ranges ({kinds}), {len(found)} errors")
        for error in found[:20]:
            print("  {}:{}: {}".format(*error))
        failed = failed or bool(found) or not moves
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
