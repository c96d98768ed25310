package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import dev.remold.json.Ordering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads, sets and deletes by key and by path. A key is a name, an index, a slice's bounds, or an array to search for. */
final class Paths {
    private static final int LARGEST_INDEX = (1 << 29) - 1;
    private static final int LONGEST_PATH = 10_000;

    private record Bounds(int from, int to) {}

    private Paths() {}

    static JqError cannotIndex(JsonNode value, JsonNode key) {
        return key.isObject() && (value.isArray() || value.isTextual())
                ? new JqError("Array/string slice indices must be integers")
                : new JqError("Cannot index " + Json.typeName(value) + " with " + Texts.typed(key))
                        .withHelp("check the path; put a ? after it to pass over values of another type");
    }

    static JsonNode index(JsonNode value, JsonNode key) {
        JsonNode found = find(value, key);
        if (found == null) {
            throw cannotIndex(value, key);
        }
        return found;
    }

    /** {@code value[key]}, or null when the key does not suit the value. */
    static @Nullable JsonNode find(JsonNode value, JsonNode key) {
        if (value.isNull()) {
            return key.isTextual() || key.isNumber() || key.isObject() ? value : null;
        }
        if (key.isTextual() ? value.isObject() : key.isNumber() && value.isArray()) {
            JsonNode found = key.isTextual() ? value.get(key.textValue()) : value.get(position(value, key));
            return found == null ? NullNode.instance : found;
        }
        if (key.isObject() && (value.isArray() || value.isTextual())) {
            return slice(value, key);
        }
        return key.isArray() && value.isArray() ? occurrences(JsonArray.of(value), JsonArray.of(key)) : null;
    }

    /** Negative when the index is NaN or before the first element. */
    private static int position(JsonNode array, JsonNode index) {
        int whole = (int) index.doubleValue();
        return Results.isNan(index) ? -1 : whole < 0 ? whole + array.size() : whole;
    }

    private static @Nullable JsonNode slice(JsonNode value, JsonNode key) {
        Bounds bounds = bounds(key, Values.length(value).intValue());
        if (bounds == null) {
            return null;
        }
        if (value.isArray()) {
            return JsonArray.of(value).slice(bounds.from(), bounds.to());
        }
        String text = value.textValue();
        int start = text.offsetByCodePoints(0, bounds.from());
        return TextNode.valueOf(text.substring(start, text.offsetByCodePoints(start, bounds.to() - bounds.from())));
    }

    private static @Nullable Bounds bounds(JsonNode key, int size) {
        JsonNode start = key.path("start");
        JsonNode end = key.path("end");
        if (!(start.isNumber() || start.isNull()) || !(end.isNumber() || end.isNull())) {
            return null;
        }
        int from = (int) bound(start, 0, size);
        return new Bounds(from, Math.max(from, (int) Math.ceil(bound(end, size, size))));
    }

    private static double bound(JsonNode bound, int absent, int size) {
        double value = bound.isNull() || Results.isNan(bound) ? absent : bound.doubleValue();
        return Math.max(0, Math.min(size, value < 0 ? value + size : value));
    }

    private static Bounds requiredBounds(JsonArray array, JsonNode key) {
        Bounds bounds = bounds(key, array.size());
        if (bounds == null) {
            throw cannotIndex(array, key);
        }
        return bounds;
    }

    private static JsonNode occurrences(JsonArray array, JsonArray part) {
        List<JsonNode> starts = new ArrayList<>();
        for (int i = 0; !part.isEmpty() && i + part.size() <= array.size(); i++) {
            if (Operators.equal(array.slice(i, i + part.size()), part)) {
                starts.add(new LongNode(i));
            }
        }
        return JsonArray.copyOf(starts);
    }

    /** The value with {@code child} at a key that {@link #find} accepts for it. */
    static JsonNode with(JsonNode value, JsonNode key, JsonNode child) {
        if (key.isTextual()) {
            return Members.with(value.isNull() ? JsonObject.empty() : value, key.textValue(), child);
        }
        if (value.isTextual() || key.isArray()) {
            throw new JqError(
                    key.isArray() ? "Cannot update field at array index of array" : "Cannot update string slices");
        }
        JsonArray array = value.isNull() ? JsonArray.empty() : JsonArray.of(value);
        if (key.isNumber()) {
            return withElement(array, key, child);
        }
        Bounds bounds = requiredBounds(array, key);
        if (!child.isArray()) {
            throw new JqError("A slice of an array can only be assigned another array");
        }
        return array.slice(0, bounds.from()).concat(JsonArray.of(child)).concat(array.slice(bounds.to(), array.size()));
    }

