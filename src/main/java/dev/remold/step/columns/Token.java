package dev.remold.step.columns;

import dev.remold.convert.PythonText;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A piece of a transform's text. Any Python can be cut into these, so that quotes and brackets are respected. */
record Token(Kind kind, String text, int start, int end) {
    enum Kind {
        NAME,
        NUMBER,
        STRING,
        SYMBOL
    }

    private static final Pattern NUMBER = Pattern.compile("(?:\\d[\\d_]*+\\.?|\\.\\d)[\\d_]*+(?:[eE][-+]?\\d)?\\w*+");
    private static final List<String> PAIRS = List.of("**", "//", "==", "!=", "<=", ">=", "<<", ">>", ":=");

    boolean is(String symbolOrWord) {
        return text.equals(symbolOrWord);
    }

    /** Cuts a text up, and checks that its quotes and brackets are closed. */
    static List<Token> all(String text) {
        List<Token> tokens = new ArrayList<>();
        List<Token> open = new ArrayList<>();
        for (int at = 0; at < text.length(); ) {
            if (PythonText.isSpace(text.charAt(at))) {
                at++;
                continue;
            }
            Token token = at(text, at);
            if (token.nesting() > 0) {
                open.add(token);
            } else if (token.nesting() < 0
                    && (open.isEmpty()
                            || "([{".indexOf(open.remove(open.size() - 1).text) != ")]}".indexOf(token.text))) {
                throw new RuleException(token.mark("this bracket closes nothing of its kind", text));
            }
            tokens.add(token);
            at = token.end;
        }
        if (!open.isEmpty()) {
            throw new RuleException(open.get(0).mark("this bracket is never closed", text));
        }
        return tokens;
    }

    private static Token at(String text, int start) {
        char first = text.charAt(start);
        Matcher number = NUMBER.matcher(text).region(start, text.length());
        Kind kind = Kind.SYMBOL;
        int end = text.offsetByCodePoints(start, 1);
        if (first == '\'' || first == '"') {
            kind = Kind.STRING;
            end = endOfString(text, start);
        } else if (number.lookingAt()) {
            kind = Kind.NUMBER;
            end = number.end();
        } else if (first == '_' || Character.isLetter(text.codePointAt(start))) {
            kind = Kind.NAME;
            while (end < text.length() && Character.isUnicodeIdentifierPart(text.codePointAt(end))) {
                end = text.offsetByCodePoints(end, 1);
            }
        } else if (PAIRS.contains(text.substring(start, Math.min(text.length(), start + 2)))) {
            end = start + 2;
        }
        return new Token(kind, text.substring(start, end), start, end);
    }

    private static int endOfString(String text, int start) {
        String one = text.substring(start, start + 1);
        String quote = text.startsWith(one.repeat(3), start) ? one.repeat(3) : one;
        for (int at = start + quote.length(); at < text.length(); at += text.charAt(at) == '\\' ? 2 : 1) {
            if (text.startsWith(quote, at)) {
                return at + quote.length();
            }
        }
        throw new RuleException(Diagnostic.of("this quote is never closed").withExcerpt(text, start, start + 1));
    }

    /** 1 for an opening bracket, -1 for a closing one, else 0. */
    int nesting() {
        return kind != Kind.SYMBOL ? 0 : "([{".contains(text) ? 1 : ")]}".contains(text) ? -1 : 0;
    }

    /** The value of a string in single quotes or double ones. Null when it has any but the common escapes. */
    @Nullable
    String unquoted() {
        if (kind != Kind.STRING || text.startsWith("'''") || text.startsWith("\"\"\"")) {
            return null;
        }
        StringBuilder value = new StringBuilder();
        int at = 1;
        while (at < text.length() - 1) {
            char next = text.charAt(at++);
            int escape = next == '\\' ? "\\'\"nrt".indexOf(text.charAt(at++)) : 0;
            if (escape < 0) {
                return null;
            }
            value.append(next == '\\' ? "\\'\"\n\r\t".charAt(escape) : next);
        }
        return value.toString();
    }

    /** A mistake at this token of the text. */
    Diagnostic mark(String message, String whole) {
        return Diagnostic.of(message).withExcerpt(whole, start, end);
    }
}
