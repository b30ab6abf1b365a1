import json
import random
import re
from pathlib import Path

import pytest

import cupping
from cupping.java import parse
from cupping.smells import SMELLS, find
from cupping.smells.repeats import Sequences, most_wasteful

SMELL = "duplicate-code"
BODY = """\
    List<Line> lines = order.lines();
    long total = 0;
    for (Line line : lines) {
      if (line.isCancelled() || line.count() < 1) continue;
      total += line.count() * prices.of(line.item());
    }
    Receipt receipt = new Receipt(order.id(), total, "EUR");
    journal.add(receipt);
    printer.print(receipt.format(80));
"""
RENAMED = (
    BODY.replace("total", "sum").replace("journal", "this.book").replace('"EUR"', '"$"').replace("80", "7.5")
)


def method(name, body=BODY):
    return f"  void {name}(Order order) {{\n{body}  }}\n"


def type_(name, *members):
    return f"class {name} {{\n{''.join(members)}}}\n"


def in_one_file(*members):
    return [each.name for each in find(parse(type_("T", *members)), [SMELL], {})]


def groups(*paths, **options):
    findings = cupping.check(paths or ".", select=SMELL, **options)
    return [[place.path.as_posix() for place in each.places] for each in findings]


@pytest.fixture
def copied(write):
    write("cupping.toml", "")
    write("a/A.java", type_("A", method("bill")))
    write("b/B.java", type_("B", "  int other;\n", method("quote", RENAMED)))


@pytest.mark.parametrize(
    "copy",
    [
        BODY,
        RENAMED,
        BODY.replace("(", " (\n").replace(";", "; // Again.\n").replace("long", "final long"),
        f"open();\nif (order.isNew()) {{\n{BODY}}}\nclose();\n",
        f"pool.run(new Task() {{ public void run() {{\n{BODY}}} }});\n",
    ],
)
def test_found(copy):
    assert in_one_file(method("a"), method("b", copy)) == ["a", "b"]


def test_the_example_of_the_rule_is_found_and_its_remedy_is_not():
    example, remedy = re.findall(r"```java\n(.*?)```", SMELLS[SMELL].rule, re.DOTALL)
    assert (in_one_file(example), in_one_file(remedy)) == (["mailInvoice", "mailQuote"], [])


def test_other_calls_are_other_code():
    assert (
        in_one_file(
            method("a"), method("b", BODY.replace("isCancelled", "isFree").replace("Receipt", "Slip"))
        )
        == []
    )


@pytest.mark.parametrize(
    "member",
    [
        "".join(
            f"int getX{n}() {{ return x{n}; }} void setX{n}(int x) {{ this.x{n} = x; }}" for n in range(30)
        ),
        f"public boolean equals(Object other) {{\n{BODY}}}",
        method("fill", "".join(f'table.put("key{n}", new Entry({n}, CODE_{n}));' for n in range(40))),
        method("get", f"int[] table = {{{', '.join(map(str, range(200)))}}};"),
        method("get", f"use(List.of({', '.join(f'new Point({n}, -{n})' for n in range(50))}));"),
        method("get", "switch (k) {" + "".join(f'case {n}: return "{n}";' for n in range(40)) + "}"),
        f"@Generated {method('a')}",
    ],
    ids=range(7),
)
def test_not_found(member):
    assert in_one_file(type_("A", member), type_("B", member)) == []


def test_like_statements_are_a_copy_only_with_the_same_names():
    def assigning(name, prefix):
        return method(name, "".join(f"this.{prefix}{n} = next();" for n in range(20)))

    assert in_one_file(assigning("a", "x"), assigning("b", "y")) == []
    assert in_one_file(assigning("a", "x"), assigning("b", "x")) == ["a", "b"]


def test_short_methods_count_together():
    one, two = (
        method(name, f"check(order);\nlog.{name}(order.id(), clock.now());\nsave(order);\n") for name in "ab"
    )
    assert in_one_file(type_("A", one), type_("B", one)) == []
    assert in_one_file(type_("A", one, two), type_("B", one, "int get() { return 1; }", two)) == ["a", "a"]