    private static JsonNode withElement(JsonArray array, JsonNode index, JsonNode element) {
        int position = position(array, index);
        if (position < 0 || position > LARGEST_INDEX) {
            throw new JqError(
                    Results.isNan(index)
                            ? "Cannot set array element at NaN index"
                            : position < 0 ? "Out of bounds negative array index" : "Array index too large");
        }
        if (position <= array.size()) {
            return array.with(position, element);
        }
        JsonNode[] padding = new JsonNode[position - array.size()];
        Arrays.fill(padding, NullNode.instance);
        return array.concat(JsonArray.wrap(padding)).with(position, element);
    }

    /** The value without these keys, all of which refer to it as it is now. */
    static JsonNode without(JsonNode value, List<JsonNode> keys) {
        if (value.isNull() || keys.isEmpty()) {
            return value;
        }
        if (!value.isContainerNode()) {
            throw new JqError("Cannot delete fields from " + Json.typeName(value));
        }
        JsonObject object = value.isObject() ? JsonObject.of(value) : null;
        JsonArray values = object == null ? JsonArray.of(value) : object.valueArray();
        @Nullable JsonNode[] kept = values.toArray();
        for (JsonNode key : keys) {
            if (object != null ? !key.isTextual() : !key.isNumber() && !key.isObject()) {
                throw new JqError("Cannot delete " + Json.typeName(key)
                        + (object == null ? " element of array" : " field of object"));
            }
            if (key.isObject()) {
                Bounds bounds = requiredBounds(values, key);
                Arrays.fill(kept, bounds.from(), bounds.to(), null);
                continue;
            }
            int position = object != null ? object.indexOf(key.textValue()) : deletedPosition(values, key);
            if (position >= 0 && position < kept.length) {
                kept[position] = null;
            }
        }
        return Values.rebuild(object, kept);
    }

    /** Unlike reading, deleting takes -0.5 for an index from the end, and so finds nothing. */
    private static int deletedPosition(JsonArray array, JsonNode index) {
        return index.doubleValue() < 0 && index.doubleValue() > -1 ? -1 : position(array, index);
    }

    private static JsonArray keysOf(JsonNode path) {
        if (!path.isArray()) {
            throw new JqError("Path must be specified as an array");
        }
        if (path.size() > LONGEST_PATH) {
            throw new JqError("Path too deep");
        }
        return JsonArray.of(path);
    }

    static JsonNode get(JsonNode root, JsonNode path) {
        JsonArray keys = keysOf(path);
        JsonNode value = root;
        for (int i = 0; i < keys.size(); i++) {
            value = index(value, keys.value(i));
        }
        return value;
    }

    static JsonNode set(JsonNode root, JsonNode path, JsonNode child) {
        return set(root, keysOf(path), 0, child);
    }

    private static JsonNode set(JsonNode value, JsonArray keys, int step, JsonNode child) {
        if (step == keys.size()) {
            return child;
        }
        JsonNode key = keys.value(step);
        return with(value, key, set(index(value, key), keys, step + 1, child));
    }

    static JsonNode delete(JsonNode root, JsonNode paths) {
        if (!paths.isArray()) {
            throw new JqError("Paths must be specified as an array");
        }
        List<JsonNode> sorted = new ArrayList<>(JsonArray.of(paths).asList());
        sorted.sort(Ordering::compare);
        for (JsonNode path : sorted) {
            if (!path.isArray()) {
                throw new JqError("Path must be specified as array, not " + Json.typeName(path));
            }
            keysOf(path);
        }
        return sorted.isEmpty() ? root : sorted.get(0).isEmpty() ? NullNode.instance : delete(root, sorted, 0);
    }

    /** The paths are sorted, so those with the same key at this step are neighbours, the shortest first. */
    private static JsonNode delete(JsonNode value, List<JsonNode> paths, int step) {
        JsonNode result = value;
        List<JsonNode> gone = new ArrayList<>();
        for (int first = 0, end = 0; first < paths.size(); first = end) {
            JsonNode key = paths.get(first).path(step);
            while (end < paths.size() && Ordering.equal(paths.get(end).path(step), key)) {
                end++;
            }
            JsonNode child = paths.get(first).size() == step + 1 ? null : index(result, key);
            if (child == null) {
                gone.add(key);
            } else if (!child.isNull()) {
                result = with(result, key, delete(child, paths.subList(first, end), step + 1));
            }
        }
        return without(result, gone);
    }
}
