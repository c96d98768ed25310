package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.JsonObjects;
import dev.remold.json.Ordering;
import dev.remold.json.Slice;
import dev.remold.json.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The builtins that look at values of any type. */
final class Values {
    private static final String[] ENTRY = {"key", "value"};
    private static final List<String> KEY_NAMES = List.of("key", "Key", "name", "Name");

    private Values() {}

    static boolean isTrue(JsonNode value) {
        return value instanceof BooleanNode ? value.booleanValue() : !(value instanceof NullNode);
    }

    static String text(JsonNode value, String complaint) {
        if (!value.isTextual()) {
            throw new JqError(complaint);
        }
        return value.textValue();
    }

    static String memberName(JsonNode key) {
        if (!key.isTextual()) {
            throw new JqError("Cannot use " + Texts.typed(key) + " as object key");
        }
        return key.textValue();
    }

    static JqError cannotIterate(JsonNode value) {
        return new JqError("Cannot iterate over " + Texts.typed(value))
                .withHelp("check the path; write []? to pass over values that are not arrays or objects");
    }

    /** The elements of an array, or the values of an object. */
    static JsonArray children(JsonNode value) {
        if (!value.isContainerNode()) {
            throw cannotIterate(value);
        }
        return value.isArray() ? JsonArray.of(value) : JsonObject.of(value).valueArray();
    }

    /** An object like {@code shape}, or else an array, with the values that are not null. Takes over the Java array. */
    @SuppressWarnings("NullAway") // The array is passed on only without nulls.
    static JsonNode rebuild(@Nullable JsonObject shape, @Nullable JsonNode[] values) {
        int size = 0;
        while (size < values.length && values[size] != null) {
            size++;
        }
        if (size == values.length) {
            return shape == null ? JsonArray.wrap(values) : shape.withValues(values);
        }
        String[] names = shape == null ? null : shape.names();
        for (int i = size; i < values.length; i++) {
            if (values[i] != null) {
                if (names != null) {
                    names[size] = names[i];
                }
                values[size++] = values[i];
            }
        }
        JsonNode[] kept = Arrays.copyOf(values, size);
        return names == null ? JsonArray.wrap(kept) : JsonObject.wrap(Arrays.copyOf(names, size), kept);
    }

    static JsonNode length(JsonNode value) {
        return switch (Json.type(value)) {
            case STRING ->
                new LongNode(
                        value.textValue().codePointCount(0, value.textValue().length()));
            case NUMBER -> value.doubleValue() < 0 ? Operators.negate(value) : value;
            case BOOLEAN -> throw JqError.about(value, "has no length");
            default -> new LongNode(value.size());
        };
    }

    /** The names of an object in order, or the indexes of an array. */
    static JsonArray keys(JsonNode value) {
        if (value.isObject()) {
            return JsonObjects.keys(JsonObject.of(value));
        }
        if (!value.isArray()) {
            throw JqError.about(value, "has no keys");
        }
        JsonNode[] indexes = new JsonNode[value.size()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = new LongNode(i);
        }
        return JsonArray.wrap(indexes);
    }

    static JsonNode sortedKeys(JsonNode value) {
        JsonNode[] keys = keys(value).toArray();
        Arrays.sort(keys, Ordering::compare);
        return JsonArray.wrap(keys);
    }

    static boolean has(JsonNode value, JsonNode key) {
        if (value.isObject() && key.isTextual()) {
            return value.has(key.textValue());
        }
        if (value.isArray() && key.isNumber()) {
            return key.doubleValue() > -1 && key.doubleValue() < value.size() && !value.isEmpty();
        }
        if (value.isNull()) {
            return false;
        }
        throw new JqError("Cannot check whether " + Json.typeName(value) + " has a " + Json.typeName(key) + " key");
    }

    static JsonNode toEntries(JsonNode value) {
        JsonNode[] entries = keys(value).toArray();
        JsonArray values = children(value);
        for (int i = 0; i < entries.length; i++) {
            entries[i] = JsonObject.wrap(ENTRY, new JsonNode[] {entries[i], values.value(i)});
        }
        return JsonArray.wrap(entries);
    }

