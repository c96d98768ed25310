package dev.remold.database;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.DateFields;
import dev.remold.convert.DateNode;
import dev.remold.json.Json;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a value into one of a column's kind where that loses nothing, and otherwise gives null. */
final class ExactValues {
    /** As JSON spells numbers, so {@code 007} and {@code +49} are none. */
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*+)(\\.\\d++)?([eE][+-]?\\d{1,6})?");

    private static final Pattern BEYOND_MICROS = Pattern.compile("\\.\\d{6}0*+[1-9]");
    private static final int LONG_DIGITS = 19;

    /** Seconds since 1970 have at most this many digits up to the year 9999. */
    private static final int EPOCH_DIGITS = 12;

    private ExactValues() {}

    static @Nullable JsonNode as(Kind kind, JsonNode value) {
        return switch (kind) {
            case JSON, ANY -> value;
            case TEXT -> value.isTextual() ? value : TextNode.valueOf(Json.write(value));
            case BOOLEAN -> value.isBoolean() ? value : truth(value);
            case INTEGER -> Numbers.isLong(value) ? value : integer(number(value));
            case DOUBLE -> binary(number(value));
            case DECIMAL -> number(value);
            case TIME -> time(value);
            case DATE, TIMESTAMP, INSTANT -> date(kind, value);
        };
    }

    /** The kind in which SQLite holds a value of a column without a type. */
    static Kind ownKind(JsonNode value) {
        if (value.isNumber()) {
            return Numbers.isLong(value)
                    ? Kind.INTEGER
                    : !value.isIntegralNumber() && binary(value) != null ? Kind.DOUBLE : Kind.DECIMAL;
        }
        return value.isBoolean() ? Kind.BOOLEAN : value.isTextual() ? Kind.TEXT : Kind.JSON;
    }

    private static @Nullable JsonNode truth(JsonNode value) {
        String text = value.asText();
        if (text.equals("1") || text.equalsIgnoreCase("true")) {
            return BooleanNode.TRUE;
        }
        return text.equals("0") || text.equalsIgnoreCase("false") ? BooleanNode.FALSE : null;
    }

    private static @Nullable JsonNode number(JsonNode value) {
        if (value.isNumber()) {
            return Numbers.isFinite(value) ? value : null;
        }
        return value.isTextual() && NUMBER.matcher(value.textValue()).matches()
                ? NumberLiteral.of(value.textValue())
                : null;
    }

    private static @Nullable JsonNode integer(@Nullable JsonNode number) {
        if (number == null || !hasDigits(Numbers.decimal(number), LONG_DIGITS, 0)) {
            return null;
        }
        JsonNode whole = Numbers.truncate(number);
        return Numbers.isLong(whole) ? new LongNode(whole.longValue()) : null;
    }

    private static @Nullable JsonNode binary(@Nullable JsonNode number) {
        if (number == null || !Numbers.spellsDouble(number)) {
            return null;
        }
        // A long integer may be the shortest spelling of a double that has other digits.
        boolean isBent = number.isIntegralNumber()
                && Math.abs(number.doubleValue()) > 0x1p53
                && new BigDecimal(number.doubleValue()).compareTo(number.decimalValue()) != 0;
        return isBent ? null : number;
    }

    /** Whether a number needs no more than these many digits before and after its point. */
    static boolean hasDigits(BigDecimal number, int before, int after) {
        return number.signum() == 0
                || ((long) number.precision() - number.scale() <= before
                        && (long) number.scale() - number.precision() < after
                        && (number.scale() <= after
                                || number.setScale(after, RoundingMode.DOWN).compareTo(number) == 0));
    }

    private static @Nullable JsonNode time(JsonNode value) {
        if (value instanceof DateNode date) {
            return date.kind == DateNode.Kind.TIME ? date : null;
        }
        DateNode date = value.isTextual() ? iso("2000-01-01T" + value.textValue()) : null;
        return date == null || date.fields.hasOffset() ? null : DateNode.timeOf(date.fields);
    }

    private static @Nullable JsonNode date(Kind kind, JsonNode value) {
        DateNode date = value instanceof DateNode made ? made : value.isTextual() ? iso(value.textValue()) : null;
        if (date == null || date.kind == DateNode.Kind.TIME || (kind != Kind.INSTANT && date.fields.hasOffset())) {
            return null;
        }
        DateNode day = DateNode.dateOf(date.fields);
        if (kind == Kind.DATE) {
            return day.fields.equals(date.fields) ? day : null;
        }
        return date.kind == DateNode.Kind.DATE ? DateNode.of(date.fields) : date;
    }

    private static @Nullable DateNode iso(String text) {
        return text.indexOf('.') >= 0 && BEYOND_MICROS.matcher(text).find() ? null : DateNode.ofIso(text);
    }

    /** The date of a number of seconds since 1970, for a column of this kind. Any other value stays as it is. */
    static JsonNode fromEpoch(Kind kind, JsonNode value) {
        if (!value.isNumber()
                || (kind != Kind.DATE && kind != Kind.TIMESTAMP && kind != Kind.INSTANT)
                || !Numbers.isFinite(value)
                || !hasDigits(Numbers.decimal(value), EPOCH_DIGITS, 6)) {
            return value;
        }
        long micros = Numbers.decimal(value).movePointRight(6).longValue();
        DateFields at = DateFields.ofEpochSecond(Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000));
        return at.isValid() ? DateNode.of(kind == Kind.INSTANT ? at : at.withOffset(DateFields.NO_OFFSET)) : value;
    }

    /** The fraction of a second of a value that {@link #as} gave for a time or timestamp. */
    static int micros(JsonNode date) {
        return ((DateNode) date).fields.micro();
    }
}
