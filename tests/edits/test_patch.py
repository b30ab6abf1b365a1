import random
from pathlib import Path

import pytest

from cupping import CuppingError
from cupping.edits import Edit, Patch
from cupping.errors import SourceError
from cupping.java.text import Position

CODE = "class A {\n  // 日本語\n  int 数 = 1;\n  int b = 2;\n}\n"
RENAME = Edit(Position(3, 7), Position(3, 8), "count")


def accept(before, after):
    pass


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "shift_jis", "gb18030"])
def test_a_span_is_replaced_in_the_files_own_encoding_and_line_ends(encoding, line_end):
    edits = [Edit(Position(3, 11), Position(4, 12), "3;\n\n  int 語 = 4"), RENAME]
    expected = "class A {\n  // 日本語\n  int count = 3;\n\n  int 語 = 4;\n}\n"
    patch = Patch(CODE.replace("\n", line_end).encode(encoding), encoding, 25, edits, accept)
    assert patch.result == expected.replace("\n", line_end).encode(encoding)


def test_an_edit_that_would_garble_a_shifting_encoding_is_refused():
    within_japanese = Edit(Position(2, 7), Position(2, 8), "x")
    with pytest.raises(SourceError, match="garble"):
        Patch(CODE.encode("iso-2022-jp"), "iso-2022-jp", 25, [within_japanese], accept)


def test_git_applies_the_diff_of_any_edits(write, git):
    chance = random.Random(3)
    expected, diffs = {}, []
    for number in range(150):
        # Any run of semicolons and white space is valid Java.
        text = "".join(chance.choices([";", " ", "\n", "\n"], k=chance.choice([0, 1, 6, 80])))
        cuts = sorted(chance.choices(range(len(text) + 1), k=2 * chance.randint(1, 4)))
        places = [Position(text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)) for at in cuts]
        edits, result = [], text
        for at in reversed(range(0, len(cuts), 2)):
            new = "".join(chance.choices(";\t\n", k=chance.randrange(4)))
            edits.insert(0, Edit(places[at], places[at + 1], new))
            result = result[: cuts[at]] + new + result[cuts[at + 1] :]
        path = write(f"A{number}.java", text)
        patch = Patch(text.encode(), "utf-8", 25, edits, accept)
        assert patch.result == result.encode()
        expected[path] = patch.result
        diffs.append(patch.diff(path.name))
    git("apply", write("all.diff", b"".join(diffs)))
    assert {path: path.read_bytes() for path in expected} == expected


def test_the_verifier_sees_both_versions_and_can_refuse():
    def same_fields(before, after):
        old, new = ([field.name for field in source.types[0].fields] for source in (before, after))
        if old != new:
            raise SourceError(f"{old} became {new}")

    with pytest.raises(SourceError, match=r"'数', 'b'. became .'count', 'b'"):
        Patch(CODE.encode(), "utf-8", 25, [RENAME], same_fields)


def test_broken_java_and_overlapping_edits_are_refused():
    with pytest.raises(SourceError, match="valid Java"):
        Patch(CODE.encode(), "utf-8", 25, [RENAME._replace(text="{")], accept)
    with pytest.raises(ValueError, match="overlaps"):
        Patch(CODE.encode(), "utf-8", 25, [RENAME, RENAME], accept)


def test_a_file_that_has_changed_meanwhile_is_not_written(write):
    patch = Patch(CODE.encode(), "utf-8", 25, [RENAME], accept)
    patch.write(write("A.java", CODE))
    assert Path("A.java").read_bytes() == patch.result
    with pytest.raises(CuppingError, match="has changed"):
        patch.write(write("A.java", "class B {}"))
    assert Path("A.java").read_bytes() == b"class B {}"
