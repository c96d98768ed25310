package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Children;
import dev.remold.json.FieldEdit;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import dev.remold.spi.Output;
import java.util.List;
import java.util.function.BiFunction;

/** Replaces the value at a pointer. A record in which the pointer leads nowhere passes unchanged. */
public final class ValueStep extends BucketStep implements FieldEdit.Source {
    private final Pointer pointer;
    private final Conversion conversion;
    private final BiFunction<JsonNode, Output, JsonNode> change = this::convert;

    public ValueStep(Pointer pointer, Conversion conversion) {
        this.pointer = pointer;
        this.conversion = conversion;
    }

    @Override
    public void apply(JsonNode record, Output output) {
        emit(record, pointer.update(record, output, change), output);
    }

    private JsonNode convert(JsonNode value, Output output) {
        try {
            return conversion.apply(value, output);
        } catch (DataException e) {
            throw Children.within(pointer.toString(), e);
        }
    }

    @Override
    public List<FieldEdit> fieldEdits() {
        return pointer.names().isEmpty() ? List.of() : List.of(new FieldEdit.Replace(pointer.names(), this::convert));
    }

    @Override
    public boolean passesUnmatched() {
        return true;
    }

    @Override
    public String describe() {
        return "replace " + (pointer.toString().isEmpty() ? "the record" : pointer);
    }
}
