package dev.remold.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Locale;

/**
 * Unicode's full case mappings, with no locale, as Python applies them. They go character by character because
 * {@code String}'s own methods take quadratic time on letters that expand.
 */
public final class LetterCase {
    private static final int CAPITAL_SIGMA = 0x3a3;
    private static final int CAPITAL_DOTTED_I = 0x130;
    private static final int APOSTROPHE_N = 0x149;

    /** Punctuation that may stand inside a word. */
    private static final String MID_WORD =
            "'.:\u00b7\u0387\u055f\u05f4\u2018\u2019\u2024\u2027\ufe13\ufe52\ufe55\uff07\uff0e\uff1a";

    private LetterCase() {}

    public static String upper(String text) {
        if (isAscii(text)) {
            return text.toUpperCase(Locale.ROOT);
        }
        StringBuilder out = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            out.append(fullUpper(text.codePointAt(at)));
        }
        return out.toString();
    }

    public static String lower(String text) {
        return isAscii(text) ? text.toLowerCase(Locale.ROOT) : lowerFrom(text, 0, new StringBuilder(text.length()));
    }

    /** The first character in title case and the rest in lower case. */
    public static String capitalize(String text) {
        return text.isEmpty()
                ? text
                : lowerFrom(text, text.offsetByCodePoints(0, 1), new StringBuilder(fullTitle(text.codePointAt(0))));
    }

    /** Capitalizes each run of letters that have case. */
    public static String title(String text) {
        if (isAscii(text)) {
            return asciiTitle(text);
        }
        StringBuilder out = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            if (at > 0 && isCased(text.codePointBefore(at))) {
                appendLower(text, at, out);
            } else {
                out.append(fullTitle(text.codePointAt(at)));
            }
        }
        return out.toString();
    }

    private static String asciiTitle(String text) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        boolean inWord = false;
        for (int i = 0; i < bytes.length; i++) {
            int lower = bytes[i] | 0x20;
            boolean isLetter = lower >= 'a' && lower <= 'z';
            if (isLetter) {
                bytes[i] = (byte) (inWord ? lower : lower - 0x20);
            }
            inWord = isLetter;
        }
        return new String(bytes, ISO_8859_1);
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    private static String lowerFrom(String text, int start, StringBuilder out) {
        for (int at = start; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            appendLower(text, at, out);
        }
        return out.toString();
    }

    private static void appendLower(String text, int at, StringBuilder out) {
        int codePoint = text.codePointAt(at);
        if (codePoint == CAPITAL_DOTTED_I) {
            out.append("i\u0307");
        } else if (codePoint == CAPITAL_SIGMA
                && casedLetterIsNext(text, at, -1)
                && !casedLetterIsNext(text, at + 1, 1)) {
            out.append('\u03c2');
        } else {
            out.appendCodePoint(Character.toLowerCase(codePoint));
        }
    }

    /** Whether a cased letter comes next in this direction, looking past marks and the like. */
    private static boolean casedLetterIsNext(String text, int from, int direction) {
        for (int at = from; direction < 0 ? at > 0 : at < text.length(); at = text.offsetByCodePoints(at, direction)) {
            int codePoint = direction < 0 ? text.codePointBefore(at) : text.codePointAt(at);
            if (!isIgnorable(codePoint)) {
                return isCased(codePoint);
            }
        }
        return false;
    }

    private static boolean isCased(int codePoint) {
        return Character.isLowerCase(codePoint) || Character.isUpperCase(codePoint) || Character.isTitleCase(codePoint);
    }

    private static boolean isIgnorable(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.NON_SPACING_MARK,
                    Character.ENCLOSING_MARK,
                    Character.FORMAT,
                    Character.MODIFIER_LETTER,
                    Character.MODIFIER_SYMBOL -> true;
            default -> MID_WORD.indexOf(codePoint) >= 0;
        };
    }

    private static String fullUpper(int codePoint) {
        return Character.toString(codePoint).toUpperCase(Locale.ROOT);
    }

    /** Java has only the one-to-one title mapping. The others follow from the upper case. */
    private static String fullTitle(int codePoint) {
        String upper = fullUpper(codePoint);
        int simple = Character.toTitleCase(codePoint);
        if (PythonText.length(upper) == 1 || Character.isTitleCase(simple)) {
            return Character.toString(simple);
        }
        if (upper.endsWith("\u0399")) {
            // In title case, a Greek iota stays under its letter.
            return upper.substring(0, upper.length() - 1) + '\u0345';
        }
        return codePoint == APOSTROPHE_N
                ? upper
                : upper.charAt(0) + upper.substring(1).toLowerCase(Locale.ROOT);
    }
}
