package dev.remold.step;

import static dev.remold.json.Pointer.index;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of a pointer, along which a value can be stored where there is none yet. */
record KeyPath(List<String> keys) {
    /** The value here, or a missing node. */
    JsonNode get(JsonNode root) {
        JsonNode value = root;
        for (String key : keys) {
            value = value.isArray() ? value.path(index(key)) : value.path(key);
        }
        return value;
    }

    /**
     * A copy with the value here, and with new objects for the keys that are absent. Null when the way is blocked.
     *
     * @param replacesNull whether a null on the way gives place to an object
     */
    @Nullable
    JsonNode put(JsonNode root, JsonNode value, boolean replacesNull) {
        return put(root, 0, value, replacesNull);
    }

    private @Nullable JsonNode put(JsonNode node, int step, JsonNode value, boolean replacesNull) {
        if (step == keys.size()) {
            return value;
        }
        String key = keys.get(step);
        if (node.isArray()) {
            JsonNode element = node.get(index(key));
            JsonNode changed = element == null ? null : put(element, step + 1, value, replacesNull);
            return changed == null ? null : JsonArray.of(node).with(index(key), changed);
        }
        // An index never makes an object: it more likely means an array that this record lacks.
        boolean creates = (node.isMissingNode() || (replacesNull && step > 0 && node.isNull())) && index(key) < 0;
        JsonObject object = node.isObject() ? JsonObject.of(node) : creates ? JsonObject.empty() : null;
        JsonNode changed = object == null ? null : put(object.path(key), step + 1, value, replacesNull);
        return object == null || changed == null ? null : object.with(key, changed);
    }

    KeyPath parent() {
        return new KeyPath(keys.subList(0, keys.size() - 1));
    }

    String last() {
        return keys.get(keys.size() - 1);
    }
}