def test_a_group_is_one_finding_that_names_every_place(copied, write, cli, found):
    assert found() == []
    for name in "CDEF":
        write(f"c/{name}.java", type_(name, method("bill")))
    others = "b/B.java:4-13, " + ", ".join(f"c/{name}.java:3-12" for name in "CDEF")
    (row,) = json.loads(cli("check", "--select", SMELL, "--format=json", "--advice").stdout)
    assert (row["path"], row["line"], row["name"]) == ("a/A.java", 2, "bill")
    assert (
        row["message"]
        == f"`bill` has duplicate code: lines 3-12 ({row['measure']} tokens) also stand at {others}"
    )
    assert row["places"][:2] == [
        {"path": "a/A.java", "line": 3, "end_line": 12},
        {"path": "b/B.java", "line": 4, "end_line": 13},
    ]
    for output_format in ("text", "github", "gitlab", "checkstyle", "sarif"):
        assert cli("check", "--select", SMELL, "--format", output_format).stdout.count(others) == 1


def test_a_file_alone_is_held_against_the_project_as_it_is_now(copied, write):
    assert groups("b/B.java") == groups("b/B.java") == [["b/B.java", "a/A.java"]]
    write("a/A.java", "\n" + type_("A", method("bill")))
    assert "a/A.java:4-13" in cupping.check("b/B.java", select=SMELL)[0].message
    write("a/A.java", "class A {}")
    assert groups("b/B.java") == []


@pytest.mark.parametrize(
    "saved", [lambda text: text.replace("\n", "\r\n"), "\ufeff{}".format], ids=["CRLF", "BOM"]
)
def test_a_copy_is_found_however_it_is_saved(copied, write, saved):
    before = list(cupping.check(select=SMELL))
    write("b/B.java", saved(Path("b/B.java").read_text("utf-8")))
    assert cupping.check(select=SMELL) == before != []


def test_escaped_line_ends_put_no_copy_past_its_method(copied, write):
    write("a/A.java", type_("A", method("bill", "/* " + "\\u000a" * 40 + " */" + BODY)))
    assert cupping.check(select=SMELL)[0].places[0].end_line == 12
    assert cupping.check(select=SMELL).write_baseline("known.json") == 2


def test_files_without_copies_are_still_checked_and_counted(copied, write, cli, java):
    write(
        "C.java",
        java.type("C", java.wide(), method("own", BODY.replace("lines()", "rows()").replace("of(", "at("))),
    )
    write("Made.java", "// Generated by protoc. DO NOT EDIT!\n" + type_("Made", method("bill")))
    write("Broken.java", type_("Broken", method("bill"), "int = ;"))
    result = cli("check", "--select", SMELL)
    assert result.exit_code == 2 and "Broken.java" in result.stderr
    assert "Found 1 smell" in result.stdout and "Skipped 1 generated file" in result.stdout
    assert "Found 2 smells" in cli("check", "--select", f"{SMELL},long-parameter-list").stdout


def test_a_limit_raises_the_size(copied, write):
    write("cupping.toml", "limits.duplicate-code = 150")
    assert groups() == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("void", '@SuppressWarnings("cupping:duplicate-code") void'),
        ("class", '@SuppressWarnings("common-java:DuplicatedBlocks") class'),
        ("void", "// cupping: ignore\nvoid"),
        ("void", '@SuppressWarnings("CPD-START") void'),
        ("    long", "// CPD-OFF\nlong"),
    ],
)
def test_suppressed_code_is_no_copy(copied, write, old, new):
    write("a/A.java", type_("A", method("bill")).replace(old, new))
    assert groups() == []


def test_cpd_on_ends_a_suppression(copied, write):
    write("a/A.java", type_("A", "// CPD-OFF\n", method("old"), "// CPD-ON\n", method("bill")))
    assert groups() == [["a/A.java", "b/B.java"]]


