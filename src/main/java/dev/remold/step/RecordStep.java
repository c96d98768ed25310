package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Converter;
import dev.remold.spi.Output;
import dev.remold.spi.Step;

/**
 * Gives one record for each. A document that is not an array counts as one record.
 *
 * @param describe what the step does, for {@code remold explain}
 */
record RecordStep(String describe, Converter change) implements Step.PerRecord {
    @Override
    public void apply(JsonNode record, Output output) {
        output.emit(change.convert(record));
    }

    @Override
    public JsonNode applyToDocument(JsonNode document) {
        return change.convert(document);
    }
}
