package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads one date in any of the accepted spellings. Every character must be accounted for, and year, month and day must
 * all be there: nothing is guessed from the values or completed from today.
 */
final class DateSpelling {
    private static final int ABSENT = -1;
    private static final String JOINERS = "-/.";

    /** The order of day and month in a date of three numbers with the year last. */
    enum Order {
        DMY,
        MDY,
        /** Day first with points, month first with slashes or dashes. */
        BY_SEPARATOR
    }

    private final JsonNode value;
    private final Order order;
    private final Cursor in;
    private final TimeSpelling time;

    private int year = ABSENT;
    private int month = ABSENT;
    private int day = ABSENT;
    private boolean hasMonthName;
    private boolean numericYearFirst;

    /** The value of {@code order} under which a date that does not exist would. Empty if none. */
    private String otherOrder = "";

    DateSpelling(JsonNode value, Order order) {
        this.value = value;
        this.order = order;
        this.in = new Cursor(PythonText.strip(value.textValue(), null));
        this.time = new TimeSpelling(in);
    }

    /** The date, or null when the text is not spelt as one. Throws when it is, but there is no such date. */
    @Nullable
    DateFields read() {
        while (!in.atEnd()) {
            if (!in.skipSpace() && !in.take(',') && !(in.digits(0) > 0 ? readNumber() : readWord())) {
                return null;
            }
        }
        if (!hasDate()) {
            return null;
        }
        if (!otherOrder.isEmpty()) {
            throw wrongOrder();
        }
        DateFields date =
                new DateFields(year, month, day, time.hour, time.minute, time.second, time.micro, time.offset);
        if (!date.isValid()) {
            throw new DataException(
                    Json.describe(value) + " names a " + (DateFields.exists(year, month, day) ? "time" : "day")
                            + " that does not exist",
                    DateReader.ON_ERROR_HELP);
        }
        return date.hasOffset() || time.region.isEmpty()
                ? date
                : Zone.in(time.region, value).place(date, value);
    }

    private DataException wrongOrder() {
        boolean dayFirst = otherOrder.equals("dmy");
        return DataException.fatal(Diagnostic.of(Json.describe(value) + " is a date only with the "
                        + (dayFirst ? "day" : "month") + " first, but dates spelt like it are read with the "
                        + (dayFirst ? "month" : "day") + " first, so others may have been misread")
                .withHelp("if all are in that order, set options: {order: " + otherOrder + "} in the rule"));
    }

    private boolean hasDate() {
        return year != ABSENT && month != ABSENT && day != ABSENT;
    }

    private boolean hasNoPart() {
        return year == ABSENT && month == ABSENT && day == ABSENT;
    }

    private boolean readNumber() {
        int digits = in.digits(0);
        if (time.isNext() || (hasDate() && (numericYearFirst || digits == 6))) {
            return time.read();
        }
        if (hasNoPart()) {
            char separator = in.peek(digits);
            if (digits == 8 || digits == 12 || digits == 14) {
                return readCompact(digits);
            }
            if (digits == 4 && separator == '-' && (in.peek(5) | 0x20) == 'w') {
                return readWeekDate();
            }
            if (digits <= 4 && JOINERS.indexOf(separator) >= 0 && in.digits(digits + 1) > 0) {
                return digits == 4 ? readYearFirst(separator) : readYearLast(separator);
            }
        }
        return readBesideMonthName(digits);
    }

    private boolean readCompact(int digits) {
        year = in.number(4);
        month = in.number(2);
        day = in.number(2);
        numericYearFirst = true;
        return digits == 8 || time.read();
    }

    private boolean readWeekDate() {
        int weekYear = in.number(4);
        in.at += 2;
        int week = in.digits(0) == 2 ? in.number(2) : ABSENT;
        return in.digits(1) == 1 && in.take('-') && setDate(DateWords.isoWeekDate(weekYear, week, in.number(1)));
    }

    private boolean setDate(@Nullable LocalDate date) {
        if (date == null || date.getYear() < 1) {
            return false;
        }
        year = date.getYear();
        month = date.getMonthValue();
        day = date.getDayOfMonth();
        numericYearFirst = true;
        return true;
    }

    private boolean readYearFirst(char separator) {
        year = in.number(4);
        in.at++;
        if (separator == '-' && in.digits(0) == 3) {
            return setDate(DateWords.ordinalDate(year, in.number(3)));
        }
        month = small();
        day = in.take(separator) ? small() : ABSENT;
        numericYearFirst = true;
        return hasDate();
    }

    private boolean readYearLast(char separator) {
        int first = small();
        int second = in.take(separator) ? small() : ABSENT;
        year = in.take(separator) ? year() : ABSENT;
        boolean dayFirst = order == Order.BY_SEPARATOR ? separator == '.' : order == Order.DMY;
        day = dayFirst ? first : second;
        month = dayFirst ? second : first;
        int swappedMonth = day;
        int swappedDay = month;
        if (!DateFields.exists(year, month, day) && DateFields.exists(year, swappedMonth, swappedDay)) {
            otherOrder = dayFirst ? "mdy" : "dmy";
        }
        return hasDate();
    }

    /** A number of one or two digits. */
    private int small() {
        int digits = in.digits(0);
        return digits == 1 || digits == 2 ? in.number(digits) : ABSENT;
    }

    private int year() {
        int digits = in.digits(0);
        return digits == 4 ? in.number(4) : digits == 2 ? DateFields.fullYear(in.number(2)) : ABSENT;
    }

    /** Four digits are the year. Of two short numbers, the first is the day. */
    private boolean readBesideMonthName(int digits) {
        if (digits <= 2 && day == ABSENT && (hasMonthName || year == ABSENT)) {
            day = small();
            int start = in.at;
            switch (in.word().toLowerCase(Locale.ROOT)) {
                case "st", "nd", "rd", "th" -> {}
                default -> in.at = start;
            }
        } else if (year == ABSENT && (hasMonthName || hasNoPart())) {
            year = year();
            if (year == ABSENT) {
                return false;
            }
        } else {
            return false;
        }
        return readJoiner();
    }

    /** Passes over what joins one part of a date to the next. Once the date is whole, a dash would start an offset. */
    private boolean readJoiner() {
        if (hasDate()) {
            return !in.take(':') || time.read();
        }
        if (in.take('-') || in.take('/')) {
            return in.digits(0) == 0 ? Character.isLetter(in.peek(0)) : !time.isNext();
        }
        in.take('.');
        return true;
    }

    private boolean readWord() {
        String word = in.word().toLowerCase(Locale.ROOT);
        if (word.equals("t")) {
            return hasDate() && time.read();
        }
        int named = word.equals("sept") ? 9 : indexOf(word, DateWords.MONTHS) + 1;
        if (named > 0) {
            boolean isFirst = month == ABSENT;
            month = named;
            hasMonthName = true;
            return isFirst && readJoiner();
        }
        if (indexOf(word, DateWords.WEEKDAYS) >= 0) {
            in.take('.');
            return true;
        }
        return word.equals("at") || word.equals("of");
    }

    /** The position of a name that is given in full or in three letters, or -1. */
    private static int indexOf(String word, List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            if ((word.length() == 3 || word.length() == name.length())
                    && name.regionMatches(true, 0, word, 0, word.length())) {
                return i;
            }
        }
        return -1;
    }
}
