package dev.remold.step.columns;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Comparison;
import dev.remold.convert.Converters;
import dev.remold.convert.Operation;
import dev.remold.convert.PythonText;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Slice;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Python's operators other than arithmetic, and the methods and attributes that Java has. */
final class Operators {
    /** Python counts in lists too, and takes the items to join from anything. */
    private static final Set<String> PYTHON_METHODS = Set.of("count", "join");

    private Operators() {}

    static boolean compare(String operator, JsonNode a, JsonNode b) {
        return switch (operator) {
            case "==" -> Comparison.equal(a, b);
            case "!=" -> !Comparison.equal(a, b);
            case "<" -> Comparison.compare(a, b) < 0;
            case "<=" -> Comparison.compare(a, b) <= 0;
            case ">" -> Comparison.compare(a, b) > 0;
            case ">=" -> Comparison.compare(a, b) >= 0;
            default -> contains(b, a);
        };
    }

    private static boolean contains(JsonNode whole, JsonNode part) {
        if (whole.isTextual() && part.isTextual()) {
            return whole.textValue().contains(part.textValue());
        }
        if (whole.isObject()) {
            return part.isTextual() && whole.has(part.textValue());
        }
        if (!whole.isArray()) {
            throw new DataException("cannot look for " + Json.describe(part) + " in " + Json.describe(whole));
        }
        return JsonArray.of(whole).asList().stream().anyMatch(each -> Comparison.equal(each, part));
    }

    static JsonNode negate(JsonNode value) {
        if (!value.isNumber() && !value.isBoolean()) {
            throw new DataException("cannot negate " + Json.describe(value));
        }
        return Operation.MULTIPLY.apply(value, new LongNode(-1));
    }

    static JsonNode item(JsonNode value, JsonNode key) {
        JsonNode found = key.isTextual()
                ? value.get(key.textValue())
                : key instanceof LongNode && key.canConvertToInt() ? value.get(key.intValue()) : null;
        if (found != null) {
            return found;
        }
        try {
            return onValues("operator.itemgetter", key).convert(value);
        } catch (RuleException e) {
            throw new DataException(e.diagnostic().message());
        }
    }

    static JsonNode slice(JsonNode value, JsonNode start, JsonNode stop) {
        if (!value.isTextual() && !value.isArray()) {
            throw new DataException("expected a string or an array to slice, found " + Json.describe(value));
        }
        Slice slice = new Slice(bound(start), bound(stop), 1);
        if (value.isArray()) {
            return slice.of(JsonArray.of(value));
        }
        String text = value.textValue();
        Step.Positional.Range range = slice.positions(PythonText.length(text));
        int from = text.offsetByCodePoints(0, (int) range.first());
        return new TextNode(text.substring(from, text.offsetByCodePoints(from, (int) range.count())));
    }

    private static @Nullable Long bound(JsonNode value) {
        if (!value.isNull() && !value.isIntegralNumber()) {
            throw new DataException("expected an integer as the bound of a slice, found " + Json.describe(value));
        }
        return value.isNull() ? null : Long.valueOf((int) value.doubleValue());
    }

    /** A method with these arguments, or null when only Python can call it. */
    static @Nullable Converter method(String name, List<JsonNode> arguments) {
        List<JsonNode> all = new ArrayList<>(arguments);
        all.add(0, new TextNode(name));
        return PYTHON_METHODS.contains(name) ? null : ifKnown("operator.methodcaller", all.toArray(new JsonNode[0]));
    }

    /** A part of a date, or null for any other attribute. */
    static @Nullable Converter attribute(String name) {
        return ifKnown("operator.attrgetter", new TextNode(name));
    }

    private static @Nullable Converter ifKnown(String converter, JsonNode... arguments) {
        try {
            return onValues(converter, arguments);
        } catch (RuleException unknown) {
            return null;
        }
    }

    /** A built-in converter, which here refuses null as Python does. */
    private static Converter onValues(String name, JsonNode... arguments) {
        Converter converter =
                requireNonNull(Converters.find(name)).create(JsonArray.wrap(arguments), JsonObject.empty());
        return value -> {
            if (value.isNull()) {
                throw new DataException(
                        "null has no " + Json.write(arguments[0]),
                        "test for it first, as in: v.strip() if v else None");
            }
            return converter.convert(value);
        };
    }
}
