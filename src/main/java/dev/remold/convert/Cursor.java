package dev.remold.convert;

/** A position in a text that a date is read from. Digits and letters are those of ASCII. */
final class Cursor {
    final String text;
    int at;

    Cursor(String text) {
        this.text = text;
    }

    boolean atEnd() {
        return at >= text.length();
    }

    /** The character this far ahead, or U+FFFF past the end. */
    char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : Character.MAX_VALUE;
    }

    boolean take(char expected) {
        boolean found = !atEnd() && peek(0) == expected;
        at += found ? 1 : 0;
        return found;
    }

    boolean takeIgnoringCase(String expected) {
        boolean found = text.regionMatches(true, at, expected, 0, expected.length());
        at += found ? expected.length() : 0;
        return found;
    }

    /** Passes over white space, and tells whether there was any. */
    boolean skipSpace() {
        int start = at;
        while (PythonText.isSpace(peek(0))) {
            at++;
        }
        return at > start;
    }

    /** The length of the run of digits that starts this far ahead. */
    int digits(int ahead) {
        int count = 0;
        while (peek(ahead + count) >= '0' && peek(ahead + count) <= '9') {
            count++;
        }
        return count;
    }

    /** Reads at most nine digits that are known to be there. */
    int number(int digits) {
        int value = 0;
        for (int i = 0; i < digits; i++) {
            value = value * 10 + text.charAt(at++) - '0';
        }
        return value;
    }

    /** Reads the digits of a fraction of a second as microseconds, dropping those after the sixth. */
    int micros() {
        int digits = digits(0);
        int value = number(Math.min(digits, 6));
        for (int i = digits; i < 6; i++) {
            value *= 10;
        }
        at += Math.max(0, digits - 6);
        return value;
    }

    /** Reads a run of letters, which may be empty. */
    String word() {
        int start = at;
        while ((peek(0) | 0x20) >= 'a' && (peek(0) | 0x20) <= 'z') {
            at++;
        }
        return text.substring(start, at);
    }

    /**
     * Reads {@code ±hh}, {@code ±hhmm}, {@code ±hh:mm} or {@code ±hh:mm:ss}.
     *
     * @param shortHour whether one digit will do for the hour
     * @return seconds, or {@link DateFields#NO_OFFSET} for anything else and for a day or more
     */
    int offset(boolean shortHour) {
        int sign = take('-') ? -1 : take('+') ? 1 : 0;
        int digits = digits(0);
        if (sign == 0 || digits == 0 || digits > 4 || (digits % 2 == 1 && !shortHour)) {
            return DateFields.NO_OFFSET;
        }
        int hours = number(2 - digits % 2);
        int minutes = digits > 2 ? number(2) : pairAfterColon();
        int seconds = digits > 2 ? 0 : pairAfterColon();
        return hours < 24 && minutes < 60 && seconds < 60
                ? sign * (hours * 3600 + minutes * 60 + seconds)
                : DateFields.NO_OFFSET;
    }

    private int pairAfterColon() {
        return digits(1) == 2 && take(':') ? number(2) : 0;
    }
}