    static JsonNode fromEntries(JsonNode value) {
        JsonArray entries = children(value);
        JsonObject.Builder object = JsonObject.builder();
        for (int i = 0; i < entries.size(); i++) {
            JsonNode entry = entries.value(i);
            JsonNode key = NullNode.instance;
            for (int name = 0; name < KEY_NAMES.size() && !isTrue(key); name++) {
                JsonNode found = entry.get(KEY_NAMES.get(name));
                key = found != null ? found : Paths.index(entry, TextNode.valueOf(KEY_NAMES.get(name)));
            }
            JsonNode member = entry.get("value");
            object.put(memberName(key), member != null ? member : Paths.index(entry, TextNode.valueOf("Value")));
        }
        return object.build();
    }

    static boolean contains(JsonNode whole, JsonNode part) {
        if (Json.type(whole) != Json.type(part) || whole.booleanValue() != part.booleanValue()) {
            throw JqError.about(whole, part, "cannot have their containment checked");
        }
        return includes(whole, part);
    }

    private static boolean includes(JsonNode whole, JsonNode part) {
        if (whole.isObject() && part.isObject()) {
            return part.propertyStream()
                    .allMatch(member ->
                            whole.has(member.getKey()) && includes(whole.path(member.getKey()), member.getValue()));
        }
        if (whole.isArray() && part.isArray()) {
            return part.valueStream()
                    .allMatch(wanted -> whole.valueStream().anyMatch(element -> includes(element, wanted)));
        }
        return (whole.isTextual() && part.isTextual())
                ? whole.textValue().contains(part.textValue())
                : Operators.equal(whole, part);
    }

    static JsonNode reverse(JsonNode value) {
        int size = (int) Math.ceil(length(value).doubleValue());
        if (size > 0 && !value.isArray()) {
            throw Paths.cannotIndex(value, Operators.subtract(length(value), new LongNode(1)));
        }
        return size == 0 ? JsonArray.empty() : Slice.REVERSE.of(JsonArray.of(value));
    }

    static JsonNode flatten(JsonNode value, JsonNode depth) {
        List<JsonNode> flat = new ArrayList<>();
        flatten(value, depth, flat);
        return JsonArray.copyOf(flat);
    }

    private static void flatten(JsonNode value, JsonNode depth, List<JsonNode> flat) {
        for (JsonNode child : children(value).asList()) {
            if (child.isArray() && !(depth.isNumber() && depth.doubleValue() == 0)) {
                flatten(child, Operators.subtract(depth, new LongNode(1)), flat);
            } else {
                flat.add(child);
            }
        }
    }

    static JsonNode binarySearch(JsonNode sorted, JsonNode wanted) {
        if (!sorted.isArray()) {
            throw JqError.about(sorted, "cannot be searched from");
        }
        int low = 0;
        for (int high = sorted.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            int order = Operators.compare(wanted, sorted.path(middle));
            if (order == 0) {
                return new LongNode(middle);
            }
            low = order > 0 ? middle + 1 : low;
            high = order > 0 ? high : middle;
        }
        return new LongNode(-1L - low);
    }

    /** Removes null members and elements at every depth. What holds none is left undecoded. */
    static JsonNode withoutNulls(JsonNode value) {
        return withoutNulls(value, 0);
    }

    private static JsonNode withoutNulls(JsonNode value, int level) {
        if (!Trees.mayHold(value, JsonNodeType.NULL, level)) {
            return value;
        }
        JsonObject object = value.isObject() ? JsonObject.of(value) : null;
        JsonArray children = object == null ? JsonArray.of(value) : object.valueArray();
        @Nullable JsonNode[] kept = new JsonNode[children.size()];
        for (int i = 0; i < kept.length; i++) {
            JsonNode child = children.value(i);
            kept[i] = child instanceof NullNode ? null : withoutNulls(child, level + 1);
        }
        return rebuild(object, kept);
    }
}
