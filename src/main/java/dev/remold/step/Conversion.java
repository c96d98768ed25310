package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import dev.remold.spi.Output;

/** A converter, and what becomes of a value that it refuses. */
public record Conversion(Converter converter, Fallback fallback) {
    /** The choices of {@code on_error}. */
    public enum Fallback {
        FAIL,
        SET_NULL,
        KEEP
    }

    JsonNode apply(JsonNode value, Output output) {
        try {
            JsonNode result = converter.convert(value);
            if (result instanceof NullNode && !value.isNull()) {
                output.count(Output.Event.PLACEHOLDER);
            }
            return result;
        } catch (DataException e) {
            if (fallback == Fallback.FAIL || e.isFatal()) {
                throw e.diagnostic().help().isEmpty()
                        ? e.with(e.diagnostic().withHelp("clean the value in an earlier rule"))
                        : e;
            }
            output.count(fallback == Fallback.KEEP ? Output.Event.KEPT : Output.Event.SET_NULL);
            return fallback == Fallback.KEEP ? value : NullNode.instance;
        }
    }
}
