package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.jayway.jsonpath.internal.Utils;
import dev.remold.json.Json;
import dev.remold.json.Nesting;
import dev.remold.lang.jsonpath.JaywayPath.Argument;
import dev.remold.lang.jsonpath.JaywayPath.Call;
import dev.remold.lang.jsonpath.JaywayPath.Kind;
import dev.remold.lang.jsonpath.JaywayPath.Part;
import dev.remold.spi.DataException;
import dev.remold.spi.Excerpt;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Reads a path before Jayway does. Jayway passes over text that it does not understand and gives wrong matches for
 * some forms, so only what is checked and respelt here ever reaches it.
 */
final class JaywayParser extends Cursor {
    /** Jayway's time to read a filter grows quickly with its nesting. */
    private static final int MAX_DEPTH = 100;

    /** Jayway tries every index of a slice between negative bounds, however short the array. */
    private static final int LEAST_BOUND = -100_000;

    private static final String NOT_IN_KEYS = " \t\r\n.[]()*,'\"\\=<>!~&|?";
    private static final String RSON_HELP = "use type: rson with outputs: all, which has this form";

    private int depth;
    private int roots;

    JaywayParser(String text) {
        super(text);
    }

    /** Throws a {@link RuleException} at the first mistake. */
    JaywayPath parse() {
        boolean rooted = takeWord("$") || takeWord("@");
        JaywayPath path = path(rooted);
        skipSpace();
        if (!atEnd()) {
            throw expected(path.function() == null ? "\".\" or \"[\"" : "the end after a function", QUOTE_HELP);
        }
        return path;
    }

    /** Whether a filter or an argument refers to the whole document. */
    boolean mentionsRoot() {
        return roots > 0;
    }

    /** A path inside a filter or a call, from its {@code $} or {@code @} on. */
    JaywayPath innerPath() {
        roots += text.charAt(at++) == '$' ? 1 : 0;
        enter();
        JaywayPath path = path(true);
        leave();
        return path;
    }

    void enter() {
        if (++depth > MAX_DEPTH) {
            throw mistake("the path nests more than " + MAX_DEPTH + " deep", at, "split it into several rules");
        }
    }

    void leave() {
        depth--;
    }

    private JaywayPath path(boolean rooted) {
        List<Part> parts = new ArrayList<>();
        int previous = at;
        while (peek() == '.' || peek() == '[' || (!rooted && parts.isEmpty())) {
            int start = at;
            boolean dotted = take('.');
            boolean descends = dotted && take('.');
            Part part = take('[') ? bracket(descends) : take('*') ? new Part(Kind.WILDCARD, descends, "[*]") : null;
            if (part == null) {
                int name = at;
                String key = key();
                if (peek() == '(' && !descends) {
                    return new JaywayPath(List.copyOf(parts), call(key, name));
                }
                part = new Part(Kind.KEY, descends, "['" + key + "']");
            }
            if (!parts.isEmpty() && isUnreliableMidway(parts.get(parts.size() - 1))) {
                throw mistake("Jayway loses matches when more follows \"..*\" or \"..[index]\"", previous, RSON_HELP);
            }
            if (parts.size() == Nesting.DEFAULT) {
                throw mistake("the path has more than " + parts.size() + " steps", start, "");
            }
            parts.add(part);
            previous = start;
        }
        return new JaywayPath(List.copyOf(parts), null);
    }

    private static boolean isUnreliableMidway(Part part) {
        Kind kind = part.kind();
        return part.descends() && (kind == Kind.WILDCARD || kind == Kind.INDEX || kind == Kind.ELEMENTS);
    }

    private String key() {
        int start = at;
        while (!atEnd() && NOT_IN_KEYS.indexOf(peek()) < 0) {
            at++;
        }
        if (at == start) {
            throw expected("a key", QUOTE_HELP);
        }
        return text.substring(start, at);
    }

