package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Removes from an object what its schema does not declare. Immutable once built. */
final class Pruner {
    /** What becomes of a declared field: it is pruned as an object, as a list of objects, or else kept. */
    private record Property(
            @Nullable Pruner object, @Nullable Pruner items) {}

    private final Map<String, Property> properties = new HashMap<>();
    private Predicate<JsonNode> keepsOther = value -> false;

    private Pruner() {}

    /** {@code tests} compiles a part of the bundle to a test of values. */
    static Pruner of(SchemaBundle bundle, Function<JsonNode, Predicate<JsonNode>> tests) {
        return new Builder(bundle, tests, new IdentityHashMap<>()).pruner(bundle.root());
    }

    private record Builder(
            SchemaBundle bundle, Function<JsonNode, Predicate<JsonNode>> tests, Map<JsonNode, Pruner> built) {
        Pruner pruner(JsonNode schema) {
            if (schema.has("$ref")) {
                return pruner(bundle.target(schema));
            }
            Pruner known = built.get(schema);
            if (known != null) {
                return known;
            }
            Pruner pruner = new Pruner();
            built.put(schema, pruner);
            schema.path("properties").forEachEntry((name, property) -> pruner.properties.put(name, property(property)));
            JsonNode others = schema.path("additionalProperties");
            pruner.keepsOther = others.isObject() ? tests.apply(others) : value -> others.booleanValue();
            return pruner;
        }

        private Property property(JsonNode schema) {
            if (isObject(schema)) {
                return new Property(pruner(schema), null);
            }
            JsonNode items = schema.path("items");
            return new Property(null, hasType(schema, "array") && isObject(items) ? pruner(items) : null);
        }

        private boolean isObject(JsonNode schema) {
            return hasType(schema, "object") || (schema.has("$ref") && isObject(bundle.target(schema)));
        }

        private static boolean hasType(JsonNode schema, String type) {
            JsonNode types = schema.path("type");
            return types.asText().equals(type)
                    || types.valueStream().anyMatch(each -> each.asText().equals(type));
        }
    }

    /** The pruned object, or the same one. Adds the names of what it removes, such as {@code a.b} and {@code a[].b}. */
    JsonNode prune(JsonNode object, String prefix, List<String> removed) {
        int before = removed.size();
        JsonObject members = JsonObject.of(object);
        JsonObject.Builder kept = JsonObject.builder();
        for (int i = 0; i < members.size(); i++) {
            String name = members.name(i);
            JsonNode value = member(name, members.value(i), prefix, removed);
            if (value == null) {
                removed.add(prefix.isEmpty() ? name : prefix + name);
            } else {
                kept.add(name, value);
            }
        }
        return removed.size() == before ? object : kept.build();
    }

    private @Nullable JsonNode member(String name, JsonNode value, String prefix, List<String> removed) {
        Property property = properties.get(name);
        if (property == null) {
            return keepsOther.test(value) ? value : null;
        }
        if (property.object != null) {
            return value.isObject() ? property.object.prune(value, prefix + name + ".", removed) : null;
        }
        if (property.items != null) {
            return value.isArray()
                    ? property.items.pruneItems(JsonArray.of(value), prefix + name + "[]", removed)
                    : null;
        }
        return value;
    }

    private JsonNode pruneItems(JsonArray items, String name, List<String> removed) {
        String prefix = name + ".";
        List<JsonNode> kept = new ArrayList<>(items.size());
        for (JsonNode item : items.asList()) {
            if (item.isObject()) {
                kept.add(prune(item, prefix, removed));
            } else {
                removed.add(name);
            }
        }
        return JsonArray.copyOf(kept);
    }
}
