package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an output or a writing step writes to.
 *
 * @param key its name in {@code inspect}
 * @param label its name and place, for messages
 * @param name the file under the output directory, with {@code *} for what records fill in
 * @param nameOf gives the file for each record, when that depends on the record
 */
record Destination(
        String key, String label, String name, @Nullable Function<JsonNode, String> nameOf, Encoding encoding) {}
