package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.Outputs;
import dev.remold.lang.jq.Jq;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.util.List;
import java.util.Optional;

/** {@code type: jq}. */
public final class JqStepType implements StepType {
    @Override
    public String name() {
        return "jq";
    }

    @Override
    public String description() {
        return "Replaces the document by the one output of a jq 1.8 program. `outputs: all` gives the array of all outputs.";
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(
                new Example("{\"expression\":\".[] |= (.cents /= 100)\"}", "[{\"cents\":250}]", "[{\"cents\":2.5}]"));
    }

    @Override
    public String schema() {
        return """
                {"type": "object", "required": ["expression"], "additionalProperties": false, "properties": {
                  "expression": {"type": "string", "minLength": 1, "description": "A jq program."},
                  "outputs": {"type": "string", "enum": ["all", "first"],
                    "description": "With several outputs: the array of them all, or the first."}}}""";
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        try {
            return Jq.compile(settings.path("expression").asText(), Outputs.of(settings), host);
        } catch (RuleException e) {
            throw e.under("expression");
        }
    }
}
