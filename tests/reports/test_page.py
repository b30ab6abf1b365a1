import json
import re
import shutil
from pathlib import Path

import pytest

import cupping
from cupping.advice import Extraction

EXAMPLES = Path(__file__).parents[2] / "examples" / "library"
MANY = ", ".join(f"int p{number}" for number in range(9))
HOSTILE = "</script><img src=x onerror=document.title='ran'><!--<script>"


def rows_in(path):
    data = re.search(r'<script id="data"[^>]*>(.*?)</script>', Path(path).read_text("utf-8"))[1]
    table = json.loads(data)["rows"]
    return [dict(zip(table["columns"], row, strict=True)) for row in table["values"]]


def test_the_page_agrees_with_the_other_commands(cli, tmp_path):
    output = tmp_path / "new" / "report.html"
    assert cli("report", EXAMPLES, "-o", output).exit_code == 0
    rows = rows_in(output)
    methods = [(row["name"], row["line"], row["documented"]) for row in rows if row["kind"] == "method"]
    assert sorted(methods) == sorted((m.name, m.line, m.documented) for m in cupping.methods(EXAMPLES))
    messages = [finding["message"] for row in rows for finding in row["findings"]]
    assert (
        sorted(messages)
        == sorted(finding.message for finding in cupping.check(EXAMPLES, severity="minor"))
        != []
    )
    drafted = [row["summary"] for row in rows if row["kind"] == "method" and not row["documented"]]
    assert sorted(drafted) == sorted(row.summary for row in cupping.summarize(EXAMPLES))
    assert str(EXAMPLES.parent) not in output.read_text("utf-8")


def test_each_method_has_a_sentence_and_knows_if_it_is_public(write, cli):
    write(
        "A.java",
        """public class A {
        /** Counts {@code sheep}. Slowly. */ public int own() { return 1; }
        /** {@inheritDoc} */ @Override public String toString() { return ""; }
        protected void hook() { new Object() { public void local() {} }; }
        void inner() {}
        public interface B { void implied(); }
        static class C { public void hidden() {} }
        }""",
    )
    write("src/test/java/Helper.java", "public class Helper { public void helps() {} }")
    cli("report", "-o", "r.html")
    rows = {row["name"]: row for row in rows_in("r.html")}
    assert (rows["own"]["summary"], rows["own"]["confidence"]) == ("Counts sheep.", None)
    assert all(row["summary"] and "inheritDoc" not in row["summary"] for row in rows.values())
    assert {name for name, row in rows.items() if row["public"]} == {"own", "hook", "implied"}


def test_since_narrows_the_page_and_says_what_got_better(write, git, java, cli):
    write("A.java", java.type("A", java.wide("mended"), java.wide("old"), "void same() {}"))
    write("B.java", java.type("B", java.wide("elsewhere")))
    git("add", ".")
    git("commit", "-m", "first")
    git("tag", "a&b")
    assert "No Java file has changed" in cli("report", "--since", "HEAD", "-o", "r.html").stderr
    members = java.wide("mended", 2), java.wide("old"), "void same() { }", java.wide("fresh")
    write("A.java", java.type("A", *members))
    assert cli("report", "--since", "a&b", "-o", "r.html").exit_code == 0
    assert {row["name"]: len(row["findings"]) for row in rows_in("r.html")} == {"fresh": 1, "mended": 0}
    page = Path("r.html").read_text("utf-8")
    assert "Since a&amp;b: 1 finding new or worse, and 1 place better." in page
    assert "<li>A.mended in A.java:2: long-parameter-list is fixed (parameters from 8 to 2)</li>" in page


@pytest.mark.parametrize("output", ["A.java", "folder", "A.java/r.html"])
def test_a_bad_place_is_refused_and_nothing_is_lost(write, cli, output):
    source = write("A.java", "class A {}")
    Path("folder").mkdir()
    result = cli("report", "-o", output)
    assert (result.exit_code, source.read_text()) == (2, "class A {}")
    assert str(Path(output)) in result.stderr


