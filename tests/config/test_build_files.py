import json

import pytest

from cupping.config.settings import Configuration

COMPILER = "<plugins><plugin><artifactId>maven-compiler-plugin</artifactId>{}</plugin></plugins>"
RELEASE_11 = COMPILER.format("<configuration><release>11</release></configuration>")
LATIN = "<project.build.sourceEncoding>ISO-8859-1</project.build.sourceEncoding>"


def pom(properties="", more=""):
    namespace = 'xmlns="http://maven.apache.org/POM/4.0.0"'
    return (
        f'<?xml version="1.0"?>\n<project {namespace}>{more}<properties>{properties}</properties></project>'
    )


def declared(path="src/main/java/A.java"):
    settings = Configuration().settings(path)
    return settings.java, settings.encoding.lower()


@pytest.mark.parametrize(
    ("text", "java"),
    [
        (pom("<maven.compiler.source> 1.8 </maven.compiler.source>"), 8),
        (pom("<maven.compiler.source>25</maven.compiler.source>", f"<build>{RELEASE_11}</build>"), 11),
        (pom("", f"<build><pluginManagement>{RELEASE_11}</pluginManagement></build>"), 11),
        (pom("<a>${b}</a><b>23</b><maven.compiler.release>${a}</maven.compiler.release>"), 23),
        (pom("<java.version>21</java.version>"), 21),
        ("\ufeff\r\n" + pom("<java.version>21</java.version>", "<name>J&oslash;rn</name>"), 21),
        (pom("<maven.compiler.release>${far}</maven.compiler.release><java.version>25</java.version>"), None),
        (pom("<a>${a}${a}</a><maven.compiler.release>${a}</maven.compiler.release>"), None),
        (pom("<!-- <java.version>21</java.version> -->"), None),
        (pom("", f"<profiles><profile><build>{RELEASE_11}</build></profile></profiles>"), None),
        ("<project><properties>", None),
    ],
)
def test_a_poms_java(write, text, java):
    write("pom.xml", text)
    assert declared() == (java, "utf-8")


@pytest.mark.parametrize(
    ("parent", "expected"),
    [
        ("<artifactId>top</artifactId>", (17, "iso-8859-1")),
        ("<artifactId>top</artifactId><relativePath>../pom.xml</relativePath>", (17, "iso-8859-1")),
        ("<artifactId>top</artifactId><relativePath/>", (None, "utf-8")),
        ("<artifactId>other</artifactId>", (None, "utf-8")),
    ],
)
def test_a_module_inherits_from_its_parent(write, parent, expected):
    top = f"{LATIN}<jdk>8</jdk><maven.compiler.release>${{jdk}}</maven.compiler.release>"
    write("pom.xml", pom(top, "<artifactId>top</artifactId>"))
    write("m/pom.xml", pom("<jdk>17</jdk>", f"<parent>{parent}</parent>"))
    assert declared("m/A.java") == expected


@pytest.mark.parametrize(
    ("script", "java", "encoding"),
    [
        ("sourceCompatibility = '1.8'\r\ncompileJava.options.encoding = 'Cp1252'\r\n", 8, "cp1252"),
        ("sourceCompatibility = targetCompatibility = JavaVersion.VERSION_1_8", 8, "utf-8"),
        ('compileOptions {\n sourceCompatibility JavaVersion.VERSION_11\n encoding "GBK"\n}', 11, "gbk"),
        ("java { toolchain { languageVersion.set(JavaLanguageVersion.of(25)) } }", 25, "utf-8"),
        ("languageVersion = JavaLanguageVersion.of(25)\noptions.release = 17 // For now.", 17, "utf-8"),
        ("languageVersion = JavaLanguageVersion.of(25)\noptions.release.set(oldest)", None, "utf-8"),
        ("sourceCompatibility = 25\nproject(':old') { sourceCompatibility = 8 }", 8, "utf-8"),
        ("[compileJava, compileTestJava]*.options*.encoding = 'windows-31j'", None, "cp932"),
        ("// sourceCompatibility = 25\ngroovyOptions.encoding = 'GBK'", None, "utf-8"),
        ("a.options.encoding = 'GBK'\nb.options.encoding = 'Big5'", None, "utf-8"),
        ("options.encoding = 'US-ASCII'", None, "utf-8"),
        ("options.encoding = 'klingon'", None, "utf-8"),
    ],
)
@pytest.mark.parametrize("name", ["build.gradle", "build.gradle.kts"])
def test_a_gradle_script(write, name, script, java, encoding):
    write(name, script)
    assert declared() == (java, encoding)


def test_a_subproject_takes_only_what_its_own_build_shares(write):
    write("build.gradle", "sourceCompatibility = 25\nsubprojects { a { options.encoding = 'GBK' } }")
    for folder in ("m", "other"):
        write(f"{folder}/build.gradle", "")
    write("other/settings.gradle", "rootProject.name = 'other'")
    assert (declared("m/A.java"), declared("other/A.java")) == ((None, "gbk"), (None, "utf-8"))


def test_settings_win_key_by_key(write):
    write("m/pom.xml", pom(f"{LATIN}<java.version>21</java.version>"))
    write("cupping.toml", "java = 8")
    assert declared("m/A.java") == (8, "iso-8859-1")
    assert Configuration("cp850").settings("m/A.java").encoding == "cp850"


def test_the_cache_notices_a_changed_build_file(write, cli):
    write("A.java", "class A {\n/// Doc.\nvoid é() {}\n}")
    seen = []
    for properties in ("", "<java.version>17</java.version>", LATIN.replace("ISO-8859-1", "GBK")):
        write("pom.xml", pom(properties))
        (row,) = json.loads(cli("methods", "--format", "json").stdout)
        seen.append((row["name"], row["documented"]))
    assert seen == [("é", True), ("é", False), ("é".encode().decode("gbk"), True)]
