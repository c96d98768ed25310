package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Batch;
import dev.remold.spi.Batching;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Markers;
import dev.remold.spi.Place;
import dev.remold.spi.Transform;
import java.util.List;

/**
 * The transform of one rule, which becomes a step once its stream is known.
 *
 * @param name the rule's {@code transform_name}, or else its type
 * @param streams the globs of {@code filter_stream}
 */
public record ConfiguredTransform(String name, Transform code, Batching batching, List<StreamGlob> streams) {
    /** The step for a stream, which reports to this log. */
    public TransformStep on(StreamName stream, MarkerLog log) {
        if (streams.stream().noneMatch(glob -> glob.matches(stream))) {
            return new TransformStep.Skipped(this, stream, log);
        }
        return batching.ordered()
                ? new TransformStep.InOrder(this, stream, log)
                : new TransformStep.EachRow(this, stream, log);
    }

    JsonNode[] process(RowBatch batch, Markers markers) {
        Batch result;
        try {
            result = code.process(batch, markers);
        } catch (ClassCastException | UnsupportedOperationException e) {
            throw new DataException(
                    Diagnostic.of("the transform failed with " + e)
                            .withHelp("a batch and its rows are read-only: use withColumn, or row.deepCopy()"),
                    e);
        } catch (LinkageError e) {
            throw DataException.fatal(Plugins.unusable(name, e));
        }
        if (result instanceof RowBatch rows) {
            return rows.rows;
        }
        throw DataException.fatal(
                Diagnostic.of("the transform gave " + (result == null ? "no" : "a foreign") + " batch")
                        .withHelp("return the batch itself, or what its withColumn or withRows gives"));
    }

    /** The result for a document that is one row. */
    JsonNode processAlone(JsonNode document, MarkerLog log) {
        JsonNode[] rows = process(new RowBatch(RowBatch.row(document)), log.at(() -> Place.UNKNOWN, true));
        if (rows.length != 1) {
            throw new DataException(
                    "the transform made " + rows.length + " rows of a lone object",
                    "to drop or split records, pass them as an array or as JSON Lines");
        }
        return rows[0];
    }
}