def test_a_mistyped_path_leaves_the_last_page(write, cli):
    page = write("r.html", "yesterday")
    assert cli("report", "missing", "-o", page).exit_code == 2
    assert page.read_text() == "yesterday"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def show(browser):
    """`show(file)` opens a page, which must log no error and fetch nothing."""
    context = browser.new_context(viewport={"width": 1400, "height": 850})
    context.set_default_timeout(15_000)
    faults = []
    context.on("console", lambda message: faults.append(message.text))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))

    def show(file, address=""):
        page = context.new_page()
        page.goto(Path(file).absolute().as_uri() + address)
        return page

    yield show
    context.close()
    assert faults == []


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """More packages than the map has tiles, and more methods than the list draws at once."""
    root = tmp_path_factory.mktemp("shop")
    branches = "".join(f"if (p0 > {number}) {{\nif (p1 > 1) p2++;\n}}\n" for number in range(20))
    classes = {
        f"shop.{group}.p{number}": "".join(f"/** Does {n}. */ void m{n}() {{}}\n" for n in range(3))
        for group in ("web", "store")
        for number in range(30)
    }
    classes["shop.core"] = (
        f"/** Weighs parcels. */ void wide({MANY}) {{}}\nvoid worst({MANY}) {{\n{branches}}}\n"
    )
    for package, members in classes.items():
        (root / package).mkdir()
        (root / package / "A.java").write_text(f"package {package};\nclass A {{\n{members}}}\n")
    cupping.report(root, cache=False).write(root / "r.html")
    return root / "r.html"


def names(page):
    return page.locator("#list .name b").all_inner_texts()


def count(page):
    return page.inner_text("#count")


def test_the_worst_method_is_first_and_open(show, shop):
    page = show(shop)
    assert names(page)[:2] == ["worst", "wide"]
    assert "99% 181 of 182" in page.inner_text("#coverage")
    assert "complex-method · major" in page.inner_text("#detail")
    assert "Make one type of p0" in page.inner_text("#detail")
    assert page.inner_text("#detail [data-line='5']") == "if (p0 > 0) {"


def test_filters_combine_and_are_kept_in_the_address(show, shop):
    page = show(shop)
    page.fill("#search", "PARCELS core a.wide")
    assert names(page) == ["wide"]
    page.fill("#search", "")
    page.click("#smells [value=long-parameter-list]")
    assert names(page) == ["worst", "wide"]
    page.select_option("#order", "place")
    assert names(page) == ["wide", "worst"]
    page.select_option("#docs", "no")
    page.wait_for_url(re.compile("docs=no"))
    assert names(show(shop, page.url[page.url.index("#") :])) == names(page) == ["worst"]
    page.click("#smells [value=major]")
    assert count(page) == "0 methods"
    page.click("#clear")
    assert count(page) == "182 methods"


def test_the_map_fills_its_area_by_size_and_leads_to_a_package(show, shop):
    page = show(shop)
    whole = page.locator("#map").bounding_box()
    tiles = {
        int(re.search(r"(\d+) lines", tile.get_attribute("title"))[1]): tile.bounding_box()
        for tile in page.locator("#map button").all()[:3]
    }
    lines = int(re.search(r"(\d+) lines", page.inner_text("#total-methods"))[1])
    for size, box in tiles.items():
        share = box["width"] * box["height"] / (whole["width"] * whole["height"])
        assert share == pytest.approx(size / lines, rel=0.02)
    page.click("#map [title*='.*:']")
    assert (count(page), page.locator("#map button").count()) == ("90 methods", 30)
    page.click("#map [title*='.p1:']")
    assert count(page) == "3 methods"
    page.click("#trail button")
    assert count(page) == "182 methods"


