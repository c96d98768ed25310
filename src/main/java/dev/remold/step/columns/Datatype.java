package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Casts;
import dev.remold.convert.DateNode;
import dev.remold.convert.PythonText;
import dev.remold.json.Json;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type of a column. */
enum Datatype {
    INT("int", "count", "year", "key", "id", "measure/int", "dimension/int"),
    LONG("long"),
    FLOAT("float", "measure", "ratio"),
    PERCENT("pct", "percent"),
    RATE("rate", "proportion"),
    STR("str", "text", "unicode", "unknown", "label", "dimension"),
    DATE("date"),
    TIME("time"),
    DATETIME("datetime");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> names;

    Datatype(String... names) {
        this.names = List.of(names);
    }

    /** A trailing {@code ?} is ignored, and so is what follows a slash unless the whole is known. */
    static Datatype named(String written) {
        String name = PythonText.removeSuffix(written.strip(), "?");
        List<String> known = new ArrayList<>();
        for (String wanted : List.of(name, name.split("/", 2)[0])) {
            for (Datatype type : values()) {
                if (type.names.contains(wanted)) {
                    return type;
                }
                known.addAll(type.names);
            }
        }
        throw new RuleException(Diagnostic.of("unknown datatype \"" + written + "\"")
                .withHelp("use int, long, float, pct, rate, str, date, time or datetime")
                .suggesting(name, known));
    }

    String label() {
        return names.get(0);
    }

    /** The value in this type, or null for null and empty text, or else a {@link Failed}. */
    JsonNode cast(JsonNode value, DateCasts dates) {
        JsonNode quick = value instanceof TextNode text ? fromUsualText(text) : isAlready(value) ? value : null;
        return quick != null ? quick : convert(value, dates);
    }

    /** The short way for most cells. Null leaves the text to {@link #convert}, which gives the same for these. */
    private @Nullable JsonNode fromUsualText(TextNode cell) {
        String text = cell.textValue();
        if (this == STR) {
            return text.isEmpty() ? null : cell;
        }
        if (this == DATE || this == DATETIME) {
            return DateNode.ofShortIso(text, this == DATE);
        }
        return this == INT || this == LONG || this == FLOAT ? PlainNumbers.read(text, this == FLOAT) : null;
    }

    /** The quick test for what most values are by their final cast. */
    private boolean isAlready(JsonNode value) {
        if (value instanceof DateNode date) {
            return this == (date.kind == DateNode.Kind.DATE ? DATE : date.kind == DateNode.Kind.TIME ? TIME : DATETIME);
        }
        return value instanceof LongNode
                ? this == INT || this == LONG
                : value instanceof DoubleNode number ? this == FLOAT && !number.isNaN() : value instanceof NullNode;
    }

    private JsonNode convert(JsonNode value, DateCasts dates) {
        if (this == STR) {
            return toText(value);
        }
        try {
            return switch (this) {
                case INT, LONG -> toInteger(value);
                case FLOAT, PERCENT, RATE -> toFloat(value);
                case DATE -> dates.cast(value, DateNode.Kind.DATE);
                case TIME -> dates.cast(value, DateNode.Kind.TIME);
                default -> dates.cast(value, DateNode.Kind.DATE_TIME);
            };
        } catch (DataException e) {
            if (e.isFatal()) {
                throw e;
            }
            return new Failed(value, e.diagnostic().message());
        }
    }

    private static JsonNode toText(JsonNode value) {
        String text = text(value);
        return text.isEmpty() ? NullNode.instance : new TextNode(text);
    }

    /** The text form, with Python's words for booleans. */
    static String text(JsonNode value) {
        return value.isBoolean() ? (value.booleanValue() ? "True" : "False") : Json.textForm(value);
    }

    private JsonNode toInteger(JsonNode value) {
        JsonNode number = number(value);
        if (!number.isNumber() || number instanceof LongNode) {
            return number;
        }
        return this == LONG && value.isTextual() && !number.isIntegralNumber()
                ? new Failed(value, "it is not spelt as an integer")
                : Casts.toInt(number);
    }

    private JsonNode toFloat(JsonNode value) {
        JsonNode number = number(
                this == PERCENT && value.isTextual() && value.textValue().contains("%")
                        ? new TextNode(PythonText.strip(PythonText.strip(value.textValue(), null), "%"))
                        : value);
        if (number instanceof Failed failed) {
            return isNan(value) ? NullNode.instance : new Failed(value, failed.reason);
        }
        JsonNode result = number instanceof DoubleNode || number.isNull() ? number : Casts.toFloat(number);
        return this == RATE && result.doubleValue() > 1 ? new Failed(value, "it is above 1") : result;
    }

    /** The exact number, or null for null and blank text, or else a {@link Failed}. */
    static JsonNode number(JsonNode value) {
        JsonNode number = value.isTextual()
                ? Casts.spelledNumber(value)
                : value.isBoolean() ? new LongNode(value.asInt()) : value;
        if (number != null && number.isNumber() && Numbers.isFinite(number)) {
            return number;
        }
        return isBlank(value) ? NullNode.instance : new Failed(value, "it is not a number");
    }

    static boolean isBlank(JsonNode value) {
        return value.isNull()
                || (value.isTextual()
                        && PythonText.strip(value.textValue(), null).isEmpty());
    }

    static boolean isNan(JsonNode value) {
        return value.asText().strip().equalsIgnoreCase("nan");
    }
}
