package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Output;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a step does to one field, whose place is known beforehand. Neighbouring edits share one {@link Patch}, and need
 * not each find their field and copy the way to it.
 */
public sealed interface FieldEdit {
    /** The keys that lead to the field. Not empty. */
    List<String> path();

    /** A step that may consist of such edits. */
    interface Source {
        /** All that the step does, in order; empty when that cannot be said in edits. */
        List<FieldEdit> fieldEdits();

        /** Whether a record without the field passes as unmatched. If not, it is left to the step itself. */
        default boolean passesUnmatched() {
            return false;
        }
    }

    /** Gives the field a name that no other has. */
    record Rename(List<String> path, String newName) implements FieldEdit {}

    record Replace(List<String> path, Change change) implements FieldEdit {}

    record Remove(List<String> path) implements FieldEdit {}

    /** Computes a field's new value. */
    interface Change {
        /** Null leaves the record to the step itself. */
        @Nullable
        JsonNode apply(JsonNode value, Output output);
    }
}
