package dev.remold.profile;

import java.util.Locale;

/** Shows and removes the characters that cannot be seen, or that would steer a terminal. */
final class Visible {
    private Visible() {}

    private static boolean isInvisible(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            case Character.SPACE_SEPARATOR -> codePoint != ' ';
            default -> codePoint == 0xFFFE || codePoint == 0xFFFF;
        };
    }

    /** The text with each such character as JSON would escape it. */
    static String escape(String text) {
        StringBuilder shown = new StringBuilder();
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int codePoint = text.codePointAt(at);
            int common = "\n\r\t".indexOf(codePoint);
            if (common >= 0) {
                shown.append('\\').append("nrt".charAt(common));
            } else if (isInvisible(codePoint)) {
                for (char unit : Character.toChars(codePoint)) {
                    shown.append(String.format(Locale.ROOT, "\\u%04x", (int) unit));
                }
            } else {
                shown.appendCodePoint(codePoint);
            }
        }
        return shown.toString();
    }

    /** A string literal that JSON, YAML, jq and JMESPath all read as this text. */
    static String quote(String text) {
        return '"' + escape(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    /** A key as jq and JMESPath take it after a dot. */
    static String identifier(String key) {
        return key.matches("[A-Za-z_]\\w*") ? key : quote(key);
    }

    /** A key as it looks: odd spaces made plain, other invisible characters removed, and no space at either end. */
    static String clean(String key) {
        StringBuilder clean = new StringBuilder();
        for (int at = 0; at < key.length(); at = key.offsetByCodePoints(at, 1)) {
            int codePoint = key.codePointAt(at);
            if (Character.isWhitespace(codePoint) || Character.isSpaceChar(codePoint)) {
                clean.append(' ');
            } else if (!isInvisible(codePoint) || joinsLetters(key, at)) {
                clean.appendCodePoint(codePoint);
            }
        }
        return clean.toString().strip();
    }

    /** Persian and Indic words and emoji are spelt with joiners. */
    private static boolean joinsLetters(String key, int at) {
        return (key.charAt(at) == 0x200C || key.charAt(at) == 0x200D)
                && at > 0
                && at + 1 < key.length()
                && key.charAt(at - 1) >= 0x600
                && key.charAt(at + 1) >= 0x600;
    }

    /** The columns that escaped text takes in a terminal. */
    static int width(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int c = text.codePointAt(at);
            boolean wide = (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300;
            width += Character.getType(c) == Character.NON_SPACING_MARK ? 0 : wide ? 2 : 1;
        }
        return width;
    }
}
