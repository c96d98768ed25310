package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Children;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Turns nested members into members of the record, named by their path. */
final class Flattener implements Converter {
    private final String separator;
    private final boolean entersArrays;
    private final int maxDepth;
    private final AtomicInteger cached = new AtomicInteger();
    private final NameCache<Name> topLevel = new NameCache<>(Name::new, cached);

    /** A joined name, and those below it. */
    private final class Name {
        final String text;
        final NameCache<Name> inner;

        Name(String text) {
            this.text = text;
            this.inner = new NameCache<>(key -> new Name(text + separator + key), cached);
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
            findCollision(object, "", "", 0, new HashMap<>());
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
                members.put(name.text, values.value(i));
                count++;
            }
        }
        return count;
    }

    /** Walks again, keeping each name's pointer, and throws at the first name that comes twice. */
    private void findCollision(JsonNode container, String prefix, String pointer, int depth, Map<String, String> seen) {
        Children.map(container, (value, name, index) -> {
            String key = name == null ? Integer.toString(index) : name;
            String place = pointer + "/" + Pointer.escape(key);
            if (enters(value, depth)) {
                findCollision(value, prefix + key + separator, place, depth + 1, seen);
            } else if (seen.putIfAbsent(prefix + key, place) != null) {
                throw new DataException(
                        seen.get(prefix + key) + " and " + place + " would both become \"" + prefix + key + "\"",
                        "choose another separator, or rename one of them in an earlier rule");
            }
            return value;
        });
    }
}
