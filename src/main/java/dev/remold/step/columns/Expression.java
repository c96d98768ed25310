package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A compiled expression of a transform. */
@FunctionalInterface
interface Expression {
    Expression VALUE = (row, v) -> v;

    JsonNode evaluate(Row row, JsonNode v);

    record Constant(JsonNode value) implements Expression {
        @Override
        public JsonNode evaluate(Row row, JsonNode v) {
            return value;
        }
    }

    static JsonNode[] evaluateAll(List<Expression> expressions, Row row, JsonNode v) {
        JsonNode[] values = new JsonNode[expressions.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = expressions.get(i).evaluate(row, v);
        }
        return values;
    }
}
