package dev.remold.lang.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import org.jspecify.annotations.Nullable;

/**
 * What a function does with the record that is its first argument. One that reaches it only by literal keys, and perhaps
 * returns it, gets just those fields, since copying a value costs more than most functions do.
 */
final class FieldUse {
    /** Null for all. */
    private final String @Nullable [] fields;

    /** Whether each object that the function gives is the part of the record that it got. */
    final boolean returnsPart;

    /** Reads what the bridge's {@code field_use} gives. */
    FieldUse(JsonNode use) {
        fields = use.isNull()
                ? null
                : use.path(0)
                        .valueStream()
                        .map(JsonNode::asText)
                        .map(Members::name)
                        .toArray(String[]::new);
        returnsPart = use.path(1).booleanValue();
    }

    /** What the function needs of a record. */
    JsonNode part(JsonNode record) {
        return fields == null || !record.isObject() ? record : Members.only(record, fields);
    }

    /** What the function would have given for the whole record. */
    JsonNode whole(JsonNode record, JsonNode result) {
        if (fields == null || !returnsPart || !result.isObject()) {
            return result;
        }
        JsonNode whole = record;
        for (String field : fields) {
            if (!result.has(field) && record.has(field)) {
                whole = Members.without(whole, field);
            }
        }
        JsonObject changed = JsonObject.of(result);
        for (int i = 0; i < changed.size(); i++) {
            whole = Members.with(whole, changed.name(i), changed.value(i));
        }
        return whole;
    }
}
