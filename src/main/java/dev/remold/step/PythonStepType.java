package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.python.Python;
import dev.remold.lang.python.PythonStream;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** {@code type: python}. */
public final class PythonStepType implements StepType {
    private static final int MAX_TIMEOUT_SECONDS = 86_400;

    @Override
    public String name() {
        return "python";
    }

    @Override
    public String description() {
        return "Runs a Python generator over `(dataset_id, record_id, record)`, in a closed interpreter."
                + " It may filter, fan out and keep state.";
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(new Example(
                "{\"expression\":\"def transform(records):\\n  for dataset, key, record in records:\\n"
                        + "    yield dataset, key, {'key': key, **record}\\n\"}",
                "[{\"n\":2}]",
                "[{\"key\":\"1\",\"n\":2}]"));
    }

    @Override
    public String schema() {
        return """
                {"type": "object", "required": ["expression"], "additionalProperties": false, "properties": {
                  "expression": {"type": "string", "minLength": 1, "description": "Python code that defines the function."},
                  "function": {"type": "string", "minLength": 1, "description": "Its name. Default: transform."},
                  "timeout": {"type": "integer",
                    "description": "The seconds that it may spend on one record. Default: %s."}}}""".formatted(Python.DEFAULT_TIME_LIMIT.toSeconds());
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        double timeout = settings.path("timeout").asDouble((double) Python.DEFAULT_TIME_LIMIT.toSeconds());
        if (timeout < 1 || timeout > MAX_TIMEOUT_SECONDS) {
            throw new RuleException(Diagnostic.of(
                            "expected 1 to " + MAX_TIMEOUT_SECONDS + " seconds, found " + settings.path("timeout"))
                    .under("timeout"));
        }
        String function = settings.path("function").asText("transform");
        try {
            PythonStream code = new PythonStream(
                    settings.path("expression").asText(), function, Duration.ofSeconds((long) timeout));
            return List.of(new StreamStep("def " + function + "(records)", code::run));
        } catch (RuleException e) {
            throw e.under("expression");
        }
    }
}
