package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Output;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a step does to one field, whose place is known beforehand. Neighbouring steps that say so share one {@link
 * Patch}, and need not each find their field and copy the way to it.
 */
public sealed interface FieldEdit {
    /** The keys that lead to the field. Not empty. */
    List<String> path();

    /** A step that may be such an edit. */
    interface Source {
        @Nullable
        FieldEdit fieldEdit();
    }

    /** Gives the field a name that no other has. A record without the field passes as unmatched. */
    record Rename(List<String> path, String newName) implements FieldEdit {}

    /**
     * Replaces the field's value.
     *
     * @param passesAbsent whether a record without the field passes as unmatched; if not, the step itself decides
     */
    record Replace(List<String> path, boolean passesAbsent, Change change) implements FieldEdit {}

    /** Computes a field's new value. */
    interface Change {
        /** Null leaves the record to the step itself. */
        @Nullable
        JsonNode apply(JsonNode value, Output output);
    }
}
