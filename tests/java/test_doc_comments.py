"""The tags are those that javac 25 finds. So are the sentences, but for the last group."""

import pytest

from cupping.java.doc_comment import parse_doc


@pytest.mark.parametrize(
    ("comment", "tags"),
    [
        ("/** <pre>\n * @param a x\n * </pre> */", ["param a"]),
        ("/** <pre>{@code\n * @Override { }\n * @param a x\n * }</pre>\n * @return y */", ["return"]),
        ("/** {@snippet :\n * @param a x\n * } */", []),
        ("/** {@code never closed\n * @param a x */", []),
        ("/** <!--\n * @param a x\n * -->\n * @param b y */", ["param b"]),
        ("/** <!-- never closed\n * @param a x */", ["param a"]),
        ("/** Write @param a.\n * @@param b */", []),
        (
            "/** @param a: x\n @param\n <T> y\n @throws a.B z\n @x.y z */",
            ["param a", "param <T>", "throws a.B", "x.y"],
        ),
        ("/// ~~~\n/// @param a x\n/// ~~~\n/// @param b y", ["param b"]),
        ("/// A `span\n/// @param a x` ends.", []),
        ("/// Say `{@code`.\n/// @param a x", ["param a"]),
        ("///     One.\n///\n///         @param a x\n///     @param b y", ["param b"]),
    ],
)
def test_block_tags(comment, tags):
    assert [f"{tag.name} {tag.subject}".strip() for tag in parse_doc(comment).tags] == tags


@pytest.mark.parametrize(
    ("comment", "sentence"),
    [
        ("/** Splits {@code a. b} in two. More. */", "Splits a. b in two"),
        ("/** Makes {@code new int[] {1, {2}}} anew. More. */", "Makes new int[] {1, {2}} anew"),
        ("/** Escapes {@literal <p>&amp;} fully. */", "Escapes <p>&amp; fully"),
        ("/** Asks {@link A the {@code b}. Or c} first. More. */", "Asks the b. Or c first"),
        ("/** {@summary Greets Dr. Who.} More. */", "Greets Dr. Who"),
        ("/** {@return the {@code {a}} of v. 2} More. */", "Returns the {a} of v. 2"),
        ("/** Greets Dr.&nbsp;Who<!-- a. b --> warmly. More. */", "Greets Dr. Who warmly"),
        ("/** <b>Old.</b> Use another. More. */", "Old. Use another"),
        ("/** Mails a@b.org and\n * @@home. */", "Mails a@b.org and @home"),
        ("/// Splits `a. b` and ``c`. d`` in two. More.", "Splits a. b and c`. d in two"),
        ("/// Reads `**kwargs` and `a[0]` as *text*. More.", "Reads **kwargs and a[0] as text"),
        (
            "/// Asks [a.B#c(int)] and [the v. 2](x.html) (or v. 3) first. More.",
            "Asks B.c and the v. 2 (or v. 3) first",
        ),
        ("/// Takes one of\n/// - a. b", "Takes one of"),
        ("///     int a;\n///\n/// Text.", ""),
        # javadoc would cut the first short, and let the others run on.
        ("/** Adds one, i.e. a child. More. */", "Adds one, i.e. a child"),
        ("/** Adds one\n *\n * More. */", "Adds one"),
        ("/** Adds one.<br>More. */", "Adds one"),
    ],
)
def test_first_sentences(comment, sentence):
    assert parse_doc(comment).sentence == sentence


@pytest.mark.parametrize(
    "piece", ["{@link a ", "{@return}", "<!--\n", "`", "[", "(", "*a ", "\n", "```\n", " "]
)
@pytest.mark.parametrize("markdown", [False, True])
def test_markup_that_piles_up_is_read(piece, markdown):
    text = f"Opens it {piece * 30_000}{'}' * 200}"
    comment = "/// " + text.replace("\n", "\n/// ") if markdown else f"/** {text} */"
    assert parse_doc(comment).sentence.startswith("Opens it")
