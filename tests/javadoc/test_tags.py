import pytest

from cupping.java.doc_comment import parse_doc


@pytest.fixture
def tags(drafted):
    """The tags of the last undocumented method among some members of a class."""

    def tags(members, sentence="Does the work.", **where):
        comment = drafted(f"class Shop {{\n{members}\n}}", sentence, **where)[-1].comment
        return [
            " ".join(filter(None, (f"@{name}", *rest))) for name, *rest in parse_doc(comment.strip()).tags
        ]

    return tags


def test_every_tag_is_there_in_order(tags):
    assert tags(
        "<K, V, E extends Exception> V fetch(Map<K, V> cache, K key) throws E, java.io.IOException {"
        " if (key == null) throw new IllegalArgumentException(); return load(key); }",
        "Returns the cached value for a key.",
    ) == [
        "@param <K> the type of the key",
        "@param <V> the result type",
        "@param <E> the exception type",
        "@param cache the cache",
        "@param key the key",
        "@return the cached value for a key",
        "@throws E if a method that it calls throws one",
        "@throws java.io.IOException if an I/O error occurs",
        "@throws IllegalArgumentException if {@code key} is {@code null}",
    ]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("f(int maxRetryCnt)", ["the maximum retry count"]),
        ("f(String pBaseUri, int numRows)", ["the base URI", "the number of rows"]),
        ("f(ByteBuffer bb, IOException e)", ["the byte buffer", "the exception"]),
        ("f(Point a, Point b)", ["the first point", "the second point"]),
        ("f(int from, int to)", ["the {@code from} value", "the {@code to} value"]),
        ("f(Shop other, long expected)", ["the other shop", "the expected value"]),
        ("f(boolean useCache, boolean quiet)", ["whether to use cache", "the {@code quiet} flag"]),
        ("setTimeout(int t)", ["the new timeout"]),
        ("setUp(Context context)", ["the context"]),
        ("f(List<Item> allItems)", ["all items"]),
    ],
)
def test_parameters_are_described_from_names_and_types(tags, heading, expected):
    assert [tag.split(" ", 2)[2] for tag in tags(f"void {heading} {{}}")] == expected


@pytest.mark.parametrize(
    ("method", "sentence", "expected"),
    [
        ("int size() { return n; }", "Gets the number of items in stock.", "the number of items in stock"),
        ("Item getItemById(int id) { return x(); }", "Gets the item and marks it.", "the item"),
        ("Shop open() { go(); return this; }", "Returns the shop.", "this shop, for chaining"),
        ("boolean isOpen() { return a && b; }", "Checks whether it trades.", "{@code true} if it trades"),
        ("boolean audit() { return a && b; }", "Checks whether it trades.", "{@code true} or {@code false}"),
        (
            "boolean f() { return a; }",
            "Returns true if it trades, false otherwise.",
            "{@code true} if it trades",
        ),
        ("boolean hasItems() { return a > 0; }", "Looks.", "{@code true} if there are items"),
        ("String createLetterFor() { return x(); }", "Writes it.", "the new letter"),
        ("Order parse() { return x(); }", "Reads it.", "the parsed order"),
        ("long createOrder() { return x(); }", "Makes it.", "a {@code long}"),
        ("int f() { return n; }", "Gets the age of this Shop.", "the age of this {@code Shop}"),
        ("Void call() { return null; }", "Runs.", "{@code null}"),
    ],
)
def test_the_result_claims_no_more_than_the_summary_and_name(tags, method, sentence, expected):
    assert tags(method, sentence)[-1] == f"@return {expected}"


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        (
            "void f(int n) { if (n < 0 || n > 9) { throw new Bad(); } }",
            "@throws Bad if {@code n} is negative or greater than 9",
        ),
        (
            "void f(int n) throws IOException { if (n < 0) throw new IOException(); read(); }",
            "@throws IOException if {@code n} is negative, or if an I/O error occurs",
        ),
        (
            'void f() throws IOException { if (next() < 0) throw new IOException("Too short"); }',
            '@throws IOException if an I/O error occurs, for example with the message "Too short"',
        ),
        (
            'void f() { if (next() < 0) throw new Bad("No */ <b> left"); }',
            '@throws Bad may be thrown, with the message "No &#42;/ &lt;b&gt; left"',
        ),
        (
            "abstract void f() throws InvalidOrderException;",
            "@throws InvalidOrderException if the order is not valid",
        ),
        (
            "Item getItem(int id) { return id < 0 ? null : load(id); }",
            "@return the item, or {@code null} if {@code id} is negative",
        ),
        ("private Item[] all; Item[] getItems() { return all.clone(); }", "@return a copy of the items"),
        ('@Deprecated(since = "2.1") void f() { g(); }', "@deprecated since 2.1"),
    ],
)
def test_facts_become_tags(tags, method, expected):
    assert tags(method.replace("all; ", "all;\n"))[-1] == expected


