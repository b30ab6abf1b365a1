import pytest

from cupping.summaries.choosing import choose
from cupping.summaries.context import Context, Neighbour
from cupping.summaries.encoding import sentence_words
from cupping.summaries.model import SHIPPED
from cupping.summaries.search import Hypothesis
from cupping.summaries.spelling import Speller
from cupping.summaries.vocabulary import Vocabulary

VOCABULARY = Vocabulary.load(SHIPPED)
MARGIN = Neighbour("getGutterWidth", "Page", "Returns the gutter width in points", 0, 0.5, "gutter", "margin")


def context(heading, body=""):
    returns, name, parameters = heading.replace("(", " ").rstrip(")").split(" ", 2)
    code = f"{heading} {{ {body} }}"
    return Context(name, returns, parameters, body, "TitlePage", "", neighbours=(MARGIN,), code=code)


def hypothesis(sentence, surprise):
    """What the search would give if each piece were that surprising."""
    pieces = [
        (piece, word.shape) for word in sentence_words(sentence) for piece in VOCABULARY.pieces(word.text)
    ]
    totals = [-surprise * (at + 1) for at in range(len(pieces))]
    return Hypothesis(*map(list, zip(*pieces, strict=True)), [0] * len(pieces), totals, totals[-1], True)


def chosen(heading, *sentences, body="", surprise=0.1, least=0.01):
    found = [hypothesis(sentence, surprise + rank) for rank, sentence in enumerate(sentences)]
    return choose(context(heading, body), found, VOCABULARY, least)


@pytest.mark.parametrize(
    ("heading", "true", "false", "reason"),
    [
        ("int getMinSize()", "Returns the minimum size", "Returns the maximum size", "leaves out"),
        ("void removeTag(Tag tag)", "Removes a tag", "Adds a tag", "leaves out"),
        ("int countPages()", "Counts the pages", "Counts the given pages", "parameter"),
        ("int getWidth()", "Returns the width", "Returns the width in points", "another method's comment"),
        ("Key key()", "Returns the key", "Returns the key of the key", "repeats"),
    ],
)
def test_a_false_sentence_is_less_sure_and_says_why(heading, true, false, reason):
    right, wrong = chosen(heading, true), chosen(heading, false)
    assert (right.doubt, reason in wrong.doubt) == (None, True)
    assert right.confidence > wrong.confidence + 0.05


def test_the_model_s_own_doubt_lowers_the_confidence():
    sure, unsure = (chosen("void print()", "Prints the page", surprise=each) for each in (0.1, 1.5))
    assert sure.confidence > unsure.confidence + 0.1


def test_a_phrase_that_the_code_lacks_is_cut_off():
    said = chosen("int getMarginWidth()", "Returns the margin width of the gutter in points", least=0.7)
    assert (said.sentence, said.source) == ("Returns the margin width.", "model")
    assert [sentence for sentence, _ in said.rejected] == [
        "Returns the margin width of the gutter in points."
    ]


@pytest.mark.parametrize("broken", ["Prints the page and the", "Prints the page (if any"])
def test_a_sentence_that_breaks_off_is_never_shown(broken):
    assert chosen("void printPage()", broken, "Prints a page").sentence in (
        "Prints a page.",
        "Prints the page.",
    )


@pytest.mark.parametrize(
    ("heading", "sentence", "plain"),
    [
        ("void buildWordIndex()", "Builds the word list", "Builds the word index."),
        ("boolean markSupported()", "Marks the stream", "Mark supported."),
        ("constructor TitlePage()", "Opens the book", "Creates a new TitlePage."),
    ],
)
def test_the_name_serves_where_no_sentence_is_sure_enough(heading, sentence, plain):
    said = chosen(heading, sentence, least=0.99)
    assert (said.sentence, said.source) == (plain, "name")


@pytest.mark.parametrize(
    ("predicted", "written"),
    [
        ("returns the HttpUrlParser", "Returns the HTTPUrlParser."),
        ("sets MaxSize (if any)", "Sets MAX_SIZE (if any)."),
        ("copies the nodeList to a NodeList", "Copies the nodeList to a NodeList."),
        ("joins two NodeLists", "Joins two NodeLists."),
        ("returns a ND array", "Returns a NDArray."),
        ("opens a Node List", "Opens a NodeList."),
        ("opens a StrangeThing", "Opens a strange thing."),
        ("adds a element to the page's URLs", "Adds an element to the page's URLs."),
        ("adds a and b", "Adds a and b."),
        ("returns an list of UTF-8 names", "Returns a list of UTF-8 names."),
    ],
)
def test_identifiers_are_spelled_as_the_code_spells_them(predicted, written):
    speller = Speller(context("void f()", "HTTPUrlParser MAX_SIZE nodeList NodeList NDArray"))
    assert speller.sentence(sentence_words(predicted)) == written
