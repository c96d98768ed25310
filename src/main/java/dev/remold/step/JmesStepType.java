package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.jmes.JmesPath;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.util.List;
import java.util.Optional;

/** {@code type: jmes}. */
public final class JmesStepType implements StepType {
    @Override
    public String name() {
        return "jmes";
    }

    @Override
    public String description() {
        return "Replaces the document by the value of a JMESPath expression, which is null when nothing is found.";
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(new Example(
                "{\"expression\":\"people[?age > `20`].name\"}",
                "{\"people\":[{\"name\":\"Ada\",\"age\":36},{\"name\":\"Cy\",\"age\":19}]}",
                "[\"Ada\"]"));
    }

    @Override
    public String schema() {
        return """
                {"type": "object", "required": ["expression"], "additionalProperties": false, "properties": {
                  "expression": {"type": "string", "minLength": 1, "description": "A JMESPath expression."}}}""";
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        try {
            return JmesPath.compile(settings.path("expression").asText());
        } catch (RuleException e) {
            throw e.under("expression");
        }
    }
}
