package dev.remold.lang.jq;

import dev.remold.lang.jq.Lexer.Token;
import dev.remold.lang.jq.Source.Span;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;

/** The parser's position in a program, with one token of look-ahead. */
final class Tokens {
    private final Lexer lexer;
    private Token next;
    private Span previous;

    Tokens(Source source) {
        lexer = new Lexer(source);
        next = lexer.next();
        previous = next.span();
    }

    Token peek() {
        return next;
    }

    Token take() {
        Token taken = next;
        previous = taken.span();
        next = lexer.next();
        return taken;
    }

    boolean take(String symbolOrWord) {
        boolean found = next.is(symbolOrWord);
        if (found) {
            take();
        }
        return found;
    }

    /** Takes only the first character of the next token. */
    void takeCharacter() {
        lexer.split(next);
        take();
    }

    void expect(String symbolOrWord) {
        if (!take(symbolOrWord)) {
            throw expected("\"" + symbolOrWord + "\"");
        }
    }

    Token expect(Lexer.Kind kind, String what) {
        if (next.kind() != kind) {
            throw expected(what);
        }
        return take();
    }

    /** Takes the quote or closing bracket that is next, and the text of the string that follows it. */
    Token stringPart(Span opening) {
        next = lexer.stringPart(opening);
        return take();
    }

    /** From {@code start} through the last token taken. */
    Span since(Span start) {
        return start.through(previous);
    }

    RuleException expected(String what) {
        String found = next.kind() == Lexer.Kind.END
                ? "the end of the expression"
                : "\"" + next.span().text() + "\"";
        Diagnostic diagnostic = next.span().diagnostic("expected " + what + ", found " + found);
        return new RuleException(next.is("'") ? diagnostic.withHelp("jq puts strings in double quotes") : diagnostic);
    }
}
