package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import java.util.List;

/** A compiled part of a template. Shared between threads. */
@FunctionalInterface
interface Template {
    /** The result, which may be {@link Values#NOTHING}. */
    JsonNode evaluate(Scope scope);

    /** A part that holds no rule. */
    record Constant(JsonNode value) implements Template {
        @Override
        public JsonNode evaluate(Scope scope) {
            return value;
        }
    }

    /** An array that is written out, and holds a rule. */
    record Elements(List<Template> elements) implements Template {
        @Override
        public JsonNode evaluate(Scope scope) {
            return JsonArray.wrap(evaluateAll(elements, scope));
        }
    }

    /** Evaluates the parts in order. */
    static JsonNode[] evaluateAll(List<Template> parts, Scope scope) {
        JsonNode[] values = new JsonNode[parts.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = parts.get(i).evaluate(scope);
        }
        return values;
    }
}