@pytest.mark.parametrize(
    ("description", "other", "expected"),
    [
        ("The ID of the paying account.", "close(long accountId)", "the ID of the paying account"),
        ("ID of the paying account", "close(long accountId)", "the ID of the paying account"),
        (
            "the ID of the paying account, may be null",
            "close(long accountId)",
            "the ID of the paying account",
        ),
        ("the ID of the bank account to close", "close(long accountId)", "the ID of the bank account"),
        (
            "the ID of the account to charge",
            "charge(long accountId, int n)",
            "the ID of the account to charge",
        ),
        ("the ID of the account that pays the fee", "charge(long accountId, int fee)", "the account ID"),
        ("the ID of the old account", "close(long accountId)", "the account ID"),
        ("the ID of the account or zero", "close(long accountId)", "the account ID"),
        ("the ID of the paying account", "close(String accountId)", "the account ID"),
    ],
)
def test_a_description_is_reused_only_as_far_as_it_holds(tags, description, other, expected):
    members = f"/** Does.\n * @param accountId {description} */ void {other} {{}}\n"
    assert tags(members + "void charge(long accountId) {}") == [f"@param accountId {expected}"]


def test_a_vague_name_is_not_reused(tags):
    members = (
        "/** Does.\n * @param index the column index */ void column(int index) {}\nvoid row(int index) {}"
    )
    assert tags(members) == ["@param index the index"]


def test_a_fields_comment_describes_what_is_stored_in_it(tags):
    field = "/** The price in cents. */ int price;\n"
    assert tags(field + "void setPrice(int p) { price = p; }") == ["@param p the price in cents"]
    assert tags(field + "void setPrice(int p) { price = p * 100; }") == ["@param p the new price"]


def test_the_package_must_agree(tags, write):
    def found():
        return tags("void f(Ledger ledger) {}", path=write("A.java", ""))

    for name in "BCD":
        assert found() == ["@param ledger the ledger"]
        write(
            f"{name}.java",
            f"class {name} {{ /**\n@param ledger the sales ledger */ void g(Ledger ledger) {{}} }}",
        )
    assert found() == ["@param ledger the sales ledger"]


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("If there is an I/O problem.", "if there is an I/O problem"),
        ("if the till fails to open", "if an I/O error occurs"),
    ],
)
def test_another_methods_condition_is_not_reused(tags, condition, expected):
    members = f"/**\n@throws IOException {condition} */ void open() throws IOException {{}}\n"
    assert tags(members + "void close() throws IOException {}") == [f"@throws IOException {expected}"]


def test_no_cause_is_invented_for_an_exception_that_is_only_declared(tags):
    assert tags("void read() throws IllegalAccessException { g(); }") == [
        "@throws IllegalAccessException if a method that it calls throws one"
    ]


def test_a_field_that_is_only_filled_is_not_called_new(tags):
    [returned] = tags("private Ledger ledger;\nLedger buildAll() { ledger.fill(); return ledger; }")
    assert returned == "@return the ledger"
