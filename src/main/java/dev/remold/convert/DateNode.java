package dev.remold.convert;

import static dev.remold.convert.TimePrinter.pair;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.StringNode;
import org.jspecify.annotations.Nullable;

/** A valid date. Converters see its fields, and everything else sees a string with its ISO text. */
public final class DateNode extends StringNode {
    private static final long serialVersionUID = 1;

    /** The length of {@code hh:mm:ss} and of {@code hh:mm:ss.ffffff}. */
    static final int SECONDS = 8;

    static final int MICROSECONDS = 15;

    /** Which halves the value has. The methods {@code date} and {@code time} each take one away. */
    public enum Kind {
        DATE_TIME,
        DATE,
        TIME
    }

    public final transient DateFields fields;
    public final Kind kind;

    DateNode(DateFields fields, Kind kind) {
        this.fields = fields;
        this.kind = kind;
    }

    /** The value as a date, unless it is of the kind that lacks what the caller needs. */
    static DateNode from(JsonNode value, @Nullable Kind unfit) {
        if (!(value instanceof DateNode date)) {
            throw Mismatch.of("a date", value, "make it one with to_datetime in an earlier rule");
        }
        if (date.kind == unfit) {
            throw Mismatch.of(unfit == Kind.TIME ? "a date" : "a time of day", value);
        }
        return date;
    }

    /** The date and time of fields that are valid. */
    public static DateNode of(DateFields at) {
        return new DateNode(at, Kind.DATE_TIME);
    }

    /** Reads {@code YYYY-MM-DD}, with or without {@code Thh:mm:ss}, a fraction and an offset. Null for all else. */
    public static @Nullable DateNode ofIso(String text) {
        DateFields at = IsoDates.read(text);
        return at == null ? null : of(at);
    }

    public static DateNode dateOf(DateFields at) {
        return new DateNode(
                new DateFields(at.year(), at.month(), at.day(), 0, 0, 0, 0, DateFields.NO_OFFSET), Kind.DATE);
    }

    public static DateNode timeOf(DateFields at) {
        return new DateNode(at.withOffset(DateFields.NO_OFFSET), Kind.TIME);
    }

    /** Unlike {@link #timeOf}, keeps the offset. */
    public static DateNode timeWithOffsetOf(DateFields at) {
        return new DateNode(at, Kind.TIME);
    }

    /** Reads a time of day without a date, such as {@code 8:05 pm} or {@code 20:05:03.5+01:00}. Null for all else. */
    public static @Nullable DateNode ofTime(String text) {
        Cursor in = new Cursor(PythonText.strip(text, null));
        TimeSpelling time = new TimeSpelling(in);
        if (!time.read() || !in.atEnd() || !time.region.isEmpty()) {
            return null;
        }
        DateFields at = new DateFields(1970, 1, 1, time.hour, time.minute, time.second, time.micro, time.offset);
        return at.isValid() ? timeWithOffsetOf(at) : null;
    }

    @Override
    public String textValue() {
        return iso("T");
    }

    /** The ISO text, with a fraction unless that is zero. */
    String iso(String separator) {
        return iso(separator, fields.micro() == 0 ? SECONDS : MICROSECONDS);
    }

    /** The ISO text with this many characters of {@code hh:mm:ss.ffffff}. */
    String iso(String separator, int timeLength) {
        StringBuilder text = new StringBuilder(32);
        if (kind != Kind.TIME) {
            pair(pair(text, fields.year() / 100), fields.year() % 100).append('-');
            pair(pair(text, fields.month()).append('-'), fields.day());
            if (kind == Kind.DATE) {
                return text.toString();
            }
            text.append(separator);
        }
        int end = text.length() + timeLength;
        pair(pair(text, fields.hour()).append(':'), fields.minute()).append(':');
        pair(text, fields.second());
        if (timeLength > SECONDS) {
            int micro = fields.micro();
            pair(pair(pair(text.append('.'), micro / 10_000), micro / 100 % 100), micro % 100);
        }
        text.setLength(end);
        return text.append(TimePrinter.offset(fields, ":")).toString();
    }

    /** For messages. */
    String describe() {
        return (kind == Kind.TIME ? "the time " : "the date ") + textValue();
    }
}
