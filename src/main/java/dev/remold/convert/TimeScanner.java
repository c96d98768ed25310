package dev.remold.convert;

import dev.remold.convert.TimeFormat.Dialect;
import dev.remold.convert.TimeFormat.Part;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one text, part by part of a {@link TimeFormat}, and then works out the date from what it found. */
final class TimeScanner {
    private static final int ABSENT = Integer.MIN_VALUE;
    private static final int MAX_EPOCH_DIGITS = 16;

    private final Cursor in;
    private final boolean python;

    private int year = ABSENT;
    private int century = ABSENT;
    private int shortYear = ABSENT;
    private int month = ABSENT;
    private int day = ABSENT;
    private int dayOfYear = ABSENT;
    private int weekday = ABSENT;
    private int week = ABSENT;
    private int weekStart;
    private int isoYear = ABSENT;
    private int isoWeek = ABSENT;
    private int hour;
    private boolean twelveHours;
    private int halfOfDay = ABSENT;
    private int minute;
    private int second;
    private int micro;
    private int offset = DateFields.NO_OFFSET;
    private boolean beforeEpoch;
    private boolean failed;

    TimeScanner(Cursor in, Dialect dialect) {
        this.in = in;
        this.python = dialect == Dialect.PYTHON;
    }

    /** Reads what the part stands for, and tells whether it was there. */
    boolean read(Part part) {
        if (!python ? part.letter() == 'z' : "dekl".indexOf(part.letter()) >= 0) {
            in.skipSpace();
        }
        switch (part.letter()) {
            case 'Y' -> {
                year = year(4, 9999);
                century = ABSENT;
                shortYear = ABSENT;
            }
            case 'y' -> shortYear = year(2, 99);
            case 'C' -> century = number(0, 99, 2);
            case 'm' -> month = number(1, 12, 2);
            case 'd', 'e' -> day = number(1, 31, 2);
            case 'j' -> dayOfYear = number(1, 366, 3);
            case 'H', 'k', 'I', 'l' -> {
                twelveHours = part.letter() == 'I' || part.letter() == 'l';
                hour = twelveHours ? number(1, 12, 2) % 12 : number(0, 23, 2);
            }
            case 'M' -> minute = number(0, 59, 2);
            case 'S' -> second = number(0, 61, 2);
            case 'f' -> {
                failed = in.digits(0) == 0;
                micro = in.micros();
            }
            case 's' -> epoch();
            case 'u' -> weekday = number(1, 7, 1) % 7;
            case 'w' -> weekday = number(0, 6, 1);
            case 'U', 'W' -> {
                week = number(0, 53, 2);
                weekStart = part.letter() == 'U' ? 0 : 1;
            }
            case 'V' -> isoWeek = number(0, 53, 2);
            case 'G' -> isoYear = year(4, 9999);
            case 'g' -> isoYear = DateFields.fullYear(year(2, 99));
            case 'a', 'A' -> weekday = name(DateWords.WEEKDAYS);
            case 'b', 'B', 'h' -> month = name(DateWords.MONTHS) + 1;
            case 'p', 'P' -> halfOfDay = name(List.of("AM", "PM"));
            case 'z' -> {
                offset = in.take('Z') ? 0 : in.offset(false);
                failed = offset == DateFields.NO_OFFSET;
            }
            case 'Z' -> zoneName();
            case Part.TEXT -> text(part.text());
            default -> failed = true;
        }
        return !failed;
    }

    private int year(int digits, int most) {
        failed = python && in.digits(0) < digits;
        return number(0, most, digits);
    }

    /** C takes another digit whenever some digit would still fit, Python only when that very digit does. */
    private int number(int least, int most, int digits) {
        if (!python) {
            in.skipSpace();
        }
        int available = Math.min(digits, in.digits(0));
        int value = in.number(Math.min(1, available));
        for (int i = 1; i < available && value * 10 + (python ? in.peek(0) - '0' : 0) <= most; i++) {
            value = value * 10 + in.number(1);
        }
        failed |= available == 0 || value < least || value > most;
        return value;
    }

