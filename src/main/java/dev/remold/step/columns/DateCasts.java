package dev.remold.step.columns;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Converters;
import dev.remold.convert.DateFields;
import dev.remold.convert.DateNode;
import dev.remold.convert.PythonText;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads dates and times, with one table's order of day and month. */
final class DateCasts {
    private static final long DAY_SECONDS = 86_400;
    private static final long MILLIS = 1000;
    private static final int MICRO_DIGITS = 6;

    /** The days from each spreadsheet calendar's day 0 to 1970. The one of 1900 holds from March of that year. */
    private static final int DAYS_FROM_1900 = 25_569;

    private static final int DAYS_FROM_1904 = 24_107;

    /** The 29th of February 1900, which spreadsheets count although there was none. */
    private static final int FALSE_LEAP_DAY = 60;

    private static final Pattern BEYOND_MICROS = Pattern.compile("[.,]\\d{6}(\\d++)");

    private final Converter reader;

    DateCasts(String order) {
        reader = requireNonNull(Converters.find("to_datetime"))
                .create(JsonArray.empty(), JsonObject.empty().with("order", TextNode.valueOf(order)));
    }

    /** A date of this kind, or null for blank text. Anything else is a {@link Failed} or an exception. */
    JsonNode cast(JsonNode value, DateNode.Kind kind) {
        if (value instanceof DateNode date) {
            return narrow(date, kind);
        }
        if (Datatype.isBlank(value)) {
            return NullNode.instance;
        }
        String text = Json.textForm(value);
        DateNode quick = kind == DateNode.Kind.TIME ? DateNode.ofTime(text) : DateNode.ofIso(text);
        JsonNode read = quick != null ? quick : read(value.isNumber() ? new TextNode(text) : value);
        if (!(read instanceof DateNode date)
                || (kind == DateNode.Kind.TIME && quick == null && text.indexOf(':') < 0)) {
            return new Failed(value, kind == DateNode.Kind.TIME ? "it has no time of day" : "it is not a date");
        }
        return kind == DateNode.Kind.DATE ? narrow(date, kind) : withWholeFraction(narrow(date, kind), text);
    }

    private JsonNode read(JsonNode value) {
        try {
            return reader.convert(value);
        } catch (DataException e) {
            throw e.with(
                    e.diagnostic().withHelp("if all are in that order, change the table's date_order (mdy or dmy)"));
        }
    }

    private static JsonNode narrow(DateNode date, DateNode.Kind kind) {
        if (date.kind == kind) {
            return date;
        }
        if (date.kind == DateNode.Kind.TIME || (date.kind == DateNode.Kind.DATE && kind == DateNode.Kind.TIME)) {
            return new Failed(date, date.kind == DateNode.Kind.TIME ? "it has no day" : "it has no time of day");
        }
        return switch (kind) {
            case DATE -> DateNode.dateOf(date.fields);
            case TIME -> DateNode.timeWithOffsetOf(date.fields);
            case DATE_TIME -> DateNode.of(date.fields);
        };
    }

    /** A date holds microseconds, so one that was written more finely stays ISO text. */
    private static JsonNode withWholeFraction(JsonNode date, String written) {
        if (written.indexOf('.') < 0 && written.indexOf(',') < 0) {
            return date;
        }
        Matcher beyond = BEYOND_MICROS.matcher(written);
        String more = beyond.find() ? PythonText.rstrip(beyond.group(1), "0") : "";
        if (more.isEmpty()) {
            return date;
        }
        String iso = date.textValue();
        int point = iso.indexOf(':') + ":mm:ss".length();
        int end = iso.startsWith(".", point) ? point + 1 + MICRO_DIGITS : point;
        return new TextNode(iso.substring(0, point) + "." + written.substring(beyond.start() + 1, beyond.start(1))
                + more + iso.substring(end));
    }

    /** The date and time, to the millisecond, of a spreadsheet's day number. */
    static JsonNode ofDayNumber(JsonNode number, boolean from1904) {
        double days = number.doubleValue();
        if (days >= 0 && (from1904 || Math.floor(days) != FALSE_LEAP_DAY)) {
            double since1970 = days - (from1904 ? DAYS_FROM_1904 : DAYS_FROM_1900 - (days < FALSE_LEAP_DAY ? 1 : 0));
            long millis = Math.round(since1970 * DAY_SECONDS * MILLIS);
            DateFields at = DateFields.ofEpochSecond(
                    Math.floorDiv(millis, MILLIS), (int) (Math.floorMod(millis, MILLIS) * MILLIS));
            if (at.isValid()) {
                return DateNode.of(at.withOffset(DateFields.NO_OFFSET));
            }
        }
        throw new DataException(Json.describe(number) + " is not the number of a day");
    }
}
