import json
import random
from pathlib import Path

import pytest

import cupping
from cupping.history import comparing

DAY = 24 * 3600
LAST_DAY = 1_600_000_000  # Long ago, since "lately" must not count from today.


def method(name="busy", version=0, theme=None):
    """It has too many parameters. Methods of one `theme` have the same code."""
    theme = theme or name
    parameters = ", ".join(f"int {theme}{number}" for number in range(8))
    body = "".join(f"    {theme}Step{number}({theme}{number});\n" for number in range(8))
    return f"  void {name}({parameters}) {{\n{body}    log({version});\n  }}\n"


@pytest.fixture
def commit(git, monkeypatch):
    def commit(days_ago=0):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{LAST_DAY - days_ago * DAY} +0000")
        git("add", ".")
        git("commit", "--allow-empty", "-m", "work")
        return git("rev-parse", "HEAD")

    return commit


@pytest.fixture
def history(write, java, commit):
    """`busy` has changed three times, and `calm` never."""
    for version, days_ago in enumerate((1000, 90, 60, 30)):
        write("src/A.java", java.type("A", method("calm"), method("busy", version)))
        commit(days_ago)


def changes(*paths):
    return {row.name: row.changes for row in cupping.hotspots(paths or ".", select="long-parameter-list")}


def replace(path, old, new):
    Path(path).write_text(Path(path).read_text().replace(old, new))


def test_of_two_equal_smells_the_one_that_changes_comes_first(history, cli):
    result = cli("hotspots", "--select", "long-parameter-list", "--top", "1")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [
        " 1. A.busy: 3 changes, steady",
        f"    {Path('src/A.java')}:13:8",
        "    long-parameter-list [minor] `busy` has too many parameters: 8 parameters (limit 7)",
        "The top 1 of 2 hotspots in 1 file. `cupping explain FILE:LINE` says what to do.",
    ]
    printed = cli("hotspots", "--format", "json").stdout
    rows = [(row["path"], row["line"], row["name"], row["changes"]) for row in json.loads(printed)]
    assert rows == [("src/A.java", 13, "busy", 3), ("src/A.java", 2, "calm", 0)]
    assert "example.invalid" not in printed
    assert printed == cli("hotspots", "--format", "json", "--no-cache").stdout


def test_lately_counts_back_from_the_last_commit(write, java, commit):
    for early, late, days_ago in ((0, 0, 2000), (1, 0, 800), (2, 0, 600), (2, 1, 0)):
        write("A.java", java.type("A", method("early", early), method("late", late)))
        commit(days_ago)
    assert list(changes().items()) == [("late", 1), ("early", 1)]


def test_each_copy_is_ranked_and_tests_weigh_half(write, java, commit):
    code = "void send(Order o) {" + "".join(f"step{at}(o.part{at}(), o);" for at in range(9)) + "}"
    write("src/main/java/p/A.java", "package p;" + java.type("A", code))
    write("src/test/java/p/B.java", "package p;" + java.type("B", code))
    commit()
    first, second = cupping.hotspots()
    assert [(each.signature, each.findings[0].smell) for each in (first, second)] == [
        ("p.A.send(Order)", "duplicate-code"),
        ("p.B.send(Order)", "duplicate-code"),
    ]
    assert first.score == pytest.approx(2 * second.score, abs=0.002)


def test_a_row_says_whether_fix_can_clear_it(cli, write, java):
    source = Path(__file__).parents[2] / "examples/library/src/main/java/org/example/library/Fines.java"
    write("Fines.java", source.read_bytes())
    write("A.java", java.type("A", java.wide()))
    for _ in ("fresh", "cached"):
        rows = [(row.name, row.fixable, row.fixable_smells) for row in cupping.hotspots()]
        assert rows == [("calculateFine", True, ("complex-method",)), ("wide", False, ())]
    assert "`cupping fix FILE:LINE` clears complex-method\n" in cli("hotspots").stdout
    cupping.fix().write()
    assert not any(row.fixable for row in cupping.hotspots())


def test_trends(history, write, java, commit):
    write("src/B.java", java.type("B", method("young")))
    replace("src/A.java", "log(3);", "log(3);\na();\nb();\nc();")
    replace("src/A.java", "".join(f"    calmStep{at}(calm{at});\n" for at in range(4)), "")
    commit()
    trends = {row.name: (row.trend, row.growth) for row in cupping.hotspots()}
    assert trends == {"busy": ("growing", 3), "calm": ("shrinking", -4), "young": ("new", 0)}


@pytest.mark.parametrize("committed", [True, False])
@pytest.mark.parametrize("move", ["file", "method", "parameters", "elsewhere", "behind a wrapper"])
def test_history_follows_the_code(history, write, java, commit, move, committed):
    name = "work" if move in ("method", "behind a wrapper") else "busy"
    moved = method(name, 3, "busy")
    if move == "file":
        Path("src/A.java").unlink()
        write("lib/Z.java", "package lib;\n" + java.type("Z", method("calm"), moved))
    elif move == "elsewhere":
        write("src/A.java", java.type("A", method("calm")))
        write("lib/Z.java", java.type("Z", "int other;\n", moved))
    else:
        wrapper = "void busy(int a, int b, int c, int d, int e, int f, int g, int h) { work(); }\n"
        members = moved.replace("int busy7", "long busy7") if move == "parameters" else moved
        write("src/A.java", java.type("A", members, method("calm"), wrapper * (move == "behind a wrapper")))
    if committed:
        commit()
    is_edit = committed and move not in ("file", "elsewhere")
    assert changes("lib" if move in ("file", "elsewhere") else "src")[name] == 3 + is_edit


