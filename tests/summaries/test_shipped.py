"""A floor under the shipped model, so that a broken export cannot be released."""

from statistics import fmean

import cupping
from cupping.summaries.words import stems

SUMMARIES = {
    "int getPageCount() { return pages.size(); }": "Returns the number of pages.",
    "void setTitle(String title) { this.title = title; }": "Sets the title.",
    "boolean isEmpty() { return pages.isEmpty(); }": "Returns true if this book is empty.",
    "void addPage(Page page) { pages.add(page); }": "Adds a page to this book.",
    "void removeListener(Listener listener) { listeners.remove(listener); }": "Removes a listener.",
    "Page findByNumber(int number) { return index.get(number); }": "Finds a page by its number.",
    "void writeTo(OutputStream out) { out.write(bytes); }": "Writes this book to the given output stream.",
    "static Book fromJson(String json) { return parse(json); }": "Creates a Book from a JSON string.",
    "void close() { stream.close(); }": "Closes the stream.",
    "Book(String title) { this.title = title; }": "Creates a new Book with the given title.",
}


def overlap(one, other):
    return 2 * len(stems(one) & stems(other)) / (len(stems(one)) + len(stems(other)))


def test_plain_methods_get_sentences_like_an_author_s(write):
    rows = cupping.summarize(write("Book.java", "class Book {\n" + "\n".join(SUMMARIES) + "\n}"))
    assert sum(row.source == "model" for row in rows) >= 9
    assert fmean(map(overlap, (row.summary for row in rows), SUMMARIES.values())) > 0.65
