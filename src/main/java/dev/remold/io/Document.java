package dev.remold.io;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** What the rules are applied to: records that stream, or one value in memory. */
public sealed interface Document {
    /** How many of the leading member steps the reader has already taken. */
    int entered();

    /** Once read: what the user should know about the input. */
    default List<String> warnings() {
        return List.of();
    }

    /** An array, as records. {@code sequence} tells that the input was values one after another. */
    record Records(RecordSource source, int entered, boolean sequence) implements Document {
        @Override
        public List<String> warnings() {
            return source.warnings();
        }
    }

    /** A value in memory. {@code entered} is zero when it is the whole input. */
    record Value(JsonNode value, int entered) implements Document {}
}
