import codecs
import errno
import json
import os
import random
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

import cupping

EXAMPLES = Path(__file__).parents[2] / "examples"
PLAIN = "class A {\n  // 表示\n\n  int f() { return 1; }\n  int g(int n) { return n; }\n}"


def everything_in(paths=".", **options):
    return cupping.doc(paths, min_confidence=0, include="all", **options)


def without_drafts(text):
    return re.sub(r"(?s) */\*\*.*?\*/(?:\r\n|\r|\n)", "", text)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "saved_as", "named"),
    [
        (b"", "utf-8", "utf-8"),
        (codecs.BOM_UTF8, "utf-8", "utf-8"),
        (codecs.BOM_UTF8, "utf-8", "utf-8-sig"),
        (b"", "utf-8", "utf-8-sig"),
        (b"", "shift_jis", "shift_jis"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "utf-16"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "utf-16"),
    ],
)
def test_the_diff_and_the_write_agree_and_keep_the_files_form(git, write, line_end, mark, saved_as, named):
    text = PLAIN.replace("\n", line_end)
    path = write("A.java", mark + text.encode(saved_as))
    drafts = everything_in(encoding=named)
    write("drafts.diff", drafts.diff())
    drafts.write()
    written = path.read_bytes()
    result = written.removeprefix(mark).decode(saved_as)
    assert written.startswith(mark)
    assert (without_drafts(result), result.count("/**")) == (text, 2)
    assert set(re.findall(r"\r\n|\r|\n", result)) == {line_end}
    write(path, mark + text.encode(saved_as))
    git("apply", "drafts.diff")
    assert path.read_bytes() == written


def test_bytes_that_do_not_round_trip_are_kept(write):
    old = b"class A { // \x87\x90\n  int f() { return 1; }\n}"  # cp932 would write this sign as 81 e0.
    path = write("A.java", old)
    everything_in(encoding="cp932").write()
    assert path.read_bytes().startswith(b"class A { // \x87\x90\n  /**\n")


def test_a_comment_on_the_first_line_follows_the_mark(write):
    path = write("A.java", "\ufeffvoid main() { go(); }")
    everything_in().write()
    assert path.read_bytes().startswith(codecs.BOM_UTF8 + b"/**\n")


@pytest.mark.parametrize("name", ["my code/é.java", *(['a"\\\t.java'] if os.name != "nt" else [])])
def test_git_applies_the_diff_from_the_current_folder(cli, git, write, everything, monkeypatch, name):
    path = write(f"module/{name}", PLAIN).absolute()
    monkeypatch.chdir("module")
    result = cli("doc", path.parent, *everything)
    assert (result.exit_code, path.read_bytes()) == (1, PLAIN.encode())
    subprocess.run(["git", "apply"], input=result.stdout_bytes, check=True)
    again = cli("doc", *everything)
    assert (again.exit_code, again.stdout, path.read_bytes().count(b"/**")) == (0, "", 2)


@pytest.mark.parametrize("seed", range(3))
def test_drafts_do_not_change_later_drafts(write, seed):
    """Whichever are written, the rest come out as before, to the last digit of their confidence."""
    shutil.copytree(EXAMPLES, "project")
    write(
        "project/Notes.java",
        "/// Notes.\nclass Notes {\n"
        + "".join(f"  int getPage{n}(int from) {{ return {n}; }}\n" for n in range(6))
        + "}",
    )
    chance = random.Random(seed)

    def essence(drafts):
        return [(each.path, each.name, each.summary, each.confidence, each.comment) for each in drafts]

    drafts = everything_in()
    assert len(drafts) > 20
    while drafts:
        chosen = chance.sample(list(drafts), max(len(drafts) // 2, min(len(drafts), 8)))
        left = [draft for draft in drafts if draft not in chosen]
        drafts.write(chosen)
        drafts = everything_in()
        assert essence(drafts) == essence(left)


def test_alone_cached_and_in_parallel_are_the_same():
    together = list(everything_in(EXAMPLES, cache=False))
    assert [draft for path in sorted(EXAMPLES.rglob("*.java")) for draft in everything_in(path)] == together
    assert list(everything_in(EXAMPLES)) == together


def test_write_and_json(cli, write, everything):
    path = write("A.java", PLAIN)
    write("B.java", "class B {")
    result = cli("doc", "--write", "--format", "json", *everything)
    rows = json.loads(result.stdout)
    assert [(row["path"], row["line"], row["name"]) for row in rows] == [
        ("A.java", 4, "f"),
        ("A.java", 5, "g"),
    ]
    assert all(row["comment"] in path.read_text("utf-8") for row in rows)
    assert (result.exit_code, "Wrote 2 comments to 1 file." in result.stderr) == (2, True)


def test_since(cli, git, write, everything):
    write("A.java", PLAIN)
    git("add", ".")
    git("commit", "-m", "first")
    write("A.java", PLAIN.replace("return n", "return -n"))
    assert [draft.name for draft in everything_in(since="HEAD")] == ["g"]
    assert cli("doc", "--write", "--since", "HEAD", *everything).exit_code == 0
    assert everything_in(since="HEAD") == []


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_links_and_permissions_are_kept(write):
    real = write("real/A.java", PLAIN)
    real.chmod(0o750)
    Path("Link.java").symlink_to(real)
    drafts = everything_in("Link.java")
    assert drafts.diff().startswith(b"--- a/real/A.java\n")
    drafts.write()
    assert (Path("Link.java").is_symlink(), real.stat().st_mode & 0o777) == (True, 0o750)
    assert b"/**" in real.read_bytes()


@pytest.mark.parametrize("while_writing", [False, True])
def test_a_file_that_changed_meanwhile_is_left(write, monkeypatch, while_writing):
    path = write("A.java", PLAIN)
    drafts = everything_in()
    assert len(drafts) == 2
    if while_writing:
        monkeypatch.setattr(os, "fsync", lambda _: write(path, "class A {}"))
    else:
        write(path, "class A {}")
    with pytest.raises(cupping.CuppingError, match="changed since it was read"):
        drafts.write()
    assert (path.read_text(), list(Path().iterdir())) == ("class A {}", [path])


@pytest.mark.parametrize(
    ("fault", "status"), [(OSError(errno.ENOSPC, "No space left"), 2), (KeyboardInterrupt(), 130)]
)
def test_a_full_disk_or_an_interrupt_leaves_the_old_file(cli, write, everything, monkeypatch, fault, status):
    def fail(_):
        raise fault

    path = write("A.java", PLAIN)
    monkeypatch.setattr(os, "fsync", fail)
    assert cli("doc", "--write", *everything).exit_code == status
    assert (path.read_bytes(), list(Path().iterdir())) == (PLAIN.encode(), [path])


@pytest.mark.parametrize(
    "comment",
    [
        "/** a */ int x; /** b */\n",
        "/** \\u002a/ int x; /** b */\n",
        "/** open\n",
        "// plain\n",
        "/** \\user */\n",
    ],
)
def test_a_comment_that_is_more_or_less_than_one_is_refused(write, comment):
    path = write("A.java", PLAIN)
    drafts = everything_in()
    with pytest.raises(cupping.CuppingError, match="is left as it is"):
        drafts.write([replace(drafts[0], comment=comment)])
    assert path.read_bytes() == PLAIN.encode()