def test_the_keyboard_reaches_everything(show, shop):
    page = show(shop)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("/", "w", "Enter", "ArrowDown")
    assert page.inner_text("#detail h2 b") == "wide"
    press("/", "Backspace", "Enter", "End", "ArrowUp")
    assert page.get_attribute("#list [aria-selected=true]", "aria-posinset") == "181"
    press("Home", "Enter")
    assert (page.get_attribute(":focus", "id"), page.inner_text("#detail h2 b")) == ("detail", "worst")
    press("Escape")
    while not page.locator("#map :focus").count():
        press("Shift+Tab")
    press("ArrowRight", "Enter")
    assert "shop.core" in page.get_attribute(":focus", "title")
    assert count(page) == "2 methods"


def test_scrolling_reaches_the_last_method(show, shop):
    page = show(shop)
    page.hover("#list")
    # A turn of the wheel is lost if it comes before the rows of the last turn are laid out.
    for _ in range(150):
        page.mouse.wheel(0, 10_000)
        page.wait_for_timeout(100)
        if page.locator("#row-180").count():
            break
    assert len(names(page)) == 182


def test_light_and_dark(show, shop):
    page = show(shop)

    def is_dark():
        return page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))") < 128

    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.click("#theme")
    assert not is_dark()


def test_text_from_the_code_base_stays_text(show, write, cli):
    code = f'String f(@A("{HOSTILE}") int a) {{ return "{HOSTILE} 😀 \u202e"; }}'
    write(
        "a&amp;'b/A.java",
        f"class A {{\r\n/** Gives {{@code {HOSTILE}}}. */\r\n{code}\r\n}}",
    )
    write("a&amp;'b/Broken.java", "class {")
    assert cli("report", "-o", "r.html", "--title", HOSTILE).exit_code == 2
    page = show("r.html")
    assert page.inner_text("[data-line='3']") == code.replace("\u202e", "\\u202e")
    assert page.inner_text(".summary") == f"Gives {HOSTILE}."
    assert page.inner_text("h1") == HOSTILE
    assert "a&amp;'b/A.java:3" in page.inner_text("#detail")
    assert "Broken.java:1" in page.text_content("#failures")
    assert page.locator("img").count() == 0


def test_a_methods_facts_are_listed(show, write, cli):
    write("A.java", 'class A { void f() { if (g()) throw new IllegalStateException("No <b>room</b>"); } }')
    cli("report", "-o", "page.html")
    facts = show(Path("page.html")).locator(".facts li").all_inner_texts()
    assert facts == ['May throw IllegalStateException, with the message "No <b>room</b>".']


def test_advice_marks_its_lines(show, tmp_path):
    report = cupping.report(EXAMPLES)
    subject = next(s for file in report for s in file.subjects if s.name == "createLetter")
    ranges = [range(each.line, each.end_line + 1) for each in subject.advice if isinstance(each, Extraction)]
    report.write(tmp_path / "r.html")
    page = show(tmp_path / "r.html", "#search=createLetter")
    page.click(".advice button")
    marked = [int(line.get_attribute("data-line")) for line in page.locator(".advised").all()]
    assert marked == sorted({line for lines in ranges for line in lines}) != []


def test_a_long_comment_and_a_long_body_unfold(show, write, cli):
    write("A.java", "class A {\n/**\n" + " * Words.\n" * 9 + " */\nvoid f() {\n" + "// more\n" * 600 + "}\n}")
    cli("report", "-o", "r.html")
    page = show("r.html")
    assert page.inner_text("pre > :first-child") == "void f() {"
    page.click(".source button")
    assert (page.inner_text("[data-line='2']"), page.inner_text("[data-line='614']")) == ("/**", "}")


def test_a_page_without_source_or_without_files(show, write, cli):
    assert cli("report", "-o", "empty.html").exit_code == 0
    assert count(show("empty.html")) == "0 methods"
    write("A.java", "class A { void f() {} }")
    cli("report", "-o", "r.html", "--no-source")
    page = show("r.html")
    assert (names(page), page.text_content("#sources"), page.locator(".source").count()) == (["f"], "", 0)
