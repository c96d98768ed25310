package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Children;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Turns MongoDB's Extended JSON, canonical, relaxed or legacy, into plain values. An object is a type's wrapper only if
 * it has exactly that wrapper's keys. The three spellings of a value give the same result.
 */
public final class ExtendedJson {
    private static final int OBJECT_ID_DIGITS = 24;
    private static final int UUID_BYTES = 16;

    private ExtendedJson() {}

    /** The same node if there is no wrapper in it. Throws a {@link DataException} for a wrapper that is malformed. */
    public static JsonNode toPlain(JsonNode value) {
        return toPlain(value, 0);
    }

    private static JsonNode toPlain(JsonNode value, int level) {
        if (!Children.mayHoldKey(value, "$", level)) {
            return value;
        }
        JsonNode plain = value.isObject() ? unwrap(JsonObject.of(value)) : null;
        return plain == null ? Children.map(value, (child, name, index) -> toPlain(child, level + 1)) : plain;
    }

    /** What a wrapper stands for, or null for an ordinary object. */
    public static @Nullable JsonNode unwrap(JsonObject object) {
        if (object.size() == 1) {
            return unwrap(object.name(0), object.value(0), object);
        }
        if (object.size() != 2 || !object.name(0).startsWith("$")) {
            return null;
        }
        if (object.has("$binary") && object.has("$type")) {
            return binary(object.path("$binary"), object.path("$type"), object);
        }
        if (object.path("$regex").isTextual() && object.path("$options").isTextual()) {
            return pair("pattern", object.path("$regex"), "options", object.path("$options"));
        }
        return object.has("$code") && object.has("$scope")
                ? pair("code", object.path("$code"), "scope", toPlain(object.path("$scope")))
                : null;
    }

    private static @Nullable JsonNode unwrap(String key, JsonNode inner, JsonNode wrapper) {
        return switch (key) {
            case "$oid" ->
                checked(isHex(inner.asText(), OBJECT_ID_DIGITS) && inner.isTextual(), inner, "24 hex digits", wrapper);
            case "$date" -> date(inner, wrapper);
            case "$numberInt", "$numberLong" -> integer(inner, wrapper);
            case "$numberDouble" -> number(inner, true, wrapper);
            case "$numberDecimal" -> number(inner, false, wrapper);
            case "$symbol", "$code" -> checked(inner.isTextual(), inner, "a string", wrapper);
            case "$uuid" -> uuid(inner, wrapper);
            case "$binary" -> {
                JsonObject parts = members(inner, "base64", "subType", wrapper);
                yield binary(parts.value(0), parts.value(1), wrapper);
            }
            case "$timestamp" -> inner.isObject() ? members(inner, "t", "i", wrapper) : timestamp(inner, wrapper);
            case "$regularExpression" -> members(inner, "pattern", "options", wrapper);
            case "$dbPointer" -> toPlain(members(inner, "$ref", "$id", wrapper));
            case "$minKey" -> checked(inner.asText().equals("1"), TextNode.valueOf("MinKey"), "1", wrapper);
            case "$maxKey" -> checked(inner.asText().equals("1"), TextNode.valueOf("MaxKey"), "1", wrapper);
            case "$undefined" -> checked(inner.booleanValue(), NullNode.instance, "true", wrapper);
            default -> null;
        };
    }

    private static JsonNode checked(boolean valid, JsonNode result, String expected, JsonNode wrapper) {
        if (!valid) {
            throw malformed(expected, wrapper);
        }
        return result;
    }

    private static DataException malformed(String expected, JsonNode wrapper) {
        return new DataException(
                "expected " + expected + " in this Extended JSON, found " + Json.shorten(wrapper, 80),
                "correct or remove the value in an earlier rule");
    }

    private static boolean isHex(String text, int length) {
        for (int i = 0; i < text.length(); i++) {
            if (!HexFormat.isHexDigit(text.charAt(i))) {
                return false;
            }
        }
        return text.length() == length;
    }

