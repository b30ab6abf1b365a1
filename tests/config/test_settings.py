import json

import pytest

WIDE, TALL = ("wide", "long-parameter-list"), ("tall", "long-method")
SETTINGS = """\
format-version = 1
exclude = ["generated/"]

[limits]
long-method = 50

[[overrides]]
paths = ["src/test/"]
ignore = ["long-method"]

[[overrides]]
paths = ["*Dao.java"]
limits = { long-parameter-list = 8, long-method = 82 }
"""


@pytest.fixture
def code(write, java):
    return lambda *names: [write(name, java.type("A", java.wide(), java.long())) for name in names]


@pytest.mark.parametrize("saved", [SETTINGS, "\ufeff" + SETTINGS.replace("\n", "\r\n")])
def test_each_path_gets_its_settings_alone_or_in_its_folder(write, code, found, monkeypatch, saved):
    write("cupping.toml", saved)
    expected = {
        "src/generated/A.java": [],
        "src/main/A.java": [WIDE, TALL],
        "src/main/ADao.java": [],
        "src/test/A.java": [WIDE],
    }
    code(*expected)
    assert {path: found(path) for path in expected} == expected
    assert found() == [WIDE, TALL, WIDE]
    monkeypatch.chdir("src/test")
    assert found("A.java") == [WIDE]


def test_only_the_nearest_file_counts(write, code, found):
    write("cupping.toml", 'select = ["long-method"]')
    write("b/cupping.toml", 'ignore = ["long-method"]')
    code("a/A.java", "b/deep/A.java")
    assert found() == [TALL, WIDE]


def test_select_replaces_the_projects_choice_but_not_a_paths(write, code, found):
    write("cupping.toml", 'ignore = ["long-method"]\n' + SETTINGS)
    code("src/main/A.java", "src/test/A.java")
    assert found("--select", "long-method") == [TALL]


@pytest.mark.parametrize("pattern", ["./src/old", "src\\old\\", "src/old/**", "old", "/src/old/*.java"])
def test_patterns_as_people_type_them(write, code, found, pattern):
    write("cupping.toml", f"exclude = ['{pattern}']")
    code("src/old/A.java", "src/older/A.java")
    assert found() == [WIDE, TALL]


@pytest.mark.parametrize(
    ("patterns", "kept"),
    [
        (["gen/", "!gen/deep/Keep.java"], True),
        (["gen/**", "!Keep.java"], True),
        (["gen/", "!gen/deep/"], True),
        (["*.java", "!gen/"], False),
        (["!Keep.java", "gen/"], False),
    ],
)
def test_a_pattern_takes_back_an_earlier_one(write, code, found, patterns, kept):
    write("cupping.toml", f"exclude = {patterns}")
    code("gen/deep/Keep.java", "gen/Drop.java")
    assert found() == ([WIDE, TALL] if kept else [])


@pytest.mark.parametrize(("java", "documented"), [("22", False), ('"1.8"', False), ("23", True)])
def test_encoding_and_java_version(write, cli, java, documented):
    write("cupping.toml", f'encoding = "windows-1252"\njava = {java}')
    write("A.java", "class A {\n/// Doc.\nvoid é() {}\n}".encode("cp1252"))
    (row,) = json.loads(cli("methods", "--format", "json").stdout)
    assert (row["name"], row["documented"]) == ("é", documented)
    assert cli("methods", "--encoding", "utf-8").exit_code == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exlude = []", "unknown key `exlude`; the nearest is `exclude`"),
        ("[limits]\nlong_method = 3", "the nearest is `long-method`"),
        ("[[overrides]]\npath = ['a']", "the nearest is `paths`"),
        ("[[overrides]]\njava = 8", "needs `paths`"),
        ("[overrides]\npaths = ['a']", "double brackets"),
        ("long-method = 40", "belongs in the table `limits`"),
        ("[limits]\njava = 17", "move it above"),
        ("[limits]\nlong-method = true", "whole number"),
        ("limits = 4", "must be a table"),
        ("select = [1]", "list of strings"),
        ("encoding = 'klingon'", "unknown encoding"),
        ("java = 'latest'", "release number"),
        ("format-version = 2\nnovelty = 1", "upgrade cupping"),
        ("exclude = ['!']", "pattern"),
        ("\nselect = oops", "line 2"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("java = 17".encode("utf-16"), "not valid UTF-8"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_fault_is_named(write, code, cli, text, message):
    write("cupping.toml", text)
    code("A.java")
    result = cli("check")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "cupping.toml: " in result.stderr
    assert message in result.stderr