    private Part bracket(boolean descends) {
        Kind kind;
        Shortcut shortcut = Shortcut.NONE;
        StringJoiner selector = new StringJoiner(",", "[", "]");
        if (takeWord("*")) {
            kind = Kind.WILDCARD;
            selector.add("*");
        } else if (takeWord("?")) {
            kind = Kind.FILTER;
            JaywayFilter.Condition condition = new JaywayFilter(this, descends).read();
            selector.add(condition.spelt());
            shortcut = condition.shortcut();
        } else {
            kind = atQuote() ? keys(selector) : indexes(selector);
        }
        expectWord("]");
        return new Part(kind, descends, selector.toString(), shortcut);
    }

    private Kind keys(StringJoiner selector) {
        int count = 0;
        do {
            skipSpace();
            selector.add(singleQuoted(string()));
            count++;
        } while (takeWord(","));
        return count == 1 ? Kind.KEY : Kind.KEYS;
    }

    /** The value of the string that is next. */
    String string() {
        int start = at;
        if (!atQuote()) {
            throw expected("a string in quotes", "");
        }
        String written = quoted();
        if (!written.replaceAll("\\\\([\\\\'\"/bfnrt]|u\\p{XDigit}{4})", "").contains("\\")) {
            return unquoted(written);
        }
        throw mistake("this string has an unknown escape", start, "write \\\\ for a backslash");
    }

    static String unquoted(String quoted) {
        return Utils.unescape(quoted.substring(1, quoted.length() - 1));
    }

    /** Escapes whatever Jayway's scanners could mistake for syntax. */
    static String singleQuoted(String value) {
        StringBuilder quoted = new StringBuilder("'");
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            quoted.append(
                    c < ' ' || "'\"\\[]()".indexOf(c) >= 0
                            ? "\\u" + HexFormat.of().toHexDigits(c)
                            : c);
        }
        return quoted.append('\'').toString();
    }

    private Kind indexes(StringJoiner selector) {
        int start = at;
        Integer first = peek() == ':' ? null : integer();
        if (takeWord(":")) {
            selector.add(slice(first, start));
            return Kind.ELEMENTS;
        }
        Kind kind = Kind.INDEX;
        selector.add(String.valueOf(first));
        while (takeWord(",")) {
            selector.add(String.valueOf(integer()));
            kind = Kind.ELEMENTS;
        }
        return kind;
    }

    private String slice(@Nullable Integer from, int start) {
        skipSpace();
        Integer to = peek() == ']' || peek() == ':' ? null : integer();
        if (takeWord(":")) {
            throw mistake("Jayway ignores the step of a slice", start, RSON_HELP);
        }
        if (from == null || from == 0) {
            return to == null ? "0:" : ":" + to;
        }
        if (to != null && ((from < 0) != (to < 0) || from < LEAST_BOUND)) {
            throw mistake("Jayway misreads a slice with these bounds", start, RSON_HELP);
        }
        return from + ":" + (to == null ? "" : to);
    }

    private int integer() {
        skipSpace();
        int start = at;
        take('-');
        while (atDigit()) {
            at++;
        }
        try {
            return Integer.parseInt(text.substring(start, at));
        } catch (NumberFormatException e) {
            throw mistake("expected a quoted key, an index of 32 bits, a slice, \"*\" or a filter", start, "");
        }
    }

    JsonNode number() {
        int start = at;
        while (atDigit() || "+-.eE".indexOf(peek()) >= 0) {
            at++;
        }
        try {
            return Json.parse(text.substring(start, at));
        } catch (DataException e) {
            throw mistake("expected a value or a path", start, "put a string in quotes, and start a key with \"@.\"");
        }
    }

    private Call call(String name, int start) {
        Excerpt place = new Excerpt(text, start, at);
        List<Argument> arguments = new ArrayList<>();
        expectWord("(");
        if (!takeWord(")")) {
            do {
                skipSpace();
                arguments.add(
                        peek() == '$'
                                ? new Argument(innerPath(), NullNode.instance)
                                : new Argument(null, atQuote() ? TextNode.valueOf(string()) : number()));
            } while (takeWord(","));
            expectWord(")");
        }
        Call call = new Call(name, List.copyOf(arguments), place);
        JaywayFunctions.check(call);
        return call;
    }
}
