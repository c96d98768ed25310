package dev.remold.step;

import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Why one rule set values to null: the first few distinct messages of each field. Not thread-safe. */
public final class ErrorLog {
    private static final int MESSAGES_PER_FIELD = 10;
    private static final int MESSAGES = 50;

    private final Map<String, Set<String>> kept = new LinkedHashMap<>();
    private int size;

    /** Notes a message. Too many end the run. */
    public void add(String field, String message) {
        Set<String> messages = kept.computeIfAbsent(field, unused -> new LinkedHashSet<>());
        if (messages.size() < MESSAGES_PER_FIELD && messages.add(message) && ++size > MESSAGES) {
            throw DataException.fatal(
                    Diagnostic.of("more than " + MESSAGES + " different values fail their casts, in "
                                    + String.join(", ", kept.keySet()) + "; the last: " + message)
                            .withHelp(
                                    "check the datatypes, or end a transform in clear_error to drop its bad values without a message"));
        }
    }

    /** The messages by field, in the order in which they came. */
    public Map<String, Set<String>> messages() {
        return Collections.unmodifiableMap(kept);
    }
}
