package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.remold.json.JsonObject;
import dev.remold.load.EditorSchema;
import dev.remold.load.Keywords;
import dev.remold.load.Registry;

/** Derives the JSON Schema with which an editor checks and completes a playbook. It knows only the usual spellings. */
public final class PlaybookSchema {
    private PlaybookSchema() {}

    public static JsonNode of(Registry registry) {
        ObjectNode schema = JsonNodeFactory.instance
                .objectNode()
                .put("$schema", "https://json-schema.org/draft/2020-12/schema")
                .put("title", "Remold playbook");
        schema.setAll(EditorSchema.loosened(Vocabulary.playbook()));
        JsonObject.Builder steps = JsonObject.builder();
        Vocabulary.stepNames(registry.stepTypes()).forEach(name -> steps.add(name, Vocabulary.step(name, registry)));
        ObjectNode parameter = EditorSchema.loosened(Vocabulary.parameter());
        parameter.withArrayProperty("type").add("string").add("number").add("boolean");
        ObjectNode pipeline =
                JsonNodeFactory.instance.objectNode().put("type", "array").put("minItems", 1);
        pipeline.set("items", entry(steps.build()));
        each(schema, "params", parameter);
        each(schema, "inputs", entry(Vocabulary.inputs()));
        each(schema, "pipelines", pipeline);
        each(schema, "outputs", entry(Vocabulary.outputs()));
        return schema;
    }

    private static void each(ObjectNode schema, String section, JsonNode member) {
        schema.withObjectProperty("properties").withObjectProperty(section).set("additionalProperties", member);
    }

    private static JsonNode entry(JsonObject kinds) {
        ObjectNode entry = JsonNodeFactory.instance
                .objectNode()
                .put("type", "object")
                .put("minProperties", 1)
                .put("additionalProperties", false);
        ObjectNode properties = entry.putObject("properties");
        kinds.forEachEntry((kind, options) -> {
            ObjectNode loose = EditorSchema.loosened(options);
            if (Keywords.shortKey(options) != null) {
                loose.putArray("type").add("object").add("string");
            }
            properties.set(kind, loose);
        });
        Vocabulary.NOTES.forEach(note -> properties.putObject(note).put("description", "A note."));
        return entry;
    }
}
