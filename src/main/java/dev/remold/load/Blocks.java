package dev.remold.load;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.spi.StepType;
import org.jspecify.annotations.Nullable;

/** The JSON Schema of each block of a rule file. Their properties are in the order of writing and of application. */
final class Blocks {
    static final JsonNode ALL = Json.resource(Blocks.class, "blocks.json");

    private Blocks() {}

    static JsonNode schema(String block) {
        return requireNonNull(ALL.get(block), block);
    }

    /** The name of the block that a schema refers to, or null. */
    static @Nullable String referenced(JsonNode schema) {
        String reference = schema.path("$ref").textValue();
        return reference == null ? null : reference.substring(reference.lastIndexOf('/') + 1);
    }

    /** The schema of a whole pre or post rule of this type. */
    static JsonObject stepRule(StepType type) {
        JsonObject own = JsonObject.of(Json.parse(type.schema()));
        JsonNode common = schema("stepRule").path("properties");
        return own.with(
                "properties",
                JsonObject.builder()
                        .put("type", common.path("type"))
                        .putAll(JsonObject.of(own.path("properties")))
                        .put("disabled", common.path("disabled"))
                        .build());
    }
}
