package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;

/** Takes the item at a key of an object, or at an index of an array or string. */
record ItemGetter(JsonNode key, int index) implements Converter {
    static ItemGetter of(Arguments args, int position) {
        JsonNode key = args.any(position);
        if (!key.isTextual() && !key.isIntegralNumber() && !key.isBoolean()) {
            throw args.mistake(position, "a key or an index", "");
        }
        return new ItemGetter(key, key.isTextual() ? 0 : args.integer(position, 0));
    }

    @Override
    public JsonNode convert(JsonNode value) {
        if (key.isTextual()) {
            JsonNode member = value.get(key.textValue());
            if (member == null) {
                throw Mismatch.of(
                        "an object with the key " + Json.write(key),
                        value,
                        value.isObject()
                                ? "for a key that may be absent, use operator.methodcaller with the method get"
                                : "");
            }
            return member;
        }
        String text = value.isArray() ? null : Mismatch.text(value, "an array or a string for the index " + key);
        int size = text == null ? value.size() : PythonText.length(text);
        int at = index < 0 ? index + size : index;
        if (at < 0 || at >= size) {
            throw new DataException("the index " + key + " is outside " + Json.describe(value));
        }
        return text == null
                ? value.path(at)
                : new TextNode(Character.toString(text.codePointAt(text.offsetByCodePoints(0, at))));
    }
}
