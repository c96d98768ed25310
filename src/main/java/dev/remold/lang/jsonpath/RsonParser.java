package dev.remold.lang.jsonpath;

import dev.remold.json.Json;
import dev.remold.json.Slice;
import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the grammar of RFC 9535, less its filters. */
final class RsonParser extends Cursor {
    private static final long MAX_INDEX = (1L << 53) - 1;

    private RsonParser(String text) {
        super(text);
    }

    /** Throws a {@link RuleException} at the first mistake. */
    static List<Segment> parse(String text) {
        RsonParser parser = new RsonParser(text);
        if (!parser.take('$')) {
            throw parser.expected("\"$\"", "a query starts at the root, as in $.records");
        }
        List<Segment> segments = new ArrayList<>();
        while (!parser.atEnd()) {
            parser.skipSpace();
            segments.add(parser.segment());
        }
        return segments;
    }

    private Segment segment() {
        int start = at;
        boolean dotted = take('.');
        boolean descends = dotted && take('.');
        List<Selector> selectors = new ArrayList<>();
        if ((descends || !dotted) && take('[')) {
            do {
                skipSpace();
                selectors.add(selector());
            } while (takeWord(","));
            expectWord("]");
        } else if (dotted) {
            selectors.add(take('*') ? new Selector.Wildcard() : new Selector.Name(shorthand()));
        } else if (peek() == '(') {
            throw mistake("rson has no functions", at, "use type: jsonpath, which has them");
        } else {
            throw expected("\".\" or \"[\"", atEnd() ? "remove the white space at the end" : QUOTE_HELP);
        }
        return new Segment(List.copyOf(selectors), descends, text.substring(start, at));
    }

    private String shorthand() {
        int start = at;
        while (peek() == '_' || peek() >= 0x80 || Character.isLetter(peek()) || (at > start && atDigit())) {
            at++;
        }
        if (at == start) {
            throw expected("a key or \"*\"", QUOTE_HELP);
        }
        return text.substring(start, at);
    }

    private Selector selector() {
        if (peek() == '?') {
            throw mistake("rson has no filters or functions", at, "use type: jsonpath, which has them");
        }
        if (take('*')) {
            return new Selector.Wildcard();
        }
        if (atQuote()) {
            return new Selector.Name(string());
        }
        Long start = integer();
        if (!takeWord(":")) {
            if (start == null) {
                throw expected("a quoted key, an index, a slice or \"*\"", "");
            }
            return new Selector.Index(start);
        }
        Long stop = integer();
        Long step = takeWord(":") ? integer() : null;
        return new Selector.Range(new Slice(start, stop, step == null ? 1 : step));
    }

    private @Nullable Long integer() {
        skipSpace();
        int start = at;
        boolean negative = take('-');
        int first = at;
        long magnitude = 0;
        while (atDigit()) {
            magnitude = Math.min(MAX_INDEX + 1, magnitude * 10 + (text.charAt(at++) - '0'));
        }
        if (at == start) {
            return null;
        }
        if (at == first || (text.charAt(first) == '0' && at - start > 1)) {
            throw mistake("expected an integer without leading zeros, and not -0", start, "");
        }
        if (magnitude > MAX_INDEX) {
            throw mistake("an index cannot be beyond " + MAX_INDEX + " either way", start, "");
        }
        return negative ? -magnitude : magnitude;
    }

    private String string() {
        int start = at;
        String written = quoted();
        try {
            return Json.parse(written.charAt(0) == '"' ? written : doubleQuoted(written, start))
                    .textValue();
        } catch (DataException e) {
            throw mistake("this is not a valid string: " + e.diagnostic().message(), start, "");
        }
    }

    /** Respells a string in single quotes as JSON, which has the same escapes but for the quotes. */
    private String doubleQuoted(String written, int start) {
        StringBuilder json = new StringBuilder("\"");
        int i = 1;
        while (i < written.length() - 1) {
            String piece = written.substring(i, written.charAt(i) == '\\' ? i + 2 : i + 1);
            json.append(
                    switch (piece) {
                        case "\"" -> "\\\"";
                        case "\\'" -> "'";
                        case "\\\"" -> throw mistake("a \" takes no backslash between single quotes", start, "");
                        default -> piece;
                    });
            i += piece.length();
        }
        return json.append('"').toString();
    }
}
