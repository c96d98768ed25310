package dev.remold.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.StringNode;
import org.jspecify.annotations.Nullable;

/** A valid date. Converters see its fields, and everything else sees a string with its ISO text. */
public final class DateNode extends StringNode {
    private static final long serialVersionUID = 1;

    /** The length of {@code hh:mm:ss} and of {@code hh:mm:ss.ffffff}. */
    static final int SECONDS = 8;

    static final int MICROSECONDS = 15;

    private static final byte[] TEMPLATE = "YYYY-MM-DDThh:mm:ss.ffffff+hh:mm:ss".getBytes(ISO_8859_1);
    private static final int TIME_START = 11;

    /** Which halves the value has. The methods {@code date} and {@code time} each take one away. */
    public enum Kind {
        DATE_TIME,
        DATE,
        TIME
    }

    public final transient DateFields fields;
    public final Kind kind;

    /** The ISO text, when the date was read from exactly that. */
    private final @Nullable String written;

    public DateNode(DateFields fields, Kind kind) {
        this(fields, kind, null);
    }

    private DateNode(DateFields fields, Kind kind, @Nullable String written) {
        this.written = written;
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

    /** Like {@link #ofIso}, for {@code YYYY-MM-DD} as a day, or else for a date and time without a fraction. */
    public static @Nullable DateNode ofShortIso(String text, boolean isDay) {
        DateFields at = (isDay ? text.length() < TIME_START : text.indexOf('.') < 0) ? IsoDates.read(text) : null;
        if (at == null) {
            return null;
        }
        boolean isAsWritten = isDay || (text.length() == TIME_START + SECONDS && text.charAt(TIME_START - 1) == 'T');
        return new DateNode(at, isDay ? Kind.DATE : Kind.DATE_TIME, isAsWritten ? text : null);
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
        return written != null ? written : iso("T");
    }

    /** The ISO text, with a fraction unless that is zero. */
    String iso(String separator) {
        return iso(separator, fields.micro() == 0 ? SECONDS : MICROSECONDS);
    }

    /** The ISO text with this many characters of {@code hh:mm:ss.ffffff}. */
    String iso(String separator, int timeLength) {
        byte[] text = TEMPLATE.clone();
        pair(text, 0, fields.year() / 100);
        pair(text, 2, fields.year() % 100);
        pair(text, 5, fields.month());
        pair(text, 8, fields.day());
        if (kind == Kind.DATE) {
            return new String(text, 0, TIME_START - 1, ISO_8859_1);
        }
        pair(text, 11, fields.hour());
        pair(text, 14, fields.minute());
        pair(text, 17, fields.second());
        if (timeLength > SECONDS) {
            pair(text, 20, fields.micro() / 10_000);
            pair(text, 22, fields.micro() / 100 % 100);
            pair(text, 24, fields.micro() % 100);
        }
        int end = TIME_START + timeLength;
        String offset = fields.offset() == 0 ? "+00:00" : TimePrinter.offset(fields, ":");
        for (int i = 0; i < offset.length(); i++) {
            text[end++] = (byte) offset.charAt(i);
        }
        int start = kind == Kind.TIME ? TIME_START : 0;
        String iso = new String(text, start, end - start, ISO_8859_1);
        return separator.equals("T") ? iso : iso.replace("T", separator);
    }

    private static void pair(byte[] text, int at, int value) {
        text[at] = (byte) ('0' + value / 10);
        text[at + 1] = (byte) ('0' + value % 10);
    }

    /** For messages. */
    String describe() {
        return (kind == Kind.TIME ? "the time " : "the date ") + textValue();
    }
}
