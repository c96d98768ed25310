package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Step;

/** A rule of a bucket. The runner hands it every record, a lone object too, and so never a whole document. */
abstract class BucketStep implements Step.PerRecord {
    @Override
    public final JsonNode applyToDocument(JsonNode document) {
        throw new IllegalStateException("a bucket's steps take records");
    }
}
