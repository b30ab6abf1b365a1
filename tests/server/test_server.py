import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from lsprotocol import types as lsp

import cupping

EXAMPLES = Path(__file__).parents[2] / "examples"
SMELL = "long-parameter-list"
MANY = ", ".join(f"int p{number}" for number in range(9))
SUPPRESS = f"Suppress {SMELL} for wide"
CART = """\
package shop;

public class Cart {
    private int total;

    public int addItem(String name, int price) {
        total += price;
        return total;
    }
}
"""


def wide(before=""):
    return f"class A {{\n    {before}void wide({MANY}) {{\n        run();\n    }}\n}}\n"


def test_findings_follow_the_unsaved_text(editor, write):
    uri = editor.open(write("my façade/A.java", "class A {}"), wide())
    [found] = editor.diagnostics(uri)
    assert (found.code, found.source, editor.text_in(uri, found.range)) == (SMELL, "cupping", "wide")
    editor.type(uri, wide().replace(MANY, ""))
    assert editor.smells(uri) == []
    editor.type(uri, wide())
    assert editor.smells(uri) == [SMELL]
    editor.close(uri)
    editor.wait(lambda: not editor.published[uri].diagnostics)


def test_findings_are_those_of_check(editor):
    expected = [
        (each.path.name, each.line, each.message) for each in cupping.check(EXAMPLES, severity="minor")
    ]
    shown = [
        (path.name, found.range.start.line + 1, found.message)
        for path in sorted(EXAMPLES.rglob("*.java"))
        for found in editor.diagnostics(editor.open(path, path.read_text("utf-8")))
    ]
    assert shown == expected != []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_positions_after_any_character(start, editor, tmp_path, encoding):
    editor = editor if encoding == "utf-16" else start(encoding=encoding)
    random_ = random.Random(1)
    uri = editor.open(tmp_path / "A.java", "")
    for _ in range(12):
        noise = "".join(
            random_.choices(["é", "日本", "😀", "\f", "\u2028", "\x85", "\t", "\\u00e9", "\r", "\r\n"], k=6)
        )
        name = random_.choice(["größe", "𠮷y", "a\\u0062c"])
        bom = random_.choice(["", "\ufeff"])
        editor.type(uri, f"{bom}class A {{ /* {noise} */ void first() {{}} void {name}({MANY}) {{}} }}")
        [found] = editor.diagnostics(uri)
        assert editor.text_in(uri, found.range) == name
        assert SMELL in editor.hover(uri, name)
        assert SMELL not in editor.hover(uri, "first")
        [action] = editor.actions(uri, name, only=["quickfix"]).values()
        editor.apply(action)
        assert f'{{}} @SuppressWarnings("cupping:{SMELL}") void {name}(' in editor.texts[uri]


@pytest.mark.parametrize("typed", ["run(", "if (a) {", 'String s = "open', "int x =", "list.", "/* open"])
def test_half_typed_text_keeps_its_findings(editor, tmp_path, typed):
    text = wide().replace("}\n}", f"}}\n    void typing() {{\n        {typed}\n    }}\n}}")
    uri = editor.open(tmp_path / "A.java", text)
    assert editor.smells(uri) == [SMELL]
    assert "confidence" in editor.hover(uri, "wide")
    assert set(editor.actions(uri, "wide")) == {SUPPRESS, "Add Javadoc to wide"}


def test_every_request_is_answered_while_a_file_is_typed(editor, tmp_path):
    whole = CART.replace("public int", '@SuppressWarnings({"a"}) public int').replace("String name", MANY)
    uri = editor.open(tmp_path / "Cart.java", "")
    for end in range(1, len(whole), 5):
        editor.type(uri, whole[:end])
        assert set(editor.smells(uri)) <= {SMELL, "dead-code"}
        word = "addItem" if "addItem" in whole[:end] else "p"
        editor.hover(uri, word)
        editor.actions(uri, word)
    editor.type(uri, whole)
    assert editor.smells(uri) == [SMELL]


def hover_for(row):
    return f"{row.summary}\n\n*cupping, confidence {row.confidence:.2f}*\n\n- Modifies the field `total`."


def test_hover_gives_the_summary_of_summarize(editor, write):
    path = write("shop/Cart.java", CART)
    [row] = cupping.summarize(path)
    uri = editor.open(path, CART)
    assert editor.hover(uri, "addItem") == hover_for(row)
    assert editor.hover(uri, "total +=") is None
    assert editor.hover(uri, "Cart") is None


def test_hover_gives_ranges_to_extract_only_from_a_whole_method(editor):
    [path] = EXAMPLES.rglob("Reminders.java")
    text = path.read_text("utf-8")
    uri = editor.open(path, text)
    assert "- Extract lines" in editor.hover(uri, "createLetter")
    last = next(row.end_line for row in cupping.methods(path) if row.name == "createLetter")
    editor.type(uri, "\n".join(text.split("\n")[: last - 1]))
    shown = editor.hover(uri, "createLetter")
    assert "long-method" in shown and "Extract" not in shown


