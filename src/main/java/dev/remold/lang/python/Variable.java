package dev.remold.lang.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import java.util.List;
import java.util.Map;

/** What a name stands for in one evaluation of a {@link PythonExpression}. */
public sealed interface Variable {
    /** A copy of a JSON value. A {@code DateNode} arrives as a {@code datetime}, {@code date} or {@code time}. */
    record Value(JsonNode value) implements Variable {}

    /** An object whose members are read as {@code row.a}, {@code row['a b']} or {@code row[0]}. */
    record Row(JsonNode fields) implements Variable {}

    /** A dict whose changes are written back to the map when the expression succeeds. */
    record Shared(Map<String, JsonNode> entries) implements Variable {}

    /** A function written in Java. Python sees its {@link DataException} as a {@code ValueError}. */
    @FunctionalInterface
    non-sealed interface Function extends Variable {
        JsonNode call(List<JsonNode> arguments, JsonObject keywords);
    }
}
