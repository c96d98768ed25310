package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Arithmetic;
import dev.remold.convert.Items;
import dev.remold.convert.LetterCase;
import dev.remold.convert.PythonText;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that every table has. */
final class Builtins {
    static final List<String> NAMES = List.of(("upper lower title strip nullify null empty_str row_number clear_error"
                    + " nan_is_none ignore clean_int clean_float parse_int parse_float parse_str parse_date parse_time"
                    + " parse_datetime robust_int robust_float int_n float_n int_d float_d excel_dt_1900 excel_dt_1904"
                    + " info print_value round len abs int float str")
            .split(" "));

    private final Datatype type;
    private final DateCasts dates;

    /** For a column of this type. */
    Builtins(Datatype type, DateCasts dates) {
        this.type = type;
        this.dates = dates;
    }

    @Nullable
    Callable find(String name) {
        return switch (name) {
            case "upper" -> onText(LetterCase::upper);
            case "lower" -> onText(LetterCase::lower);
            case "title" -> onText(LetterCase::title);
            case "strip" -> onText(text -> PythonText.strip(text, null));
            case "nullify" -> Callable.of(v -> Column.isText(v) ? trimmed(v) : v);
            case "null", "ignore" -> Callable.of(v -> NullNode.instance);
            case "empty_str" -> Callable.of(v -> TextNode.valueOf(""));
            case "row_number" -> new Callable(List.of("row_n"), 0, (row, arguments) -> arguments[0]);
            case "clear_error" -> Callable.of(v -> hasFailed(v) ? NullNode.instance : v);
            case "nan_is_none" -> Callable.of(v -> Datatype.isNan(v) ? NullNode.instance : v);
            case "clean_int" -> Callable.of(v -> parse(Datatype.INT, withoutCommas(v, true)));
            case "clean_float" -> Callable.of(v -> parse(Datatype.FLOAT, withoutCommas(v, true)));
            case "parse_int", "int" -> Callable.of(Builtins::nearestInteger);
            case "parse_float", "float" -> Callable.of(v -> parse(Datatype.FLOAT, v));
            case "parse_str", "str" -> Callable.of(v -> v.isNull() ? v : trimmed(v));
            case "parse_date" -> Callable.of(v -> parse(Datatype.DATE, v));
            case "parse_time" -> Callable.of(v -> parse(Datatype.TIME, v));
            case "parse_datetime" -> Callable.of(v -> parse(Datatype.DATETIME, v));
            case "robust_int" -> Callable.of(v -> orElse(Datatype.INT, withoutCommas(v, false), NullNode.instance));
            case "robust_float" -> Callable.of(v -> orElse(Datatype.FLOAT, withoutCommas(v, false), NullNode.instance));
            case "int_n" -> Callable.of(v -> orElse(Datatype.INT, v, NullNode.instance));
            case "float_n" -> Callable.of(v -> orElse(Datatype.FLOAT, v, NullNode.instance));
            case "int_d" -> withSecond("default", (v, fallback) -> orElse(Datatype.INT, v, fallback));
            case "float_d" -> withSecond("default", (v, fallback) -> orElse(Datatype.FLOAT, v, fallback));
            case "excel_dt_1900" -> Callable.of(v -> ofDayNumber(v, false));
            case "excel_dt_1904" -> Callable.of(v -> ofDayNumber(v, true));
            case "info", "print_value" -> new Callable(List.of("v", "header_d"), 0, Builtins::log);
            case "round" -> withSecond("ndigits", Builtins::round);
            case "len" -> Callable.of(Items::size);
            case "abs" -> Callable.of(Arithmetic::abs);
            default -> null;
        };
    }

    private static Callable withSecond(String parameter, BiFunction<JsonNode, JsonNode, JsonNode> function) {
        return new Callable(List.of("v", parameter), 1, (row, arguments) -> function.apply(arguments[0], arguments[1]));
    }

    private static Callable onText(UnaryOperator<String> change) {
        return Callable.of(
                v -> Column.isText(v) && !(v instanceof Failed) ? new TextNode(change.apply(v.textValue())) : v);
    }

    /** Only text is marked when its cast fails. Other values go on as they are. */
    private boolean hasFailed(JsonNode value) {
        return value instanceof Failed || (!Column.isText(value) && type.cast(value, dates) instanceof Failed);
    }

    private static JsonNode trimmed(JsonNode value) {
        String text = PythonText.strip(Datatype.text(value), null);
        return text.isEmpty() ? NullNode.instance : new TextNode(text);
    }

    /** Removes the commas of a text, and on request its spaces. */
    private static JsonNode withoutCommas(JsonNode value, boolean spaces) {
        if (!value.isTextual()) {
            return value;
        }
        char[] text = value.textValue().toCharArray();
        int kept = 0;
        for (char next : text) {
            if (next != ',' && !(spaces && next == ' ')) {
                text[kept++] = next;
            }
        }
        return kept == text.length ? value : new TextNode(new String(text, 0, kept));
    }

    private JsonNode parse(Datatype wanted, JsonNode value) {
        return checked(wanted.cast(value, dates), value, wanted);
    }

    private static JsonNode checked(JsonNode result, JsonNode value, Datatype wanted) {
        if (result instanceof Failed failed) {
            throw new DataException(failed.describe(value, wanted));
        }
        return result;
    }

    private static JsonNode nearestInteger(JsonNode value) {
        JsonNode number = checked(Datatype.number(value), value, Datatype.INT);
        return number.isNull() ? number : Arithmetic.round(number);
    }

    private JsonNode orElse(Datatype wanted, JsonNode value, JsonNode fallback) {
        JsonNode result = wanted.cast(value, dates);
        return result.isNumber() ? result : fallback;
    }

    private JsonNode ofDayNumber(JsonNode value, boolean from1904) {
        JsonNode days = parse(Datatype.FLOAT, value);
        return days.isNull() ? days : DateCasts.ofDayNumber(days, from1904);
    }

    private static JsonNode round(JsonNode value, JsonNode decimals) {
        if (decimals.isNull()) {
            return Arithmetic.round(value);
        }
        if (!decimals.isIntegralNumber()) {
            throw new DataException("expected a whole number of decimals, found " + Json.describe(decimals));
        }
        return Arithmetic.round(value, (int) decimals.doubleValue());
    }

    private static JsonNode log(Row row, JsonNode[] arguments) {
        String place = row.output == null ? "" : " (" + row.output.place() + ")";
        System.getLogger("dev.remold")
                .log(System.Logger.Level.INFO, arguments[1].asText() + " is " + Json.describe(arguments[0]) + place);
        return arguments[0];
    }
}
