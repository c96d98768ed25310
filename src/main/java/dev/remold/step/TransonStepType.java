package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.transon.Transon;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.util.List;
import java.util.Optional;

/** {@code type: transon}. */
public final class TransonStepType implements StepType {
    @Override
    public String name() {
        return "transon";
    }

    @Override
    public String description() {
        return "Replaces the document by what a transon template makes of it, or by null when that is no content.";
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(new Example(
                "{\"expression\":{\"$\":\"map\",\"item\":{\"id\":{\"$\":\"attr\",\"name\":\"sku\"}}}}",
                "[{\"sku\":\"A1\",\"stock\":3}]",
                "[{\"id\":\"A1\"}]"));
    }

    @Override
    public String schema() {
        return """
                {"type": "object", "required": ["expression"], "additionalProperties": false, "properties": {
                  "expression": {"type": ["object", "string"], "description": "A template. A string is a constant."}}}""";
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        return Transon.steps(settings.path("expression"), "expression");
    }
}
