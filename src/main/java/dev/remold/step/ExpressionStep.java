package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.FieldEdit;
import dev.remold.json.Json;
import dev.remold.lang.jmes.JmesPath;
import dev.remold.lang.jq.Jq;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import dev.remold.spi.Host;
import dev.remold.spi.Output;
import dev.remold.spi.RuleException;
import java.util.List;
import java.util.function.Function;

/** A jq or JMESPath expression that sees one record. Each of its outputs is a record, so jq can drop and split them. */
public final class ExpressionStep extends BucketStep implements FieldEdit.Source {
    private final String expression;
    private final Function<JsonNode, List<JsonNode>> outputs;

    /** Throws a {@link RuleException} with the mistakes in the rule's {@code expression}. */
    public ExpressionStep(JsonNode rule, Host host) {
        expression = rule.path("expression").asText();
        try {
            outputs = rule.path("type").asText().equals("jq")
                    ? Jq.unplanned(expression, host)
                    : JmesPath.unplanned(expression).andThen(List::of);
        } catch (RuleException e) {
            throw e.under("expression");
        }
    }

    @Override
    public void apply(JsonNode record, Output output) {
        List<JsonNode> results = outputs.apply(record);
        for (int i = 0; i < results.size(); i++) {
            if (results.get(i).isNull() && !record.isNull()) {
                throw new DataException(
                        "the expression would replace the record by null",
                        "check its path, which starts at one record; to drop records, use jq's select");
            }
        }
        for (int i = 0; i < results.size(); i++) {
            output.emit(results.get(i));
        }
    }

    @Override
    public List<FieldEdit> fieldEdits() {
        return outputs instanceof FieldEdit.Source program ? program.fieldEdits() : List.of();
    }

    /** The expression for a value inside a record, which needs exactly one output to take its place. */
    public Converter asConverter() {
        return value -> {
            List<JsonNode> results = outputs.apply(value);
            if (results.size() != 1) {
                throw new DataException(
                        "expected one output for " + Json.describe(value) + ", found " + results.size(),
                        "collect the outputs with [...], or give a fallback with //");
            }
            return results.get(0);
        };
    }

    @Override
    public String describe() {
        return expression;
    }
}