    private static JsonObject pair(String first, JsonNode a, String second, JsonNode b) {
        return JsonObject.wrap(new String[] {first, second}, new JsonNode[] {a, b});
    }

    /** An object that must have just these two members, in this order. */
    private static JsonObject members(JsonNode inner, String first, String second, JsonNode wrapper) {
        if (inner.size() != 2 || !inner.has(first) || !inner.has(second)) {
            throw malformed("an object with " + first + " and " + second, wrapper);
        }
        return pair(first, inner.path(first), second, inner.path(second));
    }

    private static JsonNode integer(JsonNode inner, JsonNode wrapper) {
        try {
            return inner.isTextual()
                    ? Casts.toInt(inner)
                    : checked(inner.isIntegralNumber(), inner, "an integer", wrapper);
        } catch (DataException e) {
            throw malformed("an integer", wrapper);
        }
    }

    /** JSON has no number for NaN and the infinities, so they stay text. */
    private static JsonNode number(JsonNode inner, boolean isFloat, JsonNode wrapper) {
        String text = inner.isTextual() || inner.isNumber() ? inner.asText() : "";
        if (text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity")) {
            return inner;
        }
        String token = NumberSpelling.decimal(text);
        if (token == null) {
            throw malformed("a number", wrapper);
        }
        JsonNode number = NumberLiteral.of(token);
        return isFloat && number.isIntegralNumber() ? NumberLiteral.of(token + ".0") : number;
    }

    private static JsonNode date(JsonNode inner, JsonNode wrapper) {
        JsonNode value = inner.size() == 1 && inner.has("$numberLong") ? toPlain(inner) : inner;
        JsonNode date = value.isTextual()
                ? MongoDates.ofText(value)
                : Numbers.isLong(value) ? MongoDates.ofMillis(value.longValue()) : value.isNull() ? value : null;
        if (date == null) {
            throw malformed("an ISO date or whole milliseconds", wrapper);
        }
        return date;
    }

    /** The legacy form has the seconds and the counter in the halves of one number. */
    private static JsonNode timestamp(JsonNode inner, JsonNode wrapper) {
        BigInteger both = integer(inner, wrapper).bigIntegerValue();
        return pair(
                "t", Numbers.of(both.shiftRight(32)), "i", LongNode.valueOf(Integer.toUnsignedLong(both.intValue())));
    }

    private static JsonNode uuid(JsonNode inner, JsonNode wrapper) {
        String digits = inner.asText().replace("-", "");
        if (!isHex(digits, UUID_BYTES * 2)) {
            throw malformed("a UUID", wrapper);
        }
        return TextNode.valueOf(Digests.uuid(HexFormat.of().parseHex(digits)));
    }

    /** Plain bytes and UUIDs become text. Any other subtype says how to read the bytes, and so is kept. */
    private static JsonNode binary(JsonNode base64, JsonNode subType, JsonNode wrapper) {
        String type = subType.isTextual() ? PythonText.zfill(subType.textValue(), 2) : "";
        if (Numbers.isLong(subType) && subType.longValue() >>> Byte.SIZE == 0) {
            type = HexFormat.of().toHexDigits((byte) subType.intValue());
        }
        if (!base64.isTextual() || !isHex(type, 2)) {
            throw malformed("base64 text and a subtype of two hex digits", wrapper);
        }
        try {
            byte[] bytes = type.equals("04") ? Base64.getDecoder().decode(base64.textValue()) : new byte[0];
            if (bytes.length == UUID_BYTES) {
                return TextNode.valueOf(Digests.uuid(bytes));
            }
        } catch (IllegalArgumentException e) {
            throw malformed("base64 text", wrapper);
        }
        return type.equals("00") ? base64 : pair("base64", base64, "subType", TextNode.valueOf(LetterCase.lower(type)));
    }
}
