package dev.remold.convert;

/** Reads the time of day and its zone, for {@link DateSpelling}. Midnight without a zone until something is read. */
final class TimeSpelling {
    private final Cursor in;

    boolean found;
    int hour;
    int minute;
    int second;
    int micro;
    int offset = DateFields.NO_OFFSET;

    /** The name in square brackets after the time, or empty. */
    String region = "";

    TimeSpelling(Cursor in) {
        this.in = in;
    }

    /** Whether the digits at the cursor are an hour, going by the colon or the AM or PM behind them. */
    boolean isNext() {
        int digits = in.digits(0);
        if (digits > 2) {
            return false;
        }
        int start = in.at;
        in.at += digits;
        boolean isHour = in.peek(0) == ':' || halfOfDay() >= 0;
        in.at = start;
        return isHour;
    }

    /** Reads a time with or without colons, and tells whether it was well formed and the first one. */
    boolean read() {
        int digits = in.digits(0);
        if (found || digits == 0 || digits > 6 || (digits > 2 && digits % 2 == 1)) {
            return false;
        }
        found = true;
        hour = in.number(Math.min(digits, 2));
        boolean hasMinute = digits > 2 || colonAndPair();
        minute = hasMinute ? in.number(2) : 0;
        if (digits == 6 || (digits <= 2 && hasMinute && colonAndPair())) {
            second = in.number(2);
            micro = in.digits(1) > 0 && (in.take('.') || in.take(',')) ? in.micros() : 0;
        }
        int half = halfOfDay();
        if (half >= 0) {
            // An hour past 12, or 0 PM, becomes one that no day has.
            hour = hour > 12 || (hour == 0 && half == 1) ? 24 : hour % 12 + half * 12;
        }
        return (digits > 1 || hasMinute || half >= 0) && zone() && remark();
    }

    private boolean colonAndPair() {
        return in.digits(1) == 2 && in.take(':');
    }

    /** Reads AM as 0 and PM as 1. Otherwise gives -1 and stays. */
    private int halfOfDay() {
        int start = in.at;
        in.skipSpace();
        int half = in.takeIgnoringCase("a") ? 0 : in.takeIgnoringCase("p") ? 1 : -1;
        in.take('.');
        if (half >= 0 && in.takeIgnoringCase("m") && in.word().isEmpty()) {
            in.take('.');
            return half;
        }
        in.at = start;
        return -1;
    }

    private boolean zone() {
        String name = abbreviation();
        boolean isUniversal = name.equals("UTC") || name.equals("GMT");
        offset = DateWords.offsetOf(name);
        if ((isUniversal || name.isEmpty()) && (in.peek(0) == '+' || in.peek(0) == '-')) {
            offset = in.offset(isUniversal);
            String repeated = abbreviation();
            return offset != DateFields.NO_OFFSET && (repeated.isEmpty() || DateWords.offsetOf(repeated) == offset);
        }
        return true;
    }

    /** Reads a known zone abbreviation, if one is next, and the space around it. */
    private String abbreviation() {
        in.skipSpace();
        int start = in.at;
        String name = in.word();
        if (DateWords.offsetOf(name) == DateFields.NO_OFFSET) {
            in.at = start;
            return "";
        }
        in.skipSpace();
        return name;
    }

    /** After an offset, a name in brackets only explains it. Without one, it must be the zone. */
    private boolean remark() {
        boolean square = in.take('[');
        if (!square && !in.take('(')) {
            return true;
        }
        int end = in.text.indexOf(square ? ']' : ')', in.at);
        if (end <= in.at) {
            return false;
        }
        region = square ? in.text.substring(in.at, end) : "";
        in.at = end + 1;
        return square || offset != DateFields.NO_OFFSET;
    }
}
