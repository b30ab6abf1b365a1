import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cupping.summaries.llm.replies import Fault, Reply, read_reply


@pytest.mark.parametrize(
    "text",
    [
        "sorts the items by price",
        '"Sorts the items by price."',
        "**Sorts** the `items` by {@code price}. It is stable.",
        "This method sorts the items by price.",
        "The `sortItems` method sorts the items by price.",
        "The method `sortItems()` sorts the items by price.",
        "Sure! Here is the summary:\n\nSorts the items by price.\n\nLet me know if you need more.",
        "Here's one sentence: Sorts the items by price.",
        "<think>\nIt reads the list.\n</think>\n\nSorts the items by price.",
        "```java\n/**\n * Sorts the items\n * by price.\n *\n * @param a it\n */\nvoid sort();\n```",
        "```java\nvoid sort() {\nitems.sort(null);\n}\n```\r\n- Sorts the items by price.\r\n- Is stable.",
        "Sorts the items by price, which the comparator reads from each of them once "
        "before it starts to put any in order.",
    ],
)
def test_the_sentence_is_found_in_a_chatty_reply(text):
    assert read_reply(text, False) == Reply("Sorts the items by price.")


@pytest.mark.parametrize(
    "sentence",
    ["Reads a value, e.g. 1.5, from java.io files.", "I/O errors end the copy.", 'Sets the mode to "fast".'],
)
def test_a_good_sentence_stays_as_it_is(sentence):
    assert read_reply(sentence, False) == read_reply(f"{sentence} And th", True) == Reply(sentence)


@pytest.mark.parametrize(
    ("text", "is_cut_off", "fault"),
    [
        (" \n", False, Fault.EMPTY),
        ("<think>It sorts the items.", True, Fault.CUT_OFF),
        ("Sorts the items by", True, Fault.CUT_OFF),
        ("I'm sorry, but that is not possible.", False, Fault.NO_SENTENCE),
        ("return items.size();", False, Fault.NO_SENTENCE),
        ("Sorts " * 50, False, Fault.NO_SENTENCE),
    ],
)
def test_what_is_no_summary(text, is_cut_off, fault):
    assert read_reply(text, is_cut_off) == Reply(fault=fault)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["Sorts it", "The method ", *'.\n *`"/', "```"]) | st.text(max_size=3)),
    st.booleans(),
)
def test_any_reply_gives_one_printable_line_or_a_fault(pieces, is_cut_off):
    sentence, fault = read_reply("".join(pieces), is_cut_off)
    assert bool(sentence) != bool(fault)
    assert sentence.isprintable()
