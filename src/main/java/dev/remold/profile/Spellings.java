package dev.remold.profile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.remold.convert.DateFields;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Tells from its bytes whether a string spells a number, a boolean or an ISO date, in the one plain way. */
final class Spellings {
    /** Longer runs of digits are codes, and no integer column holds them. */
    private static final int INTEGER_DIGITS = 18;

    static final int LONGEST = 48;
    static final int DATE = 10;
    private static final int MINUTE = 16;
    static final int SECOND = 19;
    static final byte[] TRUE = "true".getBytes(ISO_8859_1);
    static final byte[] FALSE = "false".getBytes(ISO_8859_1);

    private static final int OBJECT_ID = 24;
    private static final byte[] MONGO_DATE = "0000-00-00T00:00:00.000Z".getBytes(ISO_8859_1);

    private Spellings() {}

    /** The kind of a string. Dates that are not ISO count as plain text here. */
    static Kind of(byte[] text, int from, int to) {
        if (from == to || to - from > LONGEST) {
            return Kind.TEXT;
        }
        if (text[from] > '9') {
            return (text[from] == 't' && Arrays.equals(text, from, to, TRUE, 0, TRUE.length))
                            || (text[from] == 'f' && Arrays.equals(text, from, to, FALSE, 0, FALSE.length))
                    ? Kind.BOOLEAN_TEXT
                    : Kind.TEXT;
        }
        if (to - from >= DATE && text[from + 4] == '-') {
            return isIsoDate(text, from, to) ? Kind.ISO_DATE_TEXT : Kind.TEXT;
        }
        return number(text, from, to);
    }

    /** Only what reads back as it was written: {@code 007}, {@code +5}, {@code -0} and {@code 12e3} are codes. */
    private static Kind number(byte[] text, int from, int to) {
        int first = text[from] == '-' ? from + 1 : from;
        int point = endOfDigits(text, first, to);
        if (point == first || point - first > INTEGER_DIGITS || (text[first] == '0' && point - first > 1)) {
            return Kind.TEXT;
        }
        if (point == to) {
            return first > from && text[first] == '0' ? Kind.TEXT : Kind.INTEGER_TEXT;
        }
        return text[point] == '.' && point + 1 < to && endOfDigits(text, point + 1, to) == to
                ? Kind.DECIMAL_TEXT
                : Kind.TEXT;
    }

    private static boolean isIsoDate(byte[] text, int from, int to) {
        int century = pair(text, from);
        int year = pair(text, from + 2);
        return (century | year) >= 0
                && text[from + 7] == '-'
                && DateFields.exists(century * 100 + year, pair(text, from + 5), pair(text, from + 8))
                && (to - from == DATE || (to - from >= SECOND && hasIsoTime(text, from, to)));
    }

    private static boolean hasIsoTime(byte[] text, int from, int to) {
        if ((text[from + DATE] != 'T' && text[from + DATE] != ' ')
                || !isClock(text, from + DATE + 1)
                || text[from + MINUTE] != ':'
                || !isBelow(pair(text, from + MINUTE + 1), 60)) {
            return false;
        }
        int at = from + SECOND;
        if (to - at > 1 && text[at] == '.' && isDigit(text[at + 1])) {
            at = endOfDigits(text, at + 1, to);
        }
        return at == to
                || (to - at == 1 && text[at] == 'Z')
                || (to - at == 6 && (text[at] == '+' || text[at] == '-') && isClock(text, at + 1));
    }

    private static boolean isClock(byte[] text, int at) {
        return isBelow(pair(text, at), 24) && text[at + 2] == ':' && isBelow(pair(text, at + 3), 60);
    }

    private static boolean isBelow(int pair, int limit) {
        return pair >= 0 && pair < limit;
    }

    static boolean isObjectId(byte[] text, int from, int to) {
        boolean hex = to - from == OBJECT_ID;
        for (int at = from; at < to; at++) {
            hex &= HexFormat.isHexDigit(text[at]);
        }
        return hex;
    }

    /** A date as mongoexport writes it, in the form that the mongo rule gives. Null for any other text. */
    static byte @Nullable [] mongoDate(byte[] text, int from, int to) {
        int length = to - from;
        if ((length != SECOND + 1 && length != MONGO_DATE.length)
                || text[from + DATE] != 'T'
                || text[to - 1] != 'Z'
                || of(text, from, to) != Kind.ISO_DATE_TEXT) {
            return null;
        }
        byte[] date = MONGO_DATE.clone();
        System.arraycopy(text, from, date, 0, length - 1);
        return date;
    }

    /** The day of an ISO date, as a number that sorts. */
    static int day(byte[] text, int from) {
        return ((pair(text, from) * 100 + pair(text, from + 2)) * 100 + pair(text, from + 5)) * 100
                + pair(text, from + 8);
    }

    /** Two digits, or -1. */
    private static int pair(byte[] text, int at) {
        return isDigit(text[at]) && isDigit(text[at + 1]) ? (text[at] - '0') * 10 + text[at + 1] - '0' : -1;
    }

    static int endOfDigits(byte[] text, int from, int to) {
        int at = from;
        while (at < to && isDigit(text[at])) {
            at++;
        }
        return at;
    }

    static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }
}
