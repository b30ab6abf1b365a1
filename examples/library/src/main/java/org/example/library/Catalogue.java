package org.example.library;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The books that the library owns. */
public class Catalogue {
    private final Map<String, Book> books = new LinkedHashMap<>();

    /** Adds a book to the catalogue. */
    public void addBook(Book book) {
        books.put(book.isbn(), book);
    }

    public void removeBook(Book book) {
        books.remove(book.isbn());
    }

    /** Finds all books with the given author. */
    public List<Book> findByAuthor(String author) {
        return books.values().stream().filter(book -> book.author().equals(author)).toList();
    }

    public List<Book> findByTitle(String title) {
        return books.values().stream().filter(book -> book.title().equals(title)).toList();
    }

    public Book getBook(String isbn) {
        if (isbn == null || isbn.isBlank()) {
            throw new IllegalArgumentException("no ISBN");
        }
        return books.get(isbn);
    }

    public boolean isEmpty() {
        return books.isEmpty();
    }
}
