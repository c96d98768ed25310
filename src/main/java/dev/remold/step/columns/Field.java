package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A name in {@code row}. */
final class Field {
    final String name;

    /** The index of the column with this name, or -1. */
    final int column;

    /** Where the last record had it, as the next most likely does. Any thread's will do. */
    private int position;

    Field(String name, List<String> columns) {
        this.name = Members.name(name);
        this.column = columns.indexOf(name);
    }

    @Nullable
    JsonNode in(JsonNode record) {
        if (!(record instanceof JsonObject object)) {
            return record.get(name);
        }
        int at = position;
        if (at >= object.size() || !object.name(at).equals(name)) {
            at = object.indexOf(name);
            if (at < 0) {
                return null;
            }
            position = at;
        }
        return object.value(at);
    }
}
