package dev.remold.lang.transon;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.spi.DataException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The current value, the loop slots and the variables. Belongs to one evaluation. */
final class Scope {
    private static final int NO_LOOP = -1;

    final JsonNode current;
    private final @Nullable Scope outer;
    private final long index;
    private final @Nullable String key;
    private @Nullable Map<String, JsonNode> variables;

    private Scope(JsonNode current, @Nullable Scope outer, long index, @Nullable String key) {
        this.current = current;
        this.outer = outer;
        this.index = index;
        this.key = key;
    }

    static Scope root(JsonNode input) {
        return new Scope(input, null, NO_LOOP, null);
    }

    /** For the next step of a chain. */
    Scope then(JsonNode result) {
        return new Scope(result, this, NO_LOOP, null);
    }

    /** For one turn of a loop. An array's element has no key. */
    Scope turn(JsonNode value, long position, @Nullable String name) {
        return new Scope(value, this, position, name);
    }

    JsonNode parent() {
        return requireNonNull(outer).current;
    }

    JsonNode index() {
        return index == NO_LOOP ? requireNonNull(outer).index() : LongNode.valueOf(index);
    }

    JsonNode item() {
        return loop("item", false).current;
    }

    JsonNode key() {
        return TextNode.valueOf(loop("key", true).key);
    }

    JsonNode value() {
        return loop("value", true).current;
    }

    private Scope loop(String slot, boolean overObject) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            if (scope.index != NO_LOOP && (scope.key != null) == overObject) {
                return scope;
            }
        }
        throw new DataException(
                "\"" + slot + "\" needs a loop over " + (overObject ? "an object" : "an array")
                        + ", but the loop is over " + (overObject ? "an array" : "an object"),
                "a loop over an array has item and index; one over an object has key, value and index");
    }

    void set(String name) {
        if (variables == null) {
            variables = new HashMap<>();
        }
        variables.put(name, current);
    }

    /** Null when the variable was never set. */
    @Nullable
    JsonNode get(String name) {
        JsonNode value = variables == null ? null : variables.get(name);
        return value != null || outer == null ? value : outer.get(name);
    }
}
