package dev.remold.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.YamlNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.Diagnostic;
import dev.remold.step.RecordSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The JSON Schema of a transform's own settings. */
final class TransformSchema {
    /** What the reader of rule files checks itself. Only other keywords load the validator, which is slow to start. */
    private static final Set<String> PLAIN = Set.of(
            "$schema", "$comment", "title", "description", "default", "examples", "type", "minLength", "minimum");

    /** With these, keys other than the {@code properties} may be meant. */
    private static final List<String> OPEN = List.of(
            "additionalProperties",
            "unevaluatedProperties",
            "patternProperties",
            "allOf",
            "anyOf",
            "oneOf",
            "if",
            "$ref");

    final JsonObject json;

    /** Takes the schema without the common keys, which are checked apart. */
    TransformSchema(JsonNode written, List<String> common) {
        JsonObject properties = JsonObject.of(written.path("properties"));
        List<JsonNode> required =
                new ArrayList<>(JsonArray.of(written.path("required")).asList());
        required.removeIf(key -> common.contains(key.asText()));
        for (String key : common) {
            properties = properties.without(key);
        }
        JsonObject own =
                JsonObject.of(written).with("type", TextNode.valueOf("object")).with("properties", properties);
        own = required.isEmpty() ? own.without("required") : own.with("required", JsonArray.copyOf(required));
        json = OPEN.stream().anyMatch(own::has) ? own : own.with("additionalProperties", BooleanNode.FALSE);
    }

    /** What is wrong with these settings, each addressed by its path. */
    List<Diagnostic> mistakes(JsonNode settings) {
        List<Diagnostic> mistakes = new ArrayList<>();
        Setting setting = new Setting(RuleSource.of(settings), mistakes);
        if (isPlain(json)) {
            setting.read(json);
            return mistakes;
        }
        // Missing and unknown keys get the same messages, with suggestions, as in any other rule.
        boolean closed = !json.has("patternProperties") && json.has("additionalProperties");
        setting.members(JsonObject.builder()
                .add("properties", json.path("properties"))
                .add("required", json.has("required") ? json.path("required") : JsonArray.empty())
                .add("additionalProperties", closed ? json.path("additionalProperties") : BooleanNode.TRUE)
                .build());
        return mistakes.isEmpty() ? RecordSchema.mistakes(json, settings) : mistakes;
    }

    private static boolean isPlain(JsonNode schema) {
        String type = schema.path("type").asText();
        for (Map.Entry<String, JsonNode> keyword : schema.properties()) {
            JsonNode value = keyword.getValue();
            boolean plain =
                    switch (keyword.getKey()) {
                        case "properties" ->
                            type.equals("object") && value.valueStream().allMatch(TransformSchema::isPlain);
                        case "required" ->
                            value.valueStream()
                                    .allMatch(key -> schema.path("properties").has(key.asText()));
                        case "additionalProperties" -> value.isBoolean() && schema.has("properties");
                        case "items" -> type.equals("array") && isPlain(value);
                        case "enum" -> type.equals("string");
                        case "type" -> value.isTextual();
                        default -> PLAIN.contains(keyword.getKey());
                    };
            if (!plain) {
                return false;
            }
        }
        return schema.isObject();
    }

    /**
     * A value as other rules read theirs: a bare scalar is text as it is written where the schema wants text, and a
     * key without a value is absent where the schema wants one type. Nothing else is left out.
     */
    static JsonNode asWritten(YamlNode node, JsonNode typed, JsonNode schema) {
        if (node instanceof YamlNode.Scalar scalar) {
            return schema.path("type").asText().equals("string") && !node.isNull()
                    ? TextNode.valueOf(scalar.text())
                    : typed;
        }
        if (node instanceof YamlNode.Sequence list && typed.isArray()) {
            JsonNode[] items = new JsonNode[typed.size()];
            Arrays.setAll(items, i -> asWritten(list.items().get(i), typed.get(i), schema.path("items")));
            return JsonArray.wrap(items);
        }
        if (!(node instanceof YamlNode.Mapping mapping) || !typed.isObject()) {
            return typed;
        }
        JsonObject.Builder object = JsonObject.builder();
        for (YamlNode.Member member : mapping.members()) {
            String key = member.key().text();
            JsonNode own = schema.path("properties").path(key);
            if (!member.value().isNull() || !own.path("type").isTextual()) {
                object.put(key, asWritten(member.value(), typed.path(key), own));
            }
        }
        return object.build();
    }
}
