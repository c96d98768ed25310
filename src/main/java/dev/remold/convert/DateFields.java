package dev.remold.convert;

import dev.remold.spi.DataException;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * A date and time of day in the Gregorian calendar. A day or time past its range counts on into the next unit.
 *
 * @param month 1 to 12
 * @param offset seconds east of Greenwich, or {@link #NO_OFFSET}
 */
public record DateFields(int year, int month, int day, int hour, int minute, int second, int micro, int offset) {
    public static final int NO_OFFSET = Integer.MIN_VALUE;

    private static final int DAY = 86_400;

    /** About 950 million years, which keeps the year within what {@code LocalDate} takes. */
    private static final long MAX_EPOCH_SECOND = 30_000_000_000_000_000L;

    /**
     * The UTC date, with an offset of zero, at a number of seconds since 1970.
     *
     * @throws DataException when that is hundreds of millions of years away
     */
    public static DateFields ofEpochSecond(long seconds, int micro) {
        if (seconds > MAX_EPOCH_SECOND || seconds < -MAX_EPOCH_SECOND) {
            throw new DataException(seconds + " seconds since 1970 is too far away to be a date");
        }
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(seconds, DAY));
        int time = Math.floorMod(seconds, DAY);
        return new DateFields(
                date.getYear(),
                date.getMonthValue(),
                date.getDayOfMonth(),
                time / 3600,
                time / 60 % 60,
                time % 60,
                micro,
                0);
    }

    public boolean hasOffset() {
        return offset != NO_OFFSET;
    }

    public DateFields withOffset(int seconds) {
        return new DateFields(year, month, day, hour, minute, second, micro, seconds);
    }

    /** Whether the day exists, in the years 1 to 9999, and the time is one from 00:00:00 to 23:59:59. */
    public boolean isValid() {
        return exists(year, month, day) && hour < 24 && minute < 60 && second < 60;
    }

    public static boolean exists(int year, int month, int day) {
        return year >= 1
                && year <= 9999
                && month >= 1
                && month <= 12
                && day >= 1
                && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    }

    /** The year that two digits stand for: 69 to 99 are 19xx, the others 20xx. */
    static int fullYear(int twoDigits) {
        return twoDigits + (twoDigits >= 69 ? 1900 : 2000);
    }

    /** Whole seconds since 1970. Fields without an offset count as UTC. */
    public long epochSecond() {
        return epochDay() * DAY + hour * 3600L + minute * 60L + second - (hasOffset() ? offset : 0);
    }

    /** 0 for Sunday to 6 for Saturday. */
    public int weekday() {
        return Math.floorMod(epochDay() + 4, 7);
    }

    /** 1 for the first of January. */
    public int dayOfYear() {
        return Month.of(month).firstDayOfYear(Year.isLeap(year)) + day - 1;
    }

    long epochDay() {
        return LocalDate.of(year, month, 1).toEpochDay() + day - 1;
    }
}
