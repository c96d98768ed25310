package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ContainerNode;

/** Keeps foreign code from changing a value. */
public final class ReadOnly {
    private ReadOnly() {}

    /** The same value with none of Jackson's changeable containers in it. It is the same node if it has none. */
    public static JsonNode of(JsonNode node) {
        if (holds(node)) {
            return node;
        }
        JsonObject object = node.isObject() ? JsonObject.of(node) : null;
        JsonNode[] values = (object == null ? JsonArray.of(node) : object.valueArray()).toArray();
        for (int i = 0; i < values.length; i++) {
            values[i] = of(values[i]);
        }
        return object == null ? JsonArray.wrap(values) : object.withValues(values);
    }

    private static boolean holds(JsonNode node) {
        if (!(node instanceof Container)) {
            return !(node instanceof ContainerNode);
        }
        if (node instanceof EditedObject edited) {
            for (long left = edited.edited; left != 0; left &= left - 1) {
                JsonNode value = edited.at(Long.numberOfTrailingZeros(left)).value;
                if (value != null && !holds(value)) {
                    return false;
                }
            }
        } else if (node instanceof Patch) {
            return holds(Patch.settle(node));
        } else if (node instanceof JsonObject || node instanceof JsonArray) {
            for (int i = 0, size = node.size(); i < size; i++) {
                if (!holds(node instanceof JsonObject object ? object.value(i) : ((JsonArray) node).value(i))) {
                    return false;
                }
            }
        }
        return true;
    }
}
