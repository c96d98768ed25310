package dev.remold.convert;

import java.util.regex.Pattern;

/** The texts that stand for "no date": blanks, dashes, words such as n/a, and dates of zeros. */
public final class Placeholders {
    private static final char MINUS_SIGN = 0x2212;

    private Placeholders() {}

    /** Compiled only when a text has zeros and no other digit. */
    private static final class Zeros {
        static final Pattern DATE = Pattern.compile("(0{8}|0{12}|0{14}|0{1,4}([-/.])0{1,2}\\2(0{1,4}))"
                + "([t ]0{1,6}(:00){0,2}([.,]0+)?)? ?(z|utc|gmt|[-+]00(:?00)?)?");
    }

    public static boolean includes(String text) {
        boolean hasZero = false;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= '1' && text.charAt(i) <= '9') {
                return false;
            }
            hasZero |= text.charAt(i) == '0';
        }
        String word = Casts.keyword(text);
        return switch (word) {
            case "n/a", "na", "null", "none", "unknown", "invalid date" -> true;
            default -> hasZero ? Zeros.DATE.matcher(word).matches() : isDashes(word);
        };
    }

    private static boolean isDashes(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (Character.getType(word.charAt(i)) != Character.DASH_PUNCTUATION && word.charAt(i) != MINUS_SIGN) {
                return false;
            }
        }
        return true;
    }
}
