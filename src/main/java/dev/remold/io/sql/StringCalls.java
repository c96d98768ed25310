package dev.remold.io.sql;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The calls with which SQLite's dumps spell a string that has control characters: {@code unistr} from version 3.50 on,
 * and before it {@code replace('a\nb','\n',char(10))}, inside another for carriage returns.
 */
final class StringCalls {
    private StringCalls() {}

    /** Starts after the function's name. Null for any other use of it, with the tokens somewhere inside. */
    static @Nullable String read(String function, Tokens tokens) {
        if (function.equals("replace")) {
            return replace(tokens, true);
        }
        String escaped = tokens.accept('(') ? string(tokens) : null;
        return escaped != null && tokens.accept(')') ? unescape(escaped) : null;
    }

    private static @Nullable String replace(Tokens tokens, boolean mayNest) {
        if (!tokens.accept('(')) {
            return null;
        }
        String text = mayNest && tokens.accept("replace") ? replace(tokens, false) : string(tokens);
        String mark = text != null && tokens.accept(',') ? string(tokens) : null;
        if (text == null || mark == null || mark.isEmpty() || !tokens.accept(',')) {
            return null;
        }
        String lineEnd = lineEnd(tokens);
        return lineEnd != null && tokens.accept(')') ? text.replace(mark, lineEnd) : null;
    }

    private static @Nullable String lineEnd(Tokens tokens) {
        if (!tokens.accept("char") || !tokens.accept('(')) {
            return null;
        }
        String lineEnd = tokens.accept("10") ? "\n" : tokens.accept("13") ? "\r" : null;
        return tokens.accept(')') ? lineEnd : null;
    }

    private static @Nullable String string(Tokens tokens) {
        return tokens.type == Tokens.Type.QUOTED ? tokens.name() : null;
    }

    /** A dump doubles backslashes, and writes a control character as a backslash, a u and four hex digits. */
    private static @Nullable String unescape(String escaped) {
        StringBuilder text = new StringBuilder(escaped.length());
        int done = 0;
        for (int at; (at = escaped.indexOf('\\', done)) >= 0; ) {
            text.append(escaped, done, at);
            boolean isDoubled = escaped.startsWith("\\", at + 1);
            int character = isDoubled ? '\\' : escaped.startsWith("u", at + 1) ? code(escaped, at + 2) : -1;
            if (character < 0 || Character.isSurrogate((char) character)) {
                return null;
            }
            text.append((char) character);
            done = at + (isDoubled ? 2 : 6);
        }
        return text.append(escaped, done, escaped.length()).toString();
    }

    /** Four hex digits, or -1. */
    private static int code(String text, int start) {
        for (int at = start; at < start + 4; at++) {
            if (at >= text.length() || !HexFormat.isHexDigit(text.charAt(at))) {
                return -1;
            }
        }
        return HexFormat.fromHexDigits(text, start, start + 4);
    }
}
