package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.util.List;
import java.util.Optional;

/** {@code type: flatten}. */
public final class FlattenStepType implements StepType {
    @Override
    public String name() {
        return "flatten";
    }

    @Override
    public String description() {
        return "Lifts the members of nested objects into each record, under their joined keys. Two that would get one"
                + " name are an error.";
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(new Example(
                "{}", "[{\"shop\":{\"city\":\"Ulm\",\"tags\":[1]}}]", "[{\"shop_city\":\"Ulm\",\"shop_tags\":[1]}]"));
    }

    @Override
    public String schema() {
        return """
                {"type": "object", "additionalProperties": false, "properties": {
                  "separator": {"type": "string", "description": "What stands between the keys; _ by default."},
                  "arrays": {"type": "string", "enum": ["keep", "index"],
                    "description": "keep (the default) leaves arrays whole; index lifts their elements by number."},
                  "max_depth": {"type": "integer", "minimum": 1,
                    "description": "How many levels are lifted; all by default."}}}""";
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        Flattener flattener = new Flattener(
                settings.path("separator").asText("_"),
                settings.path("arrays").asText().equals("index"),
                settings.has("max_depth") ? (int) settings.path("max_depth").doubleValue() : Integer.MAX_VALUE);
        return List.of(new RecordStep("flatten", flattener));
    }
}
