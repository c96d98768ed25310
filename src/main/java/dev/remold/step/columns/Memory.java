package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.remold.convert.Items;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a table keeps from row to row in one run. */
final class Memory {
    private static final int MESSAGES_PER_COLUMN = 10;
    private static final int MESSAGES = 50;

    private final Map<String, JsonNode> scratchEntries = new LinkedHashMap<>();
    private final Map<String, JsonNode> accumulatorEntries = new LinkedHashMap<>();

    final ObjectNode scratch = new ObjectNode(JsonNodeFactory.instance, scratchEntries);
    final ObjectNode accumulator = new ObjectNode(JsonNodeFactory.instance, accumulatorEntries);

    private final Map<String, Set<String>> errors = new LinkedHashMap<>();
    private int messages;

    /** Whether this is the name of one of the two maps that transforms may change. */
    static boolean isShared(String name) {
        return name.equals("scratch") || name.equals("accumulator");
    }

    /** The members of one of them, live. */
    Map<String, JsonNode> entries(String name) {
        return name.equals("scratch") ? scratchEntries : accumulatorEntries;
    }

    /** Notes why a value became null, and tells whether the message was kept. Too many end the run. */
    boolean collect(String column, String message) {
        Set<String> kept = errors.computeIfAbsent(column, unused -> new LinkedHashSet<>());
        if (kept.size() == MESSAGES_PER_COLUMN || !kept.add(message)) {
            return false;
        }
        if (++messages > MESSAGES) {
            throw DataException.fatal(
                    Diagnostic.of("more than " + MESSAGES + " different values fail their casts, in the columns "
                                    + String.join(", ", errors.keySet()) + "; the last: " + message)
                            .withHelp(
                                    "check the datatypes, or end a transform in clear_error to drop its bad values without a message"));
        }
        return true;
    }

    /** The messages so far, as an array for each column. */
    JsonNode errors() {
        JsonObject.Builder all = JsonObject.builder();
        errors.forEach((column, kept) -> all.add(column, Items.strings(List.copyOf(kept))));
        return all.build();
    }
}
