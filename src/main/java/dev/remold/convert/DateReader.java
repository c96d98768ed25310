package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.convert.DateNode.Kind;
import dev.remold.convert.DateSpelling.Order;
import dev.remold.json.Json;
import dev.remold.json.NumberLiteral;
import dev.remold.spi.DataException;
import org.jspecify.annotations.Nullable;

/** Reads values as dates under one rule's options. Immutable. */
final class DateReader {
    static final String ON_ERROR_HELP = "correct the value, or let on_error: set_null turn such values into null";

    private static final String UNIT_HELP = "if it counts from 1970, set options: {unit: s} or {unit: ms} in the rule";

    /** From here on, a count without a unit is far more likely milliseconds than seconds after the year 5000. */
    private static final double DOUBTFUL_SECONDS = 1e11;

    private final Order order;
    private final @Nullable Zone zone;
    private final @Nullable EpochUnit unit;
    private final @Nullable TimeFormat format;

    DateReader(Order order, @Nullable Zone zone, @Nullable EpochUnit unit, @Nullable TimeFormat format) {
        this.order = order;
        this.zone = zone;
        this.unit = unit;
        this.format = format;
    }

    JsonNode toDate(JsonNode value) {
        if (value instanceof DateNode date && date.kind != Kind.TIME) {
            return value;
        }
        DateFields date = read(value);
        return date == null ? NullNode.instance : new DateNode(date, Kind.DATE_TIME);
    }

    JsonNode toSeconds(JsonNode value) {
        if (value.isNumber() || value.isBoolean()) {
            JsonNode number = Arithmetic.number(value, "a date");
            if (unit == null && Math.abs(number.doubleValue()) >= DOUBTFUL_SECONDS) {
                throw new DataException(
                        Json.describe(value) + " is too large to be taken as seconds without a unit", UNIT_HELP);
            }
            return new DoubleNode((unit == null ? EpochUnit.SECONDS : unit).toSeconds(number, value));
        }
        DateFields date = read(value);
        return date == null ? NullNode.instance : new DoubleNode(EpochUnit.secondsOf(date));
    }

    /** Null for null and for a placeholder. */
    private @Nullable DateFields read(JsonNode value) {
        if (value instanceof DateNode) {
            return inZone(DateNode.from(value, Kind.TIME).fields, value);
        }
        if (value.isTextual()) {
            DateFields iso = format == null ? IsoDates.read(value.textValue()) : null;
            return iso == null ? readText(value, unit) : inZone(iso, value);
        }
        if (value.isNull()) {
            return null;
        }
        if (value.isContainerNode()) {
            return readMongo(value);
        }
        if (unit == null) {
            throw Mismatch.of("a date", value, UNIT_HELP);
        }
        return unit.toDate(Arithmetic.number(value, "a date"), value);
    }

    private @Nullable DateFields readMongo(JsonNode value) {
        JsonNode inner = onlyMember(value, "$date");
        if (inner.isNull()) {
            return null;
        }
        if (inner.isTextual()) {
            DateFields iso = IsoDates.read(inner.textValue());
            return iso == null ? readText(inner, null) : inZone(iso, inner);
        }
        JsonNode digits = onlyMember(inner, "$numberLong");
        JsonNode millis = digits.isTextual() ? Casts.toInt(digits) : inner.isObject() ? digits : inner;
        if (!millis.isNumber()) {
            throw Mismatch.of(
                    "a date as text, or a \"$date\" object with text, milliseconds or \"$numberLong\"", value);
        }
        return EpochUnit.MILLISECONDS.toDate(Arithmetic.number(millis, "milliseconds"), value);
    }

    /** Missing unless the object has no other member, which reading the date would drop. */
    private static JsonNode onlyMember(JsonNode value, String name) {
        return value.size() == 1 ? value.path(name) : MissingNode.getInstance();
    }

    private @Nullable DateFields readText(JsonNode value, @Nullable EpochUnit counted) {
        String text = value.textValue();
        if (Placeholders.includes(text)) {
            return null;
        }
        DateFields date = format == null ? null : format.parseWhole(PythonText.strip(text, null));
        if (date == null && counted != null) {
            String token = NumberSpelling.decimal(text);
            date = token == null ? null : counted.toDate(NumberLiteral.of(token), value);
        }
        if (date == null && format == null) {
            date = new DateSpelling(value, order).read();
        }
        if (date == null) {
            throw unreadable(value);
        }
        return inZone(date, value);
    }

    private DataException unreadable(JsonNode value) {
        if (format != null) {
            return Mismatch.of("an existing date in the format \"" + format + "\"", value, ON_ERROR_HELP);
        }
        return Mismatch.of(
                "a date with year, month and day",
                value,
                unit == null && NumberSpelling.decimal(value.textValue()) != null
                        ? UNIT_HELP
                        : "describe the spelling with options: {format: ...}, or let on_error: set_null turn such values into null");
    }

    private DateFields inZone(DateFields date, JsonNode shown) {
        return zone == null || date.hasOffset() ? date : zone.place(date, shown);
    }
}
