package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.DateFields;
import dev.remold.convert.TimeFormat;
import dev.remold.json.JsonArray;
import dev.remold.spi.DataException;
import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;

/** The builtins on dates. Local time is UTC, so that no result depends on the machine. */
final class Dates {
    /** What C's {@code strptime} leaves in the weekday and the day of the year when a pattern has no date. */
    private static final int NO_WEEKDAY = 8;

    private static final int NO_DAY_OF_YEAR = 367;

    /** The pattern that this call used last. Threads may replace it at any time, as it is immutable. */
    private @Nullable TimeFormat last;

    private TimeFormat compiled(String pattern) {
        TimeFormat format = last;
        if (format == null || !format.toString().equals(pattern)) {
            format = TimeFormat.compile(pattern, TimeFormat.Dialect.C);
            last = format;
        }
        return format;
    }

    JsonNode format(JsonNode value, JsonNode pattern, String signature) {
        String complaint = signature + " requires parsed datetime inputs";
        if (!value.isNumber() && !value.isArray()) {
            throw new JqError(complaint);
        }
        String text = Values.text(pattern, signature + " requires a string format");
        DateFields date = at(value.isNumber() ? value.doubleValue() : (double) epochSecond(value, complaint));
        return TextNode.valueOf(compiled(text).format(date));
    }

    JsonNode parse(JsonNode value, JsonNode pattern) {
        String complaint = "strptime/1 requires string inputs and arguments";
        String text = Values.text(value, complaint);
        TimeFormat format = compiled(Values.text(pattern, complaint));
        TimeFormat.Parsed parsed = format.parse(text);
        String rest = parsed == null ? "" : text.substring(parsed.end());
        if (parsed == null || !(rest.isEmpty() || Character.isWhitespace(rest.charAt(0)))) {
            throw new JqError("date \"" + text + "\" does not match format \"" + format + "\"");
        }
        DateFields read = parsed.fields();
        int day = format.uses("dejsUW") ? read.day() : 0;
        DateFields date =
                new DateFields(read.year(), read.month(), day, read.hour(), read.minute(), read.second(), 0, 0);
        JsonArray parts = brokenDown(date, 0);
        if (!format.uses("YyCmbBhdejs")) {
            parts = parts.with(6, new LongNode(NO_WEEKDAY)).with(7, new LongNode(NO_DAY_OF_YEAR));
        }
        return rest.isEmpty() ? parts : parts.with(parts.size(), TextNode.valueOf(rest));
    }

    static JsonNode gmtime(JsonNode seconds) {
        if (!seconds.isNumber()) {
            throw new JqError("gmtime() requires numeric inputs");
        }
        return brokenDown(at(seconds.doubleValue()), seconds.doubleValue() - Math.floor(seconds.doubleValue()));
    }

    static JsonNode mktime(JsonNode parts) {
        if (!parts.isArray()) {
            throw new JqError("mktime requires array inputs");
        }
        return new LongNode(epochSecond(parts, "mktime requires parsed datetime inputs"));
    }

    private static DateFields at(double seconds) {
        try {
            return DateFields.ofEpochSecond(Double.isNaN(seconds) ? Long.MIN_VALUE : (long) seconds, 0);
        } catch (DataException e) {
            throw new JqError("error converting number of seconds since epoch to datetime");
        }
    }

    private static JsonArray brokenDown(DateFields date, double fraction) {
        return JsonArray.wrap(
                new LongNode(date.year()),
                new LongNode(date.month() - 1L),
                new LongNode(date.day()),
                new LongNode(date.hour()),
                new LongNode(date.minute()),
                Results.of(date.second() + fraction),
                new LongNode(date.weekday()),
                new LongNode(date.dayOfYear() - 1L));
    }

    /** A part that is absent is zero, and one past its range counts on into the next. */
    private static long epochSecond(JsonNode parts, String complaint) {
        int[] field = {1900, 0, 0, 0, 0, 0, 0, 0};
        for (int i = 0; i < Math.min(field.length, parts.size()); i++) {
            if (!parts.path(i).isNumber() || Results.isNan(parts.path(i))) {
                throw new JqError(complaint);
            }
            // A fraction is cut from the years since 1900, as C counts them.
            field[i] = i == 0
                    ? (int) (parts.path(i).doubleValue() - 1900) + 1900
                    : (int) parts.path(i).doubleValue();
        }
        int year = field[0] + Math.floorDiv(field[1], 12);
        try {
            return new DateFields(year, Math.floorMod(field[1], 12) + 1, field[2], field[3], field[4], field[5], 0, 0)
                    .epochSecond();
        } catch (DateTimeException e) {
            throw new JqError("invalid gmtime representation");
        }
    }
}
