package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Numbers;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import org.jspecify.annotations.Nullable;

/** transon's view of values, which includes the absence of one. */
final class Values {
    /** "No content", which differs from null. */
    static final JsonNode NOTHING = MissingNode.getInstance();

    private Values() {}

    static boolean isTruthy(JsonNode value) {
        return !value.isMissingNode() && !Json.isFalsy(value);
    }

    static String describe(JsonNode value) {
        return value.isMissingNode() ? "no content" : Json.describe(value);
    }

    static DataException mismatch(String expected, JsonNode found) {
        return new DataException(
                "expected " + expected + ", found " + describe(found),
                found.isMissingNode() ? "a field is probably absent: check its name, or give attr a default" : "");
    }

    static String text(JsonNode value) {
        if (!value.isTextual()) {
            throw mismatch("a string", value);
        }
        return value.textValue();
    }

    static JsonNode number(JsonNode value) {
        if (!value.isNumber()) {
            throw mismatch("a number", value);
        }
        return value;
    }

    /** An integer, cut to the range of {@code int}, which no index or count exceeds. */
    static int integer(JsonNode value) {
        if (!value.isIntegralNumber()) {
            throw mismatch("an integer", value);
        }
        return (int) value.doubleValue();
    }

    static JsonArray array(JsonNode value) {
        if (!value.isArray()) {
            throw mismatch("an array", value);
        }
        return JsonArray.of(value);
    }

    /** A string, array or object, as {@link Items} takes it. */
    static JsonNode sequence(JsonNode value) {
        if (!value.isTextual() && !value.isContainerNode()) {
            throw mismatch("a string, an array or an object", value);
        }
        return value.isTextual() ? TextNode.valueOf(value.textValue()) : value;
    }

    /** A boolean as 0 or 1, and anything else as it is. */
    static JsonNode counted(JsonNode value) {
        return value.isBoolean() ? IntNode.valueOf(value.asInt()) : value;
    }

    static String key(JsonNode value) {
        if (!value.isValueNode()) {
            throw mismatch("a string, number, boolean or null as the key", value);
        }
        return Json.textForm(value);
    }

    static JsonNode finite(JsonNode result) {
        if (!Numbers.isFinite(result)) {
            throw new DataException("the result is too large for a float");
        }
        return result;
    }

    /** The value as it may leave a template: nothing becomes null, and is an error further inside. */
    static JsonNode finished(JsonNode value) {
        String pointer = findNothing(value);
        if (pointer != null && !pointer.isEmpty()) {
            throw new DataException(
                    "the template gives no content at " + pointer + " of its result",
                    "give the rule there a default, or build the object with \"$: object\" and fields, which leaves"
                            + " such members out");
        }
        return pointer == null ? value : NullNode.instance;
    }

    /** Looks only into containers that were built: those of the input have other classes, and stay undecoded. */
    private static @Nullable String findNothing(JsonNode value) {
        JsonArray inner = value instanceof JsonObject object
                ? object.valueArray()
                : value instanceof JsonArray array ? array : null;
        if (inner == null) {
            return value instanceof MissingNode ? "" : null;
        }
        for (int i = 0; i < inner.size(); i++) {
            String rest = findNothing(inner.value(i));
            if (rest != null) {
                return "/" + (value instanceof JsonObject object ? Pointer.escape(object.name(i)) : i) + rest;
            }
        }
        return null;
    }
}
