"""What the model is told: each kind of comment that a file leads to, and never the method's own."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cupping
from cupping import java
from cupping.java.doc_comment import parse_doc
from cupping.summaries import Library, Summarizer
from cupping.summaries.context import gather
from cupping.summaries.neighbours import Relation

SUMMARIZER = Summarizer()


def prediction(path, name):
    library = Library()
    found = SUMMARIZER.predict([library.source(path)], library, lambda source, method: method.name == name)
    return found[-1][2]


def best_neighbour(path, name):
    library = Library()
    source = library.source(path)
    file = library.outline(source)
    member = [member for member in file.members if member.name == name][-1]
    best = gather(source.methods[member.index], member, file, library).neighbours[0]
    return Relation(best.relation), best.sentence


def test_an_accessor_takes_its_words_from_the_field(write):
    path = write(
        "Tank.java",
        """class Tank {
            /** The pressure at which the safety valve opens. */ double limit;
            double getLimit() { return limit; }
        }""",
    )
    assert "pressure at which the safety valve opens" in prediction(path, "getLimit").sentence


def test_an_overload_is_found(write):
    path = write("A.java", "class A { /** Mixes the paint well. */ void mix() {} void mix(int turns) {} }")
    assert best_neighbour(path, "mix") == (Relation.OVERLOAD, "Mixes the paint well")


def test_the_method_overridden_is_found_through_imports(write):
    write("a/Top.java", "package a; public class Top { public interface In { /** Spins it. */ void go(); } }")
    write("b/Mid.java", "package b; import a.Top.In; public interface Mid extends In {}")
    path = write("c/Low.java", "package c; import b.*; class Low implements Mid { public void go() {} }")
    assert best_neighbour(path, "go") == (Relation.OVERRIDDEN, "Spins it")


def test_a_method_called_is_found_through_a_field(write):
    write("a/Pump.java", "package a; public class Pump { /** Empties the tank. */ public void drain() {} }")
    path = write("b/B.java", "package b; import a.Pump; class B { Pump p; void reset() { p.drain(); } }")
    assert best_neighbour(path, "reset") == (Relation.CALLED, "Empties the tank")


def test_a_namesake_is_found_past_a_broken_file(write):
    write("A.java", "class A { /** Weighs the parcel. */ int weigh() { return 1; } }")
    write("B.java", "class {")
    path = write("C.java", "class C { int weigh() { return 2; } }")
    assert best_neighbour(path, "weigh") == (Relation.NAMESAKE, "Weighs the parcel")


def test_a_method_is_never_told_its_own_comment(write):
    code = "class A {{ {} void fold(int sheet) {{ }} /** Cuts the paper. */ void cut() {{ }} }}"
    bare = prediction(write("A.java", code.format("")), "fold")
    assert prediction(write("A.java", code.format("/** Bends it.\n@param sheet a leaf */")), "fold") == bare


@pytest.mark.parametrize(
    ("comment", "sentence"),
    [
        ("/** Adds a {@link a.b.Node#kid(int) child}, e.g. text. More. */", "Adds a child, e.g. text"),
        ("/**\n * <p>Reads {@code List<T>} &amp; more\n * <p>Second\n */", "Reads List<T> & more"),
        ("/** {@return the {@code int} size} More. */", "Returns the int size"),
        ("/// Returns the **gross** [Weight].\n/// @param a b", "Returns the gross Weight"),
        ("/** @deprecated Gone. */", ""),
        ("/**/", ""),
    ],
)
def test_the_first_sentence_is_plain_text(comment, sentence):
    assert parse_doc(comment).sentence == sentence


NAMES = st.from_regex(r"[a-zA-Z_$éß名][a-zA-Z0-9_$é]{0,60}[_$0-9]", fullmatch=True)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(name=NAMES, other=NAMES, text=st.text(st.characters(exclude_characters="/\\", codec="utf-8")))
def test_any_method_gets_a_sentence(tmp_path_factory, name, other, text):
    code = f"""class A {{ /** {text} */ int {other};
        /** {text} */ void {other}() {{}} void {name}(int {other}) {{}} }}"""
    source = java.parse(code, tmp_path_factory.getbasetemp() / "nowhere" / "A.java")
    [row] = SUMMARIZER.summarize([source], Library(), lambda source, method: not method.doc_span)
    assert row.summary.endswith(".")
    assert len(row.summary) > 1
    assert not row.summary[0].islower()
    assert 0 <= row.confidence <= 1


def test_line_ends_and_a_byte_order_mark_change_nothing(write):
    code = "class A {\n /**\n * Opens the\n * gate.\n */\n void open() {}\n void fling() {\n // Go on\n }}"
    variants = [code, code.replace("\n", "\r\n"), code.replace("\n", "\r"), f"\ufeff{code}"]
    first, *rest = (list(cupping.summarize(write("A.java", each), cache=False)) for each in variants)
    assert rest == [first] * 3


def test_a_context_does_not_depend_on_how_much_the_library_keeps(write, monkeypatch):
    write("Base.java", "class Base { /** Opens the door. */ void open() {} }")
    for name in "ABC":
        path = write(f"{name}.java", f"class {name} extends Base {{ void open() {{}} }}")
    monkeypatch.setattr("cupping.index._KEPT_FACTS", 1)
    monkeypatch.setattr("cupping.index._KEPT_SOURCES", 1)
    library = Library()
    source = library.source(path)
    file = library.outline(source)
    library.package(file)
    context = gather(source.methods[0], file.members[0], file, library)
    assert [each.sentence for each in context.neighbours] == ["Opens the door"]


@pytest.mark.parametrize(
    ("method", "inherited"),
    [
        ("public void put(int slot) {}", "Stows it in that slot."),
        ("public void put(String label) {}", "Files it under a café's label."),
        ("public void take(Parcel item) {}", "Hands the item over."),
        ("public void put(long slot) {}", None),
        ("public void put(int[] slot) {}", None),
        ("public static void open() {}", None),
        ("void lock() {}", None),
    ],
)
def test_an_override_shows_the_sentence_of_the_method_that_it_overrides(write, method, inherited):
    write(
        "Store.java",
        """abstract class Store<T> {
            /** Stows it in that slot. More. */ abstract void put(int slot);
            /** Files it under a café's label. */ abstract void put(String label);
            /** Hands the item over. */ abstract void take(T item);
            /** Opens all stores. */ static void open() {}
            /** Bolts the door. */ private void lock() {}
        }""",
    )
    write("Mid.java", "abstract class Mid<T> extends Store<T> { /** {@inheritDoc} */ void put(int slot) {} }")
    [row] = cupping.summarize(write("Shed.java", f"class Shed extends Mid<Parcel> {{ {method} }}"))
    assert (row.summary if row.source == "inherited" else None) == inherited


def test_a_neighbour_does_not_lend_what_the_code_lacks(write):
    path = write(
        "Wire.java",
        """class Wire {
            /** Sends a single query using the extended query protocol. */
            void sendOneQuery(Query query) { sendParse(query); sendBind(query); }
            void sendSimpleQuery(Query query) { stream.sendChar('Q'); stream.send(query.toString()); }
        }""",
    )
    assert "extended" not in prediction(path, "sendSimpleQuery").sentence


def test_the_end_of_a_long_body_is_read(write):
    steps = " ".join(f"total{number} = step(total{number});" for number in range(60))
    path = write("A.java", f"class A {{ int run() {{ {steps} flushWriteBuffer(); return checksum; }} }}")
    assert prediction(path, "run").context.body.split()[:2] == ["return", "checksum"]
    assert "flushWriteBuffer" in prediction(path, "run").context.body.split()[:10]
