package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.remold.convert.Items;
import dev.remold.json.JsonObject;
import dev.remold.step.ErrorLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a table keeps from row to row in one run. */
final class Memory {
    private final Map<String, JsonNode> scratchEntries = new LinkedHashMap<>();
    private final Map<String, JsonNode> accumulatorEntries = new LinkedHashMap<>();

    final ObjectNode scratch = new ObjectNode(JsonNodeFactory.instance, scratchEntries);
    final ObjectNode accumulator = new ObjectNode(JsonNodeFactory.instance, accumulatorEntries);

    /** The same as the summary will have, but up to date at every row. */
    final ErrorLog log = new ErrorLog();

    /** Whether this is the name of one of the two maps that transforms may change. */
    static boolean isShared(String name) {
        return name.equals("scratch") || name.equals("accumulator");
    }

    /** The members of one of them, live. */
    Map<String, JsonNode> entries(String name) {
        return name.equals("scratch") ? scratchEntries : accumulatorEntries;
    }

    /** The messages so far, as an array for each column. */
    JsonNode errors() {
        JsonObject.Builder all = JsonObject.builder();
        log.messages().forEach((column, kept) -> all.add(column, Items.strings(List.copyOf(kept))));
        return all.build();
    }
}
