package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The methods of {@code scratch} and {@code accumulator} that run in Java, where Python would copy the whole map. */
final class MapMethods {
    static final Set<String> NAMES = Set.of("get", "setdefault", "update");

    private MapMethods() {}

    /** {@code get} or {@code setdefault}, with a key and perhaps a default. */
    static Expression find(String map, String method, List<Expression> arguments) {
        boolean stores = method.equals("setdefault");
        return (row, v) -> {
            JsonNode[] values = Expression.evaluateAll(arguments, row, v);
            Map<String, JsonNode> entries = row.memory().entries(map);
            JsonNode found = values[0].isTextual() ? entries.get(values[0].textValue()) : null;
            if (found != null) {
                return found;
            }
            JsonNode fallback = values.length == 1 ? NullNode.instance : values[1];
            if (stores) {
                entries.put(key(values[0]), fallback);
            }
            return fallback;
        };
    }

    /** {@code update}, with keys and values in turn. */
    static Expression update(String map, List<Expression> pairs) {
        return (row, v) -> {
            JsonNode[] values = Expression.evaluateAll(pairs, row, v);
            for (int i = 0; i < values.length; i += 2) {
                row.memory().entries(map).put(key(values[i]), values[i + 1]);
            }
            return NullNode.instance;
        };
    }

    private static String key(JsonNode key) {
        if (!key.isTextual()) {
            throw new DataException(
                    "expected a string as the key of a dict, found " + Json.describe(key), "make it one with str(...)");
        }
        return key.textValue();
    }
}
