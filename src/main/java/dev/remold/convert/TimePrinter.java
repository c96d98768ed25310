package dev.remold.convert;

import dev.remold.convert.TimeFormat.Dialect;
import dev.remold.convert.TimeFormat.Part;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.Locale;

/** Writes one date, part by part of a {@link TimeFormat}. */
final class TimePrinter {
    private final StringBuilder out = new StringBuilder(32);
    private final DateFields date;
    private final int yearWidth;

    TimePrinter(DateFields date, Dialect dialect) {
        this.date = date;
        this.yearWidth = dialect == Dialect.PYTHON ? 4 : 1;
    }

    String text() {
        return out.toString();
    }

    void print(Part part) {
        switch (part.letter()) {
            case 'Y' -> number(part, date.year(), yearWidth);
            case 'y' -> number(part, Math.floorMod(date.year(), 100), 2);
            case 'C' -> number(part, Math.floorDiv(date.year(), 100), Math.max(1, yearWidth - 2));
            case 'm' -> number(part, date.month(), 2);
            case 'd', 'e' -> number(part, date.day(), 2);
            case 'j' -> number(part, date.dayOfYear(), 3);
            case 'H', 'k' -> number(part, date.hour(), 2);
            case 'I', 'l' -> number(part, (date.hour() + 11) % 12 + 1, 2);
            case 'M' -> number(part, date.minute(), 2);
            case 'S' -> number(part, date.second(), 2);
            case 'f' -> number(part, date.micro(), 6);
            case 's' -> number(part, date.epochSecond(), 1);
            case 'u' -> number(part, (date.weekday() + 6) % 7 + 1, 1);
            case 'w' -> number(part, date.weekday(), 1);
            case 'U' -> number(part, (date.dayOfYear() + 6 - date.weekday()) / 7, 2);
            case 'W' -> number(part, (date.dayOfYear() + 6 - (date.weekday() + 6) % 7) / 7, 2);
            case 'V' -> number(part, iso(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2);
            case 'G' -> number(part, iso(IsoFields.WEEK_BASED_YEAR), yearWidth);
            case 'g' -> number(part, Math.floorMod(iso(IsoFields.WEEK_BASED_YEAR), 100), 2);
            case 'a' -> word(part, DateWords.WEEKDAYS.get(date.weekday()).substring(0, 3));
            case 'A' -> word(part, DateWords.WEEKDAYS.get(date.weekday()));
            case 'b', 'h' -> word(part, DateWords.MONTHS.get(date.month() - 1).substring(0, 3));
            case 'B' -> word(part, DateWords.MONTHS.get(date.month() - 1));
            case 'p' -> word(part, date.hour() < 12 ? "AM" : "PM");
            case 'P' -> word(part, date.hour() < 12 ? "am" : "pm");
            case 'z' -> word(part, offset(date, ""));
            case 'Z' -> word(part, !date.hasOffset() ? "" : date.offset() == 0 ? "UTC" : "UTC" + offset(date, ":"));
            default -> out.append(part.text());
        }
    }

    private int iso(TemporalField field) {
        return LocalDate.ofEpochDay(date.epochDay()).get(field);
    }

    private void number(Part part, long value, int usualWidth) {
        boolean spaces = part.pad() == '\0' ? "ekls".indexOf(part.letter()) >= 0 : part.pad() != '0';
        int width = Math.max(part.width(), part.pad() == '-' ? 0 : usualWidth);
        String digits = Long.toString(value);
        int sign = value < 0 && !spaces ? 1 : 0;
        out.append(digits, 0, sign);
        pad(spaces ? ' ' : '0', width - digits.length());
        out.append(digits, sign, digits.length());
    }

    private void word(Part part, String word) {
        pad(part.pad() == '0' ? '0' : ' ', part.width() - word.length());
        out.append(part.upper() ? word.toUpperCase(Locale.ROOT) : word);
    }

    private void pad(char filler, int count) {
        for (int i = 0; i < count; i++) {
            out.append(filler);
        }
    }

    /** The signed hours and minutes, then the seconds if there are any. Empty for a date without an offset. */
    static String offset(DateFields date, String separator) {
        if (!date.hasOffset()) {
            return "";
        }
        int size = Math.abs(date.offset());
        StringBuilder text = new StringBuilder(9).append(date.offset() < 0 ? '-' : '+');
        pair(pair(text, size / 3600).append(separator), size / 60 % 60);
        return (size % 60 == 0 ? text : pair(text.append(separator), size % 60)).toString();
    }

    /** Appends a number below 100 as two digits. */
    private static StringBuilder pair(StringBuilder text, int value) {
        return text.append((char) ('0' + value / 10)).append((char) ('0' + value % 10));
    }
}
