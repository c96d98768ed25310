package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Casts;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Numbers;
import java.util.HashMap;
import java.util.Map;

/** Gives each key one type across the objects of an array: text if any value is text, else float if any is a float. */
@SuppressWarnings("ReferenceEquality") // The same node means that nothing changed.
final class ListNormalizer {
    private static final int TEXT = 1;
    private static final int INTEGER = 2;
    private static final int FLOAT = 4;
    private static final int OTHER = 8;

    private ListNormalizer() {}

    /** The same node when nothing needs to change. Nulls and elements that are not objects stay as they are. */
    static JsonNode normalize(JsonNode list) {
        JsonArray array = JsonArray.of(list);
        if (array.size() < 2) {
            return list;
        }
        Map<String, Integer> kinds = new HashMap<>();
        boolean anyMixed = false;
        for (int i = 0; i < array.size(); i++) {
            JsonObject object = members(array.value(i));
            for (int member = 0; member < object.size(); member++) {
                int before = kinds.getOrDefault(object.name(member), 0);
                int now = before | kindOf(object.value(member));
                if (now != before) {
                    kinds.put(object.name(member), now);
                    anyMixed |= before != 0;
                }
            }
        }
        if (!anyMixed) {
            return list;
        }
        JsonNode[] changed = null;
        for (int i = 0; i < array.size(); i++) {
            JsonNode aligned = align(array.value(i), kinds);
            if (aligned != array.value(i)) {
                changed = changed == null ? array.toArray() : changed;
                changed[i] = aligned;
            }
        }
        return changed == null ? list : JsonArray.wrap(changed);
    }

    private static JsonObject members(JsonNode element) {
        return element.isObject() ? JsonObject.of(element) : JsonObject.empty();
    }

    private static int kindOf(JsonNode value) {
        return switch (Json.type(value)) {
            case NULL -> 0;
            case STRING -> TEXT;
            case NUMBER -> value.isIntegralNumber() ? INTEGER : FLOAT;
            default -> OTHER;
        };
    }

    private static JsonNode align(JsonNode element, Map<String, Integer> kinds) {
        JsonObject object = members(element);
        JsonNode[] values = null;
        for (int i = 0; i < object.size(); i++) {
            JsonNode value = object.value(i);
            int seen = kinds.getOrDefault(object.name(i), 0);
            JsonNode aligned = (seen & TEXT) != 0 ? toText(value) : (seen & FLOAT) != 0 ? toFloat(value) : value;
            if (aligned != value) {
                values = values == null ? object.valueArray().toArray() : values;
                values[i] = aligned;
            }
        }
        return values == null ? element : object.withValues(values);
    }

    /** The text form of anything but null. */
    static JsonNode toText(JsonNode value) {
        return value.isNull() || value.isTextual() ? value : new TextNode(Json.textForm(value));
    }

    /** An integer stays one if its float would be another number, in memory or once written. */
    private static JsonNode toFloat(JsonNode value) {
        return value.isIntegralNumber() && Casts.isExactDouble(value) && Numbers.fitsDouble(value)
                ? new DoubleNode(value.doubleValue())
                : value;
    }
}