def test_hover_gives_the_facts_of_unsaved_text(editor, tmp_path):
    text = "class A {\nvoid show(int n) { if (n < 0) throw new IllegalStateException(); }\n}"
    shown = editor.hover(editor.open(tmp_path / "A.java", text), "show")
    assert shown.endswith("\n\n- Throws `IllegalStateException` if `n` is negative.")


def test_hover_keeps_a_comment_as_text(editor, tmp_path):
    comment = "/** Shows ![a](b) &lt;img src=c&gt; and $(d). */"
    uri = editor.open(tmp_path / "A.java", f"class A {{\n{comment}\nvoid show() {{}}\n}}")
    assert editor.hover(uri, "show") == r"Shows !\[a\](b) \<img src=c\> and \$(d)."


def test_hover_notices_a_neighbour_that_comes_changes_and_goes(editor, write):
    path = write("shop/Cart.java", CART)
    uri = editor.open(path, CART)
    alone = editor.hover(uri, "addItem")
    seen = {alone}
    for sentence in ("Adds an item to the running total.", "Puts a priced item on the order."):
        twin = CART.replace("Cart", "Order").replace(
            "    public int", f"    /** {sentence} */\n    public int"
        )
        neighbour = write("shop/Order.java", twin)
        [row] = cupping.summarize(path)
        seen.add(shown := editor.hover(uri, "addItem"))
        assert shown == hover_for(row)
    neighbour.unlink()
    assert editor.hover(uri, "addItem") == alone
    assert len(seen) == 3


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_javadoc_action_writes_what_doc_would(editor, write, cli, newline):
    text = CART.replace("\n", newline)
    uri = editor.open(path := write("shop/Cart.java", text), text)
    editor.apply(editor.actions(uri, "total +=")["Add Javadoc to addItem"])
    cli("doc", "--write", "--include", "all", "--min-confidence", "0", path)
    assert editor.texts[uri] == path.read_bytes().decode() != text
    assert editor.actions(uri, "addItem") == {}


def test_the_javadoc_command_finds_its_method_in_the_latest_text(editor, tmp_path):
    uri = editor.open(tmp_path / "Cart.java", CART)
    editor.type(uri, f"// moved\n\n{CART}")
    editor.execute("cupping.addJavadoc", uri, "shop.Cart.addItem(String,int)")
    assert "     */\n    public int addItem" in editor.texts[uri]


def test_an_edit_to_text_that_has_changed_is_refused(editor, tmp_path):
    uri = editor.open(tmp_path / "A.java", wide())
    action = editor.actions(uri, "wide")[SUPPRESS]
    editor.type(uri, moved := f"// moved\n{wide()}")
    editor.apply(action)
    assert editor.texts[uri] == moved
    editor.type(uri, moved)  # The same text, under a new version.
    editor.apply(editor.actions(uri, "wide")[SUPPRESS])
    assert editor.smells(uri) == []


def test_the_javadoc_command_tries_again_if_a_keystroke_overtakes_its_edit(editor, tmp_path, monkeypatch):
    uri = editor.open(tmp_path / "Cart.java", CART)
    monkeypatch.setattr(
        editor, "before_edit", lambda: editor.texts[uri] == CART and editor.type(uri, f"// moved\n\n{CART}")
    )
    editor.execute("cupping.addJavadoc", uri, "shop.Cart.addItem(String,int)")
    assert editor.texts[uri].startswith("// moved") and "*/\n    public int addItem" in editor.texts[uri]


def test_an_editor_that_takes_no_edit_from_the_server_gets_it_with_the_action(start, tmp_path):
    editor = start(lacks=("applyEdit", "versions"))
    actions = editor.actions(editor.open(tmp_path / "A.java", wide()), "wide").values()
    assert [(bool(each.edit.changes), each.edit.document_changes) for each in actions] == [(True, None)] * 2


def test_an_editor_that_takes_only_commands(start, tmp_path):
    editor = start(lacks=("literals", "versions"))
    uri = editor.open(tmp_path / "A.java", wide())
    actions = editor.actions(uri, "wide")
    assert editor.offered.code_action_provider is True
    assert [type(each) for each in actions.values()] == [lsp.Command] * 2
    editor.apply(actions["Add Javadoc to wide"])
    editor.apply(actions[SUPPRESS])
    assert ("/**" in editor.texts[uri], editor.smells(uri), len(editor.messages)) == (True, [SMELL], 1)
    editor.apply(editor.actions(uri, "wide(")[SUPPRESS])
    assert editor.smells(uri) == []


def test_no_light_bulb_inside_a_body(editor, tmp_path):
    uri = editor.open(tmp_path / "A.java", wide())
    automatic = lsp.CodeActionTriggerKind.Automatic
    assert editor.actions(uri, "run", trigger_kind=automatic) == {}
    assert SUPPRESS in editor.actions(uri, "    void", trigger_kind=automatic)
    assert list(editor.actions(uri, "wide", only=["refactor"])) == ["Add Javadoc to wide"]


