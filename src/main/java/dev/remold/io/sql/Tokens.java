package dev.remold.io.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.Limits;
import dev.remold.io.sql.Syntax.Dialect;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Cuts SQL into tokens, and notes the signs of its dialect on the way. */
final class Tokens extends DumpBytes {
    enum Type {
        /** A keyword, a bare name or a number. */
        WORD,
        /** A string or a name in quotes. */
        QUOTED,
        SYMBOL,
        /** What ends a statement. */
        DELIMITER,
        END
    }

    private static final Pattern HEADER =
            Pattern.compile("--\\s*(MySQL|MariaDB|PostgreSQL database( cluster)?) dump( \\d.*|-\\d.*|\\s*)");
    private static final Pattern TRAILER =
            Pattern.compile("--\\s*(Dump completed.*|PostgreSQL database( cluster)? dump complete\\s*)");
    private static final int LONGEST_SIGN = 200;

    Type type = Type.END;
    Syntax syntax;
    String delimiter = ";";

    /** Whether the dump's first comment promises a last one that has not come yet. */
    boolean awaitsTrailer;

    private Escapes escapes = Escapes.NONE;
    private int opening;
    private int closing;
    private boolean inConditionalComment;

    Tokens(InputStream in, String name, Syntax syntax, Limits limits) {
        super(in, name, limits);
        this.syntax = syntax;
    }

    Type next() {
        int first = skipSpace();
        if (first < 0) {
            type = Type.END;
        } else if (first == delimiter.charAt(0) && isAhead(delimiter)) {
            at += delimiter.length();
            type = Type.DELIMITER;
        } else if (first == '\'' || first == '"' || first == '`') {
            if (first == '`') {
                syntax = syntax.recognising(Dialect.MYSQL);
            }
            boolean isString = first == '\'' || (first == '"' && syntax.escapes() == Escapes.MYSQL);
            quoted(first, isString ? syntax.escapes() : Escapes.NONE);
        } else if ((first | 0x20) == 'e' && peek(1) == '\'') {
            at++;
            quoted('\'', Escapes.POSTGRES);
        } else if (first != '$' || syntax.isMysql() || !dollarQuoted()) {
            wordOrSymbol(first);
        }
        return type;
    }

    private int skipSpace() {
        while (true) {
            start = at;
            int first = peek(0);
            if (first >= 0 && first <= ' ') {
                at++;
            } else if ((first == '-' && peek(1) == '-')
                    || (first == '#' && (syntax.isMysql() || syntax.dialect() == Dialect.UNKNOWN))) {
                restOfLine();
                noteComment(new String(bytes, start, Math.min(at - start, LONGEST_SIGN), ISO_8859_1));
            } else if (first == '/' && peek(1) == '*') {
                blockComment();
            } else if (first == '*' && inConditionalComment && peek(1) == '/') {
                inConditionalComment = false;
                at += 2;
            } else if (first == 0xEF && peek(1) == 0xBB && peek(2) == 0xBF) {
                at += 3;
            } else {
                return first;
            }
        }
    }

    private void noteComment(String comment) {
        if (TRAILER.matcher(comment).matches()) {
            awaitsTrailer = false;
        } else if (HEADER.matcher(comment).matches()) {
            awaitsTrailer = true;
            syntax = syntax.recognising(comment.contains("PostgreSQL") ? Dialect.POSTGRES : Dialect.MYSQL);
        } else if (comment.contains("phpMyAdmin SQL Dump")) {
            syntax = syntax.recognising(Dialect.MYSQL);
        }
    }

    /** MySQL runs what is in a comment that starts with {@code !} and a version, unless that is one it never reaches. */
    private void blockComment() {
        at += 2;
        if (peek(0) == '!' || isAhead("M!")) {
            syntax = syntax.recognising(Dialect.MYSQL);
        }
        if (peek(0) == '!' && !isAhead("!999999")) {
            inConditionalComment = true;
            do {
                at++;
            } while (isDigit(peek(0)));
        } else {
            skipPast("*/", "a comment");
        }
    }

    private void skipPast(String end, String what) {
        for (; find(end.charAt(0), end.charAt(0)) >= 0; at++) {
            if (isAhead(end)) {
                at += end.length();
                return;
            }
        }
        throw endsInside(what);
    }