    private int name(List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            if (in.takeIgnoringCase(name) || (name.length() > 3 && in.takeIgnoringCase(name.substring(0, 3)))) {
                return i;
            }
        }
        failed = true;
        return 0;
    }

    private void epoch() {
        int start = in.at;
        beforeEpoch = python && in.take('-');
        int digits = in.digits(0);
        in.at += digits;
        failed = digits == 0 || digits > MAX_EPOCH_DIGITS;
        if (!failed) {
            DateFields date = DateFields.ofEpochSecond(Long.parseLong(in.text, start, in.at, 10), 0);
            year = date.year();
            month = date.month();
            day = date.day();
            hour = date.hour();
            minute = date.minute();
            second = date.second();
            offset = 0;
        }
    }

    private void zoneName() {
        if (python) {
            String name = in.word();
            int named = DateWords.offsetOf(name);
            if (named == 0 && (in.peek(0) == '+' || in.peek(0) == '-')) {
                named = in.offset(true);
            }
            // Beside %z the name is only a remark.
            offset = offset == DateFields.NO_OFFSET ? named : offset;
            failed = name.isEmpty() || offset == DateFields.NO_OFFSET;
        } else {
            in.skipSpace();
            while (!in.atEnd() && !PythonText.isSpace(in.peek(0))) {
                in.at++;
            }
        }
    }

    private void text(String expected) {
        for (int i = 0; i < expected.length() && !failed; i++) {
            char c = expected.charAt(i);
            if (PythonText.isSpace(c)) {
                failed = !in.skipSpace() && python && (in.at == 0 || !PythonText.isSpace(in.peek(-1)));
            } else {
                failed = !in.take(c) && !(python && in.takeIgnoringCase(String.valueOf(c)));
            }
        }
    }

    /** The date, or null when the parts name no day or contradict each other. */
    @Nullable
    DateFields fields() {
        int fullYear = fullYear();
        int fullHour = twelveHours && halfOfDay == 1 ? hour + 12 : hour;
        boolean wrongHalf = python && halfOfDay != ABSENT && halfOfDay != fullHour / 12;
        boolean hasDay = month != ABSENT && day != ABSENT;
        // The fraction of a negative count of seconds runs backwards, which the fields cannot say.
        if (wrongHalf || (beforeEpoch && micro != 0)) {
            return null;
        }
        LocalDate date;
        if (!hasDay && dayOfYear != ABSENT) {
            date = DateWords.ordinalDate(fullYear, dayOfYear);
        } else if (!hasDay && weekday != ABSENT && week != ABSENT) {
            int firstWeekday = LocalDate.of(fullYear, 1, 1).getDayOfWeek().getValue();
            int daysBeforeWeekOne = Math.floorMod(weekStart - firstWeekday, 7);
            int daysIntoWeek = Math.floorMod(weekday - weekStart, 7);
            date = DateWords.ordinalDate(fullYear, daysBeforeWeekOne + (week - 1) * 7 + daysIntoWeek + 1);
        } else if (!hasDay && python && weekday != ABSENT && isoWeek != ABSENT && isoYear != ABSENT) {
            date = DateWords.isoWeekDate(isoYear, isoWeek, (weekday + 6) % 7 + 1);
        } else {
            return new DateFields(
                    fullYear, Math.max(month, 1), Math.max(day, 1), fullHour, minute, second, micro, offset);
        }
        return date == null
                ? null
                : new DateFields(
                        date.getYear(),
                        date.getMonthValue(),
                        date.getDayOfMonth(),
                        fullHour,
                        minute,
                        second,
                        micro,
                        offset);
    }

    private int fullYear() {
        if (century != ABSENT) {
            return century * 100 + Math.max(shortYear, 0);
        }
        return shortYear != ABSENT ? DateFields.fullYear(shortYear) : year != ABSENT ? year : 1900;
    }
}
