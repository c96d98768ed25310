package dev.remold.convert;

import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's string methods, but for those that change case. Lengths and positions go by code point. */
public final class PythonText {
    /** A longer result is refused before it is built. */
    public static final int MAX_LENGTH = 1 << 29;

    private PythonText() {}

    /** Whether Python's {@code isspace} holds. All such characters are in the basic plane. */
    public static boolean isSpace(char c) {
        return c <= ' ' ? c >= 0x1c || (c >= '\t' && c <= '\r') : c >= 0x85 && (c == 0x85 || Character.isSpaceChar(c));
    }

    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** Removes any of {@code chars}, or white space when that is null, from both ends. */
    public static String strip(String text, @Nullable String chars) {
        if (chars != null) {
            return rstrip(lstrip(text, chars), chars);
        }
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    public static String lstrip(String text, @Nullable String chars) {
        int start = 0;
        while (start < text.length() && isStripped(text.codePointAt(start), chars)) {
            start = text.offsetByCodePoints(start, 1);
        }
        return text.substring(start);
    }

    public static String rstrip(String text, @Nullable String chars) {
        int end = text.length();
        while (end > 0 && isStripped(text.codePointBefore(end), chars)) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(0, end);
    }

    private static boolean isStripped(int codePoint, @Nullable String chars) {
        return chars == null
                ? Character.isBmpCodePoint(codePoint) && isSpace((char) codePoint)
                : chars.indexOf(codePoint) >= 0;
    }

    public static String removePrefix(String text, String prefix) {
        return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
    }

    public static String removeSuffix(String text, String suffix) {
        return text.endsWith(suffix) ? text.substring(0, text.length() - suffix.length()) : text;
    }

    /**
     * Replaces the first {@code limit} occurrences, or all when that is negative. An empty {@code old} matches around
     * every character.
     */
    public static String replace(String text, String old, String replacement, int limit) {
        int found = text.indexOf(old);
        if (found < 0) {
            return text;
        }
        if (replacement.length() > old.length() && (text.length() + 1L) * replacement.length() > MAX_LENGTH) {
            long matches = limit < 0 ? count(text, old) : Math.min(limit, count(text, old));
            checkLength(text.length() + matches * (replacement.length() - old.length()));
        }
        StringBuilder out = new StringBuilder(text.length() + 16);
        int copied = 0;
        for (int done = 0; found >= 0 && done != limit; done++) {
            out.append(text, copied, found).append(replacement);
            copied = found + old.length();
            found = next(text, old, found);
        }
        return out.append(text, copied, text.length()).toString();
    }

    /** The number of occurrences that do not overlap. */
    static int count(String text, String part) {
        int count = 0;
        for (int found = text.indexOf(part); found >= 0; found = next(text, part, found)) {
            count++;
        }
        return count;
    }

    private static int next(String text, String part, int previous) {
        if (part.isEmpty()) {
            return previous == text.length() ? -1 : text.offsetByCodePoints(previous, 1);
        }
        return text.indexOf(part, previous + part.length());
    }

    /** Splits at a separator that is not empty, or at runs of white space when it is null. A negative limit is none. */
    public static List<String> split(String text, @Nullable String separator, int limit) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        if (separator != null) {
            for (int found; parts.size() != limit && (found = text.indexOf(separator, start)) >= 0; ) {
                parts.add(text.substring(start, found));
                start = found + separator.length();
            }
            parts.add(text.substring(start));
            return parts;
        }
        while (start < text.length()) {
            int end = start;
            while (end < text.length() && !isSpace(text.charAt(end))) {
                end++;
            }
            if (end > start) {
                end = parts.size() == limit ? text.length() : end;
                parts.add(text.substring(start, end));
            }
            start = end + 1;
        }
        return parts;
    }

    /** Like {@link #split}, working from the end. */
    static List<String> rsplit(String text, @Nullable String separator, int limit) {
        List<String> parts = split(reverse(text), separator == null ? null : reverse(separator), limit);
        parts.replaceAll(PythonText::reverse);
        Collections.reverse(parts);
        return parts;
    }

    private static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    static List<String> splitLines(String text, boolean keepEnds) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int end = start;
            while (end < text.length() && !endsLine(text.charAt(end))) {
                end++;
            }
            int next = Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
            lines.add(text.substring(start, keepEnds ? next : end));
            start = next;
        }
        return lines;
    }

    private static boolean endsLine(char c) {
        return (c >= '\n' && c <= '\r') || (c >= 0x1c && c <= 0x1e) || c == 0x85 || c == 0x2028 || c == 0x2029;
    }

    /** Pads with zeros on the left, behind any sign. */
    static String zfill(String text, int width) {
        int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        int missing = Math.max(width, 0) - length(text);
        return missing <= 0 ? text : text.substring(0, sign) + "0".repeat(missing) + text.substring(sign);
    }

    static String join(String separator, List<String> parts) {
        checkLength((long) separator.length() * parts.size());
        return String.join(separator, parts);
    }

    /**
     * The part that {@code count}, {@code startswith} and {@code endswith} look at. Negative positions count from the
     * end. Null when it starts after it ends, where not even an empty string is found.
     */
    static @Nullable String window(String text, int start, int end) {
        if (start == 0 && end >= text.length()) {
            return text;
        }
        int length = length(text);
        int from = start < 0 ? Math.max(0, start + length) : start;
        int to = end < 0 ? Math.max(0, end + length) : Math.min(end, length);
        return from > to ? null : text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, to));
    }

    private static void checkLength(long length) {
        if (length > MAX_LENGTH) {
            throw new DataException("the result would be a string of more than " + MAX_LENGTH + " characters");
        }
    }
}
