package dev.remold.load;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.remold.json.Json;
import dev.remold.json.Trees;
import dev.remold.spi.ConverterType;
import dev.remold.spi.StepType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Derives from the registry the JSON Schema with which an editor checks and completes a rule file. */
public final class EditorSchema {
    private EditorSchema() {}

    /** The schema for a {@code bucket}, {@code collection} or {@code project} file. */
    public static JsonNode of(String kind, Registry registry) {
        ObjectNode blocks = (ObjectNode) Trees.plain(Blocks.ALL);
        blocks.forEach(EditorSchema::loosen);
        describeStepRules(blocks.withObjectProperty("stepRule"), registry);
        describeValueRules(blocks.withObjectProperty("valueRule"), registry);
        blocks.withObject("/project/properties/collections/items").set("required", texts(List.of("address")));
        for (String file : List.of("bucket", "collection", "project")) {
            ObjectNode meta = blocks.withObjectProperty("meta").deepCopy();
            meta.withObject("/properties/type").set("enum", texts(List.of("tikray-" + file, "zyp-" + file)));
            blocks.withObjectProperty(file).withObjectProperty("properties").set("meta", meta);
        }
        ObjectNode schema = JsonNodeFactory.instance
                .objectNode()
                .put("$schema", "https://json-schema.org/draft/2020-12/schema")
                .put("title", "Remold " + kind + " file")
                .put("$ref", "#/$defs/" + kind);
        schema.set("required", texts(List.of("meta")));
        schema.withObject("/properties/meta").set("required", texts(List.of("type")));
        keepUsed(kind, blocks, schema.putObject("$defs"));
        return schema;
    }

    private static void keepUsed(String name, ObjectNode blocks, ObjectNode used) {
        if (!used.has(name)) {
            used.set(name, blocks.get(name));
            blocks.get(name)
                    .findParents("$ref")
                    .forEach(each -> keepUsed(requireNonNull(Blocks.referenced(each)), blocks, used));
        }
    }

    /** A copy of a schema that allows what the loader does. */
    public static ObjectNode loosened(JsonNode schema) {
        return (ObjectNode) loosen(Trees.plain(schema));
    }

    /** Allows what the loader does: any bare scalar for text, and null for a block and for what is optional. */
    private static JsonNode loosen(JsonNode schema) {
        if (schema.has("properties")) {
            List<String> required = ValueCheck.texts(schema.path("required"));
            if (required.isEmpty()) {
                allow(schema, "null");
            }
            for (Map.Entry<String, JsonNode> property : schema.get("properties").properties()) {
                loosen(property.getValue());
                if (!required.contains(property.getKey())) {
                    allow(property.getValue(), "null");
                }
            }
        } else if (schema.has("items")) {
            loosen(schema.get("items"));
        } else if (schema.path("type").asText().equals("string") && !schema.has("enum")) {
            allow(schema, "number");
            allow(schema, "boolean");
        }
        return schema;
    }

    private static void allow(JsonNode schema, String type) {
        Set<String> types = new LinkedHashSet<>(ValueCheck.texts(schema.path("type")));
        if (!types.isEmpty() && types.add(type)) {
            ((ObjectNode) schema).set("type", texts(types));
            if (schema.get("enum") instanceof ArrayNode choices) {
                choices.addNull();
            }
        }
    }

    private static void describeStepRules(ObjectNode rule, Registry registry) {
        ArrayNode cases = unlessDisabled(
                rule, "type", registry.stepTypes().stream().map(StepType::name).toList());
        for (StepType type : registry.stepTypes()) {
            ObjectNode own = (ObjectNode) loosen(Trees.plain(Blocks.stepRule(type)));
            when(cases, "type", List.of(type.name())).set("then", own.put("description", type.description()));
        }
    }

    private static void describeValueRules(ObjectNode rule, Registry registry) {
        List<ConverterType> converters = registry.converters();
        ArrayNode cases = unlessDisabled(
                rule,
                "transformer",
                converters.stream()
                        .flatMap(type -> Registry.names(type).stream())
                        .toList());
        Map<String, List<String>> namesByOptions = new LinkedHashMap<>();
        converters.forEach(type -> namesByOptions
                .computeIfAbsent(type.optionsSchema(), key -> new ArrayList<>())
                .addAll(Registry.names(type)));
        namesByOptions.forEach((options, names) -> when(cases, "transformer", names)
                .withObject("/then/properties")
                .set("options", loosen(Trees.plain(Json.parse(options)))));
    }

    /** Limits a key of an enabled rule to these names, and gives the list for its further conditions. */
    private static ArrayNode unlessDisabled(ObjectNode rule, String key, List<String> names) {
        rule.withObject("/if/properties/disabled").put("const", true);
        rule.withObjectProperty("if").set("required", texts(List.of("disabled")));
        rule.withObject("/else/properties/" + key).set("enum", texts(names));
        return rule.withObjectProperty("else").putArray("allOf");
    }

    private static ObjectNode when(ArrayNode cases, String key, List<String> names) {
        ObjectNode condition = cases.addObject();
        condition.withObject("/if/properties/" + key).set("enum", texts(names));
        condition.withObjectProperty("if").set("required", texts(List.of(key)));
        return condition;
    }

    private static ArrayNode texts(Collection<String> texts) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        texts.forEach(array::add);
        return array;
    }
}
