package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Pointer;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output;
import java.util.function.BiFunction;

/** Replaces the value at a pointer. A record in which the pointer leads nowhere passes unchanged. */
public final class ValueStep extends BucketStep {
    /** What becomes of a value that the converter refuses. */
    public enum Fallback {
        FAIL,
        SET_NULL,
        KEEP
    }

    private final Pointer pointer;
    private final Converter converter;
    private final Fallback fallback;
    private final BiFunction<JsonNode, Output, JsonNode> change = this::convert;

    public ValueStep(Pointer pointer, Converter converter, Fallback fallback) {
        this.pointer = pointer;
        this.converter = converter;
        this.fallback = fallback;
    }

    @Override
    public void apply(JsonNode record, Output output) {
        JsonNode changed = pointer.update(record, output, change);
        if (changed == null) {
            output.count(Output.Event.UNMATCHED);
        }
        output.emit(changed == null ? record : changed);
    }

    private JsonNode convert(JsonNode value, Output output) {
        try {
            JsonNode result = converter.convert(value);
            if (result.isNull() && !value.isNull()) {
                output.count(Output.Event.PLACEHOLDER);
            }
            return result;
        } catch (DataException e) {
            if (fallback == Fallback.FAIL || e.isFatal()) {
                Diagnostic diagnostic = e.diagnostic();
                throw e.with(diagnostic
                        .withPointer(pointer + diagnostic.pointer())
                        .withHelp(
                                diagnostic.help().isEmpty()
                                        ? "clean the value in an earlier rule"
                                        : diagnostic.help()));
            }
            output.count(fallback == Fallback.KEEP ? Output.Event.KEPT : Output.Event.SET_NULL);
            return fallback == Fallback.KEEP ? value : NullNode.instance;
        }
    }

    @Override
    public String describe() {
        return "replace " + (pointer.toString().isEmpty() ? "the record" : pointer);
    }
}
