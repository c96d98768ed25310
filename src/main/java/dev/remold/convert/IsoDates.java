package dev.remold.convert;

import org.jspecify.annotations.Nullable;

/** The quick way to read the commonest spellings. {@link DateSpelling} reads these too, and all the others. */
public final class IsoDates {
    private static final int DATE = 10;
    private static final int DATE_AND_TIME = 19;

    private IsoDates() {}

    /** Reads {@code YYYY-MM-DD}, with or without {@code Thh:mm:ss}, a fraction and an offset. Null for all else. */
    public static @Nullable DateFields read(String text) {
        int length = text.length();
        if ((length != DATE && length < DATE_AND_TIME) || text.charAt(4) != '-' || text.charAt(7) != '-') {
            return null;
        }
        int century = pair(text, 0);
        int year = pair(text, 2);
        int hour = 0;
        int minute = 0;
        int second = 0;
        int micro = 0;
        int offset = DateFields.NO_OFFSET;
        if (length > DATE) {
            if ((text.charAt(DATE) != 'T' && text.charAt(DATE) != ' ')
                    || text.charAt(13) != ':'
                    || text.charAt(16) != ':') {
                return null;
            }
            hour = pair(text, 11);
            minute = pair(text, 14);
            second = pair(text, 17);
            Cursor in = new Cursor(text);
            in.at = DATE_AND_TIME;
            micro = in.digits(1) > 0 && in.take('.') ? in.micros() : 0;
            if (!in.atEnd()) {
                offset = in.take('Z') ? 0 : in.offset(false);
                if (offset == DateFields.NO_OFFSET || !in.atEnd()) {
                    return null;
                }
            }
        }
        DateFields date =
                new DateFields(century * 100 + year, pair(text, 5), pair(text, 8), hour, minute, second, micro, offset);
        return (century | year | hour | minute | second) >= 0 && date.isValid() ? date : null;
    }

    /** Two digits, or -1. */
    private static int pair(String text, int at) {
        int tens = text.charAt(at) - '0';
        int ones = text.charAt(at + 1) - '0';
        return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : -1;
    }
}
