package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.jsonpath.Jayway;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.util.List;
import java.util.Optional;

/** {@code type: jsonpath}. */
public final class JsonPathStepType implements StepType {
    @Override
    public String name() {
        return "jsonpath";
    }

    @Override
    public String description() {
        return "Replaces the document by the result of a JSONPath in Jayway's dialect, filters included: the value or"
                + " null for a path to one value, and the array of matches for any other.";
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(new Example(
                "{\"expression\":\"$.books[?(@.price < 10)].title\"}",
                "{\"books\":[{\"title\":\"Emma\",\"price\":8.5},{\"title\":\"Ulysses\",\"price\":22}]}",
                "[\"Emma\"]"));
    }

    @Override
    public String schema() {
        return """
                {"type": "object", "required": ["expression"], "additionalProperties": false, "properties": {
                  "expression": {"type": "string", "minLength": 1, "description": "A JSONPath in Jayway's dialect."}}}""";
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        try {
            return Jayway.compile(settings.path("expression").asText());
        } catch (RuleException e) {
            throw e.under("expression");
        }
    }
}
