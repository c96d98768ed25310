package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.convert.Casts;
import dev.remold.convert.Placeholders;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Members;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output;
import dev.remold.spi.Output.Event;
import dev.remold.spi.Step;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code fieldType}: reads numbers from text, and wraps values in lists. */
final class FieldType {
    private static final List<String> TYPES = List.of("int", "integer", "float", "list");

    private enum Type {
        INTEGER,
        FLOAT,
        LIST
    }

    private record Field(String name, Type type) {}

    private final List<Field> fields = new ArrayList<>();

    static Step compile(Options options) {
        FieldType step = new FieldType();
        for (String key : options.keys()) {
            if (key.equals("fields") && options.json.path(key).isObject()) {
                Options nested = options.within(key);
                nested.keys().forEach(name -> step.add(nested, name));
            } else {
                step.add(options, key);
            }
        }
        return ObjectStep.changing("fieldType", step::apply);
    }

    private void add(Options options, String name) {
        String written = options.text(name);
        Type type =
                switch (written) {
                    case "int", "integer" -> Type.INTEGER;
                    case "float" -> Type.FLOAT;
                    case "list" -> Type.LIST;
                    default ->
                        throw options.mistake(
                                name,
                                Diagnostic.of("unknown type \"" + written + "\"")
                                        .withHelp("the types are " + String.join(", ", TYPES))
                                        .suggesting(written, TYPES));
                };
        fields.add(new Field(Members.name(name), type));
    }

    private JsonNode apply(JsonNode record, Output output) {
        JsonNode result = record;
        Diagnostic failure = null;
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            JsonNode value = record.get(field.name);
            if (value == null || (field.type == Type.LIST ? value.isArray() : !value.isTextual())) {
                continue;
            }
            JsonNode typed =
                    switch (field.type) {
                        case INTEGER -> integer(value);
                        case FLOAT -> floating(value);
                        case LIST -> JsonArray.wrap(value);
                    };
            if (typed == null) {
                boolean placeholder = isPlaceholder(value.textValue());
                output.count(placeholder ? Event.PLACEHOLDER : Event.SET_NULL);
                failure = placeholder || failure != null ? failure : mismatch(field, value);
            }
            result = Members.with(result, field.name, typed == null ? NullNode.instance : typed);
        }
        if (failure != null) {
            output.reject(record, new DataException(failure));
        }
        return result;
    }

    /** The 64-bit integer that a string spells with a sign and digits, or null. */
    static @Nullable JsonNode integer(JsonNode string) {
        JsonNode plain = NumberLiteral.ofPlainText(string);
        if (plain instanceof LongNode) {
            return plain;
        }
        String text = string.textValue();
        int start = afterSign(text, 0);
        if (start == text.length() || afterDigits(text, start) < text.length()) {
            return null;
        }
        try {
            return LongNode.valueOf(Long.parseLong(text));
        } catch (NumberFormatException tooLarge) {
            return null;
        }
    }

    private static @Nullable JsonNode floating(JsonNode string) {
        if (NumberLiteral.ofPlainText(string) == null && !isDecimal(string.textValue())) {
            return null;
        }
        try {
            return Casts.toFloat(string);
        } catch (DataException noDoubleHoldsIt) {
            return exact(string.textValue());
        }
    }

    /** Keeps the digits of a long id or of a tiny p-value, where a double would round or give zero. */
    private static @Nullable JsonNode exact(String text) {
        try {
            return Double.isFinite(Double.parseDouble(text)) ? NumberLiteral.of(new BigDecimal(text).toString()) : null;
        } catch (NumberFormatException hugeExponent) {
            return null;
        }
    }

    private static boolean isDecimal(String text) {
        int start = afterSign(text, 0);
        int end = afterDigits(text, start);
        boolean hasPoint = text.startsWith(".", end);
        end = hasPoint ? afterDigits(text, end + 1) : end;
        if (end - start == (hasPoint ? 1 : 0)) {
            return false;
        }
        if (text.startsWith("e", end) || text.startsWith("E", end)) {
            int exponent = afterSign(text, end + 1);
            return exponent < text.length() && afterDigits(text, exponent) == text.length();
        }
        return end == text.length();
    }

    private static int afterSign(String text, int at) {
        return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
    }

    private static int afterDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    private static boolean isPlaceholder(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "", "nan", ".", "?", "#n/a", "\\n" -> true;
            default -> text.indexOf('0') < 0 && Placeholders.includes(text);
        };
    }

    private static Diagnostic mismatch(Field field, JsonNode value) {
        return Diagnostic.of("expected " + (field.type == Type.INTEGER ? "a 64-bit integer" : "a number") + ", found "
                        + Json.describe(value))
                .withPointer("/" + Pointer.escape(field.name))
                .withHelp("clean the text in an earlier step, or choose another type");
    }
}
