package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.util.List;
import java.util.Optional;

/** {@code type: validate}. */
public final class ValidateStepType implements StepType {
    @Override
    public String name() {
        return "validate";
    }

    @Override
    public String description() {
        return "Checks each record against a JSON Schema, formats included, and passes it on unchanged. A record that"
                + " does not fit is an error.";
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(new Example("{\"schema\":{\"required\":[\"id\"]}}", "[{\"id\":1}]", "[{\"id\":1}]"));
    }

    @Override
    public String schema() {
        return """
                {"type": "object", "required": ["schema"], "additionalProperties": false, "properties": {
                  "schema": {"type": "object",
                    "description": "The schema of one record: draft 2020-12, or the draft that its $schema names."}}}""";
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        try {
            return List.of(new RecordStep("validate", RecordSchema.compile(settings.path("schema"))));
        } catch (RuleException e) {
            throw e.under("schema");
        }
    }
}
