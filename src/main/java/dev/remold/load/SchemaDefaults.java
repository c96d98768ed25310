package dev.remold.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import java.util.Arrays;
import java.util.Map;

/** Fills in the {@code default}s of a JSON Schema. */
final class SchemaDefaults {
    /** More than any real schema has; it ends a default that contains itself. */
    private static final int MAX_DEPTH = 64;

    private final JsonNode root;

    private SchemaDefaults(JsonNode root) {
        this.root = root;
    }

    /** The value with each absent member that has a default, in nested objects and lists too. */
    static JsonNode fill(JsonNode value, JsonNode schema) {
        return new SchemaDefaults(schema).fill(value, schema, 0);
    }

    private JsonNode fill(JsonNode given, JsonNode schema, int depth) {
        JsonNode value = given;
        if (depth == MAX_DEPTH || !value.isContainerNode() || !schema.isObject()) {
            return value;
        }
        if (value.isArray()) {
            JsonNode[] items = JsonArray.of(value).toArray();
            Arrays.setAll(items, i -> fill(items[i], schema.path("items"), depth + 1));
            value = JsonArray.wrap(items);
        } else {
            for (Map.Entry<String, JsonNode> property :
                    schema.path("properties").properties()) {
                JsonNode own = property.getValue();
                JsonNode member = value.has(property.getKey())
                        ? value.get(property.getKey())
                        : (own.has("default") ? own : referenced(own)).get("default");
                if (member != null) {
                    value = JsonObject.of(value).with(property.getKey(), fill(member, own, depth + 1));
                }
            }
        }
        for (JsonNode part : schema.path("allOf")) {
            value = fill(value, part, depth + 1);
        }
        return fill(value, referenced(schema), depth + 1);
    }

    private JsonNode referenced(JsonNode schema) {
        String reference = schema.path("$ref").asText();
        return reference.equals("#") || reference.startsWith("#/")
                ? root.at(reference.substring(1))
                : MissingNode.getInstance();
    }
}
