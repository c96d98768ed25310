package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import org.jspecify.annotations.Nullable;

/** A rule of a bucket. The runner hands it every record, a lone object too, and so never a whole document. */
abstract class BucketStep implements Step.PerRecord {
    @Override
    public final JsonNode applyToDocument(JsonNode document) {
        throw new IllegalStateException("a bucket's steps take records");
    }

    /** Passes on the changed record or, when that is null because the rule matched nothing, the old one. */
    static void emit(JsonNode record, @Nullable JsonNode changed, Output output) {
        if (changed == null) {
            output.count(Output.Event.UNMATCHED);
        }
        output.emit(changed == null ? record : changed);
    }
}
