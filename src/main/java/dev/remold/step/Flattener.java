package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Children;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Turns nested members into members of the record, named by their path. */
final class Flattener implements Converter {
    private final String separator;
    private final boolean entersArrays;
    private final int maxDepth;
    private final AtomicInteger cached = new AtomicInteger();
    private final NameCache<Name> topLevel = new NameCache<>(key -> new Name(null, key), cached);

    /** A path, and those below it. Only the paths of leaves are joined, or depth would cost its square. */
    private final class Name {
        final NameCache<Name> inner = new NameCache<>(child -> new Name(this, child), cached);
        private final @Nullable Name parent;
        private final String key;

        /** Threads that race for it compute the same. */
        private @Nullable String joined;

        Name(@Nullable Name parent, String key) {
            this.parent = parent;
            this.key = key;
        }

        String text() {
            String text = joined;
            if (text == null) {
                text = String.join(separator, keys());
                joined = text;
            }
            return text;
        }

        List<String> keys() {
            List<String> keys = new ArrayList<>();
            for (Name step = this; step != null; step = step.parent) {
                keys.add(step.key);
            }
            Collections.reverse(keys);
            return keys;
        }
    }

    Flattener(String separator, boolean entersArrays, int maxDepth) {
        this.separator = separator;
        this.entersArrays = entersArrays;
        this.maxDepth = maxDepth;
    }

    @Override
    public JsonNode convert(JsonNode record) {
        if (!record.isObject()) {
            throw new DataException(
                    "expected an object to flatten, found " + Json.describe(record),
                    "flatten joins nested keys; to join nested arrays, use the jq expression flatten");
        }
        JsonObject object = JsonObject.of(record);
        JsonObject.Builder members = JsonObject.builder();
        int count = 0;
        for (int i = 0; i < object.size(); i++) {
            if (enters(object.value(i), 0)) {
                count += addChildren(object.value(i), topLevel.get(object.name(i)), 1, members);
            } else {
                members.put(object.name(i), object.value(i));
                count++;
            }
        }
        JsonObject flat = members.build();
        if (flat.size() < count) {
            findCollision(object, null, 0, new HashMap<>());
        }
        return flat;
    }

    /** An empty container stays as it is, since it would otherwise vanish. */
    private boolean enters(JsonNode value, int depth) {
        return depth < maxDepth && (value.isObject() || (entersArrays && value.isArray())) && !value.isEmpty();
    }

    /** Gives the number of members that it put. */
    private int addChildren(JsonNode container, Name parent, int depth, JsonObject.Builder members) {
        JsonObject object = container.isObject() ? JsonObject.of(container) : null;
        JsonArray values = object == null ? JsonArray.of(container) : object.valueArray();
        int count = 0;
        for (int i = 0; i < values.size(); i++) {
            Name name = parent.inner.get(object == null ? Integer.toString(i) : object.name(i));
            if (enters(values.value(i), depth)) {
                count += addChildren(values.value(i), name, depth + 1, members);
            } else {
                members.put(name.text(), values.value(i));
                count++;
            }
        }
        return count;
    }

    /** Walks again, keeping each name's path, and throws at the first name that comes twice. */
    private void findCollision(JsonNode container, @Nullable Name parent, int depth, Map<String, Name> seen) {
        Children.map(container, (value, name, index) -> {
            Name path = new Name(parent, name == null ? Integer.toString(index) : name);
            if (enters(value, depth)) {
                findCollision(value, path, depth + 1, seen);
                return value;
            }
            Name earlier = seen.putIfAbsent(path.text(), path);
            if (earlier != null) {
                throw new DataException(
                        Pointer.textOf(earlier.keys()) + " and " + Pointer.textOf(path.keys()) + " would both become \""
                                + path.text() + "\"",
                        "choose another separator, or rename one of them in an earlier rule");
            }
            return value;
        });
    }
}