def test_a_copy_and_a_new_method_of_an_old_name_start_afresh(history, write, java, commit):
    write("src/A.java", java.type("A", method("work", 3, "busy")))
    commit()
    write("src/A.java", java.type("A", method("work", 3, "busy"), method("busy", 0, "fresh")))
    write("src/B.java", java.type("B", method("copy", 3, "busy")))
    commit()
    assert changes() == {"work": 4, "busy": 0, "copy": 0}


def test_layout_comments_and_order_are_no_change(history, write, java, commit):
    members = method("busy", 3).replace("(int", "(final int"), "/** Waits. */ @Deprecated", method("calm")
    write("src/A.java", java.type("A", *members).replace(" {", "\n{ // } opens").replace("\n", "\r\n\t"))
    commit()
    assert changes() == {"busy": 3, "calm": 0}


def test_ignored_commits_and_sweeps_do_not_count(history, write, java, commit):
    replace("src/A.java", "log(", "note(")
    write(".git-blame-ignore-revs", f"\ufeff# A rename\r\n{commit().upper()} # all over\r\n")
    for version in range(2):
        for number in range(50):
            write(f"src/C{number}.java", java.type(f"C{number}", f"int value = {version};"))
        if version:
            replace("src/A.java", "void busy", "void work")
        commit()
    assert changes() == {"work": 3, "calm": 0}


def test_work_on_a_merged_branch_counts_once(history, git, commit):
    git("switch", "-c", "side")
    for version in (3, 4):
        replace("src/A.java", f"log({version})", f"log({version + 1})")
        commit()
    git("switch", "main")
    git("mv", "src", "lib")
    commit()
    git("merge", "--no-edit", "side")
    assert changes() == {"busy": 5, "calm": 0}


def test_a_version_that_does_not_parse_loses_no_history(history, write, commit):
    sound = Path("src/A.java").read_text()
    for content in (b"\0\xff", sound):
        write("src/A.java", content)
        commit()
    assert changes() == {"busy": 3, "calm": 0}


def test_a_class_changes_with_its_members(write, java, commit):
    write("cupping.toml", "[limits]\ngod-class = 10\n")
    members = [method("one"), method("two")]
    for days_ago, own in enumerate((members, [*members, "int more;"], [*members[::-1], "int more;"])):
        write("A.java", java.type("A", *own))
        commit(9 - days_ago)
    replace("A.java", "log(0)", "log(1)")
    commit()
    assert [(row.name, row.changes) for row in cupping.hotspots(select="god-class")] == [("A", 2)]


@pytest.mark.parametrize(
    ("making", "said"),
    [
        (["clone", "--depth=2"], "shallow clone"),
        (["clone", "--filter=blob:none"], "git: "),
        (["init"], "no commit"),
        ([], "no git repository"),
    ],
)
def test_without_history_smells_alone_rank(history, git, java, cli, tmp_path_factory, making, said):
    folder = tmp_path_factory.mktemp("elsewhere")
    git("config", "uploadpack.allowFilter", "true")
    if making:
        git(*making, *[Path.cwd().as_uri()] * (making[0] == "clone"), folder)
    (folder / "Z.java").write_text(java.type("Z", java.wide("bad", 9), java.wide("worst", 20)))
    result = cli("hotspots", folder, "--format", "json")
    rows = [(row["name"], row["changes"], row["trend"]) for row in json.loads(result.stdout)]
    assert (result.exit_code, rows[:2]) == (0, [("worst", 0, "unknown"), ("bad", 0, "unknown")])
    assert result.stderr.startswith("Ranked by smell alone: ") and said in result.stderr


def test_the_cache_follows_new_commits_and_an_unreadable_file_is_named(history, write, commit, cli):
    assert changes()["busy"] == 3
    replace("src/A.java", "log(3)", "log(4)")
    commit()
    write("src/Broken.java", "class Broken {")
    result = cli("hotspots")
    assert (result.exit_code, "Broken.java" in result.stderr) == (2, True)
    assert "A.busy: 4 changes" in result.stdout


def test_cutting_out_shared_members_changes_no_edit(monkeypatch):
    shapes = (
        'void m#(int a) { f("}", $); }',
        "/** { */ int f# = $;",
        "int[] t# = {1, $};",
        "@A(x = {1}, y = {2}) void n#() { g($); }",
        "Runnable r# = new Runnable() { public void run() { h($); } };",
        "Runnable l# = () -> { k('{', $); };",
        "static { s#($); }",
        "static class C# { void a() { b(1); } void c() { d($); } }",
        "enum E# { X { void a() { b(1); } }, Y { void a() { b(2); } }; void a() {} void e() { f($); } }",
        "enum F# { X { void a() { b($); } }, Y; void a() {} }",
    )
    randomly = random.Random(0)
    task = comparing.Task([comparing.Touched(*(comparing.Version("A.java", at) for at in "01"))], ("A.java",))

    def version(members):
        chosen = (each.replace("$", randomly.choice("1112")) for each in members if randomly.random() < 0.9)
        return "\n".join(["import a.B;", "class A {", *chosen, "}"]).encode()

    for _ in range(150):
        members = [randomly.choice(shapes).replace("#", str(at)) for at in range(5)]
        contents = {"0": version(members), "1": version(members)}
        quick = comparing.Comparing("", "utf-8").edits([task], contents)
        with monkeypatch.context() as whole:
            whole.setattr(comparing, "differing", lambda old, new: (old.text, new.text))
            slow = comparing.Comparing("", "utf-8").edits([task], contents)
        changed = [{each.key for each in edits[0]} for edits in (quick, slow)]
        assert changed[0] == changed[1], contents
