package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Children;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import dev.remold.spi.Output;
import java.util.function.BiFunction;

/** Replaces the value at a pointer. A record in which the pointer leads nowhere passes unchanged. */
public final class ValueStep extends BucketStep {
    private final Pointer pointer;
    private final BiFunction<JsonNode, Output, JsonNode> change;

    public ValueStep(Pointer pointer, Conversion conversion) {
        this.pointer = pointer;
        this.change = conversion::apply;
    }

    @Override
    public void apply(JsonNode record, Output output) {
        JsonNode changed;
        try {
            changed = pointer.update(record, output, change);
        } catch (DataException e) {
            throw Children.within(pointer.toString(), e);
        }
        emit(record, changed, output);
    }

    @Override
    public String describe() {
        return "replace " + (pointer.toString().isEmpty() ? "the record" : pointer);
    }
}
