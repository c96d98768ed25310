package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;

/** A position in the text of a query, and the mistakes found there. */
class Cursor {
    static final String QUOTE_HELP = "write a key with unusual characters in brackets, as in ['my key']";

    final String text;
    int at;

    Cursor(String text) {
        this.text = text;
    }

    final void skipSpace() {
        while (" \t\r\n".indexOf(peek()) >= 0) {
            at++;
        }
    }

    final boolean atEnd() {
        return at >= text.length();
    }

    final boolean atDigit() {
        return peek() >= '0' && peek() <= '9';
    }

    final boolean atQuote() {
        return peek() == '\'' || peek() == '"';
    }

    final char peek() {
        return atEnd() ? '\0' : text.charAt(at);
    }

    final boolean take(char wanted) {
        if (peek() != wanted) {
            return false;
        }
        at++;
        return true;
    }

    /** Skips white space, and then takes {@code wanted} if it is there. */
    final boolean takeWord(String wanted) {
        skipSpace();
        boolean there = text.startsWith(wanted, at);
        at += there ? wanted.length() : 0;
        return there;
    }

    final void expectWord(String wanted) {
        if (!takeWord(wanted)) {
            throw expected("\"" + wanted + "\"", "");
        }
    }

    /** From the quote that is next to the same one again, both included, with escapes as written. */
    final String quoted() {
        int start = at;
        char quote = text.charAt(at++);
        while (!take(quote)) {
            if (atEnd()) {
                throw mistake("this " + quote + " is never closed", start, "");
            }
            at += peek() == '\\' ? 2 : 1;
        }
        return text.substring(start, at);
    }

    final RuleException expected(String wanted, String help) {
        String found = atEnd() ? "the end" : Json.shorten(TextNode.valueOf(text.substring(at)), 20);
        return mistake("expected " + wanted + ", found " + found, at, help);
    }

    /** A mistake in the text from {@code start} up to here. */
    final RuleException mistake(String message, int start, String help) {
        return new RuleException(Diagnostic.of(message).withHelp(help).withExcerpt(text, start, at));
    }
}
