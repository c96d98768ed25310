package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.Outputs;
import dev.remold.lang.jsonpath.Rson;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.util.List;
import java.util.Optional;

/** {@code type: rson}. */
public final class RsonStepType implements StepType {
    @Override
    public String name() {
        return "rson";
    }

    @Override
    public String description() {
        return "Replaces the document by the one match of a JSONPath query (RFC 9535 without filters and functions),"
                + " or by null when there is none. `outputs: all` gives the array of all matches.";
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(
                new Example("{\"expression\":\"$.page.rows\"}", "{\"page\":{\"rows\":[{\"id\":1}]}}", "[{\"id\":1}]"));
    }

    @Override
    public String schema() {
        return """
                {"type": "object", "required": ["expression"], "additionalProperties": false, "properties": {
                  "expression": {"type": "string", "minLength": 1,
                    "description": "A JSONPath query of RFC 9535, without filters and functions."},
                  "outputs": {"type": "string", "enum": ["all", "first"],
                    "description": "With several matches: the array of them all, or the first."}}}""";
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        try {
            return Rson.compile(settings.path("expression").asText(), Outputs.of(settings));
        } catch (RuleException e) {
            throw e.under("expression");
        }
    }
}