@pytest.mark.parametrize("earlier", [{"since": "HEAD"}, {"baseline": "known.json"}])
def test_old_copies_may_be_edited_and_moved_but_a_further_one_is_new(copied, write, git, earlier):
    cupping.check(select=SMELL).write_baseline("known.json")
    git("add", ".")
    git("commit", "-m", "before")
    edited = BODY.replace("isCancelled", "isVoid").replace("Receipt(", "Bill(")
    write("a/A.java", type_("A", method("bill", edited)))
    Path("b/B.java").unlink()
    write("b/Moved.java", type_("Moved", method("quote", edited)))
    assert (groups(**earlier), groups()) == ([], [["a/A.java", "b/Moved.java"]])
    write("c/C.java", type_("C", method("third", edited)))
    assert groups(**earlier) == [["c/C.java", "a/A.java", "b/Moved.java"]]


def test_since_reports_a_first_copy_where_it_was_made(write, git):
    write("A.java", type_("A", method("bill")))
    git("add", ".")
    git("commit", "-m", "before")
    write("B.java", type_("B", method("quote", RENAMED)))
    assert groups(since="HEAD") == [["B.java", "A.java"]]


@pytest.mark.parametrize(
    ("member", "outcome"),
    [(method("quote", "bill(order);\n"), "fixed"), ("// cupping: ignore\n" + method("quote"), "suppressed")],
)
def test_a_copy_that_has_ended_is_an_improvement(copied, write, git, member, outcome):
    git("add", ".")
    git("commit", "-m", "before")
    write("b/B.java", type_("B", member))
    improvements = cupping.check(select=SMELL, since="HEAD").improvements()
    assert [(each.name, each.outcome) for each in improvements] == [("quote", outcome)]


def test_the_report_has_each_copy_unless_it_is_ignored(copied, write):
    def messages():
        return [
            each.message
            for file in cupping.report()
            for subject in file.subjects
            for each in subject.findings
        ]

    assert [each.rpartition(" ")[2] for each in messages()] == ["B.java:4-13", "A.java:3-12"]
    write("cupping.toml", f'ignore = ["{SMELL}"]')
    assert messages() == []


def test_explain_speaks_of_it_only_if_it_is_selected(copied, write, cli):
    assert SMELL not in cli("explain", "b/B.java:5").stdout
    write("cupping.toml", f'select = ["{SMELL}"]')
    assert "also stand at A.java:3-12" in cli("explain", "b/B.java:5").stdout


def test_an_editor_shows_it_for_saved_text(copied, write, start):
    write("cupping.toml", f'select = ["{SMELL}"]')
    editor, text = start(), Path("b/B.java").read_text("utf-8")
    uri = editor.open(Path("b/B.java"), text)
    assert editor.smells(uri) == [SMELL]
    editor.type(uri, text.replace("printer.print", "return"))
    assert editor.smells(uri) == []


@pytest.mark.parametrize("seed", range(20))
def test_repeats_are_true_and_cover_every_planted_copy(seed):
    chance = random.Random(seed)
    planted = chance.sample(range(100, 200), chance.randint(6, 30))
    sequences, items, copies = Sequences(6), {}, []
    for _ in range(chance.randint(2, 6)):
        before, after = (chance.choices(range(4), k=chance.randint(0, 20)) for _ in "ab")
        row = before + planted * chance.randint(1, 2) + after
        start = sequences.add(row, [2] * len(row), [True] * len(row))
        items |= dict(enumerate(row, start))
        copies.append(start + len(before))
    covered = set()
    for starts, length, _ in most_wasteful(list(sequences.repeats())):
        runs = [range(start, start + length) for start in starts]
        assert len({tuple(items[at] for at in run) for run in runs}) == 1
        assert len(set().union(*runs)) == length * len(starts)
        covered.update(*runs)
    assert all(covered.intersection(range(start, start + len(planted))) for start in copies)