SUPPRESSED = {
    "": "@SuppressWarnings(%s)\n    ",
    "/** Doc. */\n    @Deprecated ": "/** Doc. */\n    @SuppressWarnings(%s)\n    @Deprecated ",
    '@SuppressWarnings("a)") ': '@SuppressWarnings({"a)", %s}) ',
    '@SuppressWarnings(value = ("a") /* c */) ': '@SuppressWarnings(value = {("a"), %s} /* c */) ',
    '@java.lang.SuppressWarnings({"a", "b",}) ': '@java.lang.SuppressWarnings({%s, "a", "b",}) ',
    "@SuppressWarnings({}) ": "@SuppressWarnings({%s}) ",
    'final /* @SuppressWarnings("a") */ ': '@SuppressWarnings(%s)\n    final /* @SuppressWarnings("a") */ ',
}


@pytest.mark.parametrize("before", SUPPRESSED)
def test_the_suppression_action_silences_the_finding(editor, tmp_path, before):
    uri = editor.open(tmp_path / "A.java", wide(before))
    editor.apply(editor.actions(uri, "wide")[SUPPRESS])
    assert editor.texts[uri] == wide(SUPPRESSED[before] % f'"cupping:{SMELL}"')
    assert editor.smells(uri) == []


def test_settings_apply_as_soon_as_they_are_saved(editor, write):
    uri = editor.open(write("A.java", ""), wide())
    assert editor.smells(uri) == [SMELL]
    write("cupping.toml", "limits = [")
    editor.wait(lambda: editor.smells(uri) == [None])
    assert "cupping.toml" in editor.diagnostics(uri)[0].message
    write("cupping.toml", 'exclude = ["A.java"]')
    editor.wait(lambda: editor.smells(uri) == [])
    assert editor.hover(uri, "wide") is None


def test_only_the_users_own_java_is_checked(editor, tmp_path):
    others = editor.open(tmp_path / "a.txt", wide(), "text"), editor.open("jdt://contents/A.java", wide())
    assert editor.smells(editor.open("untitled:Untitled-1", wide())) == [SMELL]
    assert not editor.published.keys() & others


def test_text_past_a_limit_says_so(editor, tmp_path):
    uri = editor.open(tmp_path / "A.java", "class A { int a = " + "(" * 20_000)
    assert "limit" in editor.diagnostics(uri)[0].message


def test_a_baseline_hides_old_findings_and_a_bad_model_only_costs_the_summaries(start, write, cli, tmp_path):
    path = write("A.java", wide())
    cli("check", "--write-baseline", "baseline.json")
    write("model/card.json", "{}")
    editor = start("--baseline", "baseline.json", "--model", "model", folder=tmp_path)
    uri = editor.open(path, wide().replace("{\n", f"{{\n    void fresh({MANY}) {{}}\n", 1))
    assert [editor.text_in(uri, found.range) for found in editor.diagnostics(uri)] == ["fresh"]
    assert SMELL in editor.hover(uri, "fresh")
    assert len(editor.messages) == 1 and "model" in editor.messages[0]
    write("baseline.json", "")
    editor.wait(lambda: len(editor.smells(uri)) == 2)


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim 0.11 or later")
def test_neovim_with_the_set_up_from_the_manual(write):
    manual = (EXAMPLES.parent / "docs" / "editors.md").read_text("utf-8")
    write("init.lua", manual.partition("```lua\n")[2].partition("```")[0])
    write("cupping.toml", "")
    path = write("A.java", wide("/* 😀 */ public ").replace(MANY, ""))
    script = Path(__file__).with_name("neovim.lua")
    command = ["nvim", "--headless", "--clean", "-n", "-u", "init.lua", path, "-S", script]
    subprocess.run(command, check=True, timeout=120, stdin=subprocess.DEVNULL)
    seen = json.loads(Path("seen.json").read_text("utf-8"))
    assert seen["marked"] == "wide"
    assert "confidence" in seen["hover"]
    assert f'     */\n    /* 😀 */ @SuppressWarnings("cupping:{SMELL}") public void wide(' in seen["text"]


@pytest.mark.parametrize("by_command", [False, True])
def test_the_fix_action_writes_what_fix_would(editor, start, write, cli, by_command):
    editor = editor if by_command else start(lacks=("applyEdit",))  # This one waits for the plan.
    loop = "for (Part part : parts) {\nif (part.isLoose()) {\npart.fasten();\npart.oil();\n}\n}\n"
    text = f"class A {{\nvoid mend(Part[] parts) {{\n{loop}\nif (a) b();\nif (c) d(1);\n}}\n}}\n"
    write("cupping.toml", "limits = { complex-method = 3 }")
    uri = editor.open(path := write("A.java", text), text)
    if by_command:
        editor.execute("cupping.fix", uri, "A.mend(Part[])")
    else:
        editor.apply(editor.actions(uri, "mend")["Fix complex-method in mend"])
    cli("fix", "--write", path)
    assert editor.texts[uri] == path.read_text() != text
