package dev.remold.convert;

import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The English names in dates, and the calendar facts that both date readers need. */
final class DateWords {
    static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    static final List<String> WEEKDAYS =
            List.of("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");

    private DateWords() {}

    /** The offset of a zone abbreviation in capitals, or {@link DateFields#NO_OFFSET} for an unknown one. */
    static int offsetOf(String abbreviation) {
        return switch (abbreviation) {
            case "Z", "z", "UTC", "GMT" -> 0;
            case "CET" -> 3600;
            case "CEST" -> 2 * 3600;
            case "EDT" -> -4 * 3600;
            case "EST", "CDT" -> -5 * 3600;
            case "CST", "MDT" -> -6 * 3600;
            case "MST", "PDT" -> -7 * 3600;
            case "PST" -> -8 * 3600;
            default -> DateFields.NO_OFFSET;
        };
    }

    /** The day of an ISO week date, where Monday is 1, or null when there is no such day. */
    static @Nullable LocalDate isoWeekDate(int year, int week, int weekday) {
        LocalDate inFirstWeek = LocalDate.of(year, 1, 4);
        LocalDate date = inFirstWeek.plusDays(
                (week - 1) * 7L + weekday - inFirstWeek.getDayOfWeek().getValue());
        return weekday >= 1 && weekday <= 7 && date.get(IsoFields.WEEK_BASED_YEAR) == year ? date : null;
    }

    /** The day with this number in its year, counted from 1, or null when there is no such day. */
    static @Nullable LocalDate ordinalDate(int year, int dayOfYear) {
        LocalDate date = LocalDate.of(year, 1, 1).plusDays(dayOfYear - 1L);
        return date.getYear() == year ? date : null;
    }
}
