import pytest

METHOD = """  public Item findItem(String name, int limit) {
    if (limit < 0) throw new IllegalArgumentException();
    return name == null ? null : load(name);
  }
"""
NAME, LIMIT = "@param name the name", "@param limit the limit"
RESULT = "@return the item, or {@code null} if {@code name} is {@code null}"
THROWS = "@throws IllegalArgumentException if {@code limit} is negative"


def block(*lines):
    return "  /**\n" + "".join(f"   * {line}".rstrip() + "\n" for line in lines) + "   */\n"


@pytest.fixture
def completed(cli, write):
    """A comment as `doc --complete` leaves it. A second run must find nothing."""

    def completed(comment, line_end="\n", method=METHOD):
        opening, ending = "public class Shop {\n", f"{method}  public void bare(int a) {{ g(); }}\n}}\n"
        path = write("Shop.java", (opening + comment + ending).replace("\n", line_end))
        assert cli("doc", "--complete", "--write", path).exit_code == 0
        assert cli("doc", "--complete", path).exit_code == 0
        text = path.read_bytes().decode()
        assert text.count("\n") == text.count(line_end)
        return text.replace(line_end, "\n").removeprefix(opening).removesuffix(ending)

    return completed


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "comment", ["  /** Looks it up. */\n", "  /**\n   * Looks it up. */\n", block("Looks it up.")]
)
def test_a_comment_without_tags_gets_them_all(completed, comment, line_end):
    assert completed(comment, line_end) == block("Looks it up.", "", NAME, LIMIT, RESULT, THROWS)


def test_tags_go_in_their_usual_places_among_the_authors(completed):
    limit, since = ("@param limit  At most", "    this many."), "@since 2"
    assert completed(block("Looks.", *limit, since)) == block("Looks.", NAME, *limit, RESULT, THROWS, since)


@pytest.mark.parametrize(
    "comment",
    [
        block("{@inheritDoc}"),
        block("@see #other"),
        block("{@return it}", NAME, LIMIT, "@exception java.lang.IllegalArgumentException at times"),
        block("Throws an IllegalArgumentException at times.", "@param name", "@param most", "@return"),
    ],
)
def test_what_the_author_has_covered_is_left_alone(completed, comment):
    assert completed(comment) == comment


def test_no_filler_is_added_for_a_result(completed):
    comment = "  /** Settles. */\n"
    assert completed(comment, method="  public long settle() { return g(); }\n") == comment


def test_markdown_stays_markdown(completed, write):
    write("cupping.toml", "java = 25\n")
    comment = completed("  /// Looks it up.\n")
    assert comment.splitlines()[1:3] == ["  ///", f"  /// {NAME}"]
    assert comment.endswith("  /// @throws IllegalArgumentException if `limit` is negative\n")
