package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.Members;
import dev.remold.spi.DataException;
import dev.remold.spi.Output;
import dev.remold.spi.Output.Event;
import dev.remold.spi.Step;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/**
 * A step that works on one object at a time. A failure costs only that record, not the others that were split from the
 * same input.
 *
 * @param oneForOne whether a lone object gives a lone object, and not a list of any number
 */
public record ObjectStep(String describe, boolean oneForOne, BiConsumer<JsonNode, Output> work)
        implements Step.PerRecord {
    /** A step that gives one record for each. */
    static Step changing(String describe, BiFunction<JsonNode, Output, JsonNode> change) {
        return new ObjectStep(describe, true, (record, output) -> output.emit(change.apply(record, output)));
    }

    /** A step that puts something made from a string field into {@code target}, and lets other records pass. */
    static Step onText(String name, String field, String target, TextChange change) {
        return changing(name + " " + field, (record, output) -> {
            JsonNode value = record.get(field);
            if (value == null || !value.isTextual()) {
                output.count(Event.UNMATCHED);
                return record;
            }
            return Members.with(record, target, change.apply(value.textValue(), record, output));
        });
    }

    interface TextChange {
        JsonNode apply(String text, JsonNode record, Output output);
    }

    @Override
    public void apply(JsonNode record, Output output) {
        guard(record, output, work);
    }

    /** Does the work, which must not emit and then fail, or else rejects the record. */
    static void guard(JsonNode record, Output output, BiConsumer<JsonNode, Output> work) {
        try {
            if (!record.isObject()) {
                throw new DataException(
                        "expected an object, found " + Json.describe(record), "select the records in an earlier rule");
            }
            work.accept(record, output);
        } catch (DataException e) {
            if (e.isFatal()) {
                throw e;
            }
            output.reject(record, e);
        }
    }

    @Override
    public JsonNode applyToDocument(JsonNode document) {
        Collected results = new Collected();
        apply(document, results);
        return oneForOne ? results.all().value(0) : results.all();
    }
}
