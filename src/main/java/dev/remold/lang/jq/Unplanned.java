package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.FieldEdit;
import java.util.List;
import java.util.function.Function;

/** A whole program as one function, which gives all its outputs. */
record Unplanned(Node program) implements Function<JsonNode, List<JsonNode>>, FieldEdit.Source {
    @Override
    public List<JsonNode> apply(JsonNode input) {
        try {
            if (program.single) {
                JsonNode output = program.one(input, Env.EMPTY);
                return output == null ? List.of() : List.of(Results.finite(output));
            }
            List<JsonNode> outputs = program.all(input, Env.EMPTY);
            outputs.replaceAll(Results::finite);
            return outputs;
        } catch (JqError e) {
            throw e.uncaught();
        }
    }

    @Override
    public List<FieldEdit> fieldEdits() {
        return program.fieldEdits();
    }
}