    private void quoted(int quote, Escapes meaning) {
        type = Type.QUOTED;
        escapes = Escapes.NONE;
        opening = ++at - start;
        closing = 1;
        while (true) {
            int found = find(quote, meaning == Escapes.NONE ? quote : '\\');
            if (found == quote && peek(1) != quote) {
                at++;
                return;
            }
            if (found < 0 || peek(1) < 0) {
                throw endsInside("a quoted text");
            }
            if (found == '\\') {
                if (meaning == Escapes.UNKNOWN) {
                    throw refusal(
                            "this string has a backslash, and nothing above it shows whether that is an escape",
                            "start the file with SET sql_mode = ''; if it is for MySQL, and otherwise with SET standard_conforming_strings = on;");
                }
                escapes = meaning;
            }
            at += 2;
        }
    }

    private boolean dollarQuoted() {
        int length = 1;
        while (peek(length) != '$' && isWordPart(peek(length)) && peek(length) < 0x80) {
            length++;
        }
        if (peek(length++) != '$') {
            return false;
        }
        String tag = new String(bytes, at, length, ISO_8859_1);
        at += length;
        skipPast(tag, "a quoted text");
        type = Type.QUOTED;
        escapes = Escapes.NONE;
        opening = length;
        closing = length;
        return true;
    }

    private void wordOrSymbol(int first) {
        boolean isNumber = isDigit(first) || (first == '.' && isDigit(peek(1)));
        at++;
        type = isNumber || isWordPart(first) ? Type.WORD : Type.SYMBOL;
        for (int last = first; type == Type.WORD; at++) {
            int next = peek(0);
            boolean goesOn = isWordPart(next)
                    || (isNumber && (next == '.' || ((last | 0x20) == 'e' && (next == '-' || next == '+'))));
            if (!goesOn || (next == '$' && isAhead(delimiter))) {
                return;
            }
            last = next;
        }
    }

    private static boolean isDigit(int value) {
        return value >= '0' && value <= '9';
    }

    private static boolean isWordPart(int value) {
        return isDigit(value)
                || ((value | 0x20) >= 'a' && (value | 0x20) <= 'z')
                || value == '_'
                || value == '$'
                || value >= 0x80;
    }

    boolean is(char symbol) {
        return type == Type.SYMBOL && bytes[start] == symbol;
    }

    /** Whether the token is this lower-case word, in any case. */
    boolean is(String word) {
        if (type != Type.WORD || at - start != word.length()) {
            return false;
        }
        for (int i = 0; i < word.length(); i++) {
            if ((bytes[start + i] | 0x20) != (word.charAt(i) | 0x20)) {
                return false;
            }
        }
        return true;
    }

    /** Goes on if the token is this symbol. */
    boolean accept(char symbol) {
        boolean found = is(symbol);
        if (found) {
            next();
        }
        return found;
    }

    /** Goes on if the token is this word. */
    boolean accept(String word) {
        boolean found = is(word);
        if (found) {
            next();
        }
        return found;
    }

    boolean endsStatement() {
        return type == Type.DELIMITER || type == Type.END;
    }

    /** Where a search within a statement stops, so that a missing delimiter before rows is noticed. */
    boolean endsStatementOrIsInsert() {
        return endsStatement() || is("insert");
    }

    /** 1 for an opening bracket, -1 for a closing one, and otherwise 0. */
    int nesting() {
        return is('(') || is('[') ? 1 : is(')') || is(']') ? -1 : 0;
    }

    /** The token as it is written, for keywords and numbers. */
    String written() {
        return new String(bytes, start, at - start, ISO_8859_1);
    }

    String lowerCase() {
        return written().toLowerCase(Locale.ROOT);
    }

    /** What a quoted token stands for. */
    byte[] content() {
        return escapes.undo(bytes, start + opening, at - closing, closing == 1 ? bytes[at - 1] : -1);
    }

    /** Reads a name: bare, in quotes or in square brackets. */
    String name() {
        String name;
        if (type == Type.QUOTED) {
            byte[] content = content();
            name = syntax.decode(content, 0, content.length);
        } else if (type == Type.WORD) {
            name = syntax.decode(bytes, start, at);
        } else if (is('[')) {
            skipPast("]", "a name");
            name = syntax.decode(bytes, start + 1, at - 1);
        } else {
            throw unexpected("a name");
        }
        next();
        return name;
    }

    /** Reads names with dots between them. */
    List<String> path() {
        List<String> path = new ArrayList<>(2);
        do {
            path.add(name());
        } while (accept('.'));
        return path;
    }

    /** The token, for messages. */
    String shown() {
        return Json.shorten(TextNode.valueOf(new String(bytes, start, at - start, UTF_8)), 40);
    }

    DataException unexpected(String expected) {
        return type == Type.END
                ? endsInside("a statement")
                : refusal(
                        "expected " + expected + ", found " + shown(),
                        "repair the statement, or dump the database again");
    }
}
