package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.JsonArray;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * An output inside a path expression.
 *
 * @param atPath the value that the path leads to; any other output is not a valid path
 * @param outer the location that {@code key} leads here from, or null at the root
 */
record Located(JsonNode value, JsonNode atPath, @Nullable Located outer, JsonNode key) {
    static Located root(JsonNode value) {
        return new Located(value, value, null, NullNode.instance);
    }

    Located child(JsonNode childKey, JsonNode child) {
        return new Located(child, child, this, childKey);
    }

    Located showing(JsonNode output) {
        return new Located(output, atPath, outer, key);
    }

    @SuppressWarnings("ReferenceEquality") // An equal value that was made anew has no path.
    boolean isValid() {
        return value == atPath || ((value.isNull() || value.isBoolean()) && value.equals(atPath));
    }

    JsonArray path() {
        if (!isValid()) {
            throw new JqError("Invalid path expression with result " + Texts.brief(value));
        }
        Deque<JsonNode> keys = new ArrayDeque<>();
        for (Located at = this; at.outer != null; at = at.outer) {
            keys.addFirst(at.key);
        }
        return JsonArray.copyOf(keys);
    }
}
