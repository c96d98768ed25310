package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.Pointer;
import dev.remold.lang.template.Template;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;

/** The field by which {@code accumulate} and {@code reduce} group. */
record GroupKey(String field) {
    /** A number or boolean counts as its text. Any other record belongs to no group, and is bad. */
    String of(JsonNode record) {
        JsonNode key = record.get(field);
        if (key == null || key.isNull() || key.isContainerNode()) {
            throw new DataException(Diagnostic.of(
                            "expected text to group by, found " + (key == null ? "no such field" : Json.describe(key)))
                    .withPointer("/" + Pointer.escape(field))
                    .withHelp("give such records a key, or filter them out first"));
        }
        return Template.text(key);
    }
}
