package dev.remold.lang.jq;

import dev.remold.json.Json;
import dev.remold.lang.jq.Source.Span;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.util.HexFormat;

/** Reads a program token by token. The parser asks for the text of a string, which may hold programs in turn. */
final class Lexer {
    enum Kind {
        /** A keyword or a function's name. */
        WORD,
        FIELD,
        VARIABLE,
        FORMAT,
        NUMBER,
        /** Punctuation, or the quote that opens a string. */
        SYMBOL,
        END
    }

    /** {@code text} lacks the dot, dollar or at sign of a field, variable or format. */
    record Token(Kind kind, String text, Span span) {
        boolean is(String symbolOrWord) {
            return (kind == Kind.SYMBOL || kind == Kind.WORD) && text.equals(symbolOrWord);
        }
    }

    private static final String[] LONG_SYMBOLS = {
        "?//", "//=", "//", "..", "==", "!=", "<=", ">=", "|=", "+=", "-=", "*=", "/=", "%="
    };

    private final Source source;
    private final String text;
    private int at;

    Lexer(Source source) {
        this.source = source;
        this.text = source.text();
    }

    Token next() {
        skipSpace();
        int start = at;
        char first = peek(0);
        if (at == text.length()) {
            return token(Kind.END, start, start);
        }
        if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
            skipNumber();
            return token(Kind.NUMBER, start, start);
        }
        if (isLetter(first)) {
            skipName(true);
            return token(Kind.WORD, start, start);
        }
        if ((first == '.' || first == '$' || first == '@') && isLetter(peek(1))) {
            at++;
            skipName(first == '$');
            return token(first == '.' ? Kind.FIELD : first == '$' ? Kind.VARIABLE : Kind.FORMAT, start, start + 1);
        }
        at = text.offsetByCodePoints(start, 1);
        for (String symbol : LONG_SYMBOLS) {
            if (text.startsWith(symbol, start)) {
                at = start + symbol.length();
                break;
            }
        }
        return token(Kind.SYMBOL, start, start);
    }

    private Token token(Kind kind, int start, int textStart) {
        return new Token(kind, text.substring(textStart, at), from(start));
    }

    private Span from(int start) {
        return new Span(source, start, at);
    }

    /** Goes back to just after the first character of a token. */
    void split(Token token) {
        at = token.span().start() + 1;
    }

    private void skipSpace() {
        while (peek(0) == '#' || " \t\r\n".indexOf(peek(0)) >= 0) {
            if (text.charAt(at++) == '#') {
                // A backslash takes the next character with it, so one at the end of a line continues the comment.
                while (at < text.length() && peek(0) != '\n') {
                    int length = peek(0) != '\\' ? 1 : text.startsWith("\r\n", at + 1) ? 3 : 2;
                    at = Math.min(text.length(), at + length);
                }
            }
        }
    }

    private void skipNumber() {
        skipDigits();
        if (peek(0) == '.') {
            at++;
            skipDigits();
        }
        int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
            at += 1 + sign;
            skipDigits();
        }
    }

    private void skipDigits() {
        while (isDigit(peek(0))) {
            at++;
        }
    }

    private void skipName(boolean qualified) {
        while (isLetter(peek(0)) || isDigit(peek(0))) {
            at += qualified && text.startsWith("::", at + 1) && isLetter(peek(3)) ? 3 : 1;
        }
    }

    /** Reads on in a string. The token ends with the closing quote, or with the bracket that opens an interpolation. */
    Token stringPart(Span opening) {
        int start = at;
        while (peek(0) != '"' && !text.startsWith("\\(", at)) {
            if (at >= text.length()) {
                throw opening.mistake("this string has no closing quote");
            }
            at += peek(0) == '\\' ? 2 : 1;
        }
        Span content = from(start);
        at += peek(0) == '"' ? 1 : 2;
        return new Token(Kind.SYMBOL, unescape(content), from(start));
    }

    /** The escapes are JSON's, but control characters may stand as they are. */
    private static String unescape(Span content) {
        String written = content.text();
        if (written.indexOf('\\') < 0) {
            return written;
        }
        StringBuilder json = new StringBuilder("\"");
        for (int i = 0; i < written.length(); i++) {
            char c = written.charAt(i);
            json.append(c < ' ' ? "\\u00" + HexFormat.of().toHexDigits((byte) c) : String.valueOf(c));
        }
        try {
            return Json.parse(json.append('"').toString()).textValue();
        } catch (DataException e) {
            throw new RuleException(content.diagnostic("this string has an invalid escape")
                    .withHelp("write a backslash as \\\\, also in a regular expression"));
        }
    }

    private char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }
}
